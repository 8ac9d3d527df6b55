# Three components, which become three Debian packages: the program needs neither the compiler's
# headers nor MPI.
include(CMakePackageConfigHelpers)

# Sets `variable` to what Dependencies.cmake has listed in `property`.
function(swarlife_joined variable property glue)
  get_target_property(items swarlife ${property})
  list(JOIN items "${glue}" text)
  set(${variable} "${text}" PARENT_SCOPE)
endfunction()
swarlife_joined(find_calls SWARLIFE_FIND_CALLS "\n")
swarlife_joined(pc_requires SWARLIFE_PC_REQUIRES ", ")
swarlife_joined(pc_libs SWARLIFE_PC_LIBS " ")
swarlife_joined(debian_depends SWARLIFE_DEBIAN_DEPENDS ", ")

set(package_dir ${CMAKE_INSTALL_LIBDIR}/cmake/swarlife)
install(TARGETS swarlife EXPORT swarlife COMPONENT library
        INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
install(DIRECTORY include/swarlife TYPE INCLUDE COMPONENT library)
install(EXPORT swarlife NAMESPACE swarlife:: FILE swarlifeTargets.cmake
        DESTINATION ${package_dir} COMPONENT library)
configure_package_config_file(cmake/swarlifeConfig.cmake.in swarlifeConfig.cmake
                              INSTALL_DESTINATION ${package_dir})
write_basic_package_version_file(swarlifeConfigVersion.cmake COMPATIBILITY SameMajorVersion)
install(FILES ${PROJECT_BINARY_DIR}/swarlifeConfig.cmake
              ${PROJECT_BINARY_DIR}/swarlifeConfigVersion.cmake
        DESTINATION ${package_dir} COMPONENT library)

# Its paths are relative, because `cmake --install --prefix` chooses the prefix later.
file(RELATIVE_PATH pc_to_headers ${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig ${CMAKE_INSTALL_FULL_INCLUDEDIR})
configure_file(cmake/swarlife.pc.in swarlife.pc @ONLY)
install(FILES ${PROJECT_BINARY_DIR}/swarlife.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig
        COMPONENT library)
install(FILES LICENSE DESTINATION ${CMAKE_INSTALL_DATAROOTDIR}/doc/libswarlife-dev
        RENAME copyright COMPONENT library)

if(TARGET swarlife_cli)
  install(TARGETS swarlife_cli COMPONENT program)
  install(FILES LICENSE TYPE DOC RENAME copyright COMPONENT program)
  install(FILES README.md TYPE DOC COMPONENT program OPTIONAL)
  install(DIRECTORY docs TYPE DOC COMPONENT program)
endif()
if(TARGET swarlife_manual)
  install(FILES ${PROJECT_BINARY_DIR}/swarlife.1 DESTINATION ${CMAKE_INSTALL_MANDIR}/man1
          COMPONENT program)
  install(FILES ${PROJECT_BINARY_DIR}/swarlife.bash RENAME swarlife COMPONENT program
          DESTINATION ${CMAKE_INSTALL_DATAROOTDIR}/bash-completion/completions)
endif()
if(TARGET swarlife_mpi)
  install(TARGETS swarlife_mpi DESTINATION ${SWARLIFE_MODULE_DIR} COMPONENT mpi)
  install(FILES LICENSE DESTINATION ${CMAKE_INSTALL_DATAROOTDIR}/doc/swarlife-mpi
          RENAME copyright COMPONENT mpi)
endif()

set(CPACK_GENERATOR DEB)
set(CPACK_STRIP_FILES ON)
set(CPACK_PACKAGE_CONTACT "The swarlife project" CACHE STRING "The maintainer of the packages")
set(CPACK_DEB_COMPONENT_INSTALL ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION science)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)

set(CPACK_DEBIAN_PROGRAM_PACKAGE_NAME swarlife)
set(CPACK_DEBIAN_PROGRAM_PACKAGE_SUGGESTS "swarlife-mpi, xdg-utils")
set(CPACK_DEBIAN_PROGRAM_DESCRIPTION "The program: run, convert, identify, draw and view patterns.")

set(CPACK_DEBIAN_MPI_PACKAGE_NAME swarlife-mpi)
set(CPACK_DEBIAN_MPI_PACKAGE_DEPENDS "swarlife (= ${PROJECT_VERSION})")
set(CPACK_DEBIAN_MPI_PACKAGE_RECOMMENDS openmpi-bin)
set(CPACK_DEBIAN_MPI_DESCRIPTION "The module that spreads a board over a cluster.")

set(CPACK_DEBIAN_LIBRARY_PACKAGE_NAME libswarlife-dev)
set(CPACK_DEBIAN_LIBRARY_PACKAGE_SECTION libdevel)
set(CPACK_DEBIAN_LIBRARY_PACKAGE_DEPENDS "pkg-config, ${debian_depends}")
set(CPACK_DEBIAN_LIBRARY_DESCRIPTION "The static C++ library, its headers and its CMake package.")
include(CPack)
