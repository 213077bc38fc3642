/* The alpha test. Its result has a bit for each sample that stays, from the highest down. */
#ifndef TOON_SHADE_KERNELS_ALPHA_TEST_H
#define TOON_SHADE_KERNELS_ALPHA_TEST_H

#include "raster/kernels/edges.h"
#include "shade/kernels/batch.h"

/* `bits` where the base map's alpha, with the tints', reaches the cutoff. */
INLINE vu passing(const batch *b, size_t i, vf texel, uint32_t bits)
{
    vf alpha = texel * b->material->base_color.a;
    if (b->surface->tinted) {
        alpha *= interpolate(&b->varyings->color[3], slots_of(b, i, false), b->taps[0].places[i]);
    }
    return vu_select(vf_less(alpha, vf_splat(b->surface->alpha_cutoff)), vu_splat(0),
                     vu_splat(bits));
}

/* A blurred read that is wholly clear or wholly solid speaks for all of a pixel's samples. */
INLINE vm is_mixed(vf blurred)
{
    return vf_positive(blurred) & vf_less(blurred, vf_splat(0.9999f));
}

/* Each sample reads the full-size level, where a thin shape has not yet faded below the cutoff. */
static void test_sample(const batch *b, lookups at, const vf4 *blurred, int sample,
                        uint32_t *restrict out)
{
    const bool centred = b->surface->alpha_samples == 1;
    const float x = centred ? 0 : (float)sample_x[sample] / TOON_PIXEL;
    const float y = centred ? 0 : (float)sample_y[sample] / TOON_PIXEL;
    vf2 uv[VECTORS];
    for (size_t i = 0; i < at.count; i++) {
        const uv_slopes *s = &at.slopes[i];
        uv[i] = (vf2){at.uv[i].x + s->right.x * x + s->down.x * y,
                      at.uv[i].y + s->right.y * x + s->down.y * y};
    }
    at.uv = uv;
    at.slopes = NULL;
    vf4 texels[VECTORS];
    sample_map(&b->material->base_map, at, texels);
    const uint32_t bit = 0x80000000U >> sample;
    for (vector_set left = at.wanted; left; left &= left - 1) {
        const size_t i = (size_t)lowest_bit(left);
        const vu before = vu_load(&out[i * LANES]);
        const vu after = (before & ~bit) | passing(b, i, texels[i].w, bit);
        vu_store(&out[i * LANES], vu_select(is_mixed(blurred[i].w), after, before));
    }
}

static void test_alpha(const batch *b, uint32_t *restrict out)
{
    const int samples = b->surface->alpha_samples;
    toon_map map = b->material->base_map;
    if (samples > 0) {
        map.magnify = map.minify = TOON_FILTER_LINEAR;
        map.mip = TOON_MIP_FILTER_LINEAR;
    }
    lookups at = lookups_of(b, &map, 0);
    at.alpha_only = true;
    vf4 texels[VECTORS];
    sample_map(&map, at, texels);
    at.wanted = 0;
    for (size_t i = 0; i < b->count; i++) {
        vu_store(&out[i * LANES], passing(b, i, texels[i].w, UINT32_MAX));
        at.wanted |= (vector_set)vm_any(is_mixed(texels[i].w)) << i;
    }
    for (int sample = 0; at.wanted && sample < samples; sample++) {
        test_sample(b, at, texels, sample, out);
    }
}

#endif
