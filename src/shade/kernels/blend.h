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
    return (weighting){
        .of = sums->last.t,
        .offset = rgb_product(base, b->lighting->ambient),
        .scale = rgb_product(base, b->lighting->lights[0].color),
    };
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

/* One of the two maps, as it was read, and what it is multiplied by. */
typedef struct term {
    weighting weight;
    const vf4 *texels;
    vector_set read; /* Elsewhere the map is white, or its weight is 0. */
} term;

INLINE vf3 times_texels(const term *t, size_t i, vf3 weight)
{
    return has_vector(t->read, i) ? vf3_mul(weight, t->texels[i].xyz) : weight;
}

/* Its `zero_at` is 0. */
INLINE vf3 lit_weight(const weighting *w, size_t i)
{
    return vf3_add(vf3_mul(w->of[i], vf3_from_rgb(w->scale)), vf3_from_rgb(w->offset));
}

/* Its `offset` is 0. */
INLINE vf3 shade_weight(const weighting *w, size_t i)
{
    return vf3_mul(vf3_sub(w->of[i], vf3_grey(vf_splat(w->zero_at))), vf3_from_rgb(w->scale));
}

/* With `even`, the first weights serve for all. With `packed`, it writes finished pixels there,
 * and not `color`. */
INLINE void add_terms(term base, term sss, size_t count, bool even, vf4 *color,
                      uint32_t *restrict packed)
{
    const vf3 first[] = {base.weight.of[0], sss.weight.of[0]};
    if (even) {
        base.weight.of = &first[0];
        sss.weight.of = &first[1];
    }
    for (size_t i = 0; i < count; i++) {
        const size_t from = even ? 0 : i;
        const vf3 sum = vf3_add(times_texels(&base, i, lit_weight(&base.weight, from)),
                                times_texels(&sss, i, shade_weight(&sss.weight, from)));
        if (packed) {
            vu_store(&packed[i * LANES], pack_opaque(sum, false));
        } else {
            color[i].xyz = sum;
        }
    }
}

/* Fills in `color`, with alpha if asked; or `packed`, if that is not NULL. */
static void blend_maps(const batch *b, const light_sums *sums, bool alpha, vf4 *color,
                       uint32_t *packed)
{
    const toon_material *m = b->material;
    const bool shares = b->shader->shares_map;
    vf4 own_sss[VECTORS];
    term base = {.weight = lit_weighting(b, sums), .texels = color};
    term sss = {.weight = shade_weighting(b, sums), .texels = shares ? color : own_sss};
    base.read = read_where_weighted(b, &m->base_map, shares || alpha ? NULL : &base.weight, color);
    sss.read = shares ? base.read : read_where_weighted(b, &m->sss_map, &sss.weight, own_sss);
    if (packed && b->evenly_lit) {
        add_terms(base, sss, b->count, true, NULL, packed);
    } else if (packed) {
        add_terms(base, sss, b->count, false, NULL, packed);
    } else {
        add_terms(base, sss, b->count, b->evenly_lit, color, NULL);
    }
    for (size_t i = 0; (alpha || m->tint_by_vertex_color) && i < b->count; i++) {
        color[i].w = (has_vector(base.read, i) ? color[i].w : vf_splat(1)) * m->base_color.a;
    }
}

#endif
