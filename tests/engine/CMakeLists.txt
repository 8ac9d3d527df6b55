swarlife_add_tests(engine GTest::gmock)
