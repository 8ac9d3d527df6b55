swarlife_add_tests(ships)
