# A short run is mostly the start of the process, and a third of that is binding the symbols of
# libstdc++.so. So the program gets its own copy.
option(SWARLIFE_QUICK_START "Link the C++ runtime into the program, where that is possible" ON)

function(swarlife_start_quickly target)
  if(NOT SWARLIFE_QUICK_START OR NOT TARGET ${target} OR NOT CMAKE_SYSTEM_NAME STREQUAL "Linux"
     OR CMAKE_CXX_FLAGS MATCHES "-fsanitize=|-stdlib=")
    return()
  endif()
  find_package(ZLIB REQUIRED)
  execute_process(COMMAND ${CMAKE_CXX_COMPILER} -print-file-name=libstdc++.a
                  OUTPUT_VARIABLE runtime OUTPUT_STRIP_TRAILING_WHITESPACE)
  if(NOT IS_ABSOLUTE "${runtime}")
    return()
  endif()
  target_link_options(${target} PRIVATE -static-libstdc++ LINKER:--gc-sections)
  # Each other shared library costs a twentieth. These two only ever see our own pictures.
  # Nettle stays shared, since it is under the LGPL.
  foreach(library png16 gif)
    find_library(archive_of_${library} lib${library}.a)
    if(archive_of_${library})
      target_link_libraries(${target} PRIVATE swarlife ${archive_of_${library}} ZLIB::ZLIB)
    endif()
  endforeach()
endfunction()
