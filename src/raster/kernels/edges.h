/* Setting triangles up for one tile: their edge functions and depth planes. */
#ifndef TOON_RASTER_KERNELS_EDGES_H
#define TOON_RASTER_KERNELS_EDGES_H

#include "raster/kernels/blocks.h"
#include "raster/kernels/corners.h"

/* In subpixels from the pixel's centre. */
static const int sample_x[TOON_MAX_SAMPLES] = {-32, 96, -96, 32};
static const int sample_y[TOON_MAX_SAMPLES] = {-96, -32, 32, 96};

enum {
    CHUNK = 128,             /* Triangles that are set up at a time. */
    CHUNK_ROOM = CHUNK + 16, /* A vector may start at the last. */
};

/* A sample is inside where at + per_x * x + per_y * y + to_sample >= 0, with x and y in whole
 * pixels from the tile's first. The low bits that this drops never change the sign. */
typedef struct edge_setup {
    int32_t at[CHUNK_ROOM], per_x[CHUNK_ROOM], per_y[CHUNK_ROOM];
    int32_t to_sample[TOON_MAX_SAMPLES][CHUNK_ROOM];
    int32_t reach[CHUNK_ROOM]; /* `at`, plus the most that the function rises toward a sample. */
} edge_setup;

/* Some entries of one pass. Each one's place in these arrays is its slot. */
typedef struct chunk {
    _Alignas(64) edge_setup edges[3];
    float depth[CHUNK_ROOM], depth_per_x[CHUNK_ROOM], depth_per_y[CHUNK_ROOM];
    float depth_steps[2][CHUNK_ROOM]; /* To the first two samples; the others lie opposite. */
    float nearest[CHUNK_ROOM];
    int32_t box[CHUNK_ROOM]; /* A byte each: its first pixel's x and y, then its last's. */

    /* The blocks that the box touches: the first as a visit, and how many. Block n lies in row
     * 4n * per_row >> 16, which spares a division, and each row adds row_step to its visit. */
    int32_t first_visit[CHUNK_ROOM], blocks[CHUNK_ROOM];
    uint32_t per_row[CHUNK_ROOM], row_step[CHUNK_ROOM];

    uint32_t entries[CHUNK_ROOM];
    size_t count;
} chunk;

/* The edge from (x0, y0) along (run, rise), with the inside on its right on the screen. The point
 * is given in subpixels from the centre of the tile's first pixel. */
INLINE void set_up_edge(edge_setup *out, size_t slot, vi x0, vi y0, vi run, vi rise, int samples)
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
    const vi clamped = vi_from_vf(vf_clamp(coarse.rough, -1e9f, 1e9f));
    const vi at = vi_select(coarse.fits, coarse.exact, clamped) + (fine >> TOON_SUBPIXEL_BITS);
    vi_store(&out->at[slot], at);
    vi_store(&out->per_x[slot], a);
    vi_store(&out->per_y[slot], b);

    const int offsets = samples > 1 ? TOON_MAX_SAMPLES : 0;
    vi highest = zero;
    UNROLL
    for (int s = 0; s < offsets; s++) {
        const vi step =
            ((fine & (TOON_PIXEL - 1)) + a * sample_x[s] + b * sample_y[s]) >> TOON_SUBPIXEL_BITS;
        vi_store(&out->to_sample[s][slot], step);
        highest = vi_max(highest, step);
    }
    vi_store(&out->reach[slot], at + highest);
}

INLINE void set_up_depth(chunk *out, size_t slot, const corners *c, const plane weights[2],
                         const toon_triangles *triangles, vf area, int samples)
{
    vf depth[3];
    UNROLL
    for (size_t k = 0; k < 3; k++) {
        depth[k] = c->depth[k] - vf_abs(c->depth[k]) * triangles->depth_bias;
    }
    plane through = plane_through(weights, depth[0], depth[1], depth[2]);
    if (triangles->yielding_turn != 0) {
        /* More than snapping to the grid, and rounding, can move a depth. */
        const vf slack = (vf_abs(through.per_x) + vf_abs(through.per_y)) * (4.0f / TOON_PIXEL) +
                         vf_abs(depth[0]) * (1.0f / (1 << 19));
        through.at -= vf_select(vf_positive(area * triangles->yielding_turn), slack, vf_splat(0));
    }
    vf_store(&out->depth[slot], through.at);
    vf_store(&out->depth_per_x[slot], through.per_x);
    vf_store(&out->depth_per_y[slot], through.per_y);
    for (size_t s = 0; samples > 1 && s < 2; s++) {
        vf_store(&out->depth_steps[s][slot], through.per_x * ((float)sample_x[s] / TOON_PIXEL) +
                                                 through.per_y * ((float)sample_y[s] / TOON_PIXEL));
    }
    vf_store(&out->nearest[slot], vf_max(vf_max(depth[0], depth[1]), depth[2]));
}

INLINE void set_up_blocks(chunk *out, size_t slot, pixel_span x, pixel_span y)
{
    const vi across = (x.last >> 2) - (x.first >> 2) + 1;
    const vi down = (y.last >> 2) - (y.first >> 2) + 1;
    const vi first = x.first | y.first << 8;
    vi_store(&out->box[slot], first | x.last << 16 | y.last << 24);
    vi_store(&out->first_visit[slot],
             (vi_load(lane_numbers) + (int32_t)slot) << 16 | (first & ~0x303));
    vi_store(&out->blocks[slot], vi_dot16((vu)across, (vu)down));
    vu_store(&out->per_row[slot], (vu)vi_from_vf(16384 / vf_from_vi(across)) + 1);
    vu_store(&out->row_step[slot], (vu)((4 << 8) - 4 * across));
}

INLINE void set_up_triangles(chunk *out, size_t slot, const corners *c, tile_area tile, int samples,
                             const toon_triangles *triangles)
{
    const pixel_span across = span_of_samples(c->x, samples, tile.x, tile.width);
    pixel_span down = span_of_samples(c->y, samples, tile.y, tile.height);
    down.first = vi_max(down.first, vi_splat(tile.top));
    set_up_blocks(out, slot, across, down);

    const vf area = doubled_area(c);
    const vm reversed = vf_negative(area);
    UNROLL
    for (size_t k = 0; k < 3; k++) {
        const vi run = c->x[(k + 1) % 3] - c->x[k];
        const vi rise = c->y[(k + 1) % 3] - c->y[k];
        set_up_edge(&out->edges[k], slot, c->x[k] - (tile.x * TOON_PIXEL + TOON_PIXEL / 2),
                    c->y[k] - (tile.y * TOON_PIXEL + TOON_PIXEL / 2),
                    vi_select(reversed, -run, run), vi_select(reversed, -rise, rise), samples);
    }
    plane weights[2];
    corner_planes(c, area, vi_splat(tile.x), vi_splat(tile.y), weights);
    set_up_depth(out, slot, c, weights, triangles, area, samples);
}

/* Sets up the chunk's entries. */
static void set_up_chunk(chunk *restrict out, const toon_bins *bins,
                         const toon_triangles *triangles, tile_area tile, int samples)
{
    entry_vector vectors[CHUNK / LANES];
    find_vertices(bins, triangles, out->entries, out->count, vectors);
    for (size_t slot = 0; slot < out->count; slot += LANES) {
        const corners c = load_corners(bins, triangles, &vectors[slot / LANES]);
        set_up_triangles(out, slot, &c, tile, samples, triangles);
    }
}

#endif
