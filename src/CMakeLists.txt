find_package(PkgConfig REQUIRED)
find_package(Threads REQUIRED)
find_package(ZLIB REQUIRED)
find_package(fmt REQUIRED)
find_package(hwy REQUIRED)
pkg_check_modules(GMPXX REQUIRED IMPORTED_TARGET GLOBAL gmpxx)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS
     support/*.cpp rule/*.cpp pattern/*.cpp formats/*.cpp kernel/*.cpp engine/*.cpp)
add_library(swarlife STATIC ${sources})
add_library(swarlife::swarlife ALIAS swarlife)
swarlife_enable_warnings(swarlife)
target_compile_features(swarlife PUBLIC cxx_std_20)
target_include_directories(swarlife PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>
                           PRIVATE ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(swarlife PUBLIC PkgConfig::GMPXX
                      PRIVATE Threads::Threads ZLIB::ZLIB fmt::fmt hwy::hwy)

# The private headers, for the program, the tests and the benchmarks.
add_library(swarlife_internals INTERFACE)
target_include_directories(swarlife_internals INTERFACE ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(swarlife_internals INTERFACE swarlife Threads::Threads fmt::fmt)
