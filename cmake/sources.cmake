# Builds the libraries for a target that has no packages of them, from the folders in TOON_SOURCES.
# debian_sources in scripts/setup.sh fills it. An optional library that is not there is left out.

file(REAL_PATH ${TOON_SOURCES} toon_sources BASE_DIRECTORY ${PROJECT_SOURCE_DIR})
set(toon_headers ${PROJECT_BINARY_DIR}/host-include)

# cglm's and stb's headers are portable, but the host's C library lies beside them.
file(MAKE_DIRECTORY ${toon_headers})
file(CREATE_LINK /usr/include/cglm ${toon_headers}/cglm SYMBOLIC)
set(CGLM_INCLUDE_DIR ${toon_headers} CACHE PATH "The folder that holds cglm/")
set(STB_INCLUDE_DIR /usr/include/stb CACHE PATH "The folder that holds stb_image.h")

# Defines toonrast::NAME. The patterns and the folders of headers start from the package's folder.
function(toon_build_library name package)
  cmake_parse_arguments(PARSE_ARGV 2 arg "" "EXCEPT" "SOURCES;HEADERS;DEFINE")
  if(NOT EXISTS ${toon_sources}/${package})
    return()
  endif()
  list(TRANSFORM arg_SOURCES PREPEND ${toon_sources}/${package}/)
  list(TRANSFORM arg_HEADERS PREPEND ${toon_sources}/${package}/)
  file(GLOB sources ${arg_SOURCES})
  if(arg_EXCEPT)
    list(FILTER sources EXCLUDE REGEX ${arg_EXCEPT})
  endif()
  add_library(toon_${name} STATIC ${sources})
  add_library(toonrast::${name} ALIAS toon_${name})
  target_include_directories(toon_${name} SYSTEM PUBLIC ${arg_HEADERS})
  target_compile_definitions(toon_${name} PRIVATE ${arg_DEFINE})
  target_compile_options(toon_${name} PRIVATE -O2 -w -ffp-contract=off)
  set_target_properties(toon_${name} PROPERTIES POSITION_INDEPENDENT_CODE ON C_VISIBILITY_PRESET hidden)
endfunction()

# The configuration that jansson keeps for Android suits any C11 compiler.
toon_build_library(jansson jansson SOURCES src/*.c HEADERS src android
  DEFINE HAVE_STDINT_H HAVE_ATOMIC_BUILTINS HAVE_GETTIMEOFDAY HAVE_SYS_TIME_H)
file(CONFIGURE OUTPUT ${toon_headers}/jansson_private_config.h CONTENT "")
target_include_directories(toon_jansson PRIVATE ${toon_headers})
toon_build_library(deflate libdeflate SOURCES lib/*.c lib/*/*.c HEADERS .)
toon_build_library(gif giflib SOURCES egif_lib.c gif_*.c gifalloc.c openbsd-*.c HEADERS .)
toon_build_library(webpmux libwebp SOURCES src/mux/*.c HEADERS . src)
set(other_cpus "mips|msa|neon")
if(EMSCRIPTEN)
  string(APPEND other_cpus "|sse2|sse41")
endif()
toon_build_library(webp libwebp HEADERS . src EXCEPT "_(${other_cpus})[^/]*$"
  SOURCES src/dec/*.c src/dsp/*.c src/enc/*.c src/utils/*.c sharpyuv/*.c)
if(EXISTS ${toon_sources}/meshoptimizer)
  enable_language(CXX)
  toon_build_library(meshoptimizer meshoptimizer SOURCES src/*codec.cpp HEADERS src)
  target_compile_options(toon_meshoptimizer PRIVATE -fno-exceptions)
endif()
