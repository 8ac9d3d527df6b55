# Identifying and drawing. They are no part of the library, whose users then need no image libraries.
# Each has an inline namespace, so that its type names cannot clash with the engines' when linked.
find_package(GIF 5.1 REQUIRED)
find_package(PNG 1.6.20 REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS ../analysis/*.cpp *.cpp)
add_library(swarlife_render STATIC ${sources})
swarlife_enable_warnings(swarlife_render)
target_link_libraries(swarlife_render PUBLIC swarlife_internals GIF::GIF PNG::PNG)
