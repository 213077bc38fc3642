/* Reading the base map and the SSS map, and blending them by the light. */
#ifndef TOON_SHADE_KERNELS_BLEND_H
#define TOON_SHADE_KERNELS_BLEND_H

#include "shade/kernels/glow.h"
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

INLINE shares tinted_shares(toon_tints tints, bool core, const light_sums *sums, size_t i)
{
    const shares s = core ? shares_of(sums->last.t[i]) : sums->shares[i];
    return (shares){vf3_add(vf3_mul(s.base, vf3_from_rgb(tints.base)), vf3_from_rgb(tints.ambient)),
                    vf3_mul(s.sss, vf3_from_rgb(tints.sss))};
}

/* With `even`, the first shares serve for all. With `packed`, it writes finished pixels there, and
 * not `color`. */
INLINE void blend_each(const batch *b, const light_sums *sums, map_texels base, map_texels sss,
                       bool even, vf4 *color, uint32_t *restrict packed)
{
    const toon_tints tints = b->shader->tints;
    const bool core = b->shader->is_core;
    const shares first = tinted_shares(tints, core, sums, 0);
    for (size_t i = 0, count = b->count; i < count; i++) {
        const vf3 rgb = blend(texel_of(base, i), texel_of(sss, i),
                              even ? first : tinted_shares(tints, core, sums, i));
        if (packed) {
            vu_store(&packed[i * LANES], pack_opaque(rgb, false));
        } else {
            color[i].xyz = rgb;
        }
    }
}

/* Fills in `color`, with alpha if asked; or `packed`, if that is not NULL. */
static void blend_maps(const batch *b, const light_sums *sums, bool alpha, vf4 *color,
                       uint32_t *packed)
{
    const toon_material *m = b->material;
    const bool one_map = b->shader->shares_map;
    vf4 own_sss[VECTORS];
    const map_texels base = read_texels(
        b, &m->base_map, one_map || alpha ? EVERY_VECTOR : showing_base(b, sums), color);
    const map_texels sss =
        one_map ? base : read_texels(b, &m->sss_map, showing_sss(b, sums), own_sss);
    if (packed && b->evenly_lit) {
        blend_each(b, sums, base, sss, true, NULL, packed);
    } else if (packed) {
        blend_each(b, sums, base, sss, false, NULL, packed);
    } else {
        blend_each(b, sums, base, sss, b->evenly_lit, color, NULL);
    }
    for (size_t i = 0; (alpha || m->tint_by_vertex_color) && i < b->count; i++) {
        color[i].w = (has_vector(base.read, i) ? color[i].w : vf_splat(1)) * m->base_color.a;
    }
}

#endif
