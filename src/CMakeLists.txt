file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
list(FILTER sources EXCLUDE REGEX "/src/os/(browser|program)/[^/]*$")
add_library(swarlife STATIC ${sources})
add_library(swarlife::swarlife ALIAS swarlife)
swarlife_enable_warnings(swarlife)
target_compile_features(swarlife PUBLIC cxx_std_20)
target_include_directories(swarlife PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>
                           PRIVATE ${CMAKE_CURRENT_SOURCE_DIR})
include(${PROJECT_SOURCE_DIR}/cmake/Dependencies.cmake)

# So that it can go into a shared object. Without the option GCC would stop inlining functions that
# the object exports.
set_target_properties(swarlife PROPERTIES POSITION_INDEPENDENT_CODE ON)
target_compile_options(swarlife PRIVATE $<$<CXX_COMPILER_ID:GNU>:-fno-semantic-interposition>)

swarlife_unite(swarlife values checkpoint formats os pattern rule support)
swarlife_unite(swarlife engines engine kernel ships)
swarlife_unite(swarlife studies analysis experiments search)
swarlife_unite(swarlife pictures render)
target_compile_definitions(swarlife PRIVATE SWARLIFE_VERSION="${PROJECT_VERSION}")

# No other file should pay for Boost's templates.
set_source_files_properties(support/bigint.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)

# Highway compiles this once for every instruction set.
set(vector_source kernel/instruction_set.cpp)
set_source_files_properties(${vector_source} PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)

# What the program, the viewer and Python may include: the public headers, support/ and os/.
set(front_headers ${CMAKE_CURRENT_BINARY_DIR}/front_headers)
file(MAKE_DIRECTORY ${front_headers})
foreach(folder IN ITEMS os support)
  file(CREATE_LINK ${CMAKE_CURRENT_SOURCE_DIR}/${folder} ${front_headers}/${folder} SYMBOLIC)
endforeach()
add_library(swarlife_front INTERFACE)
target_include_directories(swarlife_front INTERFACE ${front_headers})
target_link_libraries(swarlife_front INTERFACE swarlife swarlife_dependencies)

# All private headers, for the tests and the MPI driver.
add_library(swarlife_internals INTERFACE)
target_include_directories(swarlife_internals INTERFACE ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(swarlife_internals INTERFACE swarlife swarlife_dependencies)

# One 512-bit instruction, even in a copy, slows a Skylake core's clock by a quarter. So only the
# loops that ask for such vectors get them.
if(CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64")
  set_property(SOURCE ${vector_source} APPEND PROPERTY COMPILE_OPTIONS -mprefer-vector-width=256)
  if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU" AND CMAKE_CXX_COMPILER_VERSION VERSION_GREATER_EQUAL 12)
    set_property(SOURCE ${vector_source} APPEND PROPERTY COMPILE_OPTIONS
      -mmove-max=256 -mstore-max=256)
  endif()
endif()

# Without this GCC copies structs of vectors through memory, and the kernel runs at half speed.
set_property(SOURCE ${vector_source} APPEND PROPERTY COMPILE_OPTIONS
  $<$<CXX_COMPILER_ID:GNU>:--param=sra-max-scalarization-size-Ospeed=4096>)

# Highway's assertions would call into its shared library, which is not linked.
set_property(SOURCE ${vector_source} APPEND PROPERTY COMPILE_DEFINITIONS HWY_IS_DEBUG_BUILD=0)

# Fully sanitized, the kernel takes Clang many minutes to compile. These options leave its vectors in
# registers; what it reads and writes of boards and tiles is still checked.
if(CMAKE_CXX_FLAGS MATCHES "-fsanitize=" AND CMAKE_CXX_COMPILER_ID STREQUAL "Clang")
  set(options -O2 -fno-sanitize=alignment,null,pointer-overflow,object-size)
  if(CMAKE_CXX_FLAGS MATCHES "address")
    list(APPEND options -fsanitize-address-outline-instrumentation -mllvm -asan-stack=0)
  endif()
  set_property(SOURCE ${vector_source} APPEND PROPERTY COMPILE_OPTIONS ${options})
endif()
