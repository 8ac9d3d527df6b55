swarlife_add_tests(families GTest::gmock)
