# Each NAME_fuzz.c is a libFuzzer target, linked with the other sources here. scripts/fuzz runs it
# from seeds/NAME/, with NAME.dict if there is one.
file(GLOB targets CONFIGURE_DEPENDS *_fuzz.c)
file(GLOB helpers CONFIGURE_DEPENDS *.c)
list(FILTER helpers EXCLUDE REGEX "_fuzz\\.c$")

add_custom_target(fuzzers)
foreach(source IN LISTS targets)
  cmake_path(GET source STEM name)
  toon_add_executable(${name} SOURCES ${source} ${helpers} LIBRARIES toonrast::jansson)
  target_include_directories(${name} PRIVATE .. ../../src)
  target_compile_definitions(${name} PRIVATE TOON_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
  target_link_options(${name} PRIVATE -fsanitize=fuzzer)
  add_dependencies(fuzzers ${name})
endforeach()
