/* Setting a vector of triangles up for one tile: their edge functions and depth planes. */
#ifndef TOON_RASTER_KERNELS_EDGES_H
#define TOON_RASTER_KERNELS_EDGES_H

#include "raster/kernels/corners.h"

/* The part of the grid that a tile covers, in pixels. */
typedef struct tile_area {
    int x, y, width, height;
} tile_area;

/* In subpixels from the pixel's centre. */
static const int sample_x[TOON_MAX_SAMPLES] = {-32, 96, -96, 32};
static const int sample_y[TOON_MAX_SAMPLES] = {-96, -32, 32, 96};

/* A sample is inside where at + per_x * x + per_y * y + to_sample >= 0, with x and y in whole
 * pixels from the triangle's first block. The low bits that this drops never change the sign. */
typedef struct edge_setup {
    int32_t at[LANES], per_x[LANES], per_y[LANES];
    int32_t to_sample[TOON_MAX_SAMPLES][LANES];
    int32_t reach[LANES]; /* The most that the function rises within a block. */
} edge_setup;

typedef struct triangle_setup {
    edge_setup edges[3];
    float depth[LANES], depth_per_x[LANES], depth_per_y[LANES];
    float nearest[LANES];
    int32_t first_block[LANES], blocks_across[LANES], blocks_down[LANES];
} triangle_setup;

/* The edge from (x0, y0) along (run, rise), with the inside on its right on the screen. The point
 * is given in subpixels from the centre of the first block's first pixel. */
INLINE void set_up_edge(edge_setup *out, vi x0, vi y0, vi run, vi rise, int samples)
{
    const vi zero = vi_splat(0);
    const vi a = -rise;
    const vi b = run;

    /* The top-left rule: a sample exactly on any other edge is outside. */
    const vm owns_ties = vi_less(zero, a) | (vi_equal(a, zero) & vi_less(zero, b));

    const vi whole_x = (TOON_PIXEL / 2 - x0) >> TOON_SUBPIXEL_BITS;
    const vi whole_y = (TOON_PIXEL / 2 - y0) >> TOON_SUBPIXEL_BITS;
    const vi fine = a * (-x0 - whole_x * TOON_PIXEL) + b * (-y0 - whole_y * TOON_PIXEL) +
                    vi_select(owns_ties, zero, vi_splat(-1));
    const wide_sum coarse = multiply_wide(a, whole_x, b, whole_y);

    /* A value too large to fit keeps its sign across the whole tile. */
    const vi at =
        vi_select(coarse.fits, coarse.exact, vi_from_vf(vf_clamp(coarse.rough, -1e9f, 1e9f)));
    vi_store(out->at, at + (fine >> TOON_SUBPIXEL_BITS));
    vi_store(out->per_x, a);
    vi_store(out->per_y, b);

    vi highest = zero;
    UNROLL
    for (int s = 0; samples > 1 && s < TOON_MAX_SAMPLES; s++) {
        const vi step =
            ((fine & (TOON_PIXEL - 1)) + a * sample_x[s] + b * sample_y[s]) >> TOON_SUBPIXEL_BITS;
        vi_store(out->to_sample[s], step);
        highest = vi_max(highest, step);
    }
    vi_store(out->reach, highest + (vi_max(a, zero) + vi_max(b, zero)) * 3);
}

INLINE void set_up_depth(triangle_setup *out, const corners *c, const plane weights[2], float bias)
{
    vf depth[3];
    UNROLL
    for (size_t k = 0; k < 3; k++) {
        depth[k] = c->depth[k] - vf_abs(c->depth[k]) * bias;
    }
    const plane through = plane_through(weights, depth[0], depth[1], depth[2]);
    vf_store(out->depth, through.at);
    vf_store(out->depth_per_x, through.per_x);
    vf_store(out->depth_per_y, through.per_y);
    vf_store(out->nearest, vf_max(vf_max(depth[0], depth[1]), depth[2]));
}

INLINE void set_up_triangles(triangle_setup *out, const corners *c, tile_area tile, int samples,
                             float depth_bias)
{
    const pixel_span across = span_of_samples(c->x, samples, tile.x, tile.width);
    const pixel_span down = span_of_samples(c->y, samples, tile.y, tile.height);
    const vi block_x = across.first >> 2;
    const vi block_y = down.first >> 2;
    vi_store(out->first_block, block_y * TOON_TILE_ACROSS + block_x);
    vi_store(out->blocks_across, (across.last >> 2) - block_x + 1);
    vi_store(out->blocks_down, (down.last >> 2) - block_y + 1);

    const vi x = block_x * 4 + tile.x;
    const vi y = block_y * 4 + tile.y;
    const vf area = doubled_area(c);
    const vm reversed = vf_negative(area);
    UNROLL
    for (size_t k = 0; k < 3; k++) {
        const vi run = c->x[(k + 1) % 3] - c->x[k];
        const vi rise = c->y[(k + 1) % 3] - c->y[k];
        set_up_edge(&out->edges[k], c->x[k] - (x * TOON_PIXEL + TOON_PIXEL / 2),
                    c->y[k] - (y * TOON_PIXEL + TOON_PIXEL / 2), vi_select(reversed, -run, run),
                    vi_select(reversed, -rise, rise), samples);
    }
    plane weights[2];
    corner_planes(c, area, x, y, weights);
    set_up_depth(out, c, weights, depth_bias);
}

#endif
