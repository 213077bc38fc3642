/* The heart of the shader: base * lit + sss * shade. */
#ifndef TOON_SHADE_KERNELS_BLEND_H
#define TOON_SHADE_KERNELS_BLEND_H

#include "shade/kernels/glow.h"

/* What one of the two maps is multiplied by: offset + scale * (of[i] - zero_at). */
typedef struct weighting {
    const vf3 *of;
    float zero_at;
    toon_rgb offset, scale;
} weighting;

INLINE toon_rgb rgb_product(toon_rgb a, toon_rgb b)
{
    return (toon_rgb){a.r * b.r, a.g * b.g, a.b * b.b};
}

INLINE weighting lit_weighting(const batch *b, const light_sums *sums)
{
    const toon_rgba *c = &b->material->base_color;
    const toon_rgb base = {c->r, c->g, c->b};
    if (!sums->are_implied) {
        return (weighting){.of = sums->lit, .scale = base};
    }
    return (weighting){sums->last.t, 0, rgb_product(base, b->lighting->ambient),
                       rgb_product(base, b->lighting->lights[0].color)};
}

INLINE weighting shade_weighting(const batch *b, const light_sums *sums)
{
    const toon_rgb sss = b->material->sss_color;
    if (!sums->are_implied) {
        return (weighting){.of = sums->shade, .scale = sss};
    }
    const toon_rgb scale = rgb_product(sss, b->lighting->lights[0].color);
    return (weighting){.of = sums->last.t, .zero_at = 1, .scale = {-scale.r, -scale.g, -scale.b}};
}

/* Returns the vectors, a bit each, where the weight is not zero in some lane. */
INLINE vector_set weighted_vectors(const batch *b, const weighting *weight)
{
    if (weight->offset.r != 0 || weight->offset.g != 0 || weight->offset.b != 0) {
        return EVERY_VECTOR;
    }
    const vf3 zero = vf3_grey(vf_splat(weight->zero_at));
    vector_set set = 0;
    for (size_t i = b->evenly_lit ? 1 : b->count; i-- > 0;) {
        set = set << 1 | !vm_all(vf3_equal(weight->of[i], zero));
    }
    return b->evenly_lit && set ? EVERY_VECTOR : set;
}

/* Most vectors lie wholly in light or wholly in shadow, and so read one map, not two. Returns those
 * that it read. */
static vector_set read_where_weighted(const batch *b, const toon_map *map, const weighting *weight,
                                      vf4 *restrict out)
{
    if (!map->texture) {
        return 0;
    }
    const vector_set wanted = weight ? weighted_vectors(b, weight) : EVERY_VECTOR;
    if (wanted) {
        read_color_map(b, map, wanted, out);
    }
    return wanted;
}

/* Fills in alpha too, if asked. */
static void blend_maps(const batch *b, const light_sums *sums, bool alpha, vf4 *restrict color)
{
    const toon_material *m = b->material;
    const bool shares = b->shader->shares_map;
    weighting lit = lit_weighting(b, sums);
    weighting shade = shade_weighting(b, sums);
    vf4 own_sss[VECTORS];
    const vector_set has_base =
        read_where_weighted(b, &m->base_map, shares || alpha ? NULL : &lit, color);
    const vector_set has_sss =
        shares ? has_base : read_where_weighted(b, &m->sss_map, &shade, own_sss);
    const vf4 *sss = shares ? color : own_sss;
    const size_t step = b->evenly_lit ? 0 : 1;
    for (size_t i = 0, count = b->count; i < count; i++, lit.of += step, shade.of += step) {
        vf3 in_light = vf3_add(vf3_mul(*lit.of, vf3_from_rgb(lit.scale)), vf3_from_rgb(lit.offset));
        vf3 in_shade = vf3_mul(vf3_sub(*shade.of, vf3_grey(vf_splat(shade.zero_at))),
                               vf3_from_rgb(shade.scale));
        in_light = has_vector(has_base, i) ? vf3_mul(in_light, color[i].xyz) : in_light;
        in_shade = has_vector(has_sss, i) ? vf3_mul(in_shade, sss[i].xyz) : in_shade;
        color[i].xyz = vf3_add(in_light, in_shade);
    }
    for (size_t i = 0; (alpha || m->tint_by_vertex_color) && i < b->count; i++) {
        color[i].w = (has_vector(has_base, i) ? color[i].w : vf_splat(1)) * m->base_color.a;
    }
}

#endif
