/* Reading textures. */
#ifndef TOON_SHADE_KERNELS_SAMPLE_H
#define TOON_SHADE_KERNELS_SAMPLE_H

#include "shade/kernels/texels.h"

enum {
    BATCH = LANES < 8 ? 32 * LANES : 256, /* The most pixels that one call takes. */
    VECTORS = BATCH / LANES,
};

/* A bit for each vector of a batch. */
typedef uint32_t vector_set;
#define EVERY_VECTOR UINT32_MAX

INLINE bool has_vector(vector_set set, size_t i)
{
    return set >> i & 1;
}

/* How UV changes from a pixel to the one on its right, and to the one below. */
typedef struct uv_slopes {
    vf2 right, down;
} uv_slopes;

/* Where to read a map, for `count` vectors. */
typedef struct lookups {
    size_t count;
    const vf2 *uv;
    const uv_slopes *slopes;   /* NULL reads the full-size level. */
    vector_set wanted;         /* The others may be left unwritten. */
    const uv_slopes *steepest; /* If not NULL, no slope is steeper than these. */
} lookups;

/* Brings a coordinate into 0..1, NaN and infinity included. */
INLINE vf wrap(vf u, toon_wrap mode)
{
    if (mode == TOON_WRAP_CLAMP) {
        return vf_sat(u);
    }
    const vf inside =
        mode == TOON_WRAP_MIRROR ? 1 - vf_abs(vf_fract(u * 0.5f) * 2 - 1) : vf_fract(u);
    return vf_max(inside, vf_splat(0));
}

INLINE vf2 size_of(const toon_texture *texture)
{
    return (vf2){vf_splat((float)texture->widths[0]), vf_splat((float)texture->heights[0])};
}

/* The square of the longer step in texels from a pixel to its neighbours. */
INLINE vf footprint_squared(vf2 size, const uv_slopes *slopes)
{
    return vf_max(vf2_square((vf2){slopes->right.x * size.x, slopes->right.y * size.y}),
                  vf2_square((vf2){slopes->down.x * size.x, slopes->down.y * size.y}));
}

/* Half its log2, with 16 bits of fraction. A float's bits are a log2 that is linear between powers
 * of two; a parabola brings the level to within 0.004. */
INLINE vi level_of_detail(vf footprint, vi last)
{
    const vu bits = vf_bits(vf_max(footprint, vf_splat(1))) - 0x3F800000U;
    const vu fraction = bits >> 7 & 0xFFFF;
    const vu bend = vu_mul_high16(vu_mul_high16(fraction, ~fraction), vu_splat(11357));
    return vi_min((vi)((bits >> 8) + bend), last);
}

/* With all the addresses known before the first fetch, the cache misses overlap. */
typedef struct read_plan {
    texel_read reads[VECTORS][2];
    vf2 wrapped[VECTORS];
    vf footprints[VECTORS];
    int32_t places[VECTORS][LANES]; /* Of cells. */
    vu cells[VECTORS];
    vector_set flat, magnified, minified; /* These read nothing, the full size, and the mips. */
} read_plan;

INLINE uint32_t nearest_lanes(const toon_map *map, vf footprint)
{
    const uint32_t minified = vm_bits(vf_less(vf_splat(1), footprint));
    return (map->minify == TOON_FILTER_NEAREST ? minified : 0) |
           (map->magnify == TOON_FILTER_NEAREST ? minified ^ ALL_LANES : 0);
}

/* Returns the vectors whose reads all stay within flat areas. A read reaches half a texel, or 1.5
 * of a level whose texels are under twice its footprint. */
INLINE vector_set find_flats(const toon_texture *texture, vector_set wanted,
                             read_plan *restrict plan)
{
    const int across = texture->widths[0] / TOON_CELL_SIZE;
    const int down = texture->heights[0] / TOON_CELL_SIZE;
    for (vector_set left = wanted; left; left &= left - 1) {
        const int i = lowest_bit(left);
        const vi row = vi_from_vf(plan->wrapped[i].y * (float)down);
        vi_store(plan->places[i], vi_dot16((vu)row, vu_splat((uint32_t)across + 2)) +
                                      vi_from_vf(plan->wrapped[i].x * (float)across));
    }
    vector_set flat = 0;
    for (vector_set left = wanted; left; left &= left - 1) {
        const int i = lowest_bit(left);
        plan->cells[i] = vu_gather(texture->flats, plan->places[i]);
        const vf rings = vf_from_vi((vi)plan->cells[i] >> 24);
        const vf reach_squared = plan->footprints[i] * (9.1f / (TOON_CELL_SIZE * TOON_CELL_SIZE));
        flat |= (vector_set)vm_all(vf_less(reach_squared, rings * rings)) << i;
    }
    return flat;
}

/* Sorts the vectors by what they must read. */
INLINE void sort_vectors(const toon_map *map, lookups at, read_plan *restrict plan)
{
    const vf2 size = size_of(map->texture);
    vector_set minified = 0;
    for (vector_set left = at.wanted; left; left &= left - 1) {
        const int i = lowest_bit(left);
        const vf footprint = at.slopes ? footprint_squared(size, &at.slopes[i]) : vf_splat(0);
        plan->wrapped[i] = (vf2){wrap(at.uv[i].x, map->wrap_u), wrap(at.uv[i].y, map->wrap_v)};
        plan->footprints[i] = footprint;
        minified |= (vector_set)vm_any(vf_less(vf_splat(1), footprint)) << i;
    }
    plan->flat = map->texture->flats ? find_flats(map->texture, at.wanted, plan) : 0;
    plan->minified = map->mip != TOON_MIP_FILTER_OFF ? minified & ~plan->flat : 0;
    plan->magnified = at.wanted & ~(plan->flat | plan->minified);
}

INLINE void plan_full_size(const toon_map *map, read_plan *restrict plan)
{
    const level full = full_size(map->texture);
    for (vector_set left = plan->magnified; left; left &= left - 1) {
        const int i = lowest_bit(left);
        plan_read(map, plan->wrapped[i], &full, nearest_lanes(map, plan->footprints[i]),
                  vu_splat(WHOLE_SHARE), plan->reads[i]);
    }
}

INLINE void plan_mips(const toon_map *map, read_plan *restrict plan)
{
    const toon_texture *texture = map->texture;
    const level full = full_size(texture);
    const vi last = vi_splat((texture->level_count - 1) << 16);
    for (vector_set left = plan->minified; left; left &= left - 1) {
        const int i = lowest_bit(left);
        const uint32_t nearest = nearest_lanes(map, plan->footprints[i]);
        vi detail = level_of_detail(plan->footprints[i], last);
        if (map->mip == TOON_MIP_FILTER_NEAREST) {
            detail = (detail + 0x8000) & ~0xFFFF;
        }
        const vu coarse_share = ((vu)detail & 0xFFFF) / (0x10000 / WHOLE_SHARE);
        const level fine = level_numbered(texture, &full, detail >> 16);
        const level coarse = level_numbered(texture, &full, (detail + 0xFFFF) >> 16);
        plan_read(map, plan->wrapped[i], &fine, nearest, WHOLE_SHARE - coarse_share,
                  &plan->reads[i][0]);
        plan_read(map, plan->wrapped[i], &coarse, nearest, coarse_share, &plan->reads[i][1]);
    }
}

INLINE void plan_reads(const toon_map *map, lookups at, read_plan *restrict plan)
{
    sort_vectors(map, at, plan);
    plan_full_size(map, plan);
    plan_mips(map, plan);
}

/* The same, for lookups without slopes in a texture without flats, which need no sorting. */
INLINE void plan_magnified(const toon_map *map, lookups at, read_plan *restrict plan)
{
    const level full = full_size(map->texture);
    for (size_t i = 0; i < at.count; i++) {
        const vf2 wrapped = {wrap(at.uv[i].x, map->wrap_u), wrap(at.uv[i].y, map->wrap_v)};
        plan_read(map, wrapped, &full, 0, vu_splat(WHOLE_SHARE), plan->reads[i]);
    }
    plan->magnified = at.wanted;
    plan->flat = plan->minified = 0;
}

INLINE void fetch_reads(const toon_map *map, const read_plan *plan, bool decodes, bool alpha,
                        vf4 *restrict out)
{
    const uint32_t *texels = map->texture->texels;
    const ptrdiff_t pitch = map->texture->widths[0] + TOON_ROW_PADDING;
    for (vector_set left = plan->flat; left; left &= left - 1) {
        const size_t i = (size_t)lowest_bit(left);
        out[i] = color_of_flat(plan->cells[i], decodes);
    }
    for (vector_set left = plan->magnified; left; left &= left - 1) {
        const size_t i = (size_t)lowest_bit(left);
        texel_sums sums = {0};
        add_read(texels, &plan->reads[i][0], &pitch, decodes, alpha, &sums);
        out[i] = color_of_sums(&sums, decodes, alpha);
    }
    for (vector_set left = plan->minified; left; left &= left - 1) {
        const size_t i = (size_t)lowest_bit(left);
        texel_sums sums = {0};
        add_read(texels, &plan->reads[i][0], NULL, decodes, alpha, &sums);
        if (map->mip == TOON_MIP_FILTER_LINEAR) {
            add_read(texels, &plan->reads[i][1], NULL, decodes, alpha, &sums);
        }
        out[i] = color_of_sums(&sums, decodes, alpha);
    }
}

INLINE bool is_default_filter(const toon_map *map)
{
    return map->magnify == TOON_FILTER_LINEAR && map->minify == TOON_FILTER_LINEAR &&
           map->mip == TOON_MIP_FILTER_LINEAR && map->wrap_u <= TOON_WRAP_REPEAT &&
           map->wrap_v <= TOON_WRAP_REPEAT;
}

/* Reads a map that has a texture, ignoring its transform. Each common case gets its own copy of
 * the loops, with its settings as constants. */
static void sample_texture(const toon_map *map, lookups at, bool decodes, vf4 *restrict out)
{
    const toon_texture *texture = map->texture;
    read_plan plan;
    at.wanted &= EVERY_VECTOR >> (32 - at.count);
    if (at.steepest && !texture->flats &&
        vm_all(vf_less(footprint_squared(size_of(texture), at.steepest), vf_splat(0.98f)))) {
        at.slopes = NULL;
    }
    if (is_default_filter(map) && at.slopes) {
        plan_reads(&(toon_map){.texture = texture}, at, &plan);
    } else if (is_default_filter(map) && !texture->flats) {
        plan_magnified(&(toon_map){.texture = texture}, at, &plan);
    } else {
        plan_reads(map, at, &plan);
    }

    if (decodes) {
        fetch_reads(map, &plan, true, !texture->opaque, out);
    } else if (texture->opaque) {
        fetch_reads(map, &plan, false, false, out);
    } else {
        fetch_reads(map, &plan, false, true, out);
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

static void sample_transformed(const toon_map *map, lookups at, bool decodes, vf4 *restrict out)
{
    vf2 uv[VECTORS];
    uv_slopes slopes[VECTORS];
    for (size_t i = 0; i < at.count; i++) {
        const vf2 moved = transform_step(map, at.uv[i]);
        uv[i] = (vf2){moved.x + map->offset.x, moved.y + map->offset.y};
        if (at.slopes) {
            slopes[i] = (uv_slopes){transform_step(map, at.slopes[i].right),
                                    transform_step(map, at.slopes[i].down)};
        }
    }
    sample_texture(map, (lookups){at.count, uv, at.slopes ? slopes : NULL, at.wanted, NULL},
                   decodes, out);
}

/* `decodes` turns sRGB texels into light before they are filtered. */
static void sample_map(const toon_map *map, lookups at, bool decodes, vf4 *restrict out)
{
    if (!map->texture) {
        for (size_t i = 0; i < at.count; i++) {
            out[i] = (vf4){vf3_grey(vf_splat(1)), vf_splat(1)};
        }
    } else if (has_transform(map)) {
        sample_transformed(map, at, decodes, out);
    } else {
        sample_texture(map, at, decodes, out);
    }
}

/* A control's value, from the colour that it reads. */
INLINE vf control_value(const toon_control *control, const vf4 *sample)
{
    return vf4_component(sample, control->channel) * (control->scale != 0 ? control->scale : 1) +
           control->value;
}

#endif
