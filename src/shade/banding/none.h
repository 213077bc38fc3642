/* t = h, which is its own mean. */
#ifndef TOON_SHADE_BANDING_NONE_H
#define TOON_SHADE_BANDING_NONE_H

#include "shade/banding/strategy.h"

static void band_none(const toon_banding *banding, const band_input *in, vf3 *restrict t)
{
    (void)banding;
    for (size_t i = 0; i < in->count; i++) {
        t[i] = vf3_grey(in->h[i]);
    }
}

#endif
