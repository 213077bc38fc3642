/* Work on a tile's depth and covers as a whole. */
#ifndef TOON_RASTER_KERNELS_DEPTH_H
#define TOON_RASTER_KERNELS_DEPTH_H

#include "raster/kernels/cover.h"

/* How many values of a tile's buffer hold the blocks of its first rows. */
INLINE size_t values_in(int rows, int samples)
{
    return sample_place((size_t)(rows + 3) / 4 * TOON_TILE_ACROSS, samples, 0, 0);
}

static void clear_values(void *values, tile_area area, int samples, uint32_t value)
{
    const size_t end = values_in(area.height, samples);
    UNROLL
    for (size_t i = values_in(area.top, samples); i < end; i += LANES) {
        vu_store((uint32_t *)values + i, vu_splat(value));
    }
}

INLINE uint32_t far_bits(const toon_grid *grid)
{
    uint32_t bits = 0;
    memcpy(&bits, &grid->far_depth, sizeof bits);
    return bits;
}

static void clear_depth(depth_tile *tile, const toon_grid *grid, tile_area area)
{
    tile->area = area;
    tile->knows_farthest = false;
    clear_values(tile->depth, area, grid->samples, far_bits(grid));
}

/* out[i] is the least of in[4i .. 4i + 3]; `out` may be `in`. */
INLINE void least_of_fours(const float *in, size_t count, float *out)
{
    for (size_t i = 0; i < count; i += LANES) {
        vf four[4];
        vf_gather4(&in[4 * i], 16, lane_numbers, 1, four);
        vf_store(&out[i], vf_min(vf_min(four[0], four[1]), vf_min(four[2], four[3])));
    }
}

INLINE void find_farthest_in_row(const float *depth, int samples, float out[TOON_TILE_ACROSS])
{
    float row[TOON_TILE_ACROSS * TOON_BLOCK_PIXELS];
    for (size_t block = 0; block < TOON_TILE_ACROSS; block++) {
        UNROLL
        for (size_t part = 0; part < PARTS; part++) {
            vf least = vf_load(&depth[sample_place(0, samples, 0, part)]);
            UNROLL
            for (int s = 1; s < samples; s++) {
                least = vf_min(least, vf_load(&depth[sample_place(0, samples, s, part)]));
            }
            vf_store(&row[sample_place(block, 1, 0, part)], least);
        }
        depth += sample_place(1, samples, 0, 0);
    }
    least_of_fours(row, (size_t)TOON_TILE_ACROSS * 4, row);
    least_of_fours(row, TOON_TILE_ACROSS, out);
}

/* After this, covering skips the blocks where a triangle is wholly hidden. Most of an outline is,
 * behind its own surface. */
static void find_farthest(depth_tile *tile, int samples)
{
    for (int y = tile->area.top; y < tile->area.height; y += 4) {
        const size_t first = block_at(0, y);
        const float *depth = &tile->depth[sample_place(first, samples, 0, 0)];
        if (samples > 1) {
            find_farthest_in_row(depth, TOON_MAX_SAMPLES, &tile->farthest[first]);
        } else {
            find_farthest_in_row(depth, 1, &tile->farthest[first]);
        }
    }
    tile->knows_farthest = true;
}

INLINE uint64_t commit_cover(depth_tile *tile, const toon_cover *cover, depth_plane slope,
                             int samples)
{
    const vi x = (vi)vu_splat(cover->block % TOON_TILE_ACROSS * 4);
    const vi y = (vi)vu_splat(cover->block / TOON_TILE_ACROSS * 4);
    uint64_t passed = 0;
    UNROLL
    for (size_t part = 0; part < PARTS; part++) {
        UNROLL
        for (int s = 0; s < samples; s++) {
            const vi inside =
                vi_select(sample_mask(cover->samples, s, part), vi_splat(0), vi_splat(-1));
            float *stored = &tile->depth[sample_place(cover->block, samples, s, part)];
            passed |= test_depth(stored, sample_depth(slope, x, y, part, samples, s), inside, true)
                      << sample_shift(s, part);
        }
    }
    return passed;
}

/* Writes the depth of covers that were only tested, once their holes are cut. They may hide each
 * other, so each is tested again. Returns how many are left, packed at the front. */
static size_t commit_covers(depth_tile *tile, int samples, toon_cover *covers,
                            const depth_plane *depths, size_t count)
{
    size_t kept = 0;
    for (size_t i = 0; i < count; i++) {
        toon_cover cover = covers[i];
        if (cover.samples) {
            cover.samples = samples > 1 ? commit_cover(tile, &cover, depths[i], TOON_MAX_SAMPLES)
                                        : commit_cover(tile, &cover, depths[i], 1);
            covers[kept] = cover;
            kept += cover.samples != 0;
        }
    }
    return kept;
}

/* Takes from covers, last first, the samples that later ones took, as noted in `taken`. Returns how
 * many are left, packed at the back. */
static size_t drop_hidden(toon_cover *covers, size_t count, uint64_t taken[TOON_TILE_BLOCKS])
{
    toon_cover *kept = covers + count;
    for (const toon_cover *cover = kept; cover > covers;) {
        cover--;
        const uint64_t hidden = taken[cover->block];
        const uint64_t visible = cover->samples & ~hidden;
        taken[cover->block] = hidden | visible;
        kept[-1] = *cover;
        kept[-1].samples = visible;
        kept -= visible != 0;
    }
    return (size_t)(covers + count - kept);
}

#endif
