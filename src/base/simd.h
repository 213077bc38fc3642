/* The vectors that every kernel is written in. A build names its back end's header in
 * TOON_SIMD_HEADER; only the headers in simd/ hold intrinsics.
 *
 * vf, vi and vu have LANES floats, int32_t and uint32_t, and take C's arithmetic operators, also
 * with a scalar on one side. vm holds the result of a comparison and takes & and |. Each operation
 * gives the same bits on every back end, so there is no fused multiply and no estimate.
 *
 * Each back end defines, with `bits` holding one bit per lane:
 *
 *   vf_min, vf_max(a, b)        a < b ? a : b and a > b ? a : b, so NaN gives b
 *   vi_min, vi_max, vf_floor, vf_sqrt
 *   vf_from_vi, vi_from_vf      conversions; the second truncates, and must be in range
 *   vf_less, vf_at_most, vf_equal, vi_less, vi_equal
 *   vf_select, vi_select(m, a, b)     m ? a : b
 *   vm_bits, count_lanes(bits)
 *   vm_from_bits_at(word, first)   the mask of LANES bits from bit `first` on
 *   vm_unless_negative(m, v)    m, in the lanes where v >= 0
 *   vu_mul_high16(a, b)         a * b >> 16 in each 16-bit half
 *   vu_excess16(a, b)           a - b, or 0 if that is less, in each half
 *   vi_dot16(a, b)              the sum of the two halves' products; each half is below 2^15
 *   vu_high_bytes(v)            v >> 8 in each half
 *   vu_pack_bytes(r, g, b, a)   four values of at most 255, each rounded to even; below 0 is 0
 *   vu_store_where(to, m, v)    leaves the other lanes' memory as it is
 *   vu_compress(to, bits, v)    packs the chosen lanes; may write LANES values
 *   vu_expand(from, bits)       the reverse; may read LANES values; other lanes are undefined
 *   vf_permute(table, vi_permutation(i))   table[i] for i < LANES
 *   vi_broadcast(from)          *from in every lane
 *   vi_lookup16(table, i)       table[i] for i < 16
 *   vu_gather(base, index)      base[index[lane]]
 *   vu_gather_halves(base, index, &lows, &highs)
 *                               the halves of base[index[lane]] and of the next value, side by side
 *   vf_gather4(base, step, index, index_step, out)
 *                               out[k] is float k from index[lane * index_step] * step bytes in
 *   vf_store4(to, in)           to[lane][k] = in[k]
 *   vu_load_quads(from, stride) from[lane / 4 * stride + lane % 4]
 *
 * One that defines HAS_STREAMS also has vu_stream(to, v), an aligned store that passes the cache
 * by, and end_streams(), after which other threads see those.
 */
#ifndef TOON_BASE_SIMD_H
#define TOON_BASE_SIMD_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

/* INLINE gives each call its own copy, in which constant arguments fold away. UNROLL goes before a
 * loop of a few steps whose arrays should stay in registers. With sanitizers, all those copies
 * would take minutes to compile. */
#ifdef TOON_DEBUG_KERNELS
#define INLINE static inline
#define UNROLL
#else
#define INLINE static inline __attribute__((always_inline))
#define UNROLL _Pragma("GCC unroll 4")
#endif

/* Tells the compiler what it cannot see. UBSan checks it. */
#define ASSUME(condition) ((condition) ? (void)0 : __builtin_unreachable())

#include TOON_SIMD_HEADER

enum {
    ALL_LANES = (1 << LANES) - 1
};

#ifndef HAS_STREAMS
INLINE void vu_stream(void *to, vu v)
{
    memcpy(to, &v, sizeof v);
}

INLINE void end_streams(void)
{
}
#endif

static const int32_t lane_numbers[16] = {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15};

INLINE vf vf_splat(float x)
{
    return x - (vf){0}; /* Adding would turn -0 into 0, and so would not be optimised away. */
}

INLINE vi vi_splat(int32_t x)
{
    return x + (vi){0};
}

INLINE vu vu_splat(uint32_t x)
{
    return x + (vu){0};
}

INLINE vf vf_load(const float *from)
{
    vf v;
    memcpy(&v, from, sizeof v);
    return v;
}

INLINE vi vi_load(const int32_t *from)
{
    vi v;
    memcpy(&v, from, sizeof v);
    return v;
}

INLINE vu vu_load(const uint32_t *from)
{
    return (vu)vi_load((const int32_t *)from);
}

INLINE void vf_store(float *to, vf v)
{
    memcpy(to, &v, sizeof v);
}

INLINE void vi_store(int32_t *to, vi v)
{
    memcpy(to, &v, sizeof v);
}

INLINE void vu_store(uint32_t *to, vu v)
{
    memcpy(to, &v, sizeof v);
}

INLINE vu vf_bits(vf v)
{
    vu bits;
    memcpy(&bits, &v, sizeof v);
    return bits;
}

INLINE vf vf_from_bits(vu bits)
{
    vf v;
    memcpy(&v, &bits, sizeof v);
    return v;
}

INLINE vu vu_select(vm mask, vu a, vu b)
{
    return (vu)vi_select(mask, (vi)a, (vi)b);
}

INLINE vm vm_from_bits(uint32_t bits)
{
    return vm_from_bits_at(bits, 0);
}

INLINE vi vi_permute(const int32_t *table, vi permutation)
{
    return (vi)vf_bits(vf_permute(table, permutation));
}

INLINE bool vm_any(vm mask)
{
    return vm_bits(mask) != 0;
}

INLINE bool vm_all(vm mask)
{
    return vm_bits(mask) == ALL_LANES;
}

/* The bits of the first `count` lanes, or of all if there are fewer. */
INLINE uint32_t first_lanes(size_t count)
{
    return count < LANES ? (1U << count) - 1 : ALL_LANES;
}

INLINE int lowest_bit(uint32_t bits)
{
    return __builtin_ctz(bits);
}

#endif
