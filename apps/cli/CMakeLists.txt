find_package(CLI11 2.1 REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_executable(swarlife_cli ${sources})
add_custom_target(swarlife_program DEPENDS swarlife_cli)
set_target_properties(swarlife_cli PROPERTIES OUTPUT_NAME swarlife
                                              RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
swarlife_enable_warnings(swarlife_cli)
# The work is done in the library, so more would only lengthen the build.
target_compile_options(swarlife_cli PRIVATE $<$<CONFIG:Release>:-O1>)
target_include_directories(swarlife_cli PRIVATE ${PROJECT_SOURCE_DIR}/apps)
target_link_libraries(swarlife_cli PRIVATE swarlife_front swarlife_viewer CLI11::CLI11)
target_link_options(swarlife_cli PRIVATE $<$<PLATFORM_ID:Linux>:LINKER:--as-needed>)
target_compile_definitions(swarlife_cli PRIVATE SWARLIFE_VERSION="${PROJECT_VERSION}")

if(NOT CMAKE_CROSSCOMPILING)
  set(manual ${PROJECT_BINARY_DIR}/swarlife)
  add_custom_command(OUTPUT ${manual}.1 ${manual}.bash DEPENDS swarlife_cli
                     COMMAND swarlife_cli _manual > ${manual}.1
                     COMMAND swarlife_cli _manual --bash > ${manual}.bash)
  add_custom_target(swarlife_manual ALL DEPENDS ${manual}.1 ${manual}.bash)
  add_dependencies(swarlife_program swarlife_manual)
endif()
