# What the library depends on, each in one place. The installed CMake package, the pkg-config file
# and the Debian package are made from these calls. scripts/packages installs the same libraries.
#
# The least versions are the oldest series that swarlife is known to build with.
include(${CMAKE_CURRENT_LIST_DIR}/DependencyFunctions.cmake)

swarlife_link(zlib 1.2.11 PACKAGE ZLIB TARGET ZLIB::ZLIB DEBIAN zlib1g-dev)
swarlife_link(minizip 1.1 DEBIAN libminizip-dev)
swarlife_link(nettle 3.8 DEBIAN nettle-dev)
swarlife_link(libpng 1.6.20 PACKAGE PNG TARGET PNG::PNG DEBIAN libpng-dev)
swarlife_link(-lgif 5.1 PACKAGE GIF TARGET GIF::GIF DEBIAN libgif-dev)
swarlife_link(-pthread "" PACKAGE Threads TARGET Threads::Threads)
swarlife_link(-ldl "")

# Only the headers of these are used, so an installed library does not depend on them.
swarlife_include(Highway hwy/highway.h VERSION 1.0.3 MACROS HWY_MAJOR HWY_MINOR HWY_PATCH
                 IN hwy/highway.h hwy/base.h)
swarlife_include(Boost boost/multiprecision/cpp_int.hpp)
swarlife_include(utfcpp utf8.h)
swarlife_include(Xbyak xbyak/xbyak.h OPTIONAL)
find_package(fmt 9 REQUIRED)
find_package(tsl-robin-map 1.2 REQUIRED)
find_package(nlohmann_json 3.11 REQUIRED)
target_link_libraries(swarlife_dependencies INTERFACE fmt::fmt-header-only tsl::robin_map
                                                      nlohmann_json::nlohmann_json)

# Without this, recent releases leave fmt::format out of <fmt/core.h>, which compiles faster than
# <fmt/format.h> in the older ones.
target_compile_definitions(swarlife_dependencies INTERFACE FMT_DEPRECATED_HEAVY_CORE)
