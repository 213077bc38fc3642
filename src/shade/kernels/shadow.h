/* The texels of a shadow map, and reading them.
 *
 * A texel sums up four samples of depth: the nearest in 15 bits, then the farthest in 14, then how
 * many lie toward the nearest. So an edge is placed to a quarter of a texel, and the map can be
 * coarser than the frame. Read whole, a texel is its nearest depth. */
#ifndef TOON_SHADE_KERNELS_SHADOW_H
#define TOON_SHADE_KERNELS_SHADOW_H

#include "shade/kernels/batch.h"

INLINE vu shadow_texel(const vu depths[4])
{
    const vf samples[] = {vf_from_bits(depths[0]), vf_from_bits(depths[1]), vf_from_bits(depths[2]),
                          vf_from_bits(depths[3])};
    const vf nearest = vf_max(vf_max(samples[0], samples[1]), vf_max(samples[2], samples[3]));
    const vf farthest = vf_min(vf_min(samples[0], samples[1]), vf_min(samples[2], samples[3]));
    const vf middle = (nearest + farthest) * 0.5f;
    vu others = vu_splat(UINT32_MAX);
    UNROLL
    for (size_t s = 0; s < 4; s++) {
        others = vu_select(vf_at_most(middle, samples[s]), others + 1, others);
    }
    const vu near = (vu)vi_from_vf(vf_min(nearest, vf_splat(TOON_SHADOW_TOP)));
    const vu far = (vu)vi_from_vf(vf_min(farthest, vf_splat(TOON_SHADOW_TOP)));
    return (near & 0x7FFF0000U) | (far >> 15 & 0xFFFC) | others;
}

INLINE vf nearest_of(vf texel)
{
    return vf_from_vi((vi)vf_bits(texel));
}

INLINE vf farthest_of(vf texel)
{
    return vf_from_vi((vi)(vf_bits(texel) & 0xFFFC) << 15);
}

INLINE vf near_share_of(vf texel)
{
    return vf_from_vi((vi)(vf_bits(texel) & 3) + 1) * 0.25f;
}

/* The 4x4 texels round a point of a surface, and how high they may be without hiding it. That limit
 * slopes with the triangle, which therefore does not shadow itself, however its normals are bent.
 */
typedef struct shadow_probe {
    int32_t first[LANES];
    vf2 fraction; /* Of the way from the second texel to the third. */
    vf limit;     /* At the first texel. */
    vf2 slope;
    vf facing; /* 0 where the surface has turned from the light, and so is in its own shadow. */
    uint32_t on_map;
} shadow_probe;

/* Steeper than this to the light, a surface is in its own shadow anyway. */
static const float least_cosine = 1.0f / 16;

/* How far the curved surface that the normals describe stands above the flat triangle. Testing from
 * up there keeps a coarse mesh's facets from casting teeth along the terminator. */
INLINE vf bulge_height(const varyings *v, slots from, place at)
{
    const vf second = vf_sat(interpolate(&v->weights[0], from, at));
    const vf third = vf_sat(interpolate(&v->weights[1], from, at));
    const vf first = vf_sat(1 - second - third);
    return pick(v->bulges[0], from) * second * third +
           (pick(v->bulges[1], from) * second + pick(v->bulges[2], from) * third) * first;
}

INLINE void place_probe(const batch *b, const toon_shadow_map *map, size_t i, vf3 normal,
                        shadow_probe *out)
{
    const vf cosine = vf3_dot(normal, vf3_splat(map->to_light));
    const slots from = slots_of(b, i, false);
    vf3 position = b->taps[0].position[i];
    if (b->varyings->bulging) {
        const vf height = bulge_height(b->varyings, from, b->taps[0].places[i]);
        position = vf3_add(position, vf3_scale(normal, height * vf_sat(1 - cosine)));
    }
    const vf3 point = vf3_point(&map->from_view, position);
    const vf x = vf_clamp(point.x, map->blank.x, (float)(map->width - 4) - map->blank.x);
    const vf y = vf_clamp(point.y, map->blank.y, (float)(map->height - 4) - map->blank.y);

    out->on_map = vm_bits(vf_equal(x, point.x) & vf_equal(y, point.y));
    if (b->material->face.smooth) {
        out->on_map &= vm_bits(vf_less(pick(b->varyings->face, from), vf_splat(1)));
    }
    const vi column = vi_from_vf(x);
    const vi row = vi_from_vf(y);
    vi_store(out->first, vi_dot16((vu)row, vu_splat((uint32_t)map->width)) + column);
    out->fraction = (vf2){x - vf_from_vi(column), y - vf_from_vi(row)};

    out->facing = vf_sat(cosine * 16 + 1);
    const float(*sides)[SLOT_ROOM] = b->varyings->flat_normals;
    const vf3 flat = {pick(sides[0], from), pick(sides[1], from), pick(sides[2], from)};
    const vf per_cosine =
        1 / vf_max(vf3_dot(flat, vf3_splat(map->to_light)), vf_splat(least_cosine));
    const vf2 slope = {vf3_dot(flat, vf3_splat(map->tilts[0])) * per_cosine,
                       vf3_dot(flat, vf3_splat(map->tilts[1])) * per_cosine};
    const vf steepness = vf_abs(slope.x) + vf_abs(slope.y);
    /* What lies below the map's range was drawn at 0. */
    const vf height = vf_max(point.z, steepness + steepness) + steepness * 0.5f + map->bias;
    out->slope = slope;
    out->limit = height - slope.x * (out->fraction.x + 1) - slope.y * (out->fraction.y + 1);
}

INLINE void fetch_row(const toon_shadow_map *map, const shadow_probe *probe, int row, vf out[4])
{
    vf_gather4(&map->texels[row * map->width], sizeof *map->texels, probe->first, 1, out);
}

/* The highest of the two middle rows' texels, brought to the level of the first texel. */
INLINE vf highest_in_middle(const shadow_probe *probe, vf rows[4][4])
{
    vf highest = vf_splat(-FLT_MAX);
    UNROLL
    for (int k = 3; k >= 0; k--) {
        highest = vf_max(highest - probe->slope.x,
                         vf_max(nearest_of(rows[1][k]), nearest_of(rows[2][k]) - probe->slope.y));
    }
    return highest - probe->slope.y;
}

INLINE vf lowest_in_middle(const shadow_probe *probe, vf rows[4][4])
{
    vf lowest = vf_splat(FLT_MAX);
    UNROLL
    for (int k = 3; k >= 0; k--) {
        lowest = vf_min(lowest - probe->slope.x,
                        vf_min(farthest_of(rows[1][k]), farthest_of(rows[2][k]) - probe->slope.y));
    }
    return lowest - probe->slope.y;
}

/* The cubic B-spline's weights for four texels, at `f` of the way from the second to the third. */
INLINE void spline_weights(vf f, vf out[4])
{
    const vf g = 1 - f;
    out[0] = g * g * g * (1.0f / 6);
    out[1] = 2.0f / 3 - f * f * (1 - f * 0.5f);
    out[2] = 2.0f / 3 - g * g * (1 - g * 0.5f);
    out[3] = f * f * f * (1.0f / 6);
}

/* The share of the texels that hide the point. The spline's contours are smooth curves, where a box
 * filter's would follow the texels; and so that they stay smooth where a caster meets the surface,
 * a texel fades in over `onset` above the limit. */
INLINE vf hidden_share(const shadow_probe *probe, vf rows[4][4], vf onset)
{
    vf across[4];
    vf down[4];
    spline_weights(probe->fraction.x, across);
    spline_weights(probe->fraction.y, down);
    const vf per_onset = 1 / onset;
    vf hidden = vf_splat(0);
    vf limit = probe->limit;
    for (size_t row = 0; row < 4; row++) {
        vf height = limit;
        vf sum = vf_splat(0);
        UNROLL
        for (size_t k = 0; k < 4; k++) {
            const vf near = vf_sat((nearest_of(rows[row][k]) - height) * per_onset);
            const vf far = vf_sat((farthest_of(rows[row][k]) - height) * per_onset);
            sum += (far + (near - far) * near_share_of(rows[row][k])) * across[k];
            height += probe->slope.x;
        }
        hidden += sum * down[row];
        limit += probe->slope.y;
    }
    return hidden;
}

/* The factor that narrows the spline's blur, of about 1.5 texels, to one pixel. The outer rows
 * weigh a sixth at most, so from 1.5 up they cannot change a point that the middle rows agree on.
 */
INLINE vf shadow_sharpness(const batch *b, const toon_shadow_map *map, size_t i)
{
    if (!b->material->antialias) {
        return vf_splat(8);
    }
    const sloped3 position = interpolate_sloped(b->varyings, b->varyings->position,
                                                slots_of(b, i, false), b->taps[0].places[i]);
    const vf3 right = vf3_direction(&map->from_view, position.right);
    const vf3 down = vf3_direction(&map->from_view, position.down);
    const vf longest =
        vf_max(vf2_square((vf2){right.x, right.y}), vf2_square((vf2){down.x, down.y}));
    return vf_clamp(vf_inverse_sqrt(longest) * 1.3f, 1.55f, 64);
}

/* For a vector that is not wholly lit. */
static vf look_closely(const batch *b, const toon_shadow_map *map, size_t i,
                       const shadow_probe *probe, vf rows[4][4])
{
    const vf onset = map->onset + (vf_abs(probe->slope.x) + vf_abs(probe->slope.y));
    if (vm_all(vf_at_most(probe->limit + onset, lowest_in_middle(probe, rows)))) {
        return vf_splat(0);
    }
    fetch_row(map, probe, 0, rows[0]);
    fetch_row(map, probe, 3, rows[3]);
    const vf hidden = hidden_share(probe, rows, onset);
    return vf_sat((0.5f - hidden) * shadow_sharpness(b, map, i) + 0.5f);
}

/* Writes how much of each pixel the light reaches, given its normal as interpolated. With
 * all the addresses known before the first fetch, the cache misses overlap. */
static void read_shadows(const batch *b, const toon_shadow_map *map, const vf3 *normals,
                         vector_set wanted, vf *restrict visible)
{
    shadow_probe probes[VECTORS];
    for (vector_set left = wanted; left; left &= left - 1) {
        const int i = lowest_bit(left);
        place_probe(b, map, (size_t)i, normals[i], &probes[i]);
        UNROLL
        for (int k = 0; k < 4; k++) {
            __builtin_prefetch(
                &map->texels[probes[i].first[k * (LANES - 1) / 3] + k * map->width + 2]);
        }
    }
    for (vector_set left = wanted; left; left &= left - 1) {
        const size_t i = (size_t)lowest_bit(left);
        const shadow_probe *probe = &probes[i];
        visible[i] = probe->facing;
        if (probe->on_map) {
            vf rows[4][4];
            fetch_row(map, probe, 1, rows[1]);
            fetch_row(map, probe, 2, rows[2]);
            const uint32_t doubtful =
                probe->on_map & vm_bits(vf_less(probe->limit, highest_in_middle(probe, rows)));
            if (doubtful) {
                visible[i] *= vf_select(vm_from_bits(doubtful),
                                        look_closely(b, map, i, probe, rows), vf_splat(1));
            }
        }
    }
}

#endif
