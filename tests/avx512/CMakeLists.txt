# The target simulate_avx512 runs the tests of equal bytes on any x86-64 CPU, with the AVX-512 kernels
# built on SIMDe. The objects here are linked first, and so replace the archive's own.
add_library(simulated_avx512 OBJECT ${PROJECT_SOURCE_DIR}/src/render/kernels.c backend.c)
toon_compile_options(simulated_avx512)
target_link_libraries(simulated_avx512 PUBLIC test_support)
target_include_directories(simulated_avx512 SYSTEM BEFORE PRIVATE .)
target_compile_definitions(simulated_avx512 PRIVATE
  TOON_KERNELS=toon_kernels_avx512 TOON_SIMD_HEADER="base/simd/avx512.h")
target_compile_options(simulated_avx512 PRIVATE -O1 -Wno-psabi)

add_custom_target(simulate_avx512 WORKING_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR}/../golden
  COMMAND simulated_golden COMMAND simulated_equality)
toon_add_executable(simulated_golden SOURCES ../golden/golden_test.c
  LIBRARIES simulated_avx512 golden_test_support)
toon_add_executable(simulated_equality SOURCES ../core/equality_test.c LIBRARIES simulated_avx512)
