/* t = x^2 (3 - 2x), where x = clamp((h - min) / (max - min), 0, 1). */
#ifndef TOON_SHADE_BANDING_SMOOTHSTEP_H
#define TOON_SHADE_BANDING_SMOOTHSTEP_H

#include "shade/banding/strategy.h"

static void band_smoothstep(const toon_banding *banding, const band_input *in, vf3 *restrict t)
{
    band_by_edge(edge_between(banding->min, banding->max, true), in, t);
}

#endif
