# The archive, all but its kernels.

include(${CMAKE_CURRENT_LIST_DIR}/toonrast-dependencies.cmake)
set(TOON_SOURCES "" CACHE STRING "A folder of the libraries' sources, to build in place of packages")
if(TOON_SOURCES)
  include(${CMAKE_CURRENT_LIST_DIR}/sources.cmake)
endif()

# cglm and stb_image are used as headers alone.
set(toon_missing "")
find_path(CGLM_INCLUDE_DIR cglm/cglm.h)
if(NOT CGLM_INCLUDE_DIR)
  list(APPEND toon_missing libcglm-dev)
endif()
if(TOON_FILES)
  toon_find_file_libraries()
  find_path(STB_INCLUDE_DIR stb_image.h PATH_SUFFIXES stb)
  if(NOT STB_INCLUDE_DIR)
    list(APPEND toon_missing libstb-dev)
  endif()
endif()
if(toon_missing)
  list(JOIN toon_missing " " toon_missing)
  message(FATAL_ERROR "Install these packages, or your system's equivalents: ${toon_missing}\n"
    "With -DTOON_FILES=OFF the drawing core builds with cglm alone.")
endif()

if(NOT TOON_THREADS)
  set(thread_sources src/base/thread/none.c)
elseif(WIN32)
  set(thread_sources src/base/thread/windows.c)
else()
  set(thread_sources src/base/thread/posix.c src/base/thread/quota.c)
endif()

toon_find_sources(sources src/*.c)
list(FILTER sources EXCLUDE REGEX "^src/(cli/|base/thread/|render/kernels\\.c)")
if(NOT TOON_FILES)
  list(FILTER sources EXCLUDE REGEX "^src/(io|codecs|formats|scenefile|bindings)/")
endif()

add_library(toonrast STATIC ${sources} ${thread_sources})
toon_compile_options(toonrast)
target_include_directories(toonrast PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>)
target_include_directories(toonrast PRIVATE src)
target_include_directories(toonrast SYSTEM PRIVATE ${CGLM_INCLUDE_DIR})
target_link_libraries(toonrast PUBLIC m)

if(NOT TOON_THREADS)
  target_compile_definitions(toonrast PRIVATE TOON_NO_THREADS)
elseif(NOT WIN32)
  find_package(Threads REQUIRED)
  target_link_libraries(toonrast PUBLIC Threads::Threads)
endif()

if(TOON_FILES)
  target_include_directories(toonrast SYSTEM PRIVATE ${STB_INCLUDE_DIR})
  target_link_libraries(toonrast PRIVATE toonrast::jansson toonrast::deflate)
  include(${CMAKE_CURRENT_LIST_DIR}/optional.cmake)
endif()

# What an application gets. The program, the examples and the tests always link the archive.
set(toon_product toonrast)
if(BUILD_SHARED_LIBS)
  include(${CMAKE_CURRENT_LIST_DIR}/shared.cmake)
  set(toon_product toonrast_shared)
endif()
add_library(toonrast::toonrast ALIAS ${toon_product})

# The fuzzer is guided by the code that reads files. In the kernels its counters only cost time.
if(TOON_FUZZERS)
  list(FILTER sources INCLUDE REGEX "^src/(model|pose|scene|sequence|io|codecs|formats|scenefile)/")
  set_property(SOURCE ${sources} APPEND PROPERTY COMPILE_OPTIONS -fsanitize=fuzzer-no-link)
endif()
