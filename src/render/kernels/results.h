/* From the packed results of shading back to the covers' blocks. */
#ifndef TOON_RENDER_KERNELS_RESULTS_H
#define TOON_RENDER_KERNELS_RESULTS_H

#include "render/kernels/fragments.h"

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

/* Takes out of each cover the samples that failed the alpha test. */
static void cut_holes(toon_cover *covers, size_t count, const shading *s)
{
    for (size_t i = 0; i < count; i++) {
        const uint32_t *results = &s->results[s->starts[i]];
        uint64_t kept = 0;
        UNROLL
        for (size_t part = 0; part < PARTS; part++) {
            const vu bits = next_results(&results, covers[i].samples, part);
            UNROLL
            for (int sample = 0; sample < TOON_MAX_SAMPLES; sample++) {
                kept |= (uint64_t)vm_bits(vi_less((vi)(bits << sample), vi_splat(0)))
                        << sample_shift(sample, part);
            }
        }
        covers[i].samples &= kept;
    }
}

#endif
