swarlife_add_tests(support)
