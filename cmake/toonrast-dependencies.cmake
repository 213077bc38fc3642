# Finds the libraries that the archive links with. The build and the installed package both use it,
# as neither jansson nor libdeflate can be relied on to bring a CMake package.

# The libraries that are used if they are found: NAME:HEADER:PACKAGE, each before any that it needs.
# The sources get TOON_HAS_<NAME> as 1 or 0, and -DTOON_WITH_<NAME>=OFF leaves one out.
set(toon_optional_libraries
  jpeg:jpeglib.h:libjpeg-dev
  png:png.h:libpng-dev
  meshoptimizer:meshoptimizer.h:libmeshoptimizer-dev
  gif:gif_lib.h:libgif-dev
  webpmux:webp/mux.h:libwebp-dev
  webp:webp/decode.h:libwebp-dev)

# Defines toonrast::NAME, or adds the Debian package's name to toon_missing.
function(toon_find_library name header package)
  if(TARGET toonrast::${name})
    return()
  endif()
  string(TOUPPER ${name} prefix)
  find_path(${prefix}_INCLUDE_DIR ${header})
  find_library(${prefix}_LIBRARY ${name})
  if(${prefix}_INCLUDE_DIR AND ${prefix}_LIBRARY)
    add_library(toonrast::${name} UNKNOWN IMPORTED GLOBAL)
    set_target_properties(toonrast::${name} PROPERTIES
      IMPORTED_LOCATION "${${prefix}_LIBRARY}"
      INTERFACE_INCLUDE_DIRECTORIES "${${prefix}_INCLUDE_DIR}")
  else()
    set(toon_missing ${toon_missing} ${package} PARENT_SCOPE)
  endif()
endfunction()

# Takes any number of rows of toon_optional_libraries.
macro(toon_find_file_libraries)
  toon_find_library(jansson jansson.h libjansson-dev)
  toon_find_library(deflate libdeflate.h libdeflate-dev)
  foreach(toon_row ${ARGN})
    string(REPLACE ":" ";" toon_fields ${toon_row})
    toon_find_library(${toon_fields})
  endforeach()
endmacro()
