# How every target of this project is compiled.

set(toon_rounding_flags
  -ffp-contract=off # A fused multiply-add rounds differently, and only some CPUs have one.
  $<$<C_COMPILER_ID:GNU>:-fno-tree-slp-vectorize>) # In GCC 12 it drops roundings to float.

function(toon_compile_options target)
  set_target_properties(${target} PROPERTIES
    C_STANDARD 11 C_EXTENSIONS OFF POSITION_INDEPENDENT_CODE ON)
  target_compile_options(${target} PRIVATE
    $<$<CONFIG:>:-O2> # Inside a project with no build type, CMake would not optimise at all.
    ${toon_rounding_flags}
    -fno-math-errno
    $<$<C_COMPILER_ID:GNU>:-fno-semantic-interposition> # Keeps inlining on, despite -fPIC.
    -Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wstrict-prototypes -Wmissing-prototypes
    -Wcast-qual -Wundef -Wvla -Wformat=2 $<$<BOOL:${TOON_WERROR}>:-Werror>
    $<$<BOOL:${MINGW}>:-Wno-float-conversion>) # Its isfinite() warns of any double.
endfunction()

# What differs by system is in files or folders named posix and windows. This matches the other's.
if(WIN32)
  set(toon_other_system "(^|/)posix(/|\\.c$|$)")
else()
  set(toon_other_system "(^|/)windows(/|\\.c$|$)")
endif()

# As file(GLOB_RECURSE), from the current folder, but for the other system's files.
function(toon_find_sources out)
  file(GLOB_RECURSE files CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} ${ARGN})
  list(FILTER files EXCLUDE REGEX ${toon_other_system})
  set(${out} ${files} PARENT_SCOPE)
endfunction()

# toon_add_executable(NAME SOURCES FILE... [LIBRARIES LIBRARY...]), linked with toonrast.
function(toon_add_executable name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "SOURCES;LIBRARIES")
  add_executable(${name} ${arg_SOURCES})
  target_link_libraries(${name} PRIVATE ${arg_LIBRARIES} toonrast)
  toon_compile_options(${name})
endfunction()
