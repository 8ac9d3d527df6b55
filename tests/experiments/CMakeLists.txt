swarlife_add_tests(experiments)
swarlife_add_program_test(experiment_commands)
if(TARGET swarlife_python)
  foreach(name boards catalysts collisions pieces)
    swarlife_add_program_test(${name}
      PYTHONPATH=${PROJECT_BINARY_DIR}/python:${PROJECT_SOURCE_DIR}/tests)
  endforeach()
endif()
