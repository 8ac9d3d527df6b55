# The library and the viewer's routes as WebAssembly. scripts/build-web runs this with emscripten,
# and gives it the libraries' headers in LIBRARY_HEADERS.
cmake_minimum_required(VERSION 3.22)
cmake_path(SET root NORMALIZE ${CMAKE_CURRENT_SOURCE_DIR}/../..)
file(STRINGS ${root}/CMakeLists.txt declaration REGEX "^project")
string(REGEX MATCH "[0-9.]+" version ${declaration})
project(swarlife_web VERSION ${version} LANGUAGES CXX)

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${root}/src/*.cpp)
file(GLOB fronts CONFIGURE_DEPENDS *.cpp ${root}/apps/viewer/*.cpp)
list(APPEND sources ${fronts})
# What os/browser/ replaces, and what neither the module nor the page uses.
list(FILTER sources EXCLUDE REGEX
     "/(os/(pages|machine)|render/image_files|search/census_page|viewer/(assets|draft_folder|gate))[.]cpp$")
list(FILTER sources EXCLUDE REGEX "/src/(checkpoint|experiments)/[^/]*$")
add_executable(core ${sources})

# One unit for each folder. Highway and Boost get their own.
set_target_properties(core PROPERTIES UNITY_BUILD ON UNITY_BUILD_MODE GROUP)
foreach(source IN LISTS sources)
  file(RELATIVE_PATH relative ${root} ${source})
  string(REGEX REPLACE "^[a-z]+/([a-z]+)/.*" "\\1" folder ${relative})
  if(NOT relative MATCHES "/(instruction_set|bigint)[.]cpp$")
    set_source_files_properties(${source} PROPERTIES UNITY_GROUP ${folder})
  endif()
  # The page's size and the build's time go where they buy speed.
  if(folder MATCHES "^(viewer|web)$")
    set_source_files_properties(${CMAKE_CURRENT_BINARY_DIR}/CMakeFiles/core.dir/Unity/unity_${folder}_cxx.cxx
                                PROPERTIES COMPILE_OPTIONS -Os)
  endif()
endforeach()

target_include_directories(core PRIVATE ${root}/include ${root}/src ${root}/apps .)
target_include_directories(core SYSTEM PRIVATE ${LIBRARY_HEADERS})
target_compile_definitions(core PRIVATE SWARLIFE_VERSION="${PROJECT_VERSION}" NDEBUG
                           FMT_HEADER_ONLY FMT_DEPRECATED_HEAVY_CORE HWY_IS_DEBUG_BUILD=0)
target_compile_options(core PRIVATE -O2 -msimd128 -fwasm-exceptions)
target_link_options(core PRIVATE -O1 -msimd128 -fwasm-exceptions -lembind --no-entry
                    -sMODULARIZE -sENVIRONMENT=web,worker -sDYNAMIC_EXECUTION=0 -sASSERTIONS=0
                    -sALLOW_MEMORY_GROWTH -sMAXIMUM_MEMORY=4GB -sSTACK_SIZE=16MB -sINITIAL_MEMORY=32MB
                    -sINCOMING_MODULE_JS_API=wasmBinary)
file(WRITE ${CMAKE_CURRENT_BINARY_DIR}/version ${PROJECT_VERSION})
