# The engine's tests as WebAssembly, for node. apps/web/CMakeLists.txt includes this.
set(gtest ${TOOLS}/sources/libgtest-dev)
set(rapidcheck ${TOOLS}/sources/librapidcheck-dev)
file(GLOB_RECURSE rapidcheck_sources ${rapidcheck}/src/*.cpp)
add_library(test_libraries STATIC ${rapidcheck_sources} ${gtest}/googletest/src/gtest-all.cc
            ${gtest}/googlemock/src/gmock-all.cc)
target_compile_options(test_libraries PRIVATE -w -O0 -include cstdint)
target_include_directories(test_libraries SYSTEM PUBLIC
  ${gtest}/googletest ${gtest}/googletest/include ${gtest}/googlemock ${gtest}/googlemock/include
  ${rapidcheck}/include ${rapidcheck}/extras/gtest/include)

file(GLOB tests CONFIGURE_DEPENDS ${root}/tests/engine/*.cpp ${root}/tests/web/*.cpp)
add_executable(engine_tests ${tests})
set_target_properties(engine_tests test_libraries PROPERTIES UNITY_BUILD ON)
target_compile_options(engine_tests PRIVATE -O0)
target_include_directories(engine_tests PRIVATE ${root}/tests)
target_link_libraries(engine_tests PRIVATE swarlife test_libraries)
target_link_options(engine_tests PRIVATE -O0 -sENVIRONMENT=node -sEXIT_RUNTIME)
