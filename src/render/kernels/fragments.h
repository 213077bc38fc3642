/* From covers to full vectors of fragments, through a program, and back to the blocks. */
#ifndef TOON_RENDER_KERNELS_FRAGMENTS_H
#define TOON_RENDER_KERNELS_FRAGMENTS_H

#include "base/maths.h"
#include "raster/kernels/depth.h"
#include "render/kernels.h"
#include "shade/kernels/programs.h"

enum {
    MAX_FRAGMENTS = TOON_TILE_SIZE * TOON_TILE_SIZE,
    FRAGMENT_ROOM = MAX_FRAGMENTS + 3 * TOON_BLOCK_PIXELS,
};

typedef struct shading {
    batch batch;
    varyings varyings;
    light_sums light;
    _Alignas(64) uint32_t fragments[FRAGMENT_ROOM];
    _Alignas(64) uint32_t results[FRAGMENT_ROOM];
    uint32_t entries[SLOT_ROOM];
    uint16_t starts[MAX_FRAGMENTS]; /* Each cover's first fragment. */
    size_t fragment_count, slot_count;
} shading;

/* Says whether the triangles are so large that it pays to start a new vector with each. */
static bool are_large(const toon_cover *covers, size_t count)
{
    const size_t looked_at = toon_min_size(count, 48);
    size_t triangles = 1;
    for (size_t i = 1; i < looked_at; i++) {
        triangles += covers[i].entry != covers[i - 1].entry;
    }
    return looked_at >= triangles * LANES * 3 / 4;
}

/* Repeats the last fragment up to a multiple of `size`, at most a block, and returns the new count.
 */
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
    const triangle_list list = {shot->bins,    &pass->triangles, s->entries,
                                s->slot_count, area.x,           area.y};
    set_up_varyings(b->surface, b->needs, &list, &s->varyings);
    for (size_t first = 0; first < s->fragment_count; first += BATCH) {
        const size_t left = s->fragment_count - first;
        b->fragments = &s->fragments[first];
        b->count = toon_min_size(left, BATCH) / LANES;
        run_program(b, &s->light, program, &s->results[first]);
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

/* Away from edges a pixel's samples are equal, and then one blend serves all four. */
INLINE void write_part(uint32_t *block, uint64_t covered, size_t part, vu values, int samples,
                       bool blends)
{
    const vu first = vu_load(&block[sample_place(0, samples, 0, part)]);
    const vu first_result = blends ? over(values, first) : values;
    UNROLL
    for (int s = 0; s < samples; s++) {
        uint32_t *to = &block[sample_place(0, samples, s, part)];
        const bool differs = blends && s > 0 && !vm_all(vi_equal((vi)vu_load(to), (vi)first));
        vu_store_where(to, sample_mask(covered, s, part),
                       differs ? over(values, vu_load(to)) : first_result);
    }
}

/* A block that is wholly covered needs no masks. */
INLINE void write_whole(uint32_t *block, const uint32_t *results, int samples)
{
    UNROLL
    for (size_t part = 0; part < PARTS; part++) {
        const vu values = vu_load(&results[part * LANES]);
        UNROLL
        for (int s = 0; s < samples; s++) {
            vu_store(&block[sample_place(0, samples, s, part)], values);
        }
    }
}

/* Without `shaded`, writes `constant`. */
INLINE void write_each(uint32_t *restrict pixels, const toon_cover *covers, size_t count,
                       const shading *shaded, uint32_t constant, int samples, bool blends)
{
    for (size_t i = 0; i < count; i++) {
        const toon_cover cover = covers[i];
        uint32_t *block = &pixels[sample_place(cover.block, samples, 0, 0)];
        const uint32_t *results = shaded ? &shaded->results[shaded->starts[i]] : NULL;
        if (shaded && cover.samples == all_samples(samples) && !blends) {
            write_whole(block, results, samples);
            continue;
        }
        UNROLL
        for (size_t part = 0; part < PARTS; part++) {
            write_part(block, cover.samples, part,
                       shaded ? next_results(&results, cover.samples, part) : vu_splat(constant),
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
    if (blends && samples > 1) {
        write_each(pixels, covers, count, s, 0, TOON_MAX_SAMPLES, true);
    } else if (blends) {
        write_each(pixels, covers, count, s, 0, 1, true);
    } else if (samples > 1) {
        write_each(pixels, covers, count, s, 0, TOON_MAX_SAMPLES, false);
    } else {
        write_each(pixels, covers, count, s, 0, 1, false);
    }
}

/* Takes out of each cover the pixels that failed the alpha test. */
static void cut_holes(toon_cover *covers, size_t count, const shading *s)
{
    for (size_t i = 0; i < count; i++) {
        const uint32_t *results = &s->results[s->starts[i]];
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
