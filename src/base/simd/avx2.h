/* Eight lanes of AVX2. */
#ifndef TOON_BASE_SIMD_AVX2_H
#define TOON_BASE_SIMD_AVX2_H

#include <immintrin.h>

#define LANES 8
#define X86(name) _mm256_##name
typedef __m256i native;

#include "base/simd/wide.h"

#include "base/simd/masks.h"
#include "base/simd/x86.h"

INLINE vf vf_floor(vf v)
{
    return _mm256_floor_ps(v);
}

INLINE vi vi_select(vm mask, vi a, vi b)
{
    return (vi)_mm256_blendv_ps((vf)b, (vf)a, (vf)mask);
}

/* Selecting and vm_bits() read only the sign. */
INLINE vm vm_unless_negative(vm mask, vi signs)
{
    return mask & ~signs;
}

INLINE uint32_t vm_bits(vm mask)
{
    return (uint32_t)_mm256_movemask_ps((vf)mask);
}

INLINE size_t count_lanes(uint32_t bits)
{
    return (size_t)__builtin_popcount(bits);
}

/* GCC would do a plain splat's arithmetic in scalar registers, and then pay to move each result. */
INLINE vi vi_broadcast(const int32_t *from)
{
    return (vi)_mm256_broadcast_ss((const void *)from);
}

INLINE vf vf_from_quads(const void *const from[QUADS])
{
    return _mm256_loadu2_m128(from[1], from[0]);
}

INLINE void vf_store_quads(float *to, size_t stride, vf v)
{
    _mm256_storeu2_m128(to + stride, to, v);
}

#define TABLE64(f, n)                                                                              \
    TABLE16(f, n), TABLE16(f, (n) + 16), TABLE16(f, (n) + 32), TABLE16(f, (n) + 48)
#define TABLE256(f) TABLE64(f, 0U), TABLE64(f, 64U), TABLE64(f, 128U), TABLE64(f, 192U)

/* Each lane takes the one that its hexadecimal digit names. */
INLINE native permute_by_digits(native v, uint32_t digits)
{
    return _mm256_permutevar8x32_epi32(v, (native)(digits >> (vu){0, 4, 8, 12, 16, 20, 24, 28}));
}

INLINE void vu_compress(uint32_t *to, uint32_t bits, vu v)
{
    static const uint32_t compressions[] = {TABLE256(COMPRESSION)};
    _mm256_storeu_si256((void *)to, permute_by_digits((native)v, compressions[bits]));
}

INLINE vu vu_expand(const uint32_t *from, uint32_t bits)
{
    static const uint32_t expansions[] = {TABLE256(EXPANSION)};
    return (vu)permute_by_digits(_mm256_loadu_si256((const void *)from), expansions[bits]);
}

INLINE vi vi_permutation(vi index)
{
    return index;
}

INLINE vf vf_permute(const void *table, vi permutation)
{
    return _mm256_permutevar8x32_ps(_mm256_loadu_ps(table), (native)permutation);
}

INLINE vi vi_lookup16(const int32_t table[16], vi index)
{
    const void *halves[] = {table, table + 8};
    return (vi)_mm256_blendv_ps(vf_permute(halves[0], index), vf_permute(halves[1], index),
                                (vf)(index << 28));
}

#endif
