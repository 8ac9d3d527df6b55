set(SWARLIFE_MODULE_DIR ${CMAKE_INSTALL_LIBDIR}/swarlife CACHE INTERNAL "Where modules are installed")
file(RELATIVE_PATH program_to_modules ${CMAKE_INSTALL_FULL_BINDIR} ${CMAKE_INSTALL_FULL_LIBDIR}/swarlife)

# What the program needs of the system beyond the library: modules, signals and the terminal.
file(GLOB sources CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/src/os/program/*.cpp)
add_library(swarlife_modules STATIC ${sources})
swarlife_enable_warnings(swarlife_modules)
target_include_directories(swarlife_modules PUBLIC ${PROJECT_SOURCE_DIR}/apps)
target_compile_definitions(swarlife_modules PRIVATE SWARLIFE_PROGRAM_TO_MODULES="${program_to_modules}")
target_link_libraries(swarlife_modules PRIVATE swarlife_front)

# Builds `file` beside the program, where module_entry() looks first.
function(swarlife_add_module target file)
  add_library(${target} MODULE ${ARGN})
  swarlife_enable_warnings(${target})
  set_target_properties(${target} PROPERTIES OUTPUT_NAME ${file} PREFIX "" SUFFIX ""
                        CXX_VISIBILITY_PRESET hidden LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
  target_include_directories(${target} PRIVATE ${PROJECT_SOURCE_DIR}/apps)
endfunction()
