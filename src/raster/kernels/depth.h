/* Work on a tile's depth and covers as a whole. */
#ifndef TOON_RASTER_KERNELS_DEPTH_H
#define TOON_RASTER_KERNELS_DEPTH_H

#include "raster/kernels/cover.h"

/* How many values of a tile's buffer hold its rows of blocks. */
INLINE size_t tile_values(tile_area area, int samples)
{
    return sample_place((size_t)(area.height + 3) / 4 * TOON_TILE_ACROSS, samples, 0, 0);
}

static void clear_depth(depth_tile *tile, const toon_grid *grid, tile_area area)
{
    tile->area = area;
    tile->knows_farthest = false;
    const vf far = vf_splat(grid->far_depth);
    const size_t count = tile_values(area, grid->samples);
    for (size_t i = 0; i < count; i += LANES) {
        vf_store(&tile->depth[i], far);
    }
}

/* out[i] is the least of in[4i .. 4i + 3]; `out` may be `in`. */
static void least_of_fours(const float *in, size_t count, float *out)
{
    for (size_t i = 0; i < count; i += LANES) {
        vf four[4];
        vf_gather4(&in[4 * i], lane_numbers, 16, four);
        vf_store(&out[i], vf_min(vf_min(four[0], four[1]), vf_min(four[2], four[3])));
    }
}

/* After this, covering skips the blocks where a triangle is wholly hidden. Most of an
 * outline is, behind its own surface. */
static void find_farthest(depth_tile *tile, int samples)
{
    for (size_t first = 0; first < (size_t)(tile->area.height + 3) / 4 * TOON_TILE_ACROSS;
         first += TOON_TILE_ACROSS) {
        float row[TOON_TILE_ACROSS * TOON_BLOCK_PIXELS];
        for (size_t i = 0; i < (size_t)TOON_TILE_ACROSS * PARTS; i++) {
            const float *depth =
                &tile->depth[sample_place(first + i / PARTS, samples, 0, i % PARTS)];
            vf least = vf_load(depth);
            for (size_t s = 1; s < (size_t)samples; s++) {
                least = vf_min(least, vf_load(&depth[s * TOON_BLOCK_PIXELS]));
            }
            vf_store(&row[i * LANES], least);
        }
        least_of_fours(row, (size_t)TOON_TILE_ACROSS * 4, row);
        least_of_fours(row, TOON_TILE_ACROSS, &tile->farthest[first]);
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
    size_t first = count;
    for (size_t i = count; i-- > 0;) {
        toon_cover cover = covers[i];
        const uint64_t hidden = taken[cover.block];
        taken[cover.block] = hidden | cover.samples;
        cover.samples &= ~hidden;
        covers[first - 1] = cover;
        first -= cover.samples != 0;
    }
    return count - first;
}

#endif
