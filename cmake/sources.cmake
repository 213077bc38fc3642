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
  target_compile_options(toon_${name} PRIVATE -O2 -w ${toon_rounding_flags})
  set_target_properties(toon_${name} PROPERTIES POSITION_INDEPENDENT_CODE ON C_VISIBILITY_PRESET hidden)
endfunction()

# Fills in a package's templates of headers, given NAME=VALUE for what they ask.
function(toon_configure_library name package)
  cmake_parse_arguments(PARSE_ARGV 2 arg "" "" "HEADERS;SET")
  if(NOT TARGET toon_${name})
    return()
  endif()
  foreach(setting IN LISTS arg_SET)
    string(REPLACE "=" ";" setting ${setting})
    set(${setting})
  endforeach()
  foreach(header IN LISTS arg_HEADERS)
    cmake_path(GET header FILENAME file)
    configure_file(${toon_sources}/${package}/${header}.in ${toon_headers}/${name}/${file} @ONLY)
  endforeach()
  target_include_directories(toon_${name} SYSTEM PUBLIC ${toon_headers}/${name})
endfunction()

file(CONFIGURE OUTPUT ${toon_headers}/jansson/jansson_private_config.h CONTENT "")
toon_build_library(jansson jansson SOURCES src/*.c HEADERS src
  DEFINE HAVE_STDINT_H HAVE_ATOMIC_BUILTINS HAVE_GETTIMEOFDAY HAVE_SYS_TIME_H)
toon_configure_library(jansson jansson HEADERS src/jansson_config.h SET json_inline=inline
  json_have_long_long=1 json_have_localeconv=1 json_have_atomic_builtins=1 json_have_sync_builtins=1)
if(NOT EMSCRIPTEN)
  toon_build_library(jpeg libjpeg-turbo SOURCES j*.c HEADERS .
    EXCEPT "(ext|565|-tj|test|tran|stdhuff)\\.c$")
  toon_configure_library(jpeg libjpeg-turbo HEADERS jconfig.h jconfigint.h jversion.h
    SET JPEG_LIB_VERSION=62 BITS_IN_JSAMPLE=8 MEM_SRCDST_SUPPORTED=1 D_ARITH_CODING_SUPPORTED=1
    C_ARITH_CODING_SUPPORTED=1 INLINE=inline SIZE_T=${CMAKE_SIZEOF_VOID_P})
endif()
if(TOON_TESTS)
  toon_build_library(cmocka cmocka SOURCES src/*.c HEADERS include
    DEFINE HAVE_INTTYPES_H HAVE_MALLOC_H HAVE_SIGNAL_H HAVE_STRINGS_H HAVE_STRUCT_TIMESPEC)
endif()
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
