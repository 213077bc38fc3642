/* The lighting of light.h and glow.h for a shader that `is_cel`, as every style's is.
 *
 * It finds how values change across a pixel from the triangle's own planes, and not at three taps.
 * Nearly all of a toon picture lies inside one band, so it smooths an edge, reads the shadow map or
 * looks for the rim only in the vectors where that can show. */
#ifndef TOON_SHADE_KERNELS_CEL_H
#define TOON_SHADE_KERNELS_CEL_H

#include "shade/kernels/glow.h"

/* A value, and the square of its gradient on the screen. */
typedef struct graded {
    vf value, slope_squared;
} graded;

/* The unit vector, with the slopes scaled alike. They keep their part along it. */
INLINE sloped3 unit_of(sloped3 v)
{
    const vf scale = vf_inverse_sqrt(vf3_dot(v.value, v.value));
    return (sloped3){vf3_scale(v.value, scale), vf3_scale(v.right, scale),
                     vf3_scale(v.down, scale)};
}

/* The cosine between a unit vector that turns and one that does not. */
INLINE sloped cosine_to(sloped3 turning, vf3 fixed)
{
    const vf cosine = vf3_dot(turning.value, fixed);
    const vf3 across = vf3_sub(fixed, vf3_scale(turning.value, cosine));
    return (sloped){cosine, vf3_dot(turning.right, across), vf3_dot(turning.down, across)};
}

INLINE graded graded_of(sloped v)
{
    return (graded){v.value, v.right * v.right + v.down * v.down};
}

INLINE graded light_value(const toon_material *m, graded d)
{
    const vf rate = half_lambert_rate(m->half_lambert, d.value);
    return (graded){half_lambert(m->half_lambert, d.value) + m->bias.value,
                    d.slope_squared * (rate * rate)};
}

INLINE vf edge_smoothed(edge e, graded x)
{
    const vf gap =
        vf_abs(x.value - (e.low + e.high) * 0.5f) - __builtin_fabsf(e.high - e.low) * 0.5f;
    const vm crossed = vf_less(gap * vf_abs(gap) * 4, x.slope_squared);
    const vf plain = edge_at(e, x.value);
    return vm_any(crossed)
               ? vf_select(crossed, edge_mean(e, x.value, vf_sqrt(x.slope_squared)), plain)
               : plain;
}

/* For step, linearstep and smoothstep. */
INLINE edge edge_of(const toon_banding *banding)
{
    return banding->type == TOON_BANDING_STEP
               ? edge_between(banding->threshold, banding->threshold, false)
               : edge_between(banding->min, banding->max, banding->type == TOON_BANDING_SMOOTHSTEP);
}

/* What stays the same for a whole batch. */
typedef struct cel_edges {
    edge band, second_shade, rim;
    vf dark_t, dark_first_shade; /* The tones in a cast shadow. */
    float rim_reach;             /* The square of a dot(N, V) from which on there is no rim. */
} cel_edges;

INLINE cel_edges edges_of(const toon_material *m)
{
    cel_edges e = {
        .band = edge_of(&m->banding),
        .second_shade = edge_between(m->second_shade.min, m->second_shade.max, true),
        .rim = edge_of(&m->rim.banding),
    };
    const vf dark = half_lambert(m->half_lambert, vf_splat(-1)) + m->bias.value;
    e.dark_t = edge_at(e.band, dark);
    e.dark_first_shade = edge_at(e.second_shade, dark);
    const float reach = 1.125f + m->rim.lift - e.rim.low;
    e.rim_reach = e.rim.low > 0 && e.rim.low <= e.rim.high ? reach * reach : FLT_MAX;
    return e;
}

/* To the eye, in proportion; it is a unit vector for an orthographic camera. */
INLINE vf3 way_to_eye(const batch *b, size_t i)
{
    return b->lighting->perspective ? vf3_scale(b->taps[0].position[i], vf_splat(-1))
                                    : vf3_splat((toon_vec3){0, 0, 1});
}

/* The cosine to `toward`, of which a part is the way to the eye and has a z of `depth`. That part
 * turns from pixel to pixel too. */
INLINE graded cosine_to_eye(const batch *b, sloped3 normal, vf3 toward, vf depth)
{
    const vf per_length = vf_inverse_sqrt(vf3_dot(toward, toward));
    const vf3 way = vf3_scale(toward, per_length);
    const vf turn = depth * per_length * b->lighting->eye_turn;
    const sloped own = cosine_to(normal, way);
    return graded_of((sloped){own.value, own.right - (normal.value.x - way.x * own.value) * turn,
                              own.down + (normal.value.y - way.y * own.value) * turn});
}

INLINE void find_cel_rim(const batch *b, const cel_edges *e, size_t i, sloped3 normal,
                         light_sums *restrict sums)
{
    const toon_rim *rim = &b->material->rim;
    const vf3 way = way_to_eye(b, i);
    const vf along = vf3_dot(normal.value, way);
    const vm near = vf_less(along * vf_abs(along), vf3_dot(way, way) * e->rim_reach);
    if (!vm_any(near)) {
        return;
    }
    const graded facing = cosine_to_eye(b, normal, way, way.z);
    vf share =
        edge_smoothed(e->rim, (graded){vf_sat(1 - facing.value + rim->lift), facing.slope_squared});
    if (rim->width > 0) {
        share *= thin_rim(b, i, normal.value, facing.value, vf_sqrt(facing.slope_squared));
    }
    sums->rim[i] = vf_select(near, share, vf_splat(0));
    sums->rimmed |= (vector_set)1 << i;
}

INLINE vf find_spot(const batch *b, size_t i, sloped3 normal, vf3 to_light)
{
    const toon_specular *specular = &b->material->specular;
    const vf3 eye = vf3_normalize(way_to_eye(b, i));
    graded margin = cosine_to_eye(b, normal, vf3_add(eye, to_light), eye.z);
    margin.value -= 1 - specular->size.value;
    return edge_smoothed(edge_between(0, specular->softness, true), margin);
}

/* Lights each vector as if nothing cast a shadow, and returns those that one would change. */
INLINE vector_set light_each(batch *restrict b, const cel_edges *e, bool uniform,
                             vf *restrict spots, light_sums *restrict sums)
{
    const toon_shader *shader = b->shader;
    const vf3 to_light = vf3_splat(shader->to_light);
    surface_points *at = &b->taps[0];
    vector_set in_light = 0;
    for (size_t i = 0, count = b->count; i < count; i++) {
        const slots from = slots_of(b, i, uniform);
        const sloped3 normal =
            unit_of(interpolate_sloped(b->varyings, b->varyings->normal, from, at->places[i]));
        const graded h = light_value(b->material, graded_of(cosine_to(normal, to_light)));
        const vf t = edge_smoothed(e->band, h);
        const vf first_shade =
            shader->has_second_shade ? edge_smoothed(e->second_shade, h) : e->dark_first_shade;
        at->normal[i] = normal.value;
        sums->last.t[i] = vf3_grey(t);
        sums->last.first_shade[i] = first_shade;
        in_light |=
            (vector_set)!vm_all(vf_equal(t, e->dark_t) & vf_equal(first_shade, e->dark_first_shade))
            << i;
        if (b->needs->position) {
            at->position[i] = interpolate3(b->varyings->position, from, at->places[i]);
        }
        if (shader->has_rim) {
            find_cel_rim(b, e, i, normal, sums);
        }
        if (shader->has_specular) {
            spots[i] = find_spot(b, i, normal, to_light);
        }
    }
    return in_light;
}

static void cast_cel_shadows(const batch *b, const cel_edges *e, vector_set in_light,
                             tones *restrict out)
{
    const toon_shadow_map *map = &b->lighting->shadows[0];
    vf visible[VECTORS];
    read_shadows(b, map, b->taps[0].normal, in_light, visible);
    for (; in_light; in_light &= in_light - 1) {
        const int i = lowest_bit(in_light);
        out->t[i] = vf3_grey(e->dark_t + (out->t[i].x - e->dark_t) * visible[i]);
        out->first_shade[i] =
            e->dark_first_shade + (out->first_shade[i] - e->dark_first_shade) * visible[i];
    }
}

static void light_cel(batch *b, light_sums *restrict sums)
{
    const cel_edges e = edges_of(b->material);
    vf spots[VECTORS];
    sums->rimmed = 0;
    const vector_set in_light =
        b->uniform ? light_each(b, &e, true, spots, sums) : light_each(b, &e, false, spots, sums);
    if (b->needs->shadow && b->lighting->shadows[0].texels) {
        cast_cel_shadows(b, &e, in_light, &sums->last);
    }
    if (b->material->pattern.type != TOON_PATTERN_NONE) {
        apply_pattern(b, sums->last.t);
    }
    const vf3 light = vf3_from_rgb(b->lighting->lights[0].color);
    for (size_t i = 0; b->shader->has_specular && i < b->count; i++) {
        sums->highlight[i] = vf3_scale(light, sums->last.t[i].x * spots[i]);
    }
}

#endif
