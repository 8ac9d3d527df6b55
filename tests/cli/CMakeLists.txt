foreach(name run long_runs signals manual)
  swarlife_add_program_test(${name})
endforeach()

# The benchmarks take seconds when optimised, and many minutes when not.
if(CMAKE_BUILD_TYPE MATCHES "^Rel")
  swarlife_add_program_test(bench)
endif()
