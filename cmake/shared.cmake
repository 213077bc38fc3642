# The shared library: the archive's code, with only the functions of the public headers exported.

file(GLOB headers CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/include/toonrast/*.h)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${headers})
set(functions "")
foreach(header IN LISTS headers)
  file(READ ${header} text)
  string(REGEX REPLACE "\n(typedef| |/)[^\n]*" "" declarations "${text}")
  string(REGEX MATCHALL "toon_[a-z0-9_]+\\(" names "${declarations}")
  list(APPEND functions ${names})
endforeach()
list(TRANSFORM functions REPLACE "\\(" "")

# The structs change from one release to the next. So the calls that take them carry the release's
# number, and the loader refuses a program that was built for another.
set(for_bindings "^toon_(context_|version$)")
set(promised ${functions})
set(others ${functions})
list(FILTER promised INCLUDE REGEX ${for_bindings})
list(FILTER others EXCLUDE REGEX ${for_bindings})
set(exports ${PROJECT_BINARY_DIR}/exports.map)
file(CONFIGURE OUTPUT ${exports} CONTENT "TOONRAST_@PROJECT_VERSION_MAJOR@ { global: @promised@; };
TOONRAST_ONLY_@PROJECT_VERSION@ { global: @others@; local: *; };\n" @ONLY)
list(TRANSFORM functions PREPEND LINKER:--undefined=)

add_library(toonrast_shared SHARED src/base/version.c)
toon_compile_options(toonrast_shared)
target_include_directories(toonrast_shared PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>)
target_link_libraries(toonrast_shared PRIVATE toonrast PUBLIC m)
target_link_options(toonrast_shared PRIVATE LINKER:--version-script=${exports} ${functions})
set_target_properties(toonrast_shared PROPERTIES OUTPUT_NAME toonrast EXPORT_NAME toonrast
  VERSION ${PROJECT_VERSION} SOVERSION ${PROJECT_VERSION_MAJOR} LINK_DEPENDS ${exports})
