/* What the lights do: how much of the base colour and of the shadow colour each pixel shows. */
#ifndef TOON_SHADE_KERNELS_LIGHT_H
#define TOON_SHADE_KERNELS_LIGHT_H

#include "shade/banding/band.h"
#include "shade/kernels/pattern.h"
#include "shade/kernels/shadow.h"

/* A value that an edge is cut from, at each tap. */
typedef struct at_taps {
    vf at[TAPS][VECTORS];
} at_taps;

INLINE vf slope_at(const at_taps *value, size_t i)
{
    return vf_sqrt(
        vf2_square((vf2){value->at[1][i] - value->at[0][i], value->at[2][i] - value->at[0][i]}));
}

/* Returns the length of its screen gradient, written over the second tap, if anti-aliased. */
static const vf *gradient_of(const batch *b, at_taps *value)
{
    if (!b->material->antialias) {
        return NULL;
    }
    for (size_t i = 0; i < b->count; i++) {
        value->at[1][i] = slope_at(value, i);
    }
    return value->at[1];
}

static void cut_edge(const batch *b, edge e, const vf *x, const vf *widths, vf *restrict out)
{
    for (size_t i = 0; i < b->count; i++) {
        out[i] = edge_filtered(e, x, widths, i);
    }
}

INLINE vf3 to_light(const batch *b, const toon_light *light, size_t tap, size_t i)
{
    if (light->type == TOON_LIGHT_DIRECTIONAL) {
        return vf3_splat(light->vector);
    }
    const vf3 offset = vf3_sub(vf3_splat(light->vector), b->taps[tap].position[i]);
    return b->material->normalize ? vf3_normalize(offset) : offset;
}

INLINE vf3 light_color(const batch *b, const toon_light *light, size_t i)
{
    if (light->type == TOON_LIGHT_DIRECTIONAL || light->range == 0) {
        return vf3_from_rgb(light->color);
    }
    const vf3 offset = vf3_sub(vf3_splat(light->vector), b->taps[0].position[i]);
    const vf left = vf_sat(1 - vf3_dot(offset, offset) / (light->range * light->range));
    return vf3_scale(vf3_from_rgb(light->color), left * left);
}

INLINE void find_each_value(const batch *b, const toon_light *light, toon_half_lambert mode,
                            const vf *visible, size_t tap, vf *restrict h)
{
    for (size_t i = 0, count = b->count; i < count; i++) {
        const vf d = vf3_dot(b->taps[tap].normal[i], to_light(b, light, tap, i));
        h[i] = half_lambert(mode, visible ? vf_mix(vf_splat(-1), d, visible[i]) : d);
    }
}

/* `visible` may be NULL, for no shadow, and `bias` for none. */
static void find_light_value(const batch *b, const toon_light *light, const vf *visible,
                             const at_taps *bias, at_taps *restrict h)
{
    const toon_half_lambert mode = b->material->half_lambert;
    for (size_t tap = 0; tap < edge_taps(b); tap++) {
        if (light->type == TOON_LIGHT_DIRECTIONAL && !visible) {
            find_each_value(b, &(toon_light){.vector = light->vector}, mode, NULL, tap, h->at[tap]);
        } else {
            find_each_value(b, light, mode, visible, tap, h->at[tap]);
        }
        for (size_t i = 0; bias && i < b->count; i++) {
            h->at[tap][i] += bias->at[tap][i];
        }
    }
}

/* Writes how much further the light can turn before each pixel of a face map is in shadow. */
static void read_face_map(const batch *b, const toon_light *light, size_t tap, vf *restrict margin)
{
    const toon_map *map = &b->material->face.map;
    const vf3 forward = vf3_splat(b->surface->face_forward);
    const vf3 up = vf3_splat(b->surface->face_up);
    vf2 uv[VECTORS];
    lookups at = lookups_of(b, map, tap);
    for (size_t i = 0; i < b->count; i++) {
        const vf3 toward = to_light(b, light, tap, i);
        const vf3 level_with_face =
            vf3_normalize(vf3_sub(toward, vf3_scale(up, vf3_dot(toward, up))));
        const vm flipped = vf_positive(vf3_dot(vf3_cross(forward, up), level_with_face));
        uv[i] = (vf2){vf_select(flipped, 1 - at.uv[i].x, at.uv[i].x), at.uv[i].y};
        margin[i] = (vf3_dot(forward, level_with_face) - 1) * 0.5f;
    }
    at.uv = uv;
    vf4 texels[VECTORS];
    sample_map(map, at, texels);
    for (size_t i = 0; i < b->count; i++) {
        margin[i] += texels[i].xyz.x;
    }
}

static void band_face(const batch *b, const toon_light *light, vf3 *restrict t)
{
    at_taps margin;
    for (size_t tap = 0; tap < edge_taps(b); tap++) {
        read_face_map(b, light, tap, margin.at[tap]);
    }
    const float softness = b->material->face.softness;
    band_by_edge(edge_between(-softness, softness, true),
                 &(band_input){.count = b->count, .h = margin.at[0], .w = gradient_of(b, &margin)},
                 t);
}

/* One light's tone, and how far each pixel is out of the second shade. */
typedef struct tones {
    vf3 t[VECTORS];
    vf first_shade[VECTORS];
} tones;

static void find_tones(const batch *b, const toon_light *light, const vf *visible,
                       const at_taps *bias, tones *restrict out)
{
    const toon_material *m = b->material;
    at_taps h;
    find_light_value(b, light, visible, bias, &h);
    const vf *w = gradient_of(b, &h);
    if (m->face.map.texture) {
        band_face(b, light, out->t);
    } else {
        band(b, &m->banding, h.at[0], w, out->t);
    }
    if (b->shader->has_second_shade) {
        cut_edge(b, edge_between(m->second_shade.min, m->second_shade.max, true), h.at[0], w,
                 out->first_shade);
    }
}

/* Shadows fall on the smooth surface, whatever a normal map makes of it. */
static void find_visibility(const batch *b, const toon_shadow_map *map, vf *restrict visible)
{
    vf3 normals[VECTORS];
    for (size_t i = 0; i < b->count; i++) {
        normals[i] = interpolate3(b->varyings->normal, slots_of(b, i, false), b->taps[0].places[i]);
    }
    read_shadows(b, map, normals, first_vectors(b->count), visible);
}

/* A hard band would make any filtered h jagged again, so with anti-aliasing it is the tones in and
 * out of the shadow that are mixed. */
static void find_shadowed_tones(const batch *b, const toon_light *light, const toon_shadow_map *map,
                                const at_taps *bias, tones *restrict out)
{
    vf visible[VECTORS];
    find_visibility(b, map, visible);
    if (!b->material->antialias) {
        find_tones(b, light, visible, bias, out);
        return;
    }
    const vf nowhere[VECTORS] = {0};
    tones dark;
    find_tones(b, light, NULL, bias, out);
    find_tones(b, light, nowhere, bias, &dark);
    for (size_t i = 0; i < b->count; i++) {
        out->t[i] = vf3_mix(dark.t[i], out->t[i], visible[i]);
        if (b->shader->has_second_shade) {
            out->first_shade[i] = vf_mix(dark.first_shade[i], out->first_shade[i], visible[i]);
        }
    }
}

/* What all the lights add up to. The material's colours have yet to multiply these. */
typedef struct light_sums {
    shares shares[VECTORS]; /* Unset if the shader `is_core`. */
    vf3 highlight[VECTORS];
    tones last;

    /* If the shader `is_cel`: how much of the rim shows, in the vectors that have any. */
    vf rim[VECTORS];
    vector_set rimmed;
} light_sums;

/* The controls that every light reads. */
typedef struct light_controls {
    at_taps bias, highlight_size;
    bool has_bias;
} light_controls;

/* Swings the way between the light and the eye round the picture's upright, toward the normal.
 * It comes out shorter, and is left so: then its own turning adds nothing to a highlight's slope.
 */
INLINE vf3 stretched(const toon_specular *specular, vf3 halfway, vf3 normal)
{
    if (specular->stretch == 0) {
        return halfway;
    }
    const vf scale = vf_sqrt(vf2_square((vf2){halfway.x, halfway.z}) /
                             vf_max(vf2_square((vf2){normal.x, normal.z}), vf_splat(1e-9f)));
    const vf share = vf_splat(specular->stretch * (2 - specular->stretch));
    return (vf3){vf_mix(halfway.x, normal.x * scale, share), halfway.y,
                 vf_mix(halfway.z, normal.z * scale, share)};
}

static void add_highlight(const batch *b, const toon_light *light, const at_taps *size,
                          light_sums *restrict sums)
{
    at_taps margin;
    for (size_t tap = 0; tap < edge_taps(b); tap++) {
        for (size_t i = 0; i < b->count; i++) {
            const vf3 normal = b->taps[tap].normal[i];
            const vf3 between = vf3_add(to_light(b, light, tap, i), b->taps[tap].to_eye[i]);
            const vf3 halfway = stretched(&b->material->specular, vf3_normalize(between), normal);
            margin.at[tap][i] = vf3_dot(normal, halfway) - (1 - size->at[tap][i]);
        }
    }
    vf spot[VECTORS];
    cut_edge(b, edge_between(0, b->material->specular.softness, true), margin.at[0],
             gradient_of(b, &margin), spot);
    for (size_t i = 0; i < b->count; i++) {
        sums->highlight[i] =
            vf3_add(sums->highlight[i],
                    vf3_scale(vf3_mul(light_color(b, light, i), sums->last.t[i]), spot[i]));
    }
}

INLINE vf3 second_shade_at(const batch *b, const tones *lit, size_t i)
{
    const vf3 color = vf3_from_rgb(b->material->second_shade.color);
    return vf3_add(color, vf3_scale(vf3_sub(vf3_grey(vf_splat(1)), color), lit->first_shade[i]));
}

static void add_tones(const batch *b, const toon_light *light, light_sums *restrict sums)
{
    for (size_t i = 0; i < b->count; i++) {
        const vf3 color = light_color(b, light, i);
        const vf3 lit = vf3_mul(color, sums->last.t[i]);
        vf3 shade = vf3_sub(color, lit);
        if (b->shader->has_second_shade) {
            shade = vf3_mul(shade, second_shade_at(b, &sums->last, i));
        }
        sums->shares[i].base = vf3_add(sums->shares[i].base, lit);
        if (!light->fill) {
            sums->shares[i].sss = vf3_add(sums->shares[i].sss, shade);
        }
    }
}

static void add_light(const batch *b, int index, const light_controls *controls,
                      light_sums *restrict sums)
{
    const toon_light *light = &b->lighting->lights[index];
    const toon_shadow_map *shadows = &b->lighting->shadows[index];
    const at_taps *bias = controls->has_bias ? &controls->bias : NULL;
    if (shadows->texels && b->needs->shadow) {
        find_shadowed_tones(b, light, shadows, bias, &sums->last);
    } else {
        find_tones(b, light, NULL, bias, &sums->last);
    }
    if (b->material->pattern.type != TOON_PATTERN_NONE) {
        apply_pattern(b, sums->last.t);
    }
    if (!b->shader->is_core) {
        add_tones(b, light, sums);
    }
    if (b->shader->has_specular) {
        add_highlight(b, light, &controls->highlight_size, sums);
    }
}

static void start_sums(const batch *b, light_sums *restrict sums)
{
    for (size_t i = 0; !b->shader->is_core && i < b->count; i++) {
        sums->shares[i] = (shares){.base = vf3_from_rgb(b->lighting->ambient)};
    }
    if (b->shader->has_specular) {
        memset(sums->highlight, 0, sizeof sums->highlight);
    }
}

static void sum_lights(const batch *b, light_sums *restrict sums)
{
    const toon_control *bias = &b->material->bias;
    light_controls controls;
    controls.has_bias = bias->source != TOON_CONTROL_CONSTANT || bias->value != 0;
    for (size_t tap = 0; tap < edge_taps(b); tap++) {
        if (controls.has_bias) {
            read_control(b, bias, tap, controls.bias.at[tap]);
        }
        if (b->shader->has_specular) {
            read_control(b, &b->material->specular.size, tap, controls.highlight_size.at[tap]);
        }
    }
    start_sums(b, sums);
    for (int i = 0; i < b->lighting->light_count; i++) {
        add_light(b, i, &controls, sums);
    }
}

#endif
