/* From covers to full vectors of fragments, through a program, and back to the blocks. */
#ifndef TOON_RENDER_KERNELS_FRAGMENTS_H
#define TOON_RENDER_KERNELS_FRAGMENTS_H

#include "raster/kernels/depth.h"
#include "render/kernels.h"
#include "shade/kernels/programs.h"

enum {
    MAX_FRAGMENTS = 8 * BATCH,
    FRAGMENT_ROOM = MAX_FRAGMENTS + 2 * TOON_BLOCK_PIXELS,
};

typedef struct shading {
    batch batch;
    varyings varyings;
    _Alignas(64) uint32_t fragments[FRAGMENT_ROOM];
    _Alignas(64) uint32_t results[FRAGMENT_ROOM];
    uint32_t entries[SLOT_ROOM];
    size_t fragment_count, slot_count;
} shading;

/* Lists the fragments of as many covers as fit, and returns how many that is. */
static size_t list_fragments(shading *restrict s, const toon_cover *covers, size_t count)
{
    size_t fragments = 0;
    uint32_t slot = 0;
    uint32_t entry = covers[0].entry;
    size_t done = 0;
    for (; done < count && fragments <= MAX_FRAGMENTS - TOON_BLOCK_PIXELS && slot < MAX_SLOTS - 1;
         done++) {
        const toon_cover cover = covers[done];
        slot += cover.entry != entry;
        s->entries[slot] = entry = cover.entry;
        const uint32_t corner = slot << 16 | cover.block / TOON_TILE_ACROSS * 4 << 8 |
                                cover.block % TOON_TILE_ACROSS * 4;
        const uint32_t pixels = covered_pixels(cover.samples);
        UNROLL
        for (size_t part = 0; part < PARTS; part++) {
            const uint32_t lanes = sample_lanes(pixels, 0, part);
            vu_compress(&s->fragments[fragments], lanes,
                        (vu)(lane_y(part) << 8 | lane_x(part)) + corner);
            fragments += count_lanes(lanes);
        }
    }
    const vu last = vu_splat(s->fragments[fragments - 1]);
    for (size_t part = 0; part < PARTS; part++) {
        vu_store(&s->fragments[fragments + part * LANES], last);
    }
    s->fragment_count = fragments;
    s->slot_count = slot + 1;
    return done;
}

/* Runs a program on as many covers as fit, leaving s->results, and returns how many that is. */
static size_t shade_covers(shading *s, const toon_shot *shot, const toon_pass *pass, tile_area area,
                           toon_program program, const toon_cover *covers, size_t count)
{
    const size_t done = list_fragments(s, covers, count);
    batch *b = &s->batch;
    b->lighting = shot->lighting;
    b->surface = &pass->surface;
    b->shader = pass->surface.shader;
    b->material = &b->shader->material;
    b->needs = &b->shader->needs[program];
    b->varyings = &s->varyings;
    b->x = area.x;
    b->y = area.y;
    const triangle_list list = {shot->bins,    &pass->triangles, s->entries,
                                s->slot_count, area.x,           area.y};
    set_up_varyings(b->surface, b->needs, &list, &s->varyings);
    for (size_t first = 0; first < s->fragment_count; first += BATCH) {
        const size_t left = s->fragment_count - first;
        b->fragments = &s->fragments[first];
        b->count = left < BATCH ? (left + 15) / 16 * GROUP : VECTORS;
        run_program(b, program, &s->results[first]);
    }
    return done;
}

/* Takes the results of one part of a cover's block from the packed list. */
INLINE vu next_results(const uint32_t **results, uint64_t samples, size_t part)
{
    const uint32_t lanes = sample_lanes(covered_pixels(samples), 0, part);
    const vu values = vu_expand(*results, lanes);
    *results += count_lanes(lanes);
    return values;
}

INLINE void write_part(uint32_t *pixels, toon_cover cover, size_t part, vu values, int samples,
                       bool blends)
{
    UNROLL
    for (int s = 0; s < samples; s++) {
        uint32_t *to = &pixels[sample_place(cover.block, samples, s, part)];
        vu_store_where(to, vm_from_bits(sample_lanes(cover.samples, s, part)),
                       blends ? over(values, vu_load(to)) : values);
    }
}

/* Without `results`, writes `constant`. */
INLINE void write_each(uint32_t *pixels, const toon_cover *covers, size_t count,
                       const uint32_t *results, uint32_t constant, int samples, bool blends)
{
    for (size_t i = 0; i < count; i++) {
        const toon_cover cover = covers[i];
        UNROLL
        for (size_t part = 0; part < PARTS; part++) {
            write_part(pixels, cover, part,
                       results ? next_results(&results, cover.samples, part) : vu_splat(constant),
                       samples, blends);
        }
    }
}

static void write_constant(uint32_t *pixels, int samples, const toon_cover *covers, size_t count,
                           uint32_t value)
{
    if (samples > 1) {
        write_each(pixels, covers, count, NULL, value, TOON_MAX_SAMPLES, false);
    } else {
        write_each(pixels, covers, count, NULL, value, 1, false);
    }
}

static void write_results(uint32_t *pixels, int samples, const toon_cover *covers, size_t count,
                          const shading *s, bool blends)
{
    if (blends) {
        write_each(pixels, covers, count, s->results, 0, samples, true);
    } else if (samples > 1) {
        write_each(pixels, covers, count, s->results, 0, TOON_MAX_SAMPLES, false);
    } else {
        write_each(pixels, covers, count, s->results, 0, 1, false);
    }
}

/* Takes out of each cover the pixels that failed the alpha test. */
static void cut_holes(toon_cover *covers, size_t count, const shading *s)
{
    const uint32_t *results = s->results;
    for (size_t i = 0; i < count; i++) {
        uint64_t kept = 0;
        UNROLL
        for (size_t part = 0; part < PARTS; part++) {
            kept |=
                vm_bits(vi_less((vi)next_results(&results, covers[i].samples, part), vi_splat(0)))
                << part * LANES;
        }
        covers[i].samples &= kept * 0x0001000100010001U;
    }
}

#endif
