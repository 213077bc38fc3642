/* What the shader asks of a texture: a batch of places to read it at. */
#ifndef TOON_SHADE_KERNELS_LOOKUPS_H
#define TOON_SHADE_KERNELS_LOOKUPS_H

#include "base/simd_maths.h"

enum {
    VECTORS = 32, /* The most that are shaded at a time. */
    BATCH = VECTORS * LANES,
};

/* A bit for each vector of a batch. */
typedef uint32_t vector_set;
#define EVERY_VECTOR UINT32_MAX

INLINE vector_set first_vectors(size_t count)
{
    return EVERY_VECTOR >> (32 - count);
}

INLINE bool has_vector(vector_set set, size_t i)
{
    return set >> i & 1;
}

/* How UV changes from a pixel to the one on its right, and to the one below. */
typedef struct uv_slopes {
    vf2 right, down;
} uv_slopes;

typedef struct uv_box {
    vf2 low, high;
} uv_box;

/* Where to read a map, for `count` vectors. */
typedef struct lookups {
    size_t count;
    const vf2 *uv;
    const uv_slopes *slopes;   /* NULL reads the full-size level. */
    vector_set wanted;         /* The others may be left unwritten. */
    bool decodes;              /* sRGB texels become light before they are filtered. */
    bool alpha_only;           /* The colours may be left unwritten. */
    const uv_slopes *steepest; /* If not NULL, no slope is steeper than these. */
    const uv_box *islands;     /* If not NULL, no texel outside these is read. */
} lookups;

#endif
