find_package(nlohmann_json 3 REQUIRED)
find_package(PkgConfig REQUIRED)
find_package(Threads REQUIRED)
pkg_check_modules(HTTPLIB IMPORTED_TARGET cpp-httplib)

file(GLOB page_files CONFIGURE_DEPENDS page/*)
add_custom_command(OUTPUT page_files.cpp DEPENDS ${page_files} embed_page.cmake
                   COMMAND ${CMAKE_COMMAND} -DPAGE=${CMAKE_CURRENT_SOURCE_DIR}/page
                           -DOUTPUT=page_files.cpp -P ${CMAKE_CURRENT_SOURCE_DIR}/embed_page.cmake)

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_library(swarlife_viewer STATIC ${sources} ${CMAKE_CURRENT_BINARY_DIR}/page_files.cpp)
swarlife_enable_warnings(swarlife_viewer)
target_link_libraries(swarlife_viewer PUBLIC swarlife_render swarlife_modules
                      PRIVATE nlohmann_json::nlohmann_json)
set_source_files_properties(json.cpp PROPERTIES COMPILE_OPTIONS -O1)

swarlife_add_module(swarlife_http swarlife-http.so module/httplib_server.cpp)
target_include_directories(swarlife_http PRIVATE ${PROJECT_SOURCE_DIR}/src)
target_compile_options(swarlife_http PRIVATE -O1)
target_link_libraries(swarlife_http PRIVATE Threads::Threads)
if(HTTPLIB_FOUND)
  target_link_libraries(swarlife_http PRIVATE PkgConfig::HTTPLIB)
else()
  # Outside Debian and Ubuntu it often comes as one header with a CMake package.
  find_package(httplib REQUIRED)
  target_link_libraries(swarlife_http PRIVATE httplib::httplib)
endif()
add_dependencies(swarlife_viewer swarlife_http)
install(TARGETS swarlife_http DESTINATION ${SWARLIFE_MODULE_DIR} COMPONENT program)
