find_package(GTest REQUIRED)
find_package(rapidcheck REQUIRED)
find_package(Python3 3.9 REQUIRED)

# Sanitizers make the engines many times slower, so there each property tries fewer cases.
set(property_cases 100)
if(CMAKE_CXX_FLAGS MATCHES "-fsanitize=")
  set(property_cases 25)
endif()

# Each folder is one test program.
function(swarlife_add_tests folder)
  file(GLOB sources CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/tests/${folder}/*.cpp)
  add_executable(${folder}_tests ${sources})
  target_compile_options(${folder}_tests PRIVATE -O0)
  target_include_directories(${folder}_tests PRIVATE ${PROJECT_SOURCE_DIR}/tests)
  target_link_libraries(${folder}_tests PRIVATE swarlife_internals GTest::gtest_main rapidcheck ${ARGN})
  add_test(NAME ${folder} COMMAND ${folder}_tests --gtest_brief=1)
  set_tests_properties(${folder} PROPERTIES TIMEOUT 900
                       ENVIRONMENT "RC_PARAMS=seed=1 max_success=${property_cases}")
endfunction()

# Runs test_<name>.py of the current folder against the built program. It can import program.py.
function(swarlife_add_program_test name)
  add_test(NAME ${name} COMMAND Python3::Interpreter -B ${CMAKE_CURRENT_SOURCE_DIR}/test_${name}.py)
  set_tests_properties(${name} PROPERTIES TIMEOUT 900 ENVIRONMENT
    "SWARLIFE=$<TARGET_FILE:swarlife_cli>;PYTHONPATH=${PROJECT_SOURCE_DIR}/tests;${ARGN}")
endfunction()

file(GLOB folders CONFIGURE_DEPENDS */CMakeLists.txt)
foreach(list_file IN LISTS folders)
  get_filename_component(folder ${list_file} DIRECTORY)
  add_subdirectory(${folder})
endforeach()
