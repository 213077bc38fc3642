/* Dropping the triangles that cannot cover a sample, and finding the tiles of the rest. */
#ifndef TOON_RASTER_KERNELS_CULL_H
#define TOON_RASTER_KERNELS_CULL_H

#include "raster/clip.h"
#include "raster/kernels/binning.h"
#include "raster/kernels/corners.h"

INLINE uint32_t facing_lanes(const toon_triangles *triangles, vf area)
{
    return (triangles->draw_clockwise ? vm_bits(vf_positive(area)) : 0) |
           (triangles->draw_counter_clockwise ? vm_bits(vf_negative(area)) : 0);
}

/* Returns the lanes that have a sample in their box, and face the right way or are `two_sided`. */
INLINE uint32_t find_tiles(const toon_grid *grid, const toon_triangles *triangles, const corners *c,
                           uint32_t two_sided, vu *tiles)
{
    const vf area = doubled_area(c);
    const uint32_t facing = facing_lanes(triangles, area) |
                            (two_sided ? two_sided & vm_bits(vf_positive(vf_abs(area))) : 0);
    const pixel_span x = span_of_samples(c->x, grid->samples, 0, grid->width);
    const pixel_span y = span_of_samples(c->y, grid->samples, 0, grid->height);
    *tiles = tiles_between(grid, x.first, y.first, x.last, y.last);
    return facing & ~vm_bits(vi_less(x.last, x.first) | vi_less(y.last, y.first));
}

INLINE void keep_lanes(toon_survivors *out, uint32_t lanes, vu entries, vu tiles)
{
    vu_compress(&out->entries[out->count], lanes, entries);
    vu_compress(&out->tiles[out->count], lanes, tiles);
    out->count += count_lanes(lanes);
}

/* Clips a triangle, and keeps those of its pieces that may cover a sample. */
static void keep_pieces(const toon_grid *grid, const toon_triangles *triangles, uint32_t triangle,
                        toon_bins *bins, toon_survivors *out)
{
    toon_piece pieces[TOON_MAX_PIECES];
    const size_t count = toon_clip(grid, triangles, triangle, pieces);
    for (size_t i = 0; i < count; i++) {
        corners c;
        for (size_t k = 0; k < 3; k++) {
            set_corner(&c, k, &pieces[i].corners[k], lane_numbers, 0);
        }
        vu tiles;
        if (find_tiles(grid, triangles, &c, triangles->one_sided ? ALL_LANES : 0, &tiles)) {
            const uint32_t place = toon_bins_store(bins, &pieces[i], sizeof pieces[i]);
            keep_lanes(out, 1, vu_splat(place | TOON_PIECE_BIT), tiles);
        }
    }
}

/* Returns the lanes that need clipping, whose coordinates it makes harmless. Those wholly behind
 * the near plane, as half a scene may be, are simply left with no area. */
INLINE uint32_t set_aside_clipped(const toon_grid *grid, corners *c)
{
    const vf zero = vf_splat(0);
    const vm outside = vf_equal(vf_min(vf_min(c->q[0], c->q[1]), c->q[2]), zero);
    if (!vm_any(outside)) {
        return 0;
    }
    vm behind = outside;
    UNROLL
    for (size_t k = 0; k < 3; k++) {
        behind &= vf_equal(c->q[k], zero) & vf_less(c->depth[k], vf_splat(grid->near_plane));
        c->x[k] = vi_select(outside, vi_splat(0), c->x[k]);
        c->y[k] = vi_select(outside, vi_splat(0), c->y[k]);
    }
    return vm_bits(outside) & ~vm_bits(behind);
}

/* Lists those of `count` triangles, from `first`, that may cover a sample, in order. */
static void cull_triangles(const toon_grid *grid, const toon_triangles *triangles, size_t first,
                           size_t count, toon_bins *bins, toon_survivors *restrict out)
{
    out->count = 0;
    for (size_t start = first; start < first + count; start += LANES) {
        corners c = gather_corners(triangles, (const int32_t *)&triangles->indices[3 * start], 3);
        const uint32_t present = first_lanes(first + count - start);
        const vu numbers = (vu)vi_load(lane_numbers) + (uint32_t)start;
        uint32_t clipped = set_aside_clipped(grid, &c) & present;
        vu tiles;
        const uint32_t two_sided =
            triangles->one_sided ? ~triangles->one_sided[start / 32] >> start % 32 : 0;
        uint32_t kept = find_tiles(grid, triangles, &c, two_sided, &tiles) & present;
        for (; clipped; clipped &= clipped - 1) {
            const int lane = lowest_bit(clipped);
            const uint32_t before = first_lanes((size_t)lane);
            keep_lanes(out, kept & before, numbers, tiles);
            kept &= ~before;
            keep_pieces(grid, triangles, (uint32_t)start + (uint32_t)lane, bins, out);
        }
        keep_lanes(out, kept, numbers, tiles);
    }
}

#endif
