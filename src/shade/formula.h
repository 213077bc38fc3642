/* The toon shader's core. For every pixel:
 *
 *     h   = sat(dot(N, L)) * 0.5 + 0.5        half_lambert()
 *     t   = band(h)                           a strategy of banding/; most are edge_at()
 *     rgb = base * t + sss * (1 - t)          shares_of() and blend()
 *
 * kernels/ calls these on vectors of pixels. What it may skip is in kernels/shortcuts.h. */
#ifndef TOON_SHADE_FORMULA_H
#define TOON_SHADE_FORMULA_H

#include "base/simd_maths.h"

#include <toonrast/material.h>

/* From d = dot(N, L) to the light value h. */
INLINE vf half_lambert(toon_half_lambert mode, vf d)
{
    const vf h = (mode == TOON_HALF_LAMBERT_CLAMPED ? vf_sat(d) : d) * 0.5f + 0.5f;
    return mode == TOON_HALF_LAMBERT_SQUARED ? h * h : h;
}

/* How fast h changes with d. */
INLINE vf half_lambert_rate(toon_half_lambert mode, vf d)
{
    if (mode == TOON_HALF_LAMBERT_CLAMPED) {
        return vf_select(vf_positive(d), vf_splat(0.5f), vf_splat(0));
    }
    return mode == TOON_HALF_LAMBERT_SQUARED ? d * 0.5f + 0.5f : vf_splat(0.5f);
}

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

/* How much of each map a pixel shows. Colours and lights multiply these, and not the maps, since
 * many pixels have the same shares. */
typedef struct shares {
    vf3 base, sss;
} shares;

INLINE shares shares_of(vf3 t)
{
    return (shares){.base = t, .sss = vf3_sub(vf3_grey(vf_splat(1)), t)};
}

/* base * t + sss * (1 - t) */
INLINE vf3 blend(vf3 base, vf3 sss, shares share)
{
    return vf3_add(vf3_mul(base, share.base), vf3_mul(sss, share.sss));
}

#endif
