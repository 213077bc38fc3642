/* The seam that every banding strategy plugs into: toon_band_batch, in vectors. */
#ifndef TOON_SHADE_BANDING_STRATEGY_H
#define TOON_SHADE_BANDING_STRATEGY_H

#include "shade/kernels/batch.h"
#include "shade/kernels/edge.h"

typedef struct band_input {
    size_t count; /* Vectors; they hold a multiple of 16 pixels. */
    const vf *h;
    const vf *w;   /* NULL unless anti-aliased. */
    const vf *row; /* Filled only for a strategy that reads it. */
    const batch *batch;
    size_t first; /* Where in the batch these vectors start. */
} band_input;

typedef void strategy_fn(const toon_banding *banding, const band_input *in, vf3 *restrict t);

INLINE void band_by_edge(edge e, const band_input *in, vf3 *restrict t)
{
    const band_input own = *in;
    for (size_t i = 0; own.w && i < own.count; i++) {
        t[i] = vf3_grey(edge_mean(e, own.h[i], own.w[i]));
    }
    for (size_t i = 0; !own.w && i < own.count; i++) {
        t[i] = vf3_grey(edge_at(e, own.h[i]));
    }
}

#endif
