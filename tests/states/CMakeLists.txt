swarlife_add_tests(states GTest::gmock)
swarlife_add_program_test(states_program)
