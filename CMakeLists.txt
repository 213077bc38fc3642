cmake_minimum_required(VERSION 3.21)
project(toonrast VERSION 1.0.0 LANGUAGES C)

if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "" FORCE)
endif()
option(TOON_WERROR "Treat warnings as errors" OFF)

function(toon_compile_options target)
  set_target_properties(${target} PROPERTIES C_STANDARD 11 C_EXTENSIONS OFF)
  target_compile_options(${target} PRIVATE -ffp-contract=off -fno-math-errno
    -Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wstrict-prototypes -Wmissing-prototypes
    -Wcast-qual -Wundef -Wvla -Wformat=2 $<$<BOOL:${TOON_WERROR}>:-Werror>)
endfunction()

find_package(Threads REQUIRED)
file(GLOB_RECURSE sources CONFIGURE_DEPENDS src/*.c)
list(FILTER sources EXCLUDE REGEX "/src/(cli|base/thread)/|/src/render/kernels.c")
add_library(toonrast STATIC ${sources} src/base/thread/posix.c)
target_include_directories(toonrast PUBLIC include PRIVATE src)
target_link_libraries(toonrast PUBLIC jansson deflate Threads::Threads m)
toon_compile_options(toonrast)
include(cmake/kernels.cmake)

file(GLOB cli_sources CONFIGURE_DEPENDS src/cli/*.c)
if(cli_sources)
  add_executable(toonrast_cli ${cli_sources})
  set_target_properties(toonrast_cli PROPERTIES OUTPUT_NAME toonrast)
  target_link_libraries(toonrast_cli toonrast)
  toon_compile_options(toonrast_cli)
endif()

enable_testing()
add_subdirectory(tests)
