/* t = the ramp's RGB at (h, 0.5). */
#ifndef TOON_SHADE_BANDING_RAMP_H
#define TOON_SHADE_BANDING_RAMP_H

#include "shade/banding/gradient_ramp.h"

static void band_ramp(const toon_banding *banding, const band_input *in, vf3 *restrict t)
{
    vf middle[VECTORS];
    for (size_t i = 0; i < in->count; i++) {
        middle[i] = vf_splat(0.5f);
    }
    band_gradient_ramp(banding, &(band_input){.count = in->count, .h = in->h, .row = middle}, t);
}

#endif
