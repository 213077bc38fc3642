/* t = 1 where h >= threshold, else 0. */
#ifndef TOON_SHADE_BANDING_STEP_H
#define TOON_SHADE_BANDING_STEP_H

#include "shade/banding/strategy.h"

static void band_step(const toon_banding *banding, const band_input *in, vf3 *restrict t)
{
    band_by_edge(edge_between(banding->threshold, banding->threshold, false), in, t);
}

#endif
