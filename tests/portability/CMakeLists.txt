swarlife_add_program_test(portability "CMAKE=${CMAKE_COMMAND}")
