/* The shader's programs: from a batch of fragments to 32 bits each. */
#ifndef TOON_SHADE_KERNELS_PROGRAMS_H
#define TOON_SHADE_KERNELS_PROGRAMS_H

#include "shade/kernels/alpha_test.h"
#include "shade/kernels/blend.h"
#include "shade/kernels/surface.h"

static void tint_by_vertices(const batch *b, vf4 *restrict color)
{
    for (size_t i = 0; b->material->tint_by_vertex_color && i < b->count; i++) {
        const vf4 tint = vertex_color(b, 0, i);
        color[i] = (vf4){vf3_mul(color[i].xyz, tint.xyz), color[i].w * tint.w};
    }
}

static void paint_base(const batch *b, vf4 *restrict color)
{
    const toon_map *map = &b->material->base_map;
    lookups at = lookups_of(b, map, 0);
    at.decodes = b->lighting->linear;
    sample_map(map, at, color);
    for (size_t i = 0; i < b->count; i++) {
        color[i] = times_color(color[i], b->material->base_color);
    }
    tint_by_vertices(b, color);
}

INLINE bool writes_alpha(const batch *b)
{
    const toon_alpha mode = b->material->alpha;
    return b->shader->has_alpha &&
           (mode == TOON_ALPHA_BLEND || (mode == TOON_ALPHA_STORE && !b->surface->is_outline));
}

static void light_batch(batch *b, light_sums *sums)
{
    const size_t count = b->count;
    b->count = b->evenly_lit ? GROUP : count;
    sum_lights(b, sums);
    b->count = count;
}

static void paint_ink(const batch *b, vf4 *restrict color)
{
    for (size_t i = 0; i < b->count; i++) {
        color[i].xyz = tinted_ink(&b->material->outline, color[i].xyz);
    }
}

static void show_bands(const batch *b, uint32_t *restrict out)
{
    light_sums sums;
    for (size_t i = 0; i < b->count; i++) {
        sums.last.t[i] = vf3_grey(vf_splat(b->material->unlit ? 1 : 0));
    }
    if (!b->material->unlit) {
        sum_lights(b, &sums);
    }
    for (size_t i = 0; i < b->count; i++) {
        vu_store(&out[i * LANES], pack_opaque(sums.last.t[i], false));
    }
}

static void pack_colors(const vf4 *color, size_t count, bool encodes, bool alpha,
                        uint32_t *restrict out)
{
    for (size_t i = 0; i < count; i++) {
        vu_store(&out[i * LANES],
                 pack_color(color[i].xyz, alpha ? color[i].w : vf_splat(1), encodes));
    }
}

/* Says whether the blend of the two maps is the finished pixel. */
INLINE bool ends_with_blend(const batch *b)
{
    return !b->lighting->linear && !writes_alpha(b) && !b->material->tint_by_vertex_color &&
           !b->shader->paints_over_bands && !b->surface->is_outline;
}

static void show_color(batch *b, light_sums *light, uint32_t *restrict out)
{
    vf4 color[VECTORS];
    if (b->material->unlit) {
        paint_base(b, color);
    } else {
        if (!b->lit_as_before) {
            light_batch(b, light);
        }
        blend_maps(b, light, writes_alpha(b), color, ends_with_blend(b) ? out : NULL);
        if (ends_with_blend(b)) {
            return;
        }
        tint_by_vertices(b, color);
        paint_over_bands(b, light->highlight, color);
    }
    if (b->surface->is_outline) {
        paint_ink(b, color);
    }
    pack_colors(color, b->count, b->lighting->linear, writes_alpha(b), out);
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
    } else {
        show_color(b, light, out);
    }
}

#endif
