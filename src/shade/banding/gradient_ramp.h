/* t = the ramp's RGB at (h, row). */
#ifndef TOON_SHADE_BANDING_GRADIENT_RAMP_H
#define TOON_SHADE_BANDING_GRADIENT_RAMP_H

#include "shade/banding/strategy.h"

INLINE toon_wrap ramp_wrap(toon_wrap mode)
{
    return mode == TOON_WRAP_DEFAULT ? TOON_WRAP_CLAMP : mode;
}

static void band_gradient_ramp(const toon_banding *banding, const band_input *in, vf3 *restrict t)
{
    toon_map ramp = banding->ramp;
    ramp.wrap_u = ramp_wrap(ramp.wrap_u);
    ramp.wrap_v = ramp_wrap(ramp.wrap_v);
    vf2 places[VECTORS];
    ASSUME(in->count > 0);
    for (size_t i = 0; i < in->count; i++) {
        places[i] = (vf2){in->h[i], in->row[i]};
    }
    vf4 texels[VECTORS];
    sample_texture(&ramp, (lookups){.count = in->count, .uv = places, .wanted = EVERY_VECTOR},
                   texels);
    for (size_t i = 0; i < in->count; i++) {
        t[i] = texels[i].xyz;
    }
}

#endif
