/* From covers to full vectors of fragments, and through a program. */
#ifndef TOON_RENDER_KERNELS_FRAGMENTS_H
#define TOON_RENDER_KERNELS_FRAGMENTS_H

#include "base/maths.h"
#include "raster/kernels/depth.h"
#include "render/kernels.h"
#include "shade/kernels/programs.h"

enum {
    MAX_FRAGMENTS = TOON_TILE_SIZE * TOON_TILE_SIZE,
    FRAGMENT_ROOM =
        MAX_FRAGMENTS + 3 * TOON_BLOCK_PIXELS, /* Padding is written in whole vectors. */
    COVERS_TO_JUDGE_BY = 48,
};

/* The memory that shading some covers of one pass takes. */
typedef struct shading {
    batch batch;
    varyings varyings;
    light_sums light;
    _Alignas(64) uint32_t fragments[FRAGMENT_ROOM];
    _Alignas(64) uint32_t results[FRAGMENT_ROOM];
    uint32_t entries[SLOT_ROOM];    /* Each slot's triangle. */
    uint16_t starts[MAX_FRAGMENTS]; /* Each cover's first fragment. */
    size_t fragment_count, slot_count;
} shading;

/* Says whether the triangles are so large that it pays to start a new vector with each. */
static bool are_large(const toon_cover *covers, size_t count)
{
    const size_t looked_at = toon_min_size(count, COVERS_TO_JUDGE_BY);
    size_t triangles = 1;
    for (size_t i = 1; i < looked_at; i++) {
        triangles += covers[i].entry != covers[i - 1].entry;
    }
    return looked_at >= triangles * LANES * 3 / 4;
}

/* Repeats the last fragment up to a multiple of `size`, at most a block. Returns the new count. */
INLINE size_t pad_fragments(uint32_t *fragments, size_t count, size_t size)
{
    const vu last = vu_splat(fragments[count - 1]);
    for (size_t i = 0; i < size; i += LANES) {
        vu_store(&fragments[count + i], last);
    }
    return toon_divide_up(count, size) * size;
}

INLINE size_t list_cover(uint32_t *out, toon_cover cover, uint32_t slot, bool large)
{
    const uint32_t corner =
        slot << 16 | cover.block / TOON_TILE_ACROSS * 4 << 8 | cover.block % TOON_TILE_ACROSS * 4;
    const uint32_t pixels = covered_pixels(cover.samples);
    size_t count = 0;
    UNROLL
    for (size_t part = 0; part < PARTS; part++) {
        const vu fragments = (vu)(lane_y(part) << 8 | lane_x(part)) + corner;
        const uint32_t lanes = sample_lanes(pixels, 0, part);
        if (large && pixels == WHOLE_BLOCK) {
            vu_store(&out[count], fragments);
            count += LANES;
        } else {
            vu_compress(&out[count], lanes, fragments);
            count += count_lanes(lanes);
        }
    }
    return count;
}

/* Lists the fragments of as many covers as fit, and returns how many that is. */
INLINE size_t list_fragments(shading *restrict s, const toon_cover *covers, size_t count,
                             bool large)
{
    size_t fragments = 0;
    uint32_t slot = 0;
    uint32_t entry = covers[0].entry;
    size_t done = 0;
    for (; done < count && fragments <= MAX_FRAGMENTS - TOON_BLOCK_PIXELS && slot < MAX_SLOTS - 1;
         done++) {
        const toon_cover cover = covers[done];
        if (large && cover.entry != entry) {
            fragments = pad_fragments(s->fragments, fragments, LANES);
        }
        slot += cover.entry != entry;
        s->entries[slot] = entry = cover.entry;
        s->starts[done] = (uint16_t)fragments;
        fragments += list_cover(&s->fragments[fragments], cover, slot, large);
    }
    s->fragment_count = pad_fragments(s->fragments, fragments, TOON_BLOCK_PIXELS);
    s->slot_count = slot + 1;
    return done;
}

/* Runs a program on as many covers as fit, leaving s->results, and returns how many that is. */
static size_t shade_covers(shading *s, const toon_shot *shot, const toon_pass *pass, tile_area area,
                           toon_program program, const toon_cover *covers, size_t count)
{
    const bool large = are_large(covers, count);
    const size_t done =
        large ? list_fragments(s, covers, count, true) : list_fragments(s, covers, count, false);
    batch *b = &s->batch;
    b->uniform = large;
    b->evenly_lit = false;
    b->lighting = shot->lighting;
    b->surface = &pass->surface;
    b->shader = pass->surface.shader;
    b->material = &b->shader->material;
    b->needs = &b->shader->needs[program];
    b->varyings = &s->varyings;
    b->x = area.x;
    b->y = area.y;
    const triangle_list list = {
        .bins = shot->bins,
        .triangles = &pass->triangles,
        .entries = s->entries,
        .count = s->slot_count,
        .x = area.x,
        .y = area.y,
    };
    set_up_varyings(b->surface, b->needs, &list, &s->varyings);
    for (size_t first = 0; first < s->fragment_count; first += BATCH) {
        const size_t left = s->fragment_count - first;
        b->fragments = &s->fragments[first];
        b->count = toon_min_size(left, BATCH) / LANES;
        run_program(b, &s->light, program, &s->results[first]);
    }
    return done;
}

#endif
