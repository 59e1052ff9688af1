# What `cmake --install` gives, and the Debian package of the same files.
include(GNUInstallDirs)
include(CMakePackageConfigHelpers)

set(templates ${PROJECT_SOURCE_DIR}/packaging)
set(made ${PROJECT_BINARY_DIR}/packaging)
set(config_folder ${CMAKE_INSTALL_LIBDIR}/cmake/pbdcheck)

set_target_properties(pbdcheck PROPERTIES EXPORT_NAME program)
set_target_properties(pbdcheck_library PROPERTIES EXPORT_NAME pbdcheck)
# Dependencies outside the system's folders, as on a cluster, are still found after the install.
if(NOT DEFINED CMAKE_INSTALL_RPATH_USE_LINK_PATH)
  set_target_properties(pbdcheck pbdcheck_library PROPERTIES INSTALL_RPATH_USE_LINK_PATH ON)
endif()
install(TARGETS pbdcheck pbdcheck_library EXPORT pbdcheck INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
if(PBDCHECK_VIEW)
  get_target_property(use_link_path pbdcheck INSTALL_RPATH_USE_LINK_PATH)
  set_target_properties(pbdcheck-view PROPERTIES INSTALL_RPATH_USE_LINK_PATH ${use_link_path})
  install(TARGETS pbdcheck-view)
endif()
install(FILES src/include/pbdcheck.h TYPE INCLUDE)

# The library is shared and its header stands alone, so a user needs none of our dependencies' headers.
install(EXPORT pbdcheck NAMESPACE pbdcheck:: FILE pbdcheckTargets.cmake DESTINATION ${config_folder})
write_basic_package_version_file(${made}/pbdcheckConfigVersion.cmake COMPATIBILITY AnyNewerVersion)
install(FILES ${templates}/pbdcheckConfig.cmake ${made}/pbdcheckConfigVersion.cmake DESTINATION ${config_folder})

# Relative to the file itself, since `cmake --install --prefix` picks the prefix after it is written.
file(RELATIVE_PATH libdir_to_includedir ${CMAKE_INSTALL_FULL_LIBDIR} ${CMAKE_INSTALL_FULL_INCLUDEDIR})
configure_file(${templates}/pbdcheck.pc.in ${made}/pbdcheck.pc @ONLY)
install(FILES ${made}/pbdcheck.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)

if(NOT CMAKE_CROSSCOMPILING)
  add_custom_command(OUTPUT ${made}/pbdcheck.1
    COMMAND ${CMAKE_COMMAND} -DPROGRAM=$<TARGET_FILE:pbdcheck> -DVERSION=${PROJECT_VERSION}
            -DTEMPLATE=${templates}/pbdcheck.1.in -DOUTPUT=${made}/pbdcheck.1 -P ${CMAKE_CURRENT_LIST_DIR}/ManPage.cmake
    DEPENDS pbdcheck ${templates}/pbdcheck.1.in ${CMAKE_CURRENT_LIST_DIR}/ManPage.cmake
    COMMENT "Writing the man page" VERBATIM)
  add_custom_target(pbdcheck_man_page ALL DEPENDS ${made}/pbdcheck.1)
  install(FILES ${made}/pbdcheck.1 DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
endif()
install(FILES ${templates}/pbdcheck.bash RENAME pbdcheck
  DESTINATION ${CMAKE_INSTALL_DATADIR}/bash-completion/completions)

write_random123_licence(${made}/Random123-licence.txt)
set(doc_folder ${CMAKE_INSTALL_DATAROOTDIR}/doc/pbdcheck)
install(FILES README.md NOTICE.md CITATION.cff ${made}/Random123-licence.txt DESTINATION ${doc_folder})
install(DIRECTORY docs examples DESTINATION ${doc_folder} USE_SOURCE_PERMISSIONS
  REGEX "/(__pycache__|build|results)$" EXCLUDE)

if(top_level)
  set(CPACK_GENERATOR DEB)
  set(CPACK_STRIP_FILES ON)
  set(CPACK_PACKAGE_CONTACT "The pbdcheck project" CACHE STRING "The Maintainer of the Debian package")
  set(CPACK_PACKAGE_DESCRIPTION "Convergence studies, conservation checks and one-step comparisons with a
reference, for position-based dynamics, position based fluids, boids and
bouncing balls. Has the program, and the C library with its header.")
  set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
  set(CPACK_DEBIAN_PACKAGE_SECTION science)
  set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
  set(CPACK_DEBIAN_PACKAGE_GENERATE_SHLIBS ON)
  set(CPACK_DEBIAN_PACKAGE_GENERATE_SHLIBS_POLICY ">=")
  set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "pocl-opencl-icd | opencl-icd, gnuplot-nox | gnuplot")
  include(CPack)
endif()
