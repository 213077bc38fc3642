# The kernels are one source file, built once for each instruction set that the target CPU may have.
function(toon_add_kernels name)
  set(target toonrast_kernels_${name})
  add_library(${target} OBJECT src/render/kernels.c)
  target_include_directories(${target} PRIVATE include src)
  target_compile_definitions(${target} PRIVATE TOON_KERNELS=toon_kernels_${name}
    TOON_SIMD_HEADER="base/simd/${name}.h" $<$<CONFIG:Debug>:TOON_DEBUG_KERNELS>)
  toon_compile_options(${target})
  # The kernels unroll by hand where it pays; -O3 only makes them larger and slower to build.
  target_compile_options(${target} PRIVATE $<$<CONFIG:Release>:-O2> ${ARGN})
  target_sources(toonrast PRIVATE $<TARGET_OBJECTS:${target}>)
endfunction()

toon_add_kernels(scalar)
if(EMSCRIPTEN)
  toon_add_kernels(wasm -msimd128)
elseif(CMAKE_SYSTEM_PROCESSOR MATCHES "^(x86_64|AMD64|amd64)$")
  # GCC does not keep the stack aligned for AVX on Windows, so no move may count on it there.
  if(MINGW AND CMAKE_C_COMPILER_ID STREQUAL "GNU")
    set(unaligned -Wa,-muse-unaligned-vector-move)
  endif()
  set(bit_instructions -mbmi -mbmi2 -mpopcnt)
  toon_add_kernels(sse -msse4.1)
  toon_add_kernels(avx2 -mavx2 ${bit_instructions} ${unaligned})
  toon_add_kernels(avx512 -mavx512f -mavx512bw -mavx512dq -mavx512vl ${bit_instructions} ${unaligned})
elseif(CMAKE_SYSTEM_PROCESSOR MATCHES "^(aarch64|arm64|ARM64)$")
  toon_add_kernels(neon)
endif()
