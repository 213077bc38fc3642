/* What the four-lane back ends share.  */
#ifndef TOON_BASE_SIMD_QUAD_H
#define TOON_BASE_SIMD_QUAD_H

#define LANES 4

#include "base/simd/wide.h"

#include "base/simd/masks.h"

/* Byte shuffles that compress and expand, for each of the 16 masks. */
#define LANE_BYTES(digits, k) (0x03020100U + 0x04040404U * DIGIT(digits, k))
#define SHUFFLE(digits)                                                                            \
    {                                                                                              \
        LANE_BYTES(digits, 0), LANE_BYTES(digits, 1), LANE_BYTES(digits, 2), LANE_BYTES(digits, 3) \
    }
#define COMPRESS_SHUFFLE(bits) SHUFFLE(COMPRESSION(bits))
#define EXPAND_SHUFFLE(bits) SHUFFLE(EXPANSION(bits))

static _Alignas(16) const uint32_t compress_shuffles[16][4] = {TABLE16(COMPRESS_SHUFFLE, 0U)};
static _Alignas(16) const uint32_t expand_shuffles[16][4] = {TABLE16(EXPAND_SHUFFLE, 0U)};

INLINE vf vf_from_quads(const void *const from[QUADS])
{
    vf v;
    memcpy(&v, from[0], sizeof v);
    return v;
}

INLINE void vf_store_quads(float *to, size_t stride, vf v)
{
    (void)stride;
    memcpy(to, &v, sizeof v);
}

INLINE size_t count_lanes(uint32_t bits)
{
    return 0x4332322132212110U >> (4 * bits) & 7;
}

INLINE void vu_compress(uint32_t *to, uint32_t bits, vu v)
{
    const vu packed = vu_shuffle_bytes(v, vu_load_quads(compress_shuffles[bits], 0));
    memcpy(to, &packed, sizeof packed);
}

INLINE vu vu_expand(const uint32_t *from, uint32_t bits)
{
    return vu_shuffle_bytes(vu_load_quads(from, 0), vu_load_quads(expand_shuffles[bits], 0));
}

INLINE vi vi_broadcast(const int32_t *from)
{
    return *from + (vi){0};
}

INLINE vi vi_permutation(vi index)
{
    return index * 0x04040404 + 0x03020100;
}

INLINE vf vf_permute(const void *table, vi permutation)
{
    return (vf)vu_shuffle_bytes((vu)vf_from_quads(&table), (vu)permutation);
}

INLINE vi vi_lookup16(const int32_t table[16], vi index)
{
    return (vi){table[index[0]], table[index[1]], table[index[2]], table[index[3]]};
}

#endif
