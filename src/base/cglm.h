/* cglm, with its scalar code only: the bits that its SIMD code gives depend on the CPU and on
 * compiler flags. Include cglm through this header alone, and call none of its functions that take
 * an angle, as they go through libm's float functions, which vary too. */
#ifndef TOON_BASE_CGLM_H
#define TOON_BASE_CGLM_H

#pragma GCC system_header

/* These must see the true macros. */
#include <math.h>
#include <stdlib.h>
#include <string.h>

#pragma push_macro("__SSE__")
#pragma push_macro("__SSE2__")
#pragma push_macro("__AVX__")
#undef __SSE__
#undef __SSE2__
#undef __AVX__
#define cglm_intrin_h /* The guard of the header that selects every other instruction set. */
#define CGLM_ALL_UNALIGNED
#include <cglm/cglm.h>
#pragma pop_macro("__AVX__")
#pragma pop_macro("__SSE2__")
#pragma pop_macro("__SSE__")

#endif
