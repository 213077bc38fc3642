/* Coverage and depth within one tile. The result is a list of covers, not a buffer of triangle ids:
 * read backward, the list gives each triangle's visible samples, already grouped for shading. */
#ifndef TOON_RASTER_KERNELS_COVER_H
#define TOON_RASTER_KERNELS_COVER_H

#include "raster/kernels/visits.h"

/* A triangle's depth over the tile. */
typedef struct depth_plane {
    float at, per_x, per_y;
    float steps[2];
} depth_plane;

/* Where covering writes. With `depths`, the tile's depth is tested but left as it is. */
typedef struct cover_output {
    toon_cover *covers;
    depth_plane *depths;
} cover_output;

INLINE depth_plane depth_plane_of(const chunk *c, size_t slot, int samples)
{
    depth_plane slope = {c->depth[slot], c->depth_per_x[slot], c->depth_per_y[slot], {0, 0}};
    if (samples > 1) {
        slope.steps[0] = c->depth_steps[0][slot];
        slope.steps[1] = c->depth_steps[1][slot];
    }
    return slope;
}

/* The depth at one sample of the pixels in a part of the block that starts at (x, y). */
INLINE vf sample_depth(depth_plane slope, vi x, vi y, size_t part, int samples, int sample)
{
    const vf per_x = vf_splat(slope.per_x);
    const vf per_y = vf_splat(slope.per_y);
    const vf centre =
        (vf_from_vi(x + lane_x(part)) * per_x + slope.at) + vf_from_vi(y + lane_y(part)) * per_y;
    if (samples == 1) {
        return centre;
    }
    return sample < 2 ? centre + slope.steps[sample] : centre - slope.steps[3 - sample];
}

/* Returns the lanes that pass the depth test, of those whose `signs` are not negative. */
INLINE uint64_t test_depth(float *stored, vf depth, vi signs, bool writes)
{
    const vm passed = vm_unless_negative(vf_at_most(vf_load(stored), depth), signs);
    if (writes) {
        vu_store_where(stored, passed, vf_bits(depth));
    }
    return vm_bits(passed);
}

/* Writes an edge's function at each pixel of the block that starts at (x, y). */
INLINE void evaluate_edge(const edge_setup *edge, size_t slot, vi x, vi y, vi out[PARTS])
{
    const vi per_x = vi_broadcast(&edge->per_x[slot]);
    const vi per_y = vi_broadcast(&edge->per_y[slot]);
    const vi first = per_x * (x + lane_x(0)) + per_y * (y + lane_y(0)) + edge->at[slot];
    UNROLL
    for (int part = 0; part < PARTS; part++) {
        out[part] = first + per_x * (part * LANES % 4) + per_y * (part * LANES / 4);
    }
}

INLINE uint64_t cover_block(const chunk *restrict c, uint32_t visit, depth_plane slope,
                            float *restrict depths, int samples, bool writes)
{
    const size_t slot = visit >> 16;
    const vi x = (vi)vu_splat(visit) & 255;
    const vi y = (vi)vu_splat(visit) >> 8 & 255;
    vi edges[3][PARTS];
    UNROLL
    for (size_t k = 0; k < 3; k++) {
        evaluate_edge(&c->edges[k], slot, x, y, edges[k]);
    }
    uint64_t covered = 0;
    UNROLL
    for (int s = 0; s < samples; s++) {
        UNROLL
        for (size_t part = 0; part < PARTS; part++) {
            vi signs = vi_splat(0);
            UNROLL
            for (size_t k = 0; k < 3; k++) {
                signs |= edges[k][part] + (samples > 1 ? c->edges[k].to_sample[s][slot] : 0);
            }
            const vf depth = sample_depth(slope, x, y, part, samples, s);
            covered |= test_depth(&depths[sample_place(0, samples, s, part)], depth, signs, writes)
                       << sample_shift(s, part);
        }
    }
    return covered;
}

INLINE size_t block_of(uint32_t visit)
{
    return block_at((int)(visit & 255), (int)(visit >> 8 & 255));
}

INLINE size_t cover_each(const chunk *c, const visits *v, depth_tile *tile, cover_output out,
                         int samples, bool writes)
{
    size_t count = 0;
    for (size_t i = 0, end = v->count; i < end; i++) {
        const uint32_t visit = v->list[i];
        const size_t slot = visit >> 16;
        const size_t block = block_of(visit);
        const depth_plane slope = depth_plane_of(c, slot, samples);
        const uint64_t covered = cover_block(
            c, visit, slope, &tile->depth[sample_place(block, samples, 0, 0)], samples, writes);
        out.covers[count] = (toon_cover){covered, c->entries[slot], (uint32_t)block};
        if (!writes) {
            out.depths[count] = slope;
        }
        count += covered != 0; /* No branch: it would be mispredicted. */
    }
    return count;
}

/* For a shot of depth alone, with four samples. */
static void cover_depth(const chunk *c, const visits *v, depth_tile *tile)
{
    for (size_t i = 0, end = v->count; i < end; i++) {
        const uint32_t visit = v->list[i];
        cover_block(c, visit, depth_plane_of(c, visit >> 16, TOON_MAX_SAMPLES),
                    &tile->depth[sample_place(block_of(visit), TOON_MAX_SAMPLES, 0, 0)],
                    TOON_MAX_SAMPLES, true);
    }
}

/* Returns the number of covers that it adds. Each case gets its own copy of the loop. */
static size_t cover_blocks(const chunk *c, const visits *v, depth_tile *tile, int samples,
                           cover_output out)
{
    if (samples > 1) {
        return out.depths ? cover_each(c, v, tile, out, TOON_MAX_SAMPLES, false)
                          : cover_each(c, v, tile, out, TOON_MAX_SAMPLES, true);
    }
    return out.depths ? cover_each(c, v, tile, out, 1, false)
                      : cover_each(c, v, tile, out, 1, true);
}

#endif
