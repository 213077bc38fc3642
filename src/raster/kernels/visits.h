/* Listing the blocks that each triangle may cover. A visit is slot << 16 | y << 8 | x, with the
 * block's first pixel. Flat lists leave no branch that depends on a small triangle's shape. */
#ifndef TOON_RASTER_KERNELS_VISITS_H
#define TOON_RASTER_KERNELS_VISITS_H

#include "raster/kernels/edges.h"

enum {
    ENOUGH_VISITS = 192, /* No triangle is started past this; the last may add a whole tile. */
    MOST_VISITS = ENOUGH_VISITS + TOON_TILE_BLOCKS + 2 * LANES,
};

typedef struct visits {
    _Alignas(64) uint32_t list[MOST_VISITS];
    size_t count;
} visits;

/* Lists every block in the boxes of some triangles, and returns the first slot that is left. */
INLINE size_t list_boxes(const chunk *c, size_t slot, visits *restrict out)
{
    size_t count = 0;
    for (; slot < c->count && count < ENOUGH_VISITS; slot++) {
        vu along = (vu)vi_load(lane_numbers) * 4;
        int32_t done = 0;
        do {
            const vu row = vu_mul_high16(along, vu_splat(c->per_row[slot]));
            const vi wraps = vi_dot16(row, vu_splat(c->row_step[slot]));
            vu_store(&out->list[count + (size_t)done], along + (vu)(wraps + c->first_visit[slot]));
            along += 4 * LANES;
            done += LANES;
        } while (done < c->blocks[slot]);
        count += (size_t)c->blocks[slot];
    }
    vu_store(&out->list[count], vu_splat(out->list[count - 1]));
    out->count = count;
    return slot;
}

/* Negative where one edge has all the pixels that a block shares with the box outside it. */
INLINE vi reach_into_blocks(const chunk *c, size_t first, vi slots, vi x, vi y)
{
    const vi box = vi_permute(&c->box[first], slots);
    const pixel_span across = {vi_max(box & 255, x), vi_min(box >> 16 & 255, x + 3)};
    const pixel_span down = {vi_max(box >> 8 & 255, y), vi_min(box >> 24, y + 3)};
    vi signs = vi_splat(0);
    UNROLL
    for (size_t k = 0; k < 3; k++) {
        const vi per_x = vi_permute(&c->edges[k].per_x[first], slots);
        const vi per_y = vi_permute(&c->edges[k].per_y[first], slots);
        const vi best_x = vi_select(vi_less(per_x, vi_splat(0)), across.first, across.last);
        const vi best_y = vi_select(vi_less(per_y, vi_splat(0)), down.first, down.last);
        signs |= per_x * best_x + per_y * best_y + vi_permute(&c->edges[k].reach[first], slots);
    }
    return signs;
}

/* Every slot has a visit, so a vector's slots lie within LANES of its first. */
INLINE void drop_misses(const chunk *c, const depth_tile *tile, visits *restrict v)
{
    size_t count = 0;
    for (size_t i = 0, end = v->count; i < end; i += LANES) {
        const vi visit = (vi)vu_load(&v->list[i]);
        const size_t first = v->list[i] >> 16;
        const vi slots = vi_permutation((visit >> 16) - (int32_t)first);
        const vi x = visit & 255;
        const vi y = visit >> 8 & 255;
        vm missed = vi_less(reach_into_blocks(c, first, slots, x, y), vi_splat(0));
        if (tile->knows_farthest) {
            int32_t blocks[LANES];
            vi_store(blocks, y * (TOON_TILE_ACROSS / 4) + (x >> 2));
            const vu farthest = vu_gather((const void *)tile->farthest, blocks);
            missed |= vf_less(vf_permute(&c->nearest[first], slots), vf_from_bits(farthest));
        }
        const uint32_t kept = ~vm_bits(missed) & first_lanes(end - i);
        vu_compress(&v->list[count], kept, (vu)visit);
        count += count_lanes(kept);
    }
    v->count = count;
}

/* Lists the blocks of some triangles from `slot` on, and returns the first slot that is left. */
static size_t list_blocks(const chunk *c, size_t slot, const depth_tile *tile, visits *restrict out)
{
    const size_t next = list_boxes(c, slot, out);
    drop_misses(c, tile, out);
    return next;
}

#endif
