find_package(CLI11 REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_executable(swarlife_cli ${sources})
add_custom_target(swarlife_program DEPENDS swarlife_cli)
set_target_properties(swarlife_cli PROPERTIES OUTPUT_NAME swarlife
                                              RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
swarlife_enable_warnings(swarlife_cli)
target_include_directories(swarlife_cli PRIVATE ${PROJECT_SOURCE_DIR}/apps)
target_link_libraries(swarlife_cli PRIVATE swarlife_internals CLI11::CLI11)
target_link_options(swarlife_cli PRIVATE $<$<PLATFORM_ID:Linux>:LINKER:--as-needed>)
set_source_files_properties(command_line.cpp PROPERTIES
                            COMPILE_DEFINITIONS SWARLIFE_VERSION="${PROJECT_VERSION}"
                            COMPILE_OPTIONS -O1 SKIP_UNITY_BUILD_INCLUSION ON)
