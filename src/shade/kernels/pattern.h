/* Halftone, hatching and dither: printing the tones between shadow and light in those two alone. */
#ifndef TOON_SHADE_KERNELS_PATTERN_H
#define TOON_SHADE_KERNELS_PATTERN_H

#include "shade/kernels/batch.h"

/* The tone from which a pixel is lit, and how much that changes across it. */
typedef struct threshold {
    vf tone, width;
} threshold;

INLINE threshold pattern_threshold(const toon_pattern *pattern, vf2 pixel, vf2 turn)
{
    static const int32_t bayer[16] = {0, 8, 2, 10, 12, 4, 14, 6, 3, 11, 1, 9, 15, 7, 13, 5};
    if (pattern->type == TOON_PATTERN_DITHER) {
        const vi cell = (vi_from_vf(pixel.y) & 3) * 4 + (vi_from_vf(pixel.x) & 3);
        return (threshold){(vf_from_vi(vi_lookup16(bayer, cell)) + 0.5f) * (1.0f / 16),
                           vf_splat(0)};
    }
    const vf2 turned = pattern->angle != 0 ? vf2_rotate(pixel, turn) : pixel;
    const vf2 q = {vf_fract(turned.x / pattern->size) - 0.5f,
                   vf_fract(turned.y / pattern->size) - 0.5f};
    if (pattern->type == TOON_PATTERN_DOTS) {
        return (threshold){1 - 2 * vf2_square(q), vf_sqrt(vf2_square(q)) * (4 / pattern->size)};
    }
    return (threshold){1 - 2 * vf_abs(q.y), vf_splat(2 / pattern->size)};
}

/* `per_width` is NULL for a hard edge. A smooth one narrows toward the ends, which stay pure. */
INLINE vf print_tone(vf t, vf tone, const vf *per_width)
{
    if (!per_width) {
        return vf_one_if(vf_at_most(vf_splat(1), t) | vf_less(tone, t));
    }
    const vf share = (t - tone) * *per_width + 0.5f;
    return vf_sat(vf_max(vf_min(share, t * *per_width), 1 - (1 - t) * *per_width));
}

static void apply_pattern(const batch *b, vf3 *t)
{
    const toon_pattern *pattern = &b->material->pattern;
    const bool smooth = pattern->smooth && pattern->type != TOON_PATTERN_DITHER;
    const vf2 turn = vf2_from_degrees(vf_splat(-pattern->angle));
    for (size_t i = 0; i < b->count; i++) {
        if (vm_all(vf3_equal(t[i], vf3_grey(vf_splat(1))))) {
            continue;
        }
        const threshold at = pattern_threshold(pattern, pixel_in_frame(b, i), turn);
        const vf per_width = (float)b->lighting->supersample / vf_clamp(at.width, 1e-3f, 1);
        const vf *soft = smooth ? &per_width : NULL;
        t[i] = (vf3){print_tone(t[i].x, at.tone, soft), print_tone(t[i].y, at.tone, soft),
                     print_tone(t[i].z, at.tone, soft)};
    }
}

#endif
