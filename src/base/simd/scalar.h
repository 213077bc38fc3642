/* One lane of plain C: the definition that the other back ends must match. */
#ifndef TOON_BASE_SIMD_SCALAR_H
#define TOON_BASE_SIMD_SCALAR_H

#include <math.h>

#define LANES 1

typedef float vf;
typedef int32_t vi;
typedef uint32_t vu;
typedef uint32_t vm;

INLINE vf vf_min(vf a, vf b)
{
    return a < b ? a : b;
}

INLINE vf vf_max(vf a, vf b)
{
    return a > b ? a : b;
}

INLINE vi vi_min(vi a, vi b)
{
    return a < b ? a : b;
}

INLINE vi vi_max(vi a, vi b)
{
    return a > b ? a : b;
}

INLINE vf vf_floor(vf v)
{
    return floorf(v);
}

INLINE vf vf_sqrt(vf v)
{
    return sqrtf(v);
}

INLINE vf vf_from_vi(vi v)
{
    return (float)v;
}

INLINE vi vi_from_vf(vf v)
{
    return (int32_t)v;
}

INLINE vm vf_less(vf a, vf b)
{
    return a < b;
}

INLINE vm vf_at_most(vf a, vf b)
{
    return a <= b;
}

INLINE vm vf_equal(vf a, vf b)
{
    return a == b;
}

INLINE vm vi_less(vi a, vi b)
{
    return a < b;
}

INLINE vm vi_equal(vi a, vi b)
{
    return a == b;
}

INLINE vf vf_select(vm mask, vf a, vf b)
{
    return mask ? a : b;
}

INLINE vi vi_select(vm mask, vi a, vi b)
{
    return mask ? a : b;
}

INLINE uint32_t vm_bits(vm mask)
{
    return mask;
}

INLINE vm vm_from_bits_at(uint32_t word, int first)
{
    return word >> first & 1;
}

INLINE vm vm_unless_negative(vm mask, vi signs)
{
    return mask && signs >= 0;
}

INLINE size_t count_lanes(uint32_t bits)
{
    return bits;
}

INLINE vu vu_mul_high16(vu a, vu b)
{
    return ((a & 0xFFFF) * (b & 0xFFFF) >> 16) | ((a >> 16) * (b >> 16) & 0xFFFF0000);
}

INLINE vu vu_excess16(vu a, vu b)
{
    const vu low = (a & 0xFFFF) > (b & 0xFFFF) ? (a - b) & 0xFFFF : 0;
    return low | (a >> 16 > b >> 16 ? ((a >> 16) - (b >> 16)) << 16 : 0);
}

INLINE vi vi_dot16(vu a, vu b)
{
    return (vi)((a & 0xFFFF) * (b & 0xFFFF) + (a >> 16) * (b >> 16));
}

INLINE vu vu_high_bytes(vu v)
{
    return v >> 8 & 0x00FF00FF;
}

/* Adding 2^23 leaves no bits for a fraction, and so rounds. */
INLINE vu nearest_byte(vf v)
{
    return (vu)(vf_max(v, 0) + 0x1p23f) & 255;
}

INLINE vu vu_pack_bytes(vf r, vf g, vf b, vf a)
{
    return nearest_byte(r) | nearest_byte(g) << 8 | nearest_byte(b) << 16 | nearest_byte(a) << 24;
}

INLINE void vu_store_where(void *to, vm mask, vu v)
{
    if (mask) {
        memcpy(to, &v, sizeof v);
    }
}

INLINE void vu_compress(uint32_t *to, uint32_t bits, vu v)
{
    (void)bits;
    *to = v;
}

INLINE vu vu_expand(const uint32_t *from, uint32_t bits)
{
    (void)bits;
    return *from;
}

INLINE vi vi_broadcast(const int32_t *from)
{
    return *from;
}

INLINE vi vi_permutation(vi index)
{
    return index;
}

INLINE vf vf_permute(const void *table, vi permutation)
{
    vf v = 0;
    memcpy(&v, (const char *)table + permutation * (ptrdiff_t)sizeof v, sizeof v);
    return v;
}

INLINE vi vi_lookup16(const int32_t table[16], vi index)
{
    return table[index];
}

INLINE vu vu_gather(const uint32_t *base, const int32_t *index)
{
    vu value = 0;
    memcpy(&value, &base[index[0]], sizeof value);
    return value;
}

INLINE void vu_gather_halves(const uint32_t *base, const int32_t *index, vu *lows, vu *highs)
{
    const uint32_t *pair = &base[index[0]];
    *lows = (pair[0] & 0xFFFF) | pair[1] << 16;
    *highs = pair[0] >> 16 | (pair[1] & 0xFFFF0000);
}

INLINE void vf_gather4(const void *base, ptrdiff_t step, const int32_t *index, int index_step,
                       vf out[4])
{
    (void)index_step;
    memcpy(out, (const char *)base + index[0] * step, 16);
}

INLINE void vf_store4(void *to, const vf in[4])
{
    memcpy(to, in, 16);
}

INLINE vu vu_load_quads(const uint32_t *from, size_t stride)
{
    (void)stride;
    return *from;
}

#endif
