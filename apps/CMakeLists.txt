add_subdirectory(../src/render render)
add_subdirectory(modules)
add_subdirectory(viewer)
add_subdirectory(cli)
