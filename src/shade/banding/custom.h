/* t = what the application's callback writes. */
#ifndef TOON_SHADE_BANDING_CUSTOM_H
#define TOON_SHADE_BANDING_CUSTOM_H

#include "shade/banding/strategy.h"

static void band_custom(const toon_banding *banding, const band_input *in, vf3 *restrict t)
{
    struct {
        float h[BATCH], w[BATCH], row[BATCH], u[BATCH], v[BATCH], x[BATCH], y[BATCH], t[3][BATCH];
    } arrays;
    for (size_t i = 0, at = 0; i < in->count; i++, at += LANES) {
        const vf2 uv = in->batch->taps[0].uv[0][in->first + i];
        const vf2 pixel = pixel_in_frame(in->batch, in->first + i);
        vf_store(&arrays.h[at], in->h[i]);
        vf_store(&arrays.w[at], in->w ? in->w[i] : vf_splat(0));
        vf_store(&arrays.row[at], in->row[i]);
        vf_store(&arrays.u[at], uv.x);
        vf_store(&arrays.v[at], uv.y);
        vf_store(&arrays.x[at], pixel.x);
        vf_store(&arrays.y[at], pixel.y);
    }
    memset(arrays.t, 0, sizeof arrays.t);
    const toon_band_batch pixels = {
        .count = (int)in->count * LANES,
        .h = arrays.h,
        .w = arrays.w,
        .row = arrays.row,
        .u = arrays.u,
        .v = arrays.v,
        .x = arrays.x,
        .y = arrays.y,
        .t = {arrays.t[0], arrays.t[1], arrays.t[2]},
    };
    banding->callback(&pixels, banding->user);
    for (size_t i = 0, at = 0; i < in->count; i++, at += LANES) {
        t[i] =
            (vf3){vf_load(&arrays.t[0][at]), vf_load(&arrays.t[1][at]), vf_load(&arrays.t[2][at])};
    }
}

#endif
