# Drawing is no part of the library, whose users then need no image libraries. It has an inline
# namespace, so that its type names cannot clash with the engines' when linked.
find_package(GIF 5.1 REQUIRED)
find_package(PNG 1.6.20 REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_library(swarlife_render STATIC ${sources})
swarlife_enable_warnings(swarlife_render)
target_link_libraries(swarlife_render PUBLIC swarlife_internals GIF::GIF PNG::PNG)
