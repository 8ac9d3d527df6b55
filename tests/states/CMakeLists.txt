swarlife_add_tests(states GTest::gmock)
