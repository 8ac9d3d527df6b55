if(TARGET swarlife_python)
  foreach(name python_patterns python_analysis python_misuse python_examples)
    swarlife_add_program_test(${name}
      PYTHONPATH=${PROJECT_BINARY_DIR}/python:${PROJECT_SOURCE_DIR}/tests)
  endforeach()
endif()
