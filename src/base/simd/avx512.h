/* Sixteen lanes of AVX-512. */
#ifndef TOON_BASE_SIMD_AVX512_H
#define TOON_BASE_SIMD_AVX512_H

#include <immintrin.h>

#define LANES 16
#define X86(name) _mm512_##name
typedef __m512i native;

#include "base/simd/wide.h"
#include "base/simd/x86.h"

typedef __mmask16 vm;

INLINE vf vf_floor(vf v)
{
    return _mm512_floor_ps(v);
}

INLINE vm vf_less(vf a, vf b)
{
    return _mm512_cmp_ps_mask(a, b, _CMP_LT_OQ);
}

INLINE vm vf_at_most(vf a, vf b)
{
    return _mm512_cmp_ps_mask(a, b, _CMP_LE_OQ);
}

INLINE vm vf_equal(vf a, vf b)
{
    return _mm512_cmp_ps_mask(a, b, _CMP_EQ_OQ);
}

INLINE vm vi_less(vi a, vi b)
{
    return _mm512_cmplt_epi32_mask((native)a, (native)b);
}

INLINE vm vi_equal(vi a, vi b)
{
    return _mm512_cmpeq_epi32_mask((native)a, (native)b);
}

INLINE vf vf_select(vm mask, vf a, vf b)
{
    return _mm512_mask_blend_ps(mask, b, a);
}

INLINE vi vi_select(vm mask, vi a, vi b)
{
    return (vi)_mm512_mask_blend_epi32(mask, (native)b, (native)a);
}

INLINE uint32_t vm_bits(vm mask)
{
    return mask;
}

INLINE vm vm_from_bits_at(uint32_t word, int first)
{
    return (vm)(word >> first);
}

INLINE vm vm_unless_negative(vm mask, vi signs)
{
    return mask & vi_less((vi){0} - 1, signs);
}

INLINE size_t count_lanes(uint32_t bits)
{
    return (size_t)__builtin_popcount(bits);
}

INLINE vf vf_from_quads(const void *const from[QUADS])
{
    vf v = _mm512_castps128_ps512(_mm_loadu_ps(from[0]));
    v = _mm512_insertf32x4(v, _mm_loadu_ps(from[1]), 1);
    v = _mm512_insertf32x4(v, _mm_loadu_ps(from[2]), 2);
    return _mm512_insertf32x4(v, _mm_loadu_ps(from[3]), 3);
}

INLINE void vf_store_quads(float *to, size_t stride, vf v)
{
    _mm_storeu_ps(to, _mm512_castps512_ps128(v));
    _mm_storeu_ps(to + stride, _mm512_extractf32x4_ps(v, 1));
    _mm_storeu_ps(to + 2 * stride, _mm512_extractf32x4_ps(v, 2));
    _mm_storeu_ps(to + 3 * stride, _mm512_extractf32x4_ps(v, 3));
}

INLINE void vu_store_where(void *to, vm mask, vu v)
{
    _mm512_mask_storeu_epi32(to, mask, (native)v);
}

/* Through a register: compressing straight to memory is very slow on AMD's Zen 4. */
INLINE void vu_compress(uint32_t *to, uint32_t bits, vu v)
{
    _mm512_storeu_si512(to, _mm512_maskz_compress_epi32((vm)bits, (native)v));
}

INLINE vu vu_expand(const uint32_t *from, uint32_t bits)
{
    return (vu)_mm512_maskz_expand_epi32((vm)bits, _mm512_loadu_si512(from));
}

INLINE vi vi_broadcast(const int32_t *from)
{
    return *from + (vi){0};
}

INLINE vi vi_permutation(vi index)
{
    return index;
}

INLINE vf vf_permute(const void *table, vi permutation)
{
    return _mm512_permutexvar_ps((native)permutation, _mm512_loadu_ps(table));
}

INLINE vi vi_lookup16(const int32_t table[16], vi index)
{
    return (vi)_mm512_permutexvar_epi32((native)index, _mm512_loadu_si512(table));
}

#endif
