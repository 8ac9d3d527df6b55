swarlife_add_tests(tables GTest::gmock)
