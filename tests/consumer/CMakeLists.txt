# An application's own project. It takes toonrast from TOONRAST_GIT if given, else as installed.
cmake_minimum_required(VERSION 3.21)
project(consumer LANGUAGES C)

if(TOONRAST_GIT)
  include(FetchContent)
  FetchContent_Declare(toonrast GIT_REPOSITORY ${TOONRAST_GIT} GIT_TAG main)
  FetchContent_MakeAvailable(toonrast)
else()
  find_package(toonrast 1.0 REQUIRED)
endif()

add_executable(first_picture first_picture.c)
target_link_libraries(first_picture PRIVATE toonrast::toonrast)
