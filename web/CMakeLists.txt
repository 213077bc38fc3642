# The WebAssembly module under the JavaScript package.

add_executable(toonrast_web src/watch.c)
toon_compile_options(toonrast_web)
target_include_directories(toonrast_web PRIVATE ../src)
target_link_libraries(toonrast_web PRIVATE toonrast)
set_target_properties(toonrast_web PROPERTIES OUTPUT_NAME toonrast SUFFIX .wasm LINKER_LANGUAGE C)

file(STRINGS ../include/toonrast/context.h calls REGEX "^[a-z].*toon_context_[a-z_]+\\(")
string(REGEX MATCHALL "toon_context_[a-z_]+" calls "${calls}")
list(REMOVE_ITEM calls toon_context_save)
list(APPEND calls toon_version toon_web_watch malloc free)
list(TRANSFORM calls PREPEND _)
list(JOIN calls "," calls)

# It comes without Emscripten's JavaScript: src/wasm.ts gives it the little that it imports.
# -O1 leaves out wasm-opt, which takes a third of the build.
target_link_options(toonrast_web PRIVATE -O1 --no-entry -sSTANDALONE_WASM
  -sEXPORTED_FUNCTIONS=${calls}
  -sWARN_ON_UNDEFINED_SYMBOLS=0 -sALLOW_MEMORY_GROWTH -sMAXIMUM_MEMORY=4GB -sINITIAL_MEMORY=4MB
  -sTOTAL_STACK=2MB)

# With bulk memory but no atomics, the linker takes no thread-local data.
set_property(SOURCE ../src/codecs/stb.c DIRECTORY .. APPEND PROPERTY COMPILE_OPTIONS -mno-bulk-memory)
