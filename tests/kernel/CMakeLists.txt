swarlife_add_tests(kernel)
