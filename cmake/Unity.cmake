# Each target compiles as one unit, and the library as a few, because the standard headers and their
# templates take longer to compile than most files. So the private names within a unit must not
# clash. -DCMAKE_UNITY_BUILD=OFF compiles file by file, which is quicker after a small edit.
set(CMAKE_UNITY_BUILD_BATCH_SIZE 0)

# Makes one unit of the sources of `target` that lie in the given folders of the current one.
function(swarlife_unite target unit)
  set_target_properties(${target} PROPERTIES UNITY_BUILD_MODE GROUP)
  get_target_property(sources ${target} SOURCES)
  foreach(source IN LISTS sources)
    cmake_path(RELATIVE_PATH source OUTPUT_VARIABLE relative)
    string(REGEX MATCH "^[^/]+" folder ${relative})
    if(folder IN_LIST ARGN)
      set_source_files_properties(${source} PROPERTIES UNITY_GROUP ${unit})
    endif()
  endforeach()
endfunction()
