# In each folder, NAME_test.c is a cmocka program, linked with the folder's other sources and with
# support/. NAME_test.sh and NAME_test.py are scripts that get the program's path as an argument.
# Every test has its folder's name as a label, and starts in that folder's twin in the build.

toon_find_library(cmocka cmocka.h libcmocka-dev)
if(NOT TARGET toonrast::cmocka)
  message(STATUS "Leaving out the tests, which need cmocka (libcmocka-dev)")
  return()
endif()

# The system's own Python is the one that sees the modules from the system's packages.
find_program(TOON_PYTHON python3 HINTS /usr/bin)
set(interpreter.sh bash)
set(interpreter.py ${TOON_PYTHON} -B)

file(GLOB sources CONFIGURE_DEPENDS support/*.c)
add_library(test_support STATIC ${sources})
toon_compile_options(test_support)
target_include_directories(test_support PUBLIC . ../src)
target_include_directories(test_support SYSTEM PUBLIC ${CGLM_INCLUDE_DIR})
target_compile_definitions(test_support PUBLIC TOON_SOURCE_DIR="${PROJECT_SOURCE_DIR}"
  $<$<NOT:$<BOOL:${TOON_THREADS}>>:TOON_NO_THREADS>)
target_link_libraries(test_support PUBLIC toonrast toonrast::cmocka)
if(TOON_FILES)
  target_include_directories(test_support SYSTEM PUBLIC ${STB_INCLUDE_DIR})
  target_link_libraries(test_support PUBLIC toonrast::jansson toonrast::deflate)
endif()

function(toon_add_test folder name)
  add_test(NAME ${name} COMMAND ${ARGN} WORKING_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR}/${folder})
  set_tests_properties(${name} PROPERTIES LABELS ${folder} TIMEOUT 300)
endfunction()

# Also defines the target FOLDER_tests, which builds the folder's programs.
function(toon_add_test_folder folder)
  file(MAKE_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR}/${folder})
  add_custom_target(${folder}_tests)

  set(support test_support)
  file(GLOB_RECURSE helpers CONFIGURE_DEPENDS ${folder}/*.c)
  list(FILTER helpers EXCLUDE REGEX "_test\\.c$")
  if(helpers)
    set(support ${folder}_test_support)
    add_library(${support} STATIC ${helpers})
    toon_compile_options(${support})
    target_link_libraries(${support} PUBLIC test_support)
  endif()

  file(GLOB_RECURSE tests CONFIGURE_DEPENDS
    ${folder}/*_test.c ${folder}/*_test.sh ${folder}/*_test.py)
  foreach(test IN LISTS tests)
    cmake_path(GET test STEM name)
    cmake_path(GET test EXTENSION extension)
    if(extension STREQUAL ".c")
      toon_add_executable(${name} SOURCES ${test} LIBRARIES ${support})
      toon_add_test(${folder} ${name} ${name})
      add_dependencies(${folder}_tests ${name})
    elseif(TOON_PROGRAM)
      toon_add_test(${folder} ${name} ${interpreter${extension}} ${test} $<TARGET_FILE:toonrast_cli>)
    endif()
  endforeach()
endfunction()

file(GLOB folders CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} *)
list(REMOVE_ITEM folders CMakeLists.txt consumer fuzz support)
if(NOT TOON_FILES)
  set(folders core)
endif()
if(NOT TOON_PROGRAM OR CMAKE_CROSSCOMPILING)
  list(REMOVE_ITEM folders cli)
endif()
if(NOT TOON_THREADS OR NOT CMAKE_SYSTEM_NAME STREQUAL "Linux")
  list(REMOVE_ITEM folders threads)
endif()
foreach(folder IN LISTS folders)
  toon_add_test_folder(${folder})
endforeach()

if(TARGET cli_test_support)
  target_compile_definitions(cli_test_support PUBLIC TOON_PROGRAM="$<TARGET_FILE:toonrast_cli>")
  add_dependencies(cli_test_support toonrast_cli)
endif()
if(TARGET thread_start_test)
  target_link_options(thread_start_test PRIVATE
    LINKER:--wrap=pthread_create LINKER:--wrap=pthread_join)
endif()
