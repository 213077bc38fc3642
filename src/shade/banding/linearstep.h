/* t = clamp((h - min) / (max - min), 0, 1). */
#ifndef TOON_SHADE_BANDING_LINEARSTEP_H
#define TOON_SHADE_BANDING_LINEARSTEP_H

#include "shade/banding/strategy.h"

static void band_linearstep(const toon_banding *banding, const band_input *in, vf3 *restrict t)
{
    band_by_edge(edge_between(banding->min, banding->max, false), in, t);
}

#endif
