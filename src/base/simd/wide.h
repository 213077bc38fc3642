/* What the SIMD back ends share: GCC's and Clang's vector types, and the moves between memory and
 * groups of four lanes, or quads. Define LANES first. */
#ifndef TOON_BASE_SIMD_WIDE_H
#define TOON_BASE_SIMD_WIDE_H

typedef float vf __attribute__((vector_size(4 * LANES)));
typedef int32_t vi __attribute__((vector_size(4 * LANES)));
typedef uint32_t vu __attribute__((vector_size(4 * LANES)));

enum {
    QUADS = LANES / 4
};

/* Each back end defines these. Those that move lanes or bytes do so within each quad. */
INLINE vf vf_from_quads(const void *const from[QUADS]);
INLINE void vf_store_quads(float *to, size_t stride, vf v);
INLINE void vf_transpose(const vf in[4], vf out[4]);
INLINE vu vu_shuffle_bytes(vu v, vu places);
INLINE void vu_swap_middle_pairs(vu a, vu b, vu *firsts, vu *seconds);

INLINE vf vf_from_vi(vi v)
{
    return __builtin_convertvector(v, vf);
}

INLINE vi vi_from_vf(vf v)
{
    return __builtin_convertvector(v, vi);
}

INLINE vu vu_load_quads(const uint32_t *from, size_t stride)
{
    const void *quads[QUADS];
    UNROLL
    for (size_t quad = 0; quad < QUADS; quad++) {
        quads[quad] = from + quad * stride;
    }
    return (vu)vf_from_quads(quads);
}

INLINE void vf_gather4(const void *base, ptrdiff_t step, const int32_t *index, int index_step,
                       vf out[4])
{
    vf rows[4];
    UNROLL
    for (int row = 0; row < 4; row++) {
        const void *from[QUADS];
        UNROLL
        for (int quad = 0; quad < QUADS; quad++) {
            from[quad] = (const char *)base + index[(4 * quad + row) * index_step] * step;
        }
        rows[row] = vf_from_quads(from);
    }
    vf_transpose(rows, out);
}

/* Plain loads, because gather instructions are slower on AMD's CPUs and on many of Intel's. */
INLINE vu vu_gather(const uint32_t *base, const int32_t *index)
{
    vu values = {0};
    _Pragma("GCC unroll 16") for (int lane = 0; lane < LANES; lane++)
    {
        uint32_t value = 0;
        memcpy(&value, &base[index[lane]], sizeof value);
        values[lane] = value;
    }
    return values;
}

/* The 8 bytes at each of two lanes' places, in each quad. They move as doubles, which x86 loads
 * into either half of a quad in one step. */
INLINE vu load_pairs(const uint32_t *base, const int32_t *index)
{
    typedef double pairs __attribute__((vector_size(16)));
    pairs quads[QUADS];
    const void *from[QUADS];
    UNROLL
    for (size_t quad = 0; quad < QUADS; quad++) {
        double first = 0;
        double second = 0;
        memcpy(&first, &base[index[4 * quad]], sizeof first);
        memcpy(&second, &base[index[4 * quad + 1]], sizeof second);
        quads[quad] = (pairs){first, second};
        from[quad] = &quads[quad];
    }
    return (vu)vf_from_quads(from);
}

INLINE void vu_gather_halves(const uint32_t *base, const int32_t *index, vu *lows, vu *highs)
{
    static const uint32_t lows_then_highs[4] = {0x05040100, 0x0D0C0908, 0x07060302, 0x0F0E0B0A};
    const vu order = vu_load_quads(lows_then_highs, 0);
    vu_swap_middle_pairs(vu_shuffle_bytes(load_pairs(base, index), order),
                         vu_shuffle_bytes(load_pairs(base, index + 2), order), lows, highs);
}

INLINE vu vu_high_bytes(vu v)
{
    typedef uint16_t halves __attribute__((vector_size(4 * LANES)));
    return (vu)((halves)v >> 8);
}

INLINE void vf_store4(void *to, const vf in[4])
{
    vf rows[4];
    vf_transpose(in, rows);
    UNROLL
    for (size_t row = 0; row < 4; row++) {
        vf_store_quads((float *)to + 4 * row, 16, rows[row]);
    }
}

#endif
