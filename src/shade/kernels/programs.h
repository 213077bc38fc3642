/* The shader's programs: from a batch of fragments to 32 bits each. */
#ifndef TOON_SHADE_KERNELS_PROGRAMS_H
#define TOON_SHADE_KERNELS_PROGRAMS_H

#include "shade/kernels/alpha_test.h"
#include "shade/kernels/blend.h"
#include "shade/kernels/surface.h"

INLINE bool writes_alpha(const batch *b)
{
    const toon_alpha mode = b->material->alpha;
    return b->shader->has_alpha &&
           (mode == TOON_ALPHA_BLEND || (mode == TOON_ALPHA_STORE && !b->surface->is_outline));
}

static void light_batch(batch *b, light_sums *sums)
{
    if (b->shader->is_cel) {
        light_cel(b, sums);
        return;
    }
    const size_t count = b->count;
    b->count = b->evenly_lit ? GROUP : count;
    sum_lights(b, sums);
    b->count = count;
}

static void show_bands(batch *b, uint32_t *restrict out)
{
    light_sums sums;
    for (size_t i = 0; i < b->count; i++) {
        sums.last.t[i] = vf3_grey(vf_splat(b->material->unlit ? 1 : 0));
    }
    if (!b->material->unlit) {
        light_batch(b, &sums);
    }
    for (size_t i = 0; i < b->count; i++) {
        vu_store(&out[i * LANES], pack_opaque(sums.last.t[i], false));
    }
}

INLINE void finish_color(const batch *b, vf4 color, uint32_t *restrict out)
{
    const vf3 rgb =
        b->surface->is_outline ? tinted_ink(&b->material->outline, color.xyz) : color.xyz;
    vu_store(out, pack_color(rgb, writes_alpha(b) ? color.w : vf_splat(1), b->lighting->linear));
}

static void show_unlit(const batch *b, uint32_t *restrict out)
{
    vf4 texels[VECTORS];
    read_color_map(b, &b->material->base_map, EVERY_VECTOR, texels);
    for (size_t i = 0; i < b->count; i++) {
        finish_color(b, tinted_by_vertices(b, i, times_color(texels[i], b->material->base_color)),
                     &out[i * LANES]);
    }
}

static void show_painted_over(const batch *b, const light_sums *light, both_maps maps,
                              uint32_t *restrict out)
{
    vf4 colors[VECTORS];
    for (size_t i = 0; i < b->count; i++) {
        colors[i] = blended(b, light, maps, i);
    }
    paint_over_bands(b, light->highlight, colors);
    for (size_t i = 0; i < b->count; i++) {
        finish_color(b, colors[i], &out[i * LANES]);
    }
}

INLINE bool is_formula_alone(const batch *b)
{
    return b->shader->is_core && !b->shader->has_second_shade && !b->shader->has_rim &&
           !b->lighting->linear && !writes_alpha(b) && !b->surface->tinted &&
           !b->surface->is_outline;
}

static void show_lit(batch *restrict b, light_sums *restrict light, uint32_t *restrict out)
{
    if (!b->lit_as_before) {
        light_batch(b, light);
    }
    vf4 room[2][VECTORS];
    const both_maps maps = read_maps(b, light, writes_alpha(b), room);
    if (b->shader->paints_over_bands) {
        show_painted_over(b, light, maps, out);
    } else if (is_formula_alone(b) && b->evenly_lit) {
        blend_plainly(b, light, maps, true, out);
    } else if (is_formula_alone(b)) {
        blend_plainly(b, light, maps, false, out);
    } else {
        for (size_t i = 0; i < b->count; i++) {
            finish_color(b, blended(b, light, maps, i), &out[i * LANES]);
        }
    }
}

INLINE vu normal_bits(vf v)
{
    return (vu)vi_from_vf(vf_floor(vf_clamp(v, -1, 1) * TOON_NORMAL_ONE + 0.5f)) & 1023;
}

static void show_normals(const batch *b, uint32_t *restrict out)
{
    /* An outline faces away from the eye; what stands for it is the silhouette's normal. */
    const float depth = b->surface->is_outline ? 0 : 1;
    for (size_t i = 0; i < b->count; i++) {
        const vf3 n = b->taps[0].normal[i];
        const vf3 unit = vf3_normalize((vf3){n.x, n.y, n.z * depth + 1e-6f});
        vu_store(&out[i * LANES],
                 normal_bits(unit.x) | normal_bits(unit.y) << 10 | normal_bits(unit.z) << 20);
    }
}

/* `light` is kept from one batch to the next. */
static void run_program(batch *b, light_sums *light, toon_program program, uint32_t *restrict out)
{
    find_shortcuts(b);
    describe_surface(b);
    if (program == TOON_PROGRAM_ALPHA_TEST) {
        test_alpha(b, out);
    } else if (program == TOON_PROGRAM_NORMAL) {
        show_normals(b, out);
    } else if (b->lighting->band_view && !b->surface->is_outline) {
        show_bands(b, out);
    } else if (b->material->unlit) {
        show_unlit(b, out);
    } else {
        show_lit(b, light, out);
    }
}

#endif
