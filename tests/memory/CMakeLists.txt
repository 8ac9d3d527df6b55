# The library's own calls of mmap go through failing_allocator.cpp.
if(CMAKE_SYSTEM_NAME STREQUAL "Linux")
  swarlife_add_tests(memory)
  target_link_options(memory_tests PRIVATE LINKER:--wrap=mmap)
endif()

# A sanitizer's own memory would hide the program's.
if(NOT CMAKE_CXX_FLAGS MATCHES "-fsanitize=")
  swarlife_add_program_test(ceiling)
endif()
