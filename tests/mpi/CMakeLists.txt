if(TARGET swarlife_mpi AND MPIEXEC_EXECUTABLE)
  swarlife_add_program_test(mpi MPIRUN=${MPIEXEC_EXECUTABLE})
  set_tests_properties(mpi PROPERTIES PROCESSORS 2)
endif()
