function(swarlife_enable_warnings target)
  target_compile_options(${target} PRIVATE -Wall -Wextra -Wpedantic
                                           $<$<BOOL:${SWARLIFE_WERROR}>:-Werror>)
  # In a unity build, names would seem to shadow those of other files.
  target_compile_options(${target} PRIVATE $<$<NOT:$<BOOL:${CMAKE_UNITY_BUILD}>>:-Wshadow>)
  # GCC 12 sees an overlap that is not there in "text" + std::string.
  target_compile_options(${target} PRIVATE $<$<CXX_COMPILER_ID:GNU>:-Wno-restrict>)
endfunction()
