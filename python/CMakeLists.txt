# The package is put together in <build>/python/swarlife, where it can be imported as it is.
find_package(Python3 3.9 REQUIRED COMPONENTS Interpreter Development.Module)
find_package(pybind11 2.10 CONFIG REQUIRED)

set(package ${PROJECT_BINARY_DIR}/python/swarlife)

file(GLOB sources CONFIGURE_DEPENDS binding/*.cpp)
pybind11_add_module(swarlife_core MODULE NO_EXTRAS ${sources})
swarlife_enable_warnings(swarlife_core)
set_target_properties(swarlife_core PROPERTIES OUTPUT_NAME _core LIBRARY_OUTPUT_DIRECTORY ${package})
target_compile_definitions(swarlife_core PRIVATE SWARLIFE_VERSION="${PROJECT_VERSION}")
# It only passes arguments on, and pybind11 is slow to optimise.
target_compile_options(swarlife_core PRIVATE -O1)
target_link_libraries(swarlife_core PRIVATE swarlife_front)
# Keeps the library's symbols from meeting those of another module.
target_link_options(swarlife_core PRIVATE $<$<PLATFORM_ID:Linux>:LINKER:--exclude-libs,ALL>)

# The program serves the viewer.
file(GLOB scripts CONFIGURE_DEPENDS swarlife/*.py swarlife/*.pyi swarlife/py.typed)
set(program $<TARGET_FILE:swarlife_cli> $<$<TARGET_EXISTS:swarlife_http>:${PROJECT_BINARY_DIR}/swarlife-http.so>)
add_custom_target(swarlife_python ALL COMMAND_EXPAND_LISTS
  COMMAND ${CMAKE_COMMAND} -E make_directory ${package}/bin
  COMMAND ${CMAKE_COMMAND} -E copy_if_different ${scripts} ${package}
  COMMAND ${CMAKE_COMMAND} -E copy_if_different ${program} ${package}/bin)
add_dependencies(swarlife_python swarlife_core swarlife_cli)

if(SKBUILD)
  install(TARGETS swarlife_core DESTINATION swarlife COMPONENT python)
  install(TARGETS swarlife_cli DESTINATION swarlife/bin COMPONENT python)
  if(TARGET swarlife_http)
    install(TARGETS swarlife_http DESTINATION swarlife/bin COMPONENT python)
  endif()
endif()
