/* Reading textures. */
#ifndef TOON_SHADE_KERNELS_SAMPLE_H
#define TOON_SHADE_KERNELS_SAMPLE_H

#include "shade/kernels/islands.h"

INLINE void store_sums(const texel_sums *sums, texel_format format, vf4 *out)
{
    const vf4 color = color_of_sums(sums, format);
    out->w = color.w;
    if (!format.alpha_only) {
        out->xyz = color.xyz;
    }
}

INLINE void fetch_reads(const toon_map *map, const read_plan *plan, texel_format format,
                        vf4 *restrict out)
{
    const uint32_t *texels = map->texture->texels;
    for (vector_set left = plan->flat; left; left &= left - 1) {
        const size_t i = (size_t)lowest_bit(left);
        out[i] = color_of_flat(plan->cells[i], format.decodes);
    }
    for (vector_set left = plan->magnified; left; left &= left - 1) {
        const size_t i = (size_t)lowest_bit(left);
        texel_sums sums = {0};
        add_read(texels, &plan->reads[i][0], format, &sums);
        store_sums(&sums, format, &out[i]);
    }
    for (vector_set left = plan->minified; left; left &= left - 1) {
        const size_t i = (size_t)lowest_bit(left);
        texel_sums sums = {0};
        add_read(texels, &plan->reads[i][0], format, &sums);
        if (map->mip == TOON_MIP_FILTER_LINEAR) {
            add_read(texels, &plan->reads[i][1], format, &sums);
        }
        store_sums(&sums, format, &out[i]);
    }
}

INLINE bool is_default_filter(const toon_map *map)
{
    return map->magnify == TOON_FILTER_LINEAR && map->minify == TOON_FILTER_LINEAR &&
           map->mip == TOON_MIP_FILTER_LINEAR && map->wrap_u <= TOON_WRAP_REPEAT &&
           map->wrap_v <= TOON_WRAP_REPEAT;
}

/* The bound is a little under 1, as the slopes themselves are rounded another way. */
INLINE bool is_all_magnified(const toon_texture *texture, const uv_slopes *steepest)
{
    return steepest &&
           vm_all(vf_less(footprint_squared(size_of(texture), steepest), vf_splat(0.98f)));
}

/* Reads a map that has a texture, ignoring its transform. Each common case gets its own copy of
 * the loops, with its settings as constants. */
static void sample_texture(const toon_map *map, lookups at, vf4 *restrict out)
{
    const toon_texture *texture = map->texture;
    read_plan plan;
    at.wanted &= first_vectors(at.count);
    if (!texture->flats && is_all_magnified(texture, at.steepest)) {
        at.slopes = NULL;
    }
    if (is_default_filter(map) && at.slopes) {
        plan_reads(&(toon_map){.texture = texture}, at, &plan);
    } else if (is_default_filter(map) && !texture->flats) {
        plan_magnified(&(toon_map){.texture = texture}, at, &plan);
    } else {
        plan_reads(map, at, &plan);
    }

    if (at.alpha_only) {
        fetch_reads(map, &plan, (texel_format){.alpha = true, .alpha_only = true}, out);
    } else if (at.decodes) {
        fetch_reads(map, &plan, (texel_format){.decodes = true, .alpha = !texture->opaque}, out);
    } else if (texture->opaque) {
        fetch_reads(map, &plan, (texel_format){.alpha = false}, out);
    } else {
        fetch_reads(map, &plan, (texel_format){.alpha = true}, out);
    }
}

INLINE bool has_transform(const toon_map *map)
{
    const bool scales =
        (map->scale.x != 0 || map->scale.y != 0) && (map->scale.x != 1 || map->scale.y != 1);
    return scales || map->rotation != 0 || map->offset.x != 0 || map->offset.y != 0;
}

/* Scales and turns a step in UV. */
INLINE vf2 transform_step(const toon_map *map, vf2 step)
{
    if (map->scale.x != 0 || map->scale.y != 0) {
        step = (vf2){step.x * map->scale.x, step.y * map->scale.y};
    }
    return map->rotation != 0 ? vf2_rotate(step, vf2_from_degrees(vf_splat(map->rotation))) : step;
}

INLINE vf2 transform_place(const toon_map *map, vf2 uv)
{
    const vf2 moved = transform_step(map, uv);
    return (vf2){moved.x + map->offset.x, moved.y + map->offset.y};
}

/* The places that a map is read at, once they are moved. */
typedef struct moved_lookups {
    vf2 uv[VECTORS];
    uv_slopes slopes[VECTORS];
    uv_box islands[VECTORS];
} moved_lookups;

/* A turned island has no box to keep to. */
static lookups transformed(const toon_map *map, lookups at, moved_lookups *restrict out)
{
    for (size_t i = 0; i < at.count; i++) {
        out->uv[i] = transform_place(map, at.uv[i]);
        if (at.slopes) {
            out->slopes[i] = (uv_slopes){transform_step(map, at.slopes[i].right),
                                         transform_step(map, at.slopes[i].down)};
        }
        if (at.islands) {
            out->islands[i] = (uv_box){transform_place(map, at.islands[i].low),
                                       transform_place(map, at.islands[i].high)};
        }
    }
    at.uv = out->uv;
    at.slopes = at.slopes ? out->slopes : NULL;
    at.islands = at.islands && map->rotation == 0 ? out->islands : NULL;
    at.steepest = NULL;
    return at;
}

/* `at` may point into `out` already. */
static lookups confined(const toon_map *map, lookups at, moved_lookups *out)
{
    vector_set near = 0;
    for (size_t i = 0; i < at.count; i++) {
        near |= (vector_set)!is_well_inside(map, &at.islands[i], at.uv[i],
                                            at.slopes ? &at.slopes[i] : NULL)
                << i;
    }
    near &= at.wanted;
    if (!near) {
        return at;
    }
    at.uv = memmove(out->uv, at.uv, at.count * sizeof *at.uv);
    at.slopes = at.slopes ? memmove(out->slopes, at.slopes, at.count * sizeof *at.slopes) : NULL;
    for (; near; near &= near - 1) {
        const int i = lowest_bit(near);
        confine_reads(map, &at.islands[i], &out->uv[i], at.slopes ? &out->slopes[i] : NULL);
    }
    return at;
}

/* For a map with a transform, or lookups with islands. */
static void sample_moved(const toon_map *map, lookups at, vf4 *restrict out)
{
    moved_lookups room;
    at = has_transform(map) ? transformed(map, at, &room) : at;
    sample_texture(map, at.islands ? confined(map, at, &room) : at, out);
}

/* A map without a texture is white. */
static void sample_map(const toon_map *map, lookups at, vf4 *restrict out)
{
    if (!map->texture) {
        for (size_t i = 0; i < at.count; i++) {
            out[i] = (vf4){vf3_grey(vf_splat(1)), vf_splat(1)};
        }
    } else if (has_transform(map) || at.islands) {
        sample_moved(map, at, out);
    } else {
        sample_texture(map, at, out);
    }
}

/* A control's value, from the colour that it reads. */
INLINE vf control_value(const toon_control *control, const vf4 *sample)
{
    return vf4_component(sample, control->channel) * (control->scale != 0 ? control->scale : 1) +
           control->value;
}

#endif
