swarlife_add_tests(rule)
