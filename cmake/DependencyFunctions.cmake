# The two kinds of entry in Dependencies.cmake.
find_package(PkgConfig REQUIRED)

# Everything that code which includes the private headers needs.
add_library(swarlife_dependencies INTERFACE)
target_link_libraries(swarlife PRIVATE $<BUILD_INTERFACE:swarlife_dependencies>)

function(swarlife_require_version name found least)
  if(NOT found VERSION_GREATER_EQUAL least)
    message(FATAL_ERROR "swarlife needs ${name} ${least} or later, but found version '${found}'. "
                        "Install a newer one, and name its prefix in CMAKE_PREFIX_PATH.")
  endif()
endfunction()

# A library that is linked. Since swarlife is static, its users link it too.
#
#   module    its name to pkg-config, or a linker flag if it has none
#   least     the least version, or ""
#   PACKAGE, TARGET   its names to CMake; without them pkg-config finds it, or the linker
#   DEBIAN    the package that libswarlife-dev depends on
function(swarlife_link module least)
  cmake_parse_arguments(PARSE_ARGV 2 arg "" "PACKAGE;TARGET;DEBIAN" "")
  if(arg_PACKAGE)
    find_package(${arg_PACKAGE} ${least} REQUIRED)
    set(find "find_dependency(${arg_PACKAGE} ${least})")
  elseif(module MATCHES "^-")
    set(arg_TARGET ${module})
  else()
    string(TOUPPER ${module} prefix)
    set(arg_TARGET PkgConfig::${prefix})
    pkg_check_modules(${prefix} REQUIRED IMPORTED_TARGET GLOBAL ${module}>=${least})
    set(find "pkg_check_modules(${prefix} REQUIRED QUIET IMPORTED_TARGET ${module}>=${least})")
  endif()
  target_link_libraries(swarlife PRIVATE ${arg_TARGET})
  target_link_libraries(swarlife_dependencies INTERFACE ${arg_TARGET})

  # Install.cmake reads these.
  set_property(TARGET swarlife APPEND PROPERTY SWARLIFE_FIND_CALLS "${find}")
  set_property(TARGET swarlife APPEND PROPERTY SWARLIFE_DEBIAN_DEPENDS ${arg_DEBIAN})
  if(module MATCHES "^-")
    set_property(TARGET swarlife APPEND PROPERTY SWARLIFE_PC_LIBS ${module})
  else()
    set_property(TARGET swarlife APPEND PROPERTY SWARLIFE_PC_REQUIRES "${module} >= ${least}")
  endif()
endfunction()

# A library of which only headers are used. VERSION is checked against the MACROS that one of the
# headers behind IN defines.
function(swarlife_include name header)
  cmake_parse_arguments(PARSE_ARGV 2 arg OPTIONAL VERSION "MACROS;IN")
  string(TOUPPER ${name}_INCLUDE_DIR folder)
  find_path(${folder} ${header} PATH_SUFFIXES utf8cpp)
  if(NOT ${folder} AND arg_OPTIONAL)
    message(STATUS "Building without ${name}")
    return()
  elseif(NOT ${folder})
    message(FATAL_ERROR "swarlife needs ${name}, but <${header}> was not found.")
  endif()
  if(arg_VERSION)
    set(parts)
    foreach(macro IN LISTS arg_MACROS)
      foreach(file IN LISTS arg_IN)
        file(STRINGS ${${folder}}/${file} line REGEX "^#define ${macro} +[0-9]+")
        string(REGEX MATCH "[0-9]+" number "${line}")
        list(APPEND parts ${number})
      endforeach()
    endforeach()
    list(JOIN parts . version)
    # A search with another CMAKE_PREFIX_PATH must not find this one in the cache.
    if(NOT version VERSION_GREATER_EQUAL arg_VERSION)
      unset(${folder} CACHE)
    endif()
    swarlife_require_version(${name} "${version}" ${arg_VERSION})
  endif()
  target_include_directories(swarlife_dependencies SYSTEM INTERFACE ${${folder}})
endfunction()
