/* Reading the base map and the SSS map, and blending them by the light. */
#ifndef TOON_SHADE_KERNELS_BLEND_H
#define TOON_SHADE_KERNELS_BLEND_H

#include "shade/kernels/cel.h"
#include "shade/kernels/shortcuts.h"

/* One of the two maps, as it was read. */
typedef struct map_texels {
    const vf4 *texels;
    vector_set read; /* Elsewhere the map is white, or has no share. */
} map_texels;

INLINE vf3 texel_of(map_texels map, size_t i)
{
    return has_vector(map.read, i) ? map.texels[i].xyz : vf3_grey(vf_splat(1));
}

static map_texels read_texels(const batch *b, const toon_map *map, vector_set wanted,
                              vf4 *restrict out)
{
    if (!map->texture || !wanted) {
        return (map_texels){0};
    }
    read_color_map(b, map, wanted, out);
    return (map_texels){out, wanted};
}

INLINE shares tinted_shares(const batch *b, const light_sums *sums, size_t i, bool plain)
{
    const toon_tints *tints = &b->shader->tints;
    shares s = plain || b->shader->is_core ? shares_of(sums->last.t[i]) : sums->shares[i];
    if (!plain && b->shader->is_core && b->shader->has_second_shade) {
        s.sss = vf3_mul(s.sss, second_shade_at(b, &sums->last, i));
    }
    return (shares){
        vf3_add(vf3_mul(s.base, vf3_from_rgb(tints->base)), vf3_from_rgb(tints->ambient)),
        vf3_mul(s.sss, vf3_from_rgb(tints->sss))};
}

/* The two maps of a batch. */
typedef struct both_maps {
    map_texels base, sss;
} both_maps;

/* `room` is for both. */
static both_maps read_maps(const batch *b, const light_sums *sums, bool alpha, vf4 room[2][VECTORS])
{
    const toon_material *m = b->material;
    const bool one_map = b->shader->shares_map;
    const map_texels base = read_texels(
        b, &m->base_map, one_map || alpha ? EVERY_VECTOR : showing_base(b, sums), room[0]);
    return (both_maps){base,
                       one_map ? base : read_texels(b, &m->sss_map, showing_sss(b, sums), room[1])};
}

/* The whole of a shader that is the formula and no more, in gamma. With `even`, the first shares
 * serve for all. */
INLINE void blend_plainly(const batch *b, const light_sums *sums, both_maps maps, bool even,
                          uint32_t *restrict out)
{
    const shares first = tinted_shares(b, sums, 0, true);
    for (size_t i = 0, count = b->count; i < count; i++) {
        const vf3 rgb = blend(texel_of(maps.base, i), texel_of(maps.sss, i),
                              even ? first : tinted_shares(b, sums, i, true));
        vu_store(&out[i * LANES], pack_opaque(rgb, false));
    }
}

INLINE vf4 blended(const batch *b, const light_sums *sums, both_maps maps, size_t i)
{
    const vf alpha = has_vector(maps.base.read, i) ? maps.base.texels[i].w : vf_splat(1);
    const shares share = tinted_shares(b, sums, b->evenly_lit ? 0 : i, false);
    vf4 color =
        tinted_by_vertices(b, i,
                           (vf4){blend(texel_of(maps.base, i), texel_of(maps.sss, i), share),
                                 alpha * b->material->base_color.a});
    if (b->shader->is_cel && has_vector(sums->rimmed, i)) {
        const vf3 glow = vf3_scale(vf3_from_rgb(b->shader->tints.rim), sums->rim[i]);
        color.xyz = vf3_add(color.xyz, rim_on(&b->material->rim, glow, color.xyz));
    }
    return color;
}

#endif
