/* The edge that bands, highlights, faces and second shades are all made of. */
#ifndef TOON_SHADE_KERNELS_EDGE_H
#define TOON_SHADE_KERNELS_EDGE_H

#include "base/simd_maths.h"

/* Rises from 0 at `low` to 1 at `high`. Equal ends make a step that is 1 at the step itself. */
typedef struct edge {
    float low, high;
    float per_width; /* 0 for a step. */
    bool smooth;
} edge;

INLINE edge edge_between(float low, float high, bool smooth)
{
    return (edge){low, high, low == high ? 0 : 1 / (high - low), smooth};
}

/* How far through the edge x is, 0 to 1. */
INLINE vf edge_progress(edge e, vf x)
{
    return e.per_width == 0 ? vf_one_if(vf_at_most(vf_splat(e.low), x))
                            : vf_sat((x - e.low) * e.per_width);
}

INLINE vf edge_at(edge e, vf x)
{
    const vf t = edge_progress(e, x);
    return e.smooth ? t * t * (3 - (t + t)) : t;
}

/* The mean over x - width/2 .. x + width/2: the share of that span past the edge, plus the share
 * within it times the curve's mean there. Unlike a difference of integrals, this stays precise as
 * the width nears 0. */
INLINE vf edge_mean(edge e, vf x, vf width)
{
    const vf per_width = (e.low <= e.high ? 1.0f : -1.0f) / width;
    const vf before = vf_sat((e.low - x) * per_width + 0.5f);
    const vf past = vf_sat((x - e.high) * per_width + 0.5f);
    const vf a = edge_progress(e, x - width * 0.5f);
    const vf b = edge_progress(e, x + width * 0.5f);
    const vf squares = a * a + b * b;
    const vf within = e.smooth ? squares + a * b - (a + b) * squares * 0.5f : (a + b) * 0.5f;
    return vf_select(vf_less(vf_splat(1e-6f), width), past + (1 - before - past) * within,
                     edge_at(e, x));
}

/* Anti-aliased if there are widths. */
INLINE vf edge_filtered(edge e, const vf *x, const vf *widths, size_t i)
{
    return widths ? edge_mean(e, x[i], widths[i]) : edge_at(e, x[i]);
}

#endif
