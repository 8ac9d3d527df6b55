find_package(ZLIB REQUIRED)
swarlife_add_tests(formats ZLIB::ZLIB)
swarlife_add_program_test(convert)
