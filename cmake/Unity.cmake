# Each folder compiles as one unit, because reading the standard headers takes longer than compiling
# most files. So the private names of a folder's files must not clash. -DCMAKE_UNITY_BUILD=OFF
# compiles file by file, which is quicker after a small edit.
function(swarlife_unite_by_folder target)
  if(NOT TARGET ${target})
    return()
  endif()
  set_target_properties(${target} PROPERTIES UNITY_BUILD_MODE GROUP)
  get_target_property(sources ${target} SOURCES)
  foreach(source IN LISTS sources)
    cmake_path(GET source PARENT_PATH folder)
    cmake_path(GET folder FILENAME group)
    set_source_files_properties(${source} TARGET_DIRECTORY ${target} PROPERTIES UNITY_GROUP ${group})
  endforeach()
endfunction()
