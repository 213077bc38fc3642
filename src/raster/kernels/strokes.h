/* Binning strokes, and finding the samples that they cover. */
#ifndef TOON_RASTER_KERNELS_STROKES_H
#define TOON_RASTER_KERNELS_STROKES_H

#include "base/maths.h"
#include "raster/kernels/binning.h"
#include "raster/kernels/cover.h"

#include <math.h>

/* The pixels from `left` to `right` and from `top` to `bottom`; none if those are reversed. */
typedef struct pixel_box {
    int left, top, right, bottom;
} pixel_box;

/* The pixels of an area that a stroke may touch, counted from the area's first. */
INLINE pixel_box box_of_stroke(const toon_stroke *s, tile_area area)
{
    const float x = s->x - (float)area.x;
    const float y = s->y - (float)area.y;
    const float end_x = x + s->along_x * s->length;
    const float end_y = y + s->along_y * s->length;
    return (pixel_box){
        (int)toon_max(toon_min(x, end_x) - s->width, 0),
        (int)toon_max(toon_min(y, end_y) - s->width, (float)area.top),
        toon_min_int((int)(toon_max(x, end_x) + s->width + 1), area.width) - 1,
        toon_min_int((int)(toon_max(y, end_y) + s->width + 1), area.height) - 1,
    };
}

/* Stores some strokes, and lists those that are on the grid. */
static void keep_strokes(const toon_grid *grid, const toon_stroke *strokes, size_t count,
                         toon_bins *bins, toon_survivors *out)
{
    const uint32_t first = toon_bins_store(bins, strokes, count * sizeof *strokes);
    for (size_t i = 0; i < count; i++) {
        const pixel_box box =
            box_of_stroke(&strokes[i], (tile_area){.width = grid->width, .height = grid->height});
        if (box.left <= box.right && box.top <= box.bottom) {
            out->entries[out->count] = first + (uint32_t)(i * sizeof *strokes / 4);
            vu_store(&out->tiles[out->count++],
                     tiles_between(grid, vi_splat(box.left), vi_splat(box.top), vi_splat(box.right),
                                   vi_splat(box.bottom)));
        }
    }
}

/* (x, y) is the centre of the block's first pixel, from the stroke's start. */
INLINE uint64_t cover_by_stroke(const toon_stroke *s, float x, float y, float *restrict depths,
                                int samples)
{
    uint64_t covered = 0;
    UNROLL
    for (size_t part = 0; part < PARTS; part++) {
        const vf dx = vf_from_vi(lane_x(part)) + x;
        const vf dy = vf_from_vi(lane_y(part)) + y;
        const vf centre_along = dx * s->along_x + dy * s->along_y;
        const vf centre_out = dy * s->along_x - dx * s->along_y;
        UNROLL
        for (int k = 0; k < samples; k++) {
            const float step_x = samples > 1 ? (float)sample_x[k] / TOON_PIXEL : 0;
            const float step_y = samples > 1 ? (float)sample_y[k] / TOON_PIXEL : 0;
            const vf along = centre_along + (step_x * s->along_x + step_y * s->along_y);
            const vf out = centre_out + (step_y * s->along_x - step_x * s->along_y);
            const vf nearest = vf_clamp(along, 0, s->length);
            const vf square = vf2_square((vf2){along - nearest, out});
            const vf depth = nearest * s->depth_along + square * s->depth_out + s->depth;
            const vu outside = vf_bits(s->width * s->width - square) | vf_bits(out + s->overlap);
            covered |=
                test_depth(&depths[sample_place(0, samples, k, part)], depth, (vi)outside, true)
                << sample_shift(k, part);
        }
    }
    return covered;
}

/* Lists those of the 4x4 blocks from (column, row) on where a stroke may show, and returns the new
 * count. `origin` is the middle of the tile's first block, from the stroke's start. */
INLINE size_t list_group(const toon_stroke *s, const depth_tile *tile, toon_vec2 origin, int column,
                         int row, uint32_t *restrict out, size_t count)
{
    const float reach =
        2 * (fabsf(s->along_x) + fabsf(s->along_y)); /* Of a block, from its middle. */
    const float nearest = s->depth + toon_max(s->depth_along * s->length, 0);
    UNROLL
    for (size_t part = 0; part < PARTS; part++) {
        const vi columns = lane_x(part) + column;
        const vi rows = lane_y(part) + row;
        const vf x = vf_from_vi(columns * 4) + origin.x;
        const vf y = vf_from_vi(rows * 4) + origin.y;
        const vf along = x * s->along_x + y * s->along_y;
        const vf aside = y * s->along_x - x * s->along_y;
        vm kept =
            vf_less(vf_abs(along - s->length / 2), vf_splat(s->length / 2 + s->width + reach)) &
            vf_less(vf_splat(-s->overlap - reach), aside) &
            vf_less(aside, vf_splat(s->width + reach)) &
            vi_less(columns * 4, vi_splat(tile->area.width)) &
            vi_less(rows * 4, vi_splat(tile->area.height));
        const vi blocks = rows * TOON_TILE_ACROSS + columns;
        if (tile->knows_farthest) {
            const size_t first = block_at(4 * column, 4 * row) +
                                 part * LANES / 4 * TOON_TILE_ACROSS + part * LANES % 4;
            const vu farthest =
                vu_load_quads((const void *)&tile->farthest[first], TOON_TILE_ACROSS);
            kept &= vf_at_most(vf_from_bits(farthest), vf_splat(nearest));
        }
        vu_compress(&out[count], vm_bits(kept), (vu)blocks);
        count += count_lanes(vm_bits(kept));
    }
    return count;
}

INLINE size_t cover_each_by_stroke(toon_stroke s, depth_tile *tile, int samples,
                                   toon_cover *restrict out)
{
    const pixel_box box = box_of_stroke(&s, tile->area);
    const toon_vec2 origin = {(float)tile->area.x + 2 - s.x, (float)tile->area.y + 2 - s.y};
    uint32_t blocks[TOON_TILE_BLOCKS + LANES];
    size_t listed = 0;
    for (int row = box.top / 4; row <= box.bottom / 4; row += 4) {
        for (int column = box.left / 4; column <= box.right / 4; column += 4) {
            listed = list_group(&s, tile, origin, column, row, blocks, listed);
        }
    }
    size_t count = 0;
    for (size_t i = 0; i < listed; i++) {
        const uint32_t block = blocks[i];
        const uint32_t column = block % TOON_TILE_ACROSS, row = block / TOON_TILE_ACROSS;
        const float x = origin.x + ((float)(column * 4) - 1.5f);
        const float y = origin.y + ((float)(row * 4) - 1.5f);
        float *depths = &tile->depth[sample_place(block, samples, 0, 0)];
        out[count] = (toon_cover){cover_by_stroke(&s, x, y, depths, samples), 0, block};
        count += out[count].samples != 0;
    }
    return count;
}

/* Writes the stroke's depth where it is nearest, and at most a cover for each of the tile's blocks.
 * Returns their number. */
static size_t cover_stroke(const toon_stroke *s, depth_tile *tile, int samples, toon_cover *out)
{
    return samples > 1 ? cover_each_by_stroke(*s, tile, TOON_MAX_SAMPLES, out)
                       : cover_each_by_stroke(*s, tile, 1, out);
}

#endif
