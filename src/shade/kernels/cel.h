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

INLINE vf signed_square(vf v)
{
    return v * vf_abs(v);
}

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
    const vm crossed = vf_less(signed_square(gap) * 4, x.slope_squared);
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

/* The tone t, and how far a pixel is out of the second shade. */
typedef struct cel_tone {
    vf t, first_shade;
} cel_tone;

/* What stays the same for a whole batch. */
typedef struct cel_edges {
    edge band, second_shade, rim;
    cel_tone dark, lit; /* Beyond all edges. A cast shadow is dark too. */
    float rim_reach;    /* The square of a dot(N, V) from which on there is no rim. */
} cel_edges;

INLINE cel_tone tone_at(const toon_material *m, const cel_edges *e, float d)
{
    const vf h = half_lambert(m->half_lambert, vf_splat(d)) + m->bias.value;
    return (cel_tone){edge_at(e->band, h), edge_at(e->second_shade, h)};
}

INLINE cel_edges edges_of(const toon_shader *shader)
{
    const toon_material *m = &shader->material;
    cel_edges e = {.band = edge_of(&m->banding), .rim = edge_of(&m->rim.banding)};
    e.second_shade = shader->has_second_shade
                         ? edge_between(m->second_shade.min, m->second_shade.max, true)
                         : e.band;
    e.dark = tone_at(m, &e, -1);
    e.lit = tone_at(m, &e, 1);
    const float reach = 1.125f + m->rim.lift - e.rim.low;
    e.rim_reach = e.rim.low > 0 && e.rim.low <= e.rim.high ? reach * reach : 2;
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

INLINE vf find_cel_rim(const batch *b, const cel_edges *e, size_t i, sloped3 normal)
{
    const toon_rim *rim = &b->material->rim;
    const vf3 way = way_to_eye(b, i);
    const graded facing = cosine_to_eye(b, normal, way, way.z);
    const vf share =
        edge_smoothed(e->rim, (graded){vf_sat(1 - facing.value + rim->lift), facing.slope_squared});
    return rim->width > 0
               ? share * thin_rim(b, i, normal.value, facing.value, vf_sqrt(facing.slope_squared))
               : share;
}

INLINE vf find_spot(const batch *b, size_t i, sloped3 normal)
{
    const toon_specular *specular = &b->material->specular;
    const vf3 eye = vf3_normalize(way_to_eye(b, i));
    const vf3 between = vf3_add(eye, vf3_splat(b->shader->to_light));
    const vf3 swung = stretched(specular, between, normal.value);
    graded margin = cosine_to_eye(b, normal, swung, eye.z);
    if (specular->stretch > 0) {
        const vf shrink =
            vf3_dot(swung, swung) / vf_max(vf3_dot(between, between), vf_splat(1e-9f));
        margin = (graded){margin.value * vf_sqrt(shrink), margin.slope_squared * shrink};
    }
    margin.value -= 1 - specular->size.value;
    return edge_smoothed(edge_between(0, specular->softness, true), margin);
}

/* Where a batch needs more than a glance. */
typedef struct cel_doubts {
    uint32_t banded[VECTORS], rimmed[VECTORS]; /* The lanes near an edge, and near the rim. */
    vector_set any_banded, any_rimmed, in_light;
} cel_doubts;

/* What a glance needs of a vector's triangles. Most vectors have the same one as the last. */
typedef struct glance_setup {
    size_t slot;
    vf3 origin;
    plane x, y, z;   /* Of the normal's change. */
    vf below, above; /* The signed squares of dot(N, L) beyond which no edge is near. */
} glance_setup;

INLINE glance_setup set_up_glance(const batch *b, slots from)
{
    const varying *n = b->varyings->normal;
    const vf step = pick(b->varyings->light_steps, from);
    return (glance_setup){
        from.first,
        {pick(n[0].origin, from), pick(n[1].origin, from), pick(n[2].origin, from)},
        pick_plane(&n[0].change, from),
        pick_plane(&n[1].change, from),
        pick_plane(&n[2].change, from),
        signed_square(b->shader->even_below - step),
        signed_square(b->shader->even_above + step)};
}

INLINE vf3 normal_at(const glance_setup *s, place at)
{
    const vf3 change = {plane_at(s->x, at.x, at.y), plane_at(s->y, at.x, at.y),
                        plane_at(s->z, at.x, at.y)};
    return vf3_add(s->origin, vf3_scale(change, at.w));
}

/* Gives each pixel the tone that it has if no edge is near. Comparing squares spares normalising.
 */
INLINE void glance(batch *restrict b, const cel_edges *e, bool uniform, tones *restrict out,
                   cel_doubts *restrict doubts)
{
    const toon_shader *shader = b->shader;
    const vf3 to_light = vf3_splat(shader->to_light);
    surface_points *at = &b->taps[0];
    vector_set banded = 0;
    vector_set rimmed = 0;
    vector_set in_light = 0;
    glance_setup triangle = set_up_glance(b, slots_of(b, 0, uniform));
    for (size_t i = 0, count = b->count; i < count; i++) {
        const slots from = slots_of(b, i, uniform);
        if (!uniform || from.first != triangle.slot) {
            triangle = set_up_glance(b, from);
        }
        const vf3 normal = at->normal[i] = normal_at(&triangle, at->places[i]);
        const vf square = vf3_dot(normal, normal);
        const vf d = signed_square(vf3_dot(normal, to_light));
        const vm lit = vf_less(triangle.above * square, d);
        const vm dark = vf_less(d, triangle.below * square);
        out->t[i] = vf3_grey(vf_select(dark, e->dark.t, e->lit.t));
        out->first_shade[i] = vf_select(dark, e->dark.first_shade, e->lit.first_shade);
        doubts->banded[i] = vm_bits(lit | dark) ^ ALL_LANES;
        banded |= (vector_set)(doubts->banded[i] != 0) << i;
        in_light |= (vector_set)!vm_all(dark) << i;
        if (b->needs->position) {
            at->position[i] = interpolate3(b->varyings->position, from, at->places[i]);
        }
        if (shader->has_rim) {
            const vf3 way = way_to_eye(b, i);
            doubts->rimmed[i] = vm_bits(vf_less(signed_square(vf3_dot(normal, way)),
                                                vf3_dot(way, way) * square * e->rim_reach));
            rimmed |= (vector_set)(doubts->rimmed[i] != 0) << i;
        }
    }
    doubts->any_banded = banded;
    doubts->any_rimmed = rimmed;
    doubts->in_light = in_light;
}

INLINE void settle_tone(const batch *b, const cel_edges *e, size_t i, sloped3 normal, vm doubtful,
                        tones *restrict out)
{
    const graded h =
        light_value(b->material, graded_of(cosine_to(normal, vf3_splat(b->shader->to_light))));
    out->t[i] = vf3_grey(vf_select(doubtful, edge_smoothed(e->band, h), out->t[i].x));
    if (b->shader->has_second_shade) {
        out->first_shade[i] =
            vf_select(doubtful, edge_smoothed(e->second_shade, h), out->first_shade[i]);
    }
}

static void settle_doubts(const batch *b, const cel_edges *e, const cel_doubts *doubts,
                          light_sums *restrict sums)
{
    const vector_set shiny = b->shader->has_specular ? first_vectors(b->count) : 0;
    for (vector_set left = doubts->any_banded | doubts->any_rimmed | shiny; left;
         left &= left - 1) {
        const size_t i = (size_t)lowest_bit(left);
        const sloped3 normal = unit_of(interpolate_sloped(
            b->varyings, b->varyings->normal, slots_of(b, i, false), b->taps[0].places[i]));
        if (has_vector(doubts->any_banded, i)) {
            settle_tone(b, e, i, normal, vm_from_bits(doubts->banded[i]), &sums->last);
        }
        if (has_vector(doubts->any_rimmed, i)) {
            sums->rim[i] = vf_select(vm_from_bits(doubts->rimmed[i]), find_cel_rim(b, e, i, normal),
                                     vf_splat(0));
        }
        if (shiny) {
            sums->highlight[i] =
                vf3_scale(vf3_from_rgb(b->lighting->lights[0].color), find_spot(b, i, normal));
        }
    }
    sums->rimmed = doubts->any_rimmed;
}

static void cast_cel_shadows(const batch *b, cel_tone dark, vector_set in_light,
                             tones *restrict out)
{
    vf visible[VECTORS];
    read_shadows(b, &b->lighting->shadows[0], b->taps[0].normal, in_light, visible);
    for (; in_light; in_light &= in_light - 1) {
        const int i = lowest_bit(in_light);
        out->t[i] = vf3_grey(dark.t + (out->t[i].x - dark.t) * visible[i]);
        out->first_shade[i] =
            dark.first_shade + (out->first_shade[i] - dark.first_shade) * visible[i];
    }
}

static void light_cel(batch *b, light_sums *restrict sums)
{
    const cel_edges e = edges_of(b->shader);
    vf3 *t = sums->last.t;
    cel_doubts doubts;
    if (b->uniform) {
        glance(b, &e, true, &sums->last, &doubts);
    } else {
        glance(b, &e, false, &sums->last, &doubts);
    }
    settle_doubts(b, &e, &doubts, sums);
    if (b->needs->shadow && b->lighting->shadows[0].texels) {
        cast_cel_shadows(b, e.dark, doubts.in_light, &sums->last);
    }
    if (b->material->pattern.type != TOON_PATTERN_NONE) {
        apply_pattern(b, t);
    }
    for (size_t i = 0; b->shader->has_specular && i < b->count; i++) {
        sums->highlight[i] = vf3_mul(sums->highlight[i], t[i]);
    }
}

#endif
