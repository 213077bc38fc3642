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

/* Each back end defines these three. The last transposes each quad's 4x4 on its own. */
INLINE vf vf_from_quads(const void *const from[QUADS]);
INLINE void vf_store_quads(float *to, size_t stride, vf v);
INLINE void vf_transpose(const vf in[4], vf out[4]);

INLINE vf vf_from_vi(vi v)
{
    return __builtin_convertvector(v, vf);
}

INLINE vi vi_from_vf(vf v)
{
    return __builtin_convertvector(v, vi);
}

INLINE void vf_gather4(const void *base, const int32_t *index, vf out[4])
{
    vf rows[4];
    UNROLL
    for (int row = 0; row < 4; row++) {
        const void *from[QUADS];
        UNROLL
        for (int quad = 0; quad < QUADS; quad++) {
            from[quad] = (const char *)base + (ptrdiff_t)index[4 * quad + row] * 16;
        }
        rows[row] = vf_from_quads(from);
    }
    vf_transpose(rows, out);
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

INLINE vu vu_load_quads(const uint32_t *from, size_t stride)
{
    const void *quads[QUADS];
    UNROLL
    for (size_t quad = 0; quad < QUADS; quad++) {
        quads[quad] = from + quad * stride;
    }
    return (vu)vf_from_quads(quads);
}

#endif
