swarlife_add_tests(classic GTest::gmock)
