# Links the archive with those of toon_optional_libraries that are found, and lists them in
# toon_used_rows, toon_used_names, toon_used_packages and toon_used_flags. toon_has holds the
# definitions.

option(TOON_OPTIONAL "The default of each TOON_WITH_<NAME>" ON)

foreach(list IN ITEMS toon_used_rows toon_used_names toon_used_packages toon_has)
  set(${list} "")
endforeach()

foreach(row IN LISTS toon_optional_libraries)
  string(REPLACE ":" ";" fields ${row})
  list(GET fields 0 name)
  list(GET fields 2 package)
  string(TOUPPER ${name} NAME)
  option(TOON_WITH_${NAME} "Use lib${name}, if it is found" ${TOON_OPTIONAL})
  if(TOON_WITH_${NAME})
    toon_find_library(${fields})
  endif()
  if(TARGET toonrast::${name})
    list(APPEND toon_used_rows ${row})
    list(APPEND toon_used_names ${name})
    list(APPEND toon_used_packages ${package})
    list(APPEND toon_has TOON_HAS_${NAME}=1)
  else()
    message(STATUS "Leaving out what needs lib${name} (${package})")
    list(APPEND toon_has TOON_HAS_${NAME}=0)
  endif()
endforeach()

# meshoptimizer brings the C++ runtime, which a program that loads no model must not come to need.
set(toon_used_flags ${toon_used_names})
if(toon_used_names AND CMAKE_SYSTEM_NAME STREQUAL "Linux")
  set(toon_used_flags -Wl,--push-state,--as-needed ${toon_used_names} -Wl,--pop-state)
endif()

list(TRANSFORM toon_used_flags PREPEND toonrast:: REGEX "^[^-]" OUTPUT_VARIABLE targets)
target_link_libraries(toonrast PRIVATE ${targets})
target_compile_definitions(toonrast PRIVATE ${toon_has})
