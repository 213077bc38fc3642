# `cmake --install` and `cpack`. What they write still works after it is moved.

include(GNUInstallDirs)
include(CMakePackageConfigHelpers)

install(TARGETS ${toon_product} EXPORT toonrast-targets
  INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
install(DIRECTORY include/toonrast TYPE INCLUDE)
install(FILES LICENSE DESTINATION ${CMAKE_INSTALL_DOCDIR} RENAME copyright)
if(TOON_PROGRAM)
  install(TARGETS toonrast_cli)
  install(FILES docs/toonrast.1 DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
  install(FILES README.md TYPE DOC)
  install(DIRECTORY docs TYPE DOC PATTERN toonrast.1 EXCLUDE)
endif()

set(package_dir ${CMAKE_INSTALL_LIBDIR}/cmake/toonrast)
configure_file(cmake/toonrast-config.cmake.in package/toonrast-config.cmake @ONLY)
write_basic_package_version_file(package/toonrast-config-version.cmake
  COMPATIBILITY SameMajorVersion)
install(EXPORT toonrast-targets NAMESPACE toonrast:: DESTINATION ${package_dir})
install(FILES
  cmake/toonrast-dependencies.cmake
  ${PROJECT_BINARY_DIR}/package/toonrast-config.cmake
  ${PROJECT_BINARY_DIR}/package/toonrast-config-version.cmake
  DESTINATION ${package_dir})

# What the archive needs is listed as public: no --static is asked of the user.
file(RELATIVE_PATH pc_includedir ${CMAKE_INSTALL_FULL_LIBDIR} ${CMAKE_INSTALL_FULL_INCLUDEDIR})
if(TOON_FILES AND NOT BUILD_SHARED_LIBS)
  set(pc_requires "jansson libdeflate")
  # Not all of the optional libraries bring a .pc file.
  list(TRANSFORM toon_used_flags PREPEND -l REGEX "^[^-]" OUTPUT_VARIABLE pc_optional)
  foreach(name IN LISTS toon_used_names)
    string(TOUPPER ${name} NAME)
    cmake_path(GET ${NAME}_LIBRARY PARENT_PATH folder)
    if(NOT folder IN_LIST CMAKE_C_IMPLICIT_LINK_DIRECTORIES)
      list(PREPEND pc_optional -L${folder})
    endif()
  endforeach()
  list(JOIN pc_optional " " pc_optional)
endif()
if(TOON_THREADS AND NOT WIN32)
  set(pc_threads -pthread)
endif()
configure_file(cmake/toonrast.pc.in package/toonrast.pc @ONLY)
install(FILES ${PROJECT_BINARY_DIR}/package/toonrast.pc
  DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)

if(PROJECT_IS_TOP_LEVEL)
  set(CPACK_GENERATOR DEB TGZ)
  set(CPACK_PACKAGE_CONTACT "The toonrast authors")
  set(CPACK_PACKAGE_DESCRIPTION "A static C library and a program that draw OBJ, glTF and VRM models
as stills, loops and sprite sheets, with no GPU.")
  set(CPACK_STRIP_FILES ON)
  set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
  set(CPACK_DEBIAN_PACKAGE_SECTION graphics)
  set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
  set(recommended libjansson-dev libdeflate-dev ${toon_used_packages} assimp-utils)
  list(REMOVE_DUPLICATES recommended)
  list(JOIN recommended ", " CPACK_DEBIAN_PACKAGE_RECOMMENDS)
  include(CPack)
endif()
