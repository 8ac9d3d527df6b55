swarlife_add_tests(pattern)
