option(SWARLIFE_FUZZ "Build the libFuzzer targets (needs Clang)" OFF)
if(NOT SWARLIFE_FUZZ)
  return()
endif()

find_package(ZLIB REQUIRED)
find_package(fmt REQUIRED)
find_package(tsl-robin-map REQUIRED)

# The parsers are built again with coverage and sanitizers, without the engines.
set(source ${PROJECT_SOURCE_DIR}/src)
file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${source}/support/*.cpp ${source}/rule/*.cpp
                                    ${source}/os/*.cpp ${source}/pattern/*.cpp ${source}/formats/*.cpp)
set(sanitizers -fsanitize=address,undefined -fno-sanitize-recover=all)
add_library(fuzzed_parsers STATIC ${sources})
target_include_directories(fuzzed_parsers PUBLIC ${PROJECT_SOURCE_DIR}/include ${source})
target_compile_definitions(fuzzed_parsers PUBLIC _GLIBCXX_ASSERTIONS)
target_compile_options(fuzzed_parsers PUBLIC -O1 -gline-tables-only ${sanitizers}
                                             -fsanitize=fuzzer-no-link)
target_link_options(fuzzed_parsers PUBLIC ${sanitizers} -fsanitize=fuzzer)
target_link_libraries(fuzzed_parsers PUBLIC ZLIB::ZLIB fmt::fmt tsl::robin_map)

add_custom_target(fuzzers)
foreach(parser IN ITEMS rule rule_file range_rule any_format rle macrocell life_10x plaintext mcell apgcode)
  if(parser MATCHES rule)
    add_executable(fuzz_${parser} fuzz_${parser}.cpp)
  else()
    add_executable(fuzz_${parser} fuzz_reader.cpp)
    target_compile_definitions(fuzz_${parser} PRIVATE SWARLIFE_READER=read_${parser})
  endif()
  target_link_libraries(fuzz_${parser} PRIVATE fuzzed_parsers)
  add_dependencies(fuzzers fuzz_${parser})
endforeach()
