/* From a tile's blocks, or from a canvas, to rows of the caller's pixels. */
#ifndef TOON_RENDER_KERNELS_OUTPUT_H
#define TOON_RENDER_KERNELS_OUTPUT_H

#include "base/maths.h"
#include "raster/kernels/depth.h"
#include "render/kernels.h"
#include "shade/kernels/shadow.h"

INLINE uint8_t *output_at(const toon_rows *out, int x, int y)
{
    return out->rows + (size_t)y * out->stride + (size_t)x * 4;
}

INLINE bool converts(const toon_rows *out)
{
    return out->bgra || out->premultiplied || out->draw_over;
}

static vu convert_pixels(const toon_rows *out, vu color, vu old)
{
    if (out->bgra) {
        color = (color & 0xFF00FF00U) | (color >> 16 & 255) | (color & 255) << 16;
    }
    if (out->premultiplied) {
        return over_premultiplied(color, old);
    }
    return out->draw_over ? over(color, old) : color;
}

static void write_some_pixels(const toon_rows *out, uint8_t *to, vu color, size_t bytes)
{
    vu old = vu_splat(0);
    if (out->draw_over) {
        memcpy(&old, to, bytes);
    }
    color = convert_pixels(out, color, old);
    memcpy(to, &color, bytes);
}

/* Writes a vector of pixels, of which `left` may still fit in the row. */
INLINE void write_pixels(const toon_rows *out, uint8_t *to, vu color, int left)
{
    if (left < LANES || out->draw_over) {
        write_some_pixels(out, to, color, 4 * (size_t)toon_min_int(left, LANES));
        return;
    }
    color = converts(out) ? convert_pixels(out, color, vu_splat(0)) : color;
    memcpy(to, &color, sizeof color);
}

INLINE void store_pixels(const toon_rows *out, uint8_t *to, vu color)
{
    if (out->streamed) {
        vu_stream(to, color);
    } else {
        memcpy(to, &color, sizeof color);
    }
}

static void fill_area(const toon_rows *output, tile_area area, uint32_t value)
{
    const toon_rows out = *output;
    if (!out.rows || out.draw_over) {
        return;
    }
    const vu color =
        converts(&out) ? convert_pixels(&out, vu_splat(value), vu_splat(0)) : vu_splat(value);
    for (int y = area.top; y < area.height; y++) {
        uint8_t *row = output_at(&out, area.x, area.y + y);
        int x = 0;
        for (; x + LANES <= area.width; x += LANES) {
            store_pixels(&out, &row[4 * x], color);
        }
        if (x < area.width) {
            memcpy(&row[4 * x], &color, 4 * (size_t)(area.width - x));
        }
    }
}

/* Asks for the rows now, so that they have come by the time that the tile is drawn. */
INLINE void prefetch_rows(const toon_rows *out, tile_area area)
{
    for (int y = area.top; out->rows && !out->streamed && y < area.height; y++) {
        for (int x = 0; x < area.width; x += 16) {
            __builtin_prefetch(output_at(out, area.x + x, area.y + y), 1, 2);
        }
    }
}

INLINE vu pixels_in_row(const void *blocks, int x, int y)
{
    const size_t first = block_at(x & ~3, y & ~3) * TOON_BLOCK_PIXELS + (size_t)(y % 4 * 4 + x % 4);
    return vu_load_quads((const uint32_t *)blocks + first, TOON_BLOCK_PIXELS);
}

/* `blocks` has one value per pixel. */
static void write_blocks(const toon_rows *output, tile_area area, const void *blocks)
{
    const toon_rows out = *output;
    const int direct_width = converts(&out) ? 0 : area.width / LANES * LANES;
    for (int y = area.top; out.rows && y < area.height; y++) {
        uint8_t *row = output_at(&out, area.x, area.y + y);
        int x = 0;
        for (; x < direct_width; x += LANES) {
            const vu color = pixels_in_row(blocks, x, y);
            store_pixels(&out, &row[4 * x], color);
        }
        for (; x < area.width; x += LANES) {
            write_pixels(&out, &row[4 * x], pixels_in_row(blocks, x, y), area.width - x);
        }
    }
}

INLINE void resolve_each(uint32_t *values, tile_area area, bool shadow)
{
    const uint32_t *block = &values[values_in(area.top, TOON_MAX_SAMPLES)];
    const uint32_t *const end = &values[values_in(area.height, 1)];
    for (uint32_t *out = &values[values_in(area.top, 1)]; out < end; out += TOON_BLOCK_PIXELS) {
        UNROLL
        for (size_t part = 0; part < PARTS; part++) {
            vu samples[TOON_MAX_SAMPLES];
            UNROLL
            for (int s = 0; s < TOON_MAX_SAMPLES; s++) {
                samples[s] = vu_load(&block[sample_place(0, TOON_MAX_SAMPLES, s, part)]);
            }
            vu_store(&out[part * LANES], shadow ? shadow_texel(samples) : mean_of_four(samples));
        }
        block += sample_place(1, TOON_MAX_SAMPLES, 0, 0);
    }
}

/* Each makes one value of a pixel's four samples, leaving the blocks as if they had one. */
static void resolve_colors(uint32_t *pixels, tile_area area)
{
    resolve_each(pixels, area, false);
}

static void resolve_shadows(depth_tile *tile)
{
    resolve_each((void *)tile->depth, tile->area, true);
}

/* The pixels of the frame from (x, y) on, of which `left` are in the row. */
static vu read_canvas(const toon_finish *finish, int x, int y, int left)
{
    const int n = finish->supersample;
    const size_t stride = (size_t)finish->width * (size_t)n;
    int32_t columns[LANES];
    vi_store(columns, (vi_min(vi_load(lane_numbers), vi_splat(left - 1)) + x) * n);
    vu samples[4 * 4];
    for (int i = 0; i < n * n; i++) {
        samples[i] =
            vu_gather(&finish->canvas[(size_t)(y * n + i / n) * stride + (size_t)(i % n)], columns);
    }
    return n == 1 ? samples[0] : n == 2 ? mean_of_four(samples) : weighted_mean(samples, n * n);
}

static void finish_tile(const toon_finish *finish, int left, int top, const uint32_t *ink)
{
    const int right = toon_min_int(left + TOON_TILE_SIZE, finish->width);
    const int bottom = toon_min_int(top + TOON_TILE_SIZE, finish->height);
    for (int y = top; y < bottom; y++) {
        for (int x = left; x < right; x += LANES) {
            vu color = read_canvas(finish, x, y, right - x);
            if (ink) {
                color = over(vu_load(&ink[(y - top) * TOON_TILE_SIZE + x - left]) << 24 |
                                 (finish->ink & ~OPAQUE_ALPHA),
                             color);
            }
            write_pixels(&finish->output, output_at(&finish->output, x, y), color, right - x);
        }
    }
}

#endif
