/* Planning the reads of a batch: which level each vector needs, if any, and which texels. */
#ifndef TOON_SHADE_KERNELS_READ_PLAN_H
#define TOON_SHADE_KERNELS_READ_PLAN_H

#include "shade/kernels/lookups.h"
#include "shade/kernels/texels.h"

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
    vector_set distant = 0; /* Their reads reach so far that they are seldom flat. */
    for (vector_set left = at.wanted; left; left &= left - 1) {
        const int i = lowest_bit(left);
        const vf footprint = at.slopes ? footprint_squared(size, &at.slopes[i]) : vf_splat(0);
        plan->wrapped[i] = (vf2){wrap(at.uv[i].x, map->wrap_u), wrap(at.uv[i].y, map->wrap_v)};
        plan->footprints[i] = footprint;
        minified |= (vector_set)vm_any(vf_less(vf_splat(1), footprint)) << i;
        distant |= (vector_set)vm_any(vf_less(vf_splat(16), footprint)) << i;
    }
    plan->flat = map->texture->flats ? find_flats(map->texture, at.wanted & ~distant, plan) : 0;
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

/* A small triangle's texels are seldom in the cache. Its first and last lane stand for the rest. */
INLINE void prefetch_mips(const toon_texture *texture, const read_plan *plan)
{
    for (vector_set left = plan->minified; left; left &= left - 1) {
        const texel_read *reads = plan->reads[lowest_bit(left)];
        UNROLL
        for (size_t k = 0; k < 2; k++) {
            __builtin_prefetch(&texture->texels[reads[k].places[0][0]]);
            __builtin_prefetch(&texture->texels[reads[k].places[1][LANES - 1]]);
        }
    }
}

INLINE void plan_reads(const toon_map *map, lookups at, read_plan *restrict plan)
{
    sort_vectors(map, at, plan);
    plan_full_size(map, plan);
    plan_mips(map, plan);
    prefetch_mips(map->texture, plan);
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

#endif
