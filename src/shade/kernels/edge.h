/* Anti-aliasing the edge that bands, highlights, faces and second shades are all made of. */
#ifndef TOON_SHADE_KERNELS_EDGE_H
#define TOON_SHADE_KERNELS_EDGE_H

#include "shade/formula.h"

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
