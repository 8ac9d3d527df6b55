# The same tests run on this machine's GPU, if it has one, and on an emulator of the driver.
swarlife_add_tests(gpu GTest::gmock)

add_library(gpu_emulator SHARED emulator/driver.cpp emulator/ptx_machine.cpp)
target_compile_options(gpu_emulator PRIVATE -O2)
set_target_properties(gpu_emulator PROPERTIES OUTPUT_NAME cuda SOVERSION 1
                      LIBRARY_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR}/emulator)
add_dependencies(gpu_tests gpu_emulator)

add_test(NAME gpu_emulated COMMAND gpu_tests --gtest_brief=1)
set_tests_properties(gpu_emulated PROPERTIES TIMEOUT 900 ENVIRONMENT
  "RC_PARAMS=seed=1 max_success=${property_cases};LD_LIBRARY_PATH=$<TARGET_FILE_DIR:gpu_emulator>")
