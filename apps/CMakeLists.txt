# Optimising sanitized code takes longer than the tests would gain by it here.
if(CMAKE_CXX_FLAGS MATCHES "-fsanitize=")
  add_compile_options(-O0)
endif()
add_subdirectory(modules)
add_subdirectory(viewer)
add_subdirectory(cli)
add_subdirectory(mpi)
