# Shortcuts over CMake, which does the real work.

BUILD ?= build
JOBS ?= $(shell getconf _NPROCESSORS_ONLN)
PREFIX ?= /usr/local

.PHONY: all demo test install deb clean
.NOTPARALLEL:
MAKEFLAGS += --no-print-directory

all:
	@scripts/packages check build
	@test -f $(BUILD)/cmake_install.cmake || cmake -S . -B $(BUILD)
	@cmake --build $(BUILD) --parallel $(JOBS) --target swarlife_program

demo:
	@scripts/packages install build optional
	@$(MAKE) all
	@scripts/demo $(BUILD)/swarlife

test:
	@scripts/packages install build optional test
	cmake -S . -B $(BUILD) -DSWARLIFE_TESTS=ON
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
