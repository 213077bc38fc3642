/* Four lanes of SSE4.1. */
#ifndef TOON_BASE_SIMD_SSE_H
#define TOON_BASE_SIMD_SSE_H

#include <smmintrin.h>

#define X86(name) _mm_##name
typedef __m128i native;

#include "base/simd/quad.h"
#include "base/simd/x86.h"

INLINE vf vf_floor(vf v)
{
    return _mm_floor_ps(v);
}

INLINE vi vi_select(vm mask, vi a, vi b)
{
    return (vi)_mm_blendv_ps((vf)b, (vf)a, (vf)mask);
}

/* Selecting and vm_bits() read only the sign. */
INLINE vm vm_unless_negative(vm mask, vi signs)
{
    return mask & ~signs;
}

INLINE uint32_t vm_bits(vm mask)
{
    return (uint32_t)_mm_movemask_ps((vf)mask);
}

#endif
