# The library and the viewer's routes as WebAssembly. scripts/build-web runs this with emscripten,
# and gives it the folder of the libraries in TOOLS.
cmake_minimum_required(VERSION 3.22)
cmake_path(SET root NORMALIZE ${CMAKE_CURRENT_SOURCE_DIR}/../..)
file(STRINGS ${root}/CMakeLists.txt declaration REGEX "^project")
string(REGEX MATCH "[0-9.]+" version ${declaration})
project(swarlife_web VERSION ${version} LANGUAGES C CXX)

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
add_compile_options(-O2 -msimd128 -fwasm-exceptions)
add_link_options(-msimd128 -fwasm-exceptions -sASSERTIONS=0 -sALLOW_MEMORY_GROWTH
                 -sMAXIMUM_MEMORY=4GB -sSTACK_SIZE=16MB -sINITIAL_MEMORY=32MB)
# Binaryen ignores noinline, and would merge hash's helpers into a frame that recurses once a level.
add_link_options(-sBINARYEN_EXTRA_PASSES=--one-caller-inline-max-function-size=20)

set(zlib ${TOOLS}/sources/zlib1g-dev)
set(zlib_sources adler32.c crc32.c deflate.c inffast.c inflate.c inftrees.c trees.c zutil.c
                 contrib/minizip/ioapi.c contrib/minizip/unzip.c)
list(TRANSFORM zlib_sources PREPEND ${zlib}/)
add_library(zlib STATIC ${zlib_sources})
target_compile_options(zlib PRIVATE -w -DNOUNCRYPT)
target_include_directories(zlib SYSTEM PUBLIC ${zlib} ${zlib}/contrib/minizip)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${root}/src/*.cpp)
# What os/browser/ replaces, and what neither the module nor the page uses.
list(FILTER sources EXCLUDE REGEX "/(os/(pages|machine)|render/image_files|search/census_page)[.]cpp$")
list(FILTER sources EXCLUDE REGEX "/src/(checkpoint|experiments|os/program)/[^/]*$")
add_library(swarlife STATIC ${sources})
target_include_directories(swarlife PUBLIC ${root}/include ${root}/src ${root}/apps .)
target_include_directories(swarlife SYSTEM PUBLIC ${zlib} ${TOOLS}/libraries/include)
target_compile_definitions(swarlife PUBLIC SWARLIFE_VERSION="${PROJECT_VERSION}" NDEBUG
                           FMT_HEADER_ONLY FMT_DEPRECATED_HEAVY_CORE HWY_IS_DEBUG_BUILD=0)
target_link_libraries(swarlife PRIVATE zlib)

# The same units as in the native build.
set(CMAKE_UNITY_BUILD_BATCH_SIZE 0)
set_target_properties(swarlife PROPERTIES UNITY_BUILD ON UNITY_BUILD_MODE GROUP)
foreach(source IN LISTS sources)
  if(source MATCHES "/(instruction_set|bigint)[.]cpp$")
    continue()
  elseif(source MATCHES "/src/(engine|kernel|ships)/")
    set(unit engines)
  elseif(source MATCHES "/src/(analysis|search)/")
    set(unit studies)
  elseif(source MATCHES "/src/render/")
    set(unit pictures)
  else()
    set(unit values)
  endif()
  set_source_files_properties(${source} PROPERTIES UNITY_GROUP ${unit})
endforeach()

file(GLOB fronts CONFIGURE_DEPENDS *.cpp ${root}/apps/viewer/*.cpp)
list(FILTER fronts EXCLUDE REGEX "/viewer/(assets|draft_folder|gate)[.]cpp$")
add_executable(core ${fronts})
set_target_properties(core PROPERTIES UNITY_BUILD ON)
target_compile_options(core PRIVATE -Os)
target_link_libraries(core PRIVATE swarlife)
target_link_options(core PRIVATE -O1 -lembind --no-entry -sMODULARIZE -sENVIRONMENT=web,worker
                    -sDYNAMIC_EXECUTION=0 -sINCOMING_MODULE_JS_API=wasmBinary)
file(WRITE ${CMAKE_CURRENT_BINARY_DIR}/version ${PROJECT_VERSION})

if(SWARLIFE_TESTS)
  include(${root}/tests/web/engine_tests.cmake)
endif()
