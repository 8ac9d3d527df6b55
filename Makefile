# Shortcuts over CMake, which does the real work.

BUILD ?= build
JOBS ?= $(shell getconf _NPROCESSORS_ONLN)
PREFIX ?= /usr/local
# That of the active environment, or else the system's, for which scripts/packages installs.
PYTHON ?= $(firstword $(wildcard $(addsuffix /bin/python3,$(VIRTUAL_ENV) $(CONDA_PREFIX) /usr)) \
                      $(shell command -v python3))
CONFIGURE = cmake -S . -B $(BUILD) -DCMAKE_RULE_MESSAGES=OFF -DCMAKE_TARGET_MESSAGES=OFF \
                  --no-warn-unused-cli >/dev/null
WITH_PYTHON = -DSWARLIFE_PYTHON=ON -DPython3_EXECUTABLE=$(PYTHON)

.PHONY: all demo python web dist test install deb clean
.NOTPARALLEL:
MAKEFLAGS += --no-print-directory

all:
	@scripts/packages check build
	@test -f $(BUILD)/cmake_install.cmake || \
	  { echo "Building $(BUILD)/swarlife. The first time takes a few minutes."; $(CONFIGURE); }
	@cmake --build $(BUILD) --parallel $(JOBS) --target swarlife_program

demo:
	@scripts/packages install build optional
	@$(MAKE) all
	@scripts/demo $(BUILD)/swarlife

python:
	@scripts/packages install build optional python
	@$(CONFIGURE) $(WITH_PYTHON)
	@cmake --build $(BUILD) --parallel $(JOBS) --target swarlife_python
	@echo "To use it: PYTHONPATH=$(abspath $(BUILD))/python $(PYTHON)"

web:
	@scripts/packages install web
	@BUILD=$(BUILD) JOBS=$(JOBS) scripts/build-web

dist:
	@scripts/packages install build
	@BUILD=$(BUILD) JOBS=$(JOBS) scripts/build-dist

test:
	@scripts/packages install build optional python test
	@$(CONFIGURE) -DSWARLIFE_TESTS=ON $(WITH_PYTHON)
	cmake --build $(BUILD) --parallel $(JOBS)
	ctest --test-dir $(BUILD) --parallel $(JOBS) --output-on-failure

install: all
	cmake --install $(BUILD) --prefix $(PREFIX)

deb:
	@scripts/packages install build optional package
	@$(MAKE) all
	cd $(BUILD) && cpack -G DEB

clean:
	test ! -f $(BUILD)/CMakeCache.txt || rm -r $(BUILD)
