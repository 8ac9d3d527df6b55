swarlife_add_tests(search)
target_compile_definitions(search_tests PRIVATE TEST_FOLDER="${CMAKE_CURRENT_SOURCE_DIR}")
swarlife_add_program_test(search_command)
if(TARGET swarlife_mpi AND MPIEXEC_EXECUTABLE)
  swarlife_add_program_test(search_mpi MPIRUN=${MPIEXEC_EXECUTABLE}
    PYTHONPATH=${PROJECT_SOURCE_DIR}/tests:${PROJECT_SOURCE_DIR}/tests/mpi)
  set_tests_properties(search_mpi PROPERTIES PROCESSORS 2)
endif()
