foreach(name run long_runs manual)
  swarlife_add_program_test(${name})
endforeach()
