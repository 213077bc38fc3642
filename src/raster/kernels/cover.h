/* Coverage and depth within one tile. The result is a list of covers, not a buffer of triangle ids:
 * read backward, the list gives each triangle's visible samples, already grouped for shading. */
#ifndef TOON_RASTER_KERNELS_COVER_H
#define TOON_RASTER_KERNELS_COVER_H

#include "raster/kernels/edges.h"

enum {
    PARTS = TOON_BLOCK_PIXELS / LANES, /* Vectors in a block. */
    MOST_COVERS_AT_ONCE = LANES * TOON_TILE_BLOCKS + 1,
};

/* A triangle's depth over one block. */
typedef struct block_depth {
    float at, per_x, per_y;
} block_depth;

typedef struct depth_tile {
    _Alignas(64) float depth[TOON_TILE_BLOCKS * TOON_MAX_SAMPLES * TOON_BLOCK_PIXELS];
    float farthest[TOON_TILE_BLOCKS + 4 * TOON_TILE_ACROSS]; /* No sample of a block lies behind. */
    bool knows_farthest;
    tile_area area;
} depth_tile;

/* Where covering writes. With `depths`, the tile's depth is tested but left as it is. */
typedef struct cover_output {
    toon_cover *covers;
    block_depth *depths;
    size_t count;
} cover_output;

/* A lane's place in a block of pixels, or in a group of 4x4 blocks. */
INLINE vi lane_x(size_t part)
{
    return vi_load(&lane_numbers[part * LANES]) & 3;
}

INLINE vi lane_y(size_t part)
{
    return vi_load(&lane_numbers[part * LANES]) >> 2;
}

/* Where a vector of a block's samples lies in a tile's buffers. */
INLINE size_t sample_place(size_t block, int samples, int sample, size_t part)
{
    return (block * (size_t)samples + (size_t)sample) * TOON_BLOCK_PIXELS + part * LANES;
}

INLINE int sample_shift(int sample, size_t part)
{
    return sample * TOON_BLOCK_PIXELS + (int)part * LANES;
}

INLINE uint32_t sample_lanes(uint64_t samples, int sample, size_t part)
{
    return (uint32_t)(samples >> sample_shift(sample, part)) & ALL_LANES;
}

/* The pixels that have any sample. */
INLINE uint32_t covered_pixels(uint64_t samples)
{
    const uint64_t folded = samples | samples >> 32;
    return (uint32_t)(folded | folded >> 16) & 0xFFFF;
}

/* How depth changes from a block's first pixel centre to each of its samples. */
typedef struct depth_steps {
    vf to_pixel[PARTS];
    float to_sample[TOON_MAX_SAMPLES];
} depth_steps;

INLINE depth_steps find_depth_steps(float per_x, float per_y)
{
    depth_steps steps;
    UNROLL
    for (size_t part = 0; part < PARTS; part++) {
        steps.to_pixel[part] = vf_from_vi(lane_x(part)) * per_x + vf_from_vi(lane_y(part)) * per_y;
    }
    UNROLL
    for (int s = 0; s < TOON_MAX_SAMPLES; s++) {
        steps.to_sample[s] =
            per_x * ((float)sample_x[s] / TOON_PIXEL) + per_y * ((float)sample_y[s] / TOON_PIXEL);
    }
    return steps;
}

/* Returns the lanes of `inside` that pass the depth test. */
INLINE uint64_t test_depth(float *stored, vf at_centre, const depth_steps *steps, int samples,
                           int sample, vm inside, bool writes)
{
    const vf depth = samples > 1 ? at_centre + steps->to_sample[sample] : at_centre;
    const vm passed = inside & vf_at_most(vf_load(stored), depth);
    if (writes) {
        vu_store_where(stored, passed, vf_bits(depth));
    }
    return vm_bits(passed);
}

/* One triangle of a setup, and a group of 4x4 blocks that it may touch. Pixels in a block and
 * blocks in a group have the same layout, so the same steps serve both. */
typedef struct walk {
    const triangle_setup *setup;
    size_t lane;
    vi edge_steps[3][PARTS];
    depth_steps depth_steps;
} walk;

typedef struct block_group {
    int32_t edges[3][TOON_BLOCK_PIXELS];
    float depth[TOON_BLOCK_PIXELS];
} block_group;

/* Returns the blocks of the group at (x, y), in blocks from the first, that the triangle may cover.
 */
INLINE uint32_t find_blocks(const walk *w, const depth_tile *tile, int x, int y, block_group *group)
{
    const triangle_setup *setup = w->setup;
    const size_t lane = w->lane;
    const float depth = setup->depth[lane] + (setup->depth_per_x[lane] * (float)(4 * x) +
                                              setup->depth_per_y[lane] * (float)(4 * y));
    const int first = setup->first_block[lane] + y * TOON_TILE_ACROSS + x;
    uint32_t missed = 0;
    UNROLL
    for (size_t part = 0; part < PARTS; part++) {
        vi signs = (setup->blocks_across[lane] - 1 - x - lane_x(part)) |
                   (setup->blocks_down[lane] - 1 - y - lane_y(part));
        UNROLL
        for (size_t k = 0; k < 3; k++) {
            const edge_setup *edge = &setup->edges[k];
            const vi corner =
                w->edge_steps[k][part] * 4 +
                (edge->at[lane] + 4 * (edge->per_x[lane] * x + edge->per_y[lane] * y));
            vi_store(&group->edges[k][part * LANES], corner);
            signs |= corner + edge->reach[lane];
        }
        vf_store(&group->depth[part * LANES], w->depth_steps.to_pixel[part] * 4 + depth);
        vm out = vi_less(signs, vi_splat(0));
        if (tile->knows_farthest) {
            const float *row = &tile->farthest[(size_t)first + part * LANES / 4 * TOON_TILE_ACROSS +
                                               part * LANES % 4];
            out |= vf_less(vf_splat(setup->nearest[lane]),
                           vf_from_bits(vu_load_quads((const void *)row, TOON_TILE_ACROSS)));
        }
        missed |= vm_bits(out) << part * LANES;
    }
    return ~missed & 0xFFFF;
}

INLINE uint64_t cover_block(const walk *w, const block_group *group, int index, float *depth,
                            int samples, bool writes)
{
    uint64_t covered = 0;
    UNROLL
    for (size_t part = 0; part < PARTS; part++) {
        const vf at_centre = w->depth_steps.to_pixel[part] + group->depth[index];
        UNROLL
        for (int s = 0; s < samples; s++) {
            vi signs = vi_splat(0);
            UNROLL
            for (size_t k = 0; k < 3; k++) {
                const vi edge = w->edge_steps[k][part] + group->edges[k][index];
                signs |= samples > 1 ? edge + w->setup->edges[k].to_sample[s][w->lane] : edge;
            }
            const vm inside = vi_less(vi_splat(-1), signs);
            covered |= test_depth(&depth[sample_place(0, samples, s, part)], at_centre,
                                  &w->depth_steps, samples, s, inside, writes)
                       << sample_shift(s, part);
        }
    }
    return covered;
}

INLINE void cover_group(const walk *w, depth_tile *tile, int x, int y, uint32_t entry,
                        cover_output *out, int samples, bool writes)
{
    const triangle_setup *setup = w->setup;
    const int first = setup->first_block[w->lane] + y * TOON_TILE_ACROSS + x;
    block_group group;
    for (uint32_t blocks = find_blocks(w, tile, x, y, &group); blocks; blocks &= blocks - 1) {
        const int index = lowest_bit(blocks);
        const uint32_t block = (uint32_t)(first + (index >> 2) * TOON_TILE_ACROSS + (index & 3));
        const uint64_t covered = cover_block(
            w, &group, index, &tile->depth[sample_place(block, samples, 0, 0)], samples, writes);
        out->covers[out->count] = (toon_cover){covered, entry, block};
        if (!writes) {
            out->depths[out->count] = (block_depth){group.depth[index], setup->depth_per_x[w->lane],
                                                    setup->depth_per_y[w->lane]};
        }
        out->count += covered != 0; /* No branch: it would be mispredicted. */
    }
}

INLINE void cover_triangle(const triangle_setup *setup, size_t lane, depth_tile *tile,
                           uint32_t entry, cover_output *out, int samples, bool writes)
{
    walk w = {.setup = setup,
              .lane = lane,
              .depth_steps = find_depth_steps(setup->depth_per_x[lane], setup->depth_per_y[lane])};
    UNROLL
    for (size_t k = 0; k < 3; k++) {
        UNROLL
        for (size_t part = 0; part < PARTS; part++) {
            w.edge_steps[k][part] = lane_x(part) * setup->edges[k].per_x[lane] +
                                    lane_y(part) * setup->edges[k].per_y[lane];
        }
    }
    for (int y = 0; y < setup->blocks_down[lane]; y += 4) {
        for (int x = 0; x < setup->blocks_across[lane]; x += 4) {
            cover_group(&w, tile, x, y, entry, out, samples, writes);
        }
    }
}

INLINE size_t cover_lanes(const corners *c, float depth_bias, const uint32_t *entries, size_t count,
                          depth_tile *tile, cover_output out, int samples, bool writes)
{
    triangle_setup setup;
    set_up_triangles(&setup, c, tile->area, samples, depth_bias);
    for (size_t lane = 0; lane < count; lane++) {
        cover_triangle(&setup, lane, tile, entries[lane], &out, samples, writes);
    }
    return out.count;
}

/* Draws up to LANES entries, adds at most MOST_COVERS_AT_ONCE covers, and returns the new count. */
static size_t cover_entries(const toon_bins *bins, const toon_triangles *triangles,
                            const uint32_t *entries, size_t count, depth_tile *tile, int samples,
                            cover_output out)
{
    corner_indices indices;
    const corners c = load_entries(bins, triangles, entries, count, &indices);
    const float bias = triangles->depth_bias;
    /* Each case gets its own copy of the loops, with these two as constants. */
    if (samples > 1) {
        return out.depths
                   ? cover_lanes(&c, bias, entries, count, tile, out, TOON_MAX_SAMPLES, false)
                   : cover_lanes(&c, bias, entries, count, tile, out, TOON_MAX_SAMPLES, true);
    }
    return out.depths ? cover_lanes(&c, bias, entries, count, tile, out, 1, false)
                      : cover_lanes(&c, bias, entries, count, tile, out, 1, true);
}

#endif
