# Compiles C with the clang behind emcc, and with its flags. Starting emcc takes longer than most of
# these files do, so the build takes half the time.

execute_process(COMMAND ${CMAKE_C_COMPILER} --cflags OUTPUT_VARIABLE flags
  OUTPUT_STRIP_TRAILING_WHITESPACE COMMAND_ERROR_IS_FATAL ANY)
string(REGEX MATCH "^[0-9]+" major ${CMAKE_C_COMPILER_VERSION})
find_program(TOON_WASM_CLANG clang-${major} NO_CMAKE_FIND_ROOT_PATH REQUIRED)
set(CMAKE_C_COMPILE_OBJECT
  "${TOON_WASM_CLANG} ${flags} <DEFINES> <INCLUDES> <FLAGS> -fno-pic -o <OBJECT> -c <SOURCE>")
