swarlife_add_tests(ranges GTest::gmock)
