/* What goes on top of the banded colour: highlight, rim, matcap, painted ink and emission. */
#ifndef TOON_SHADE_KERNELS_GLOW_H
#define TOON_SHADE_KERNELS_GLOW_H

#include "shade/kernels/light.h"

static void read_color_map(const batch *b, const toon_map *map, vector_set wanted,
                           vf4 *restrict out)
{
    lookups at = lookups_of(b, map, 0);
    at.wanted = wanted;
    at.decodes = b->lighting->linear;
    sample_map(map, at, out);
}

static void paint_highlight(const batch *b, const vf3 *highlight, vf4 *restrict color)
{
    vf strength[VECTORS];
    read_control(b, &b->material->specular.strength, 0, strength);
    for (size_t i = 0; i < b->count; i++) {
        color[i].xyz =
            vf3_add(color[i].xyz,
                    vf3_scale(vf3_mul(highlight[i], vf3_from_rgb(b->material->specular.color)),
                              strength[i]));
    }
}

/* For x from 0 to 1. Zero to any power is zero. */
INLINE vf unit_power(vf x, float power)
{
    return power == 1 ? x : vf_select(vf_positive(x), vf_exp2(vf_log2(x) * power), vf_splat(0));
}

/* How much of a pixel lies within the rim's width of the silhouette. Round a curve, dot(N, V) grows
 * as the root of that distance, which is therefore `facing` over twice its `slope`; a flat surface
 * has no slope, and so no rim. The slope jumps from one triangle to the next, which a soft edge
 * hides. The width tapers off away from the light. */
INLINE vf thin_rim(const batch *b, size_t i, vf3 normal, vf facing, vf slope)
{
    const vf3 light = to_light(b, &b->lighting->lights[0], 0, i);
    const vf width = vf_sat((normal.x * light.x + normal.y * light.y) * 3) *
                     (b->material->rim.width * (float)b->lighting->supersample);
    const vf distance = vf_abs(facing) / vf_max(slope + slope, vf_splat(1e-9f));
    return vf_sat(vf_min((width - distance) / vf_max(width, vf_splat(1)) + 0.5f, width));
}

/* A thin rim takes the hue of what it lies on, or it would be grey on anything dark. */
INLINE vf3 rim_on(const toon_rim *rim, vf3 glow, vf3 surface)
{
    const vf3 c = vf3_sat(surface);
    return rim->width > 0 ? vf3_mul(glow, (vf3){vf_sqrt(c.x), vf_sqrt(c.y), vf_sqrt(c.z)}) : glow;
}

static void find_rim(const batch *b, const vf4 *color, vf3 *restrict glow)
{
    const toon_rim *rim = &b->material->rim;
    at_taps facing;
    at_taps fresnel;
    for (size_t tap = 0; tap < tap_count(b); tap++) {
        for (size_t i = 0; i < b->count; i++) {
            facing.at[tap][i] = vf3_dot(b->taps[tap].normal[i], b->taps[tap].to_eye[i]);
            fresnel.at[tap][i] = unit_power(vf_sat(1 - facing.at[tap][i] + rim->lift), rim->power);
        }
    }
    band(b, &rim->banding, fresnel.at[0], gradient_of(b, &fresnel), glow);
    for (size_t i = 0; i < b->count; i++) {
        glow[i] = rim_on(rim, vf3_mul(glow[i], vf3_from_rgb(rim->color)), color[i].xyz);
        if (rim->width > 0) {
            glow[i] = vf3_scale(glow[i], thin_rim(b, i, b->taps[0].normal[i], facing.at[0][i],
                                                  slope_at(&facing, i)));
        }
    }
}

/* The normal as seen along the ray to this pixel, so that a flat face does not read one texel. */
INLINE vf2 matcap_uv(const surface_points *at, size_t i)
{
    const vf3 eye = at->to_eye[i];
    const vf3 right = vf3_normalize((vf3){eye.z, vf_splat(0), -eye.x});
    return (vf2){vf3_dot(right, at->normal[i]) * 0.495f + 0.5f,
                 vf3_dot(vf3_cross(eye, right), at->normal[i]) * 0.495f + 0.5f};
}

static void add_matcap(const batch *b, vf3 *restrict glow)
{
    vf2 uv[VECTORS];
    uv_slopes slopes[VECTORS];
    ASSUME(b->count > 0);
    for (size_t i = 0; i < b->count; i++) {
        uv[i] = matcap_uv(&b->taps[0], i);
        const vf2 right = matcap_uv(&b->taps[1], i);
        const vf2 down = matcap_uv(&b->taps[2], i);
        slopes[i] = (uv_slopes){{right.x - uv[i].x, right.y - uv[i].y},
                                {down.x - uv[i].x, down.y - uv[i].y}};
    }
    const lookups at = {
        .count = b->count,
        .uv = uv,
        .slopes = slopes,
        .wanted = EVERY_VECTOR,
        .decodes = b->lighting->linear,
    };
    vf4 texels[VECTORS];
    sample_map(&b->material->matcap.map, at, texels);
    for (size_t i = 0; i < b->count; i++) {
        glow[i] = vf3_add(glow[i], vf3_mul(texels[i].xyz, vf3_from_rgb(b->material->matcap.color)));
    }
}

static vf3 all_light(const batch *b, size_t i)
{
    vf3 sum = vf3_from_rgb(b->lighting->ambient);
    for (int k = 0; k < b->lighting->light_count; k++) {
        sum = vf3_add(sum, light_color(b, &b->lighting->lights[k], i));
    }
    return sum;
}

static void paint_glow(const batch *b, vf4 *restrict color)
{
    const toon_rim *rim = &b->material->rim;
    vf3 glow[VECTORS] = {0};
    if (b->shader->has_rim) {
        find_rim(b, color, glow);
    }
    if (b->shader->has_matcap) {
        add_matcap(b, glow);
    }
    vf4 mask[VECTORS];
    read_color_map(b, &rim->map, EVERY_VECTOR, mask);
    for (size_t i = 0; i < b->count; i++) {
        const vf3 light = vf3_mix(vf3_grey(vf_splat(1)), all_light(b, i), vf_splat(rim->light_mix));
        color[i].xyz = vf3_add(color[i].xyz, vf3_mul(vf3_mul(glow[i], mask[i].xyz), light));
    }
}

static void paint_line_mask(const batch *b, vf4 *restrict color)
{
    vf mask[VECTORS];
    read_control(b, &b->material->line_mask, 0, mask);
    for (size_t i = 0; i < b->count; i++) {
        color[i].xyz = vf3_scale(color[i].xyz, mask[i]);
    }
}

static void paint_emission(const batch *b, vf4 *restrict color)
{
    vf4 texels[VECTORS];
    read_color_map(b, &b->material->emission.map, EVERY_VECTOR, texels);
    for (size_t i = 0; i < b->count; i++) {
        color[i].xyz = vf3_add(color[i].xyz,
                               vf3_mul(texels[i].xyz, vf3_from_rgb(b->material->emission.color)));
    }
}

static void paint_over_bands(const batch *b, const vf3 *highlight, vf4 *restrict color)
{
    if (b->shader->has_specular) {
        paint_highlight(b, highlight, color);
    }
    if ((b->shader->has_rim || b->shader->has_matcap) && !b->shader->is_cel) {
        paint_glow(b, color);
    }
    if (b->shader->has_line_mask) {
        paint_line_mask(b, color);
    }
    if (b->shader->has_emission) {
        paint_emission(b, color);
    }
}

#endif
