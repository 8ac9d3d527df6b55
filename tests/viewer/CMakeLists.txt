swarlife_add_tests(viewer swarlife_viewer)
foreach(name pictures watch http)
  swarlife_add_program_test(${name})
endforeach()
