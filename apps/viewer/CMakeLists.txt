find_package(PkgConfig REQUIRED)
find_package(Threads REQUIRED)

# Debian and Ubuntu have it as a library for pkg-config; elsewhere it is a header with a CMake
# package, which would take a request for one version to rule out all later ones.
find_package(httplib QUIET)
if(httplib_FOUND)
  set(HTTPLIB_VERSION ${httplib_VERSION})
  set(httplib_target httplib::httplib)
  if(NOT HTTPLIB_IS_COMPILED)
    # The header alone: its target asks for TLS and compression libraries, which may be missing.
    set_target_properties(httplib::httplib PROPERTIES INTERFACE_COMPILE_DEFINITIONS ""
                                                      INTERFACE_LINK_LIBRARIES "")
  endif()
else()
  pkg_check_modules(HTTPLIB REQUIRED IMPORTED_TARGET cpp-httplib)
  set(httplib_target PkgConfig::HTTPLIB)
endif()
swarlife_require_version(cpp-httplib "${HTTPLIB_VERSION}" 0.11)

file(GLOB page_files CONFIGURE_DEPENDS page/*)
add_custom_command(OUTPUT page_files.cpp DEPENDS ${page_files} embed_page.cmake
                   COMMAND ${CMAKE_COMMAND} -DPAGE=${CMAKE_CURRENT_SOURCE_DIR}/page
                           -DOUTPUT=page_files.cpp -P ${CMAKE_CURRENT_SOURCE_DIR}/embed_page.cmake)

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_library(swarlife_viewer STATIC ${sources} ${CMAKE_CURRENT_BINARY_DIR}/page_files.cpp)
swarlife_enable_warnings(swarlife_viewer)
target_link_libraries(swarlife_viewer PUBLIC swarlife_front swarlife_modules)
# The work is done in the library and in render.
target_compile_options(swarlife_viewer PRIVATE $<$<CONFIG:Release>:-O1>)

swarlife_add_module(swarlife_http swarlife-http.so module/httplib_server.cpp)
target_include_directories(swarlife_http PRIVATE ${PROJECT_BINARY_DIR}/src/front_headers)
target_compile_options(swarlife_http PRIVATE -O1)
target_link_libraries(swarlife_http PRIVATE Threads::Threads ${httplib_target})
add_dependencies(swarlife_viewer swarlife_http)
install(TARGETS swarlife_http DESTINATION ${SWARLIFE_MODULE_DIR} COMPONENT program)
