/* Finding the surface under each fragment: UVs, position, normal and the way to the eye. */
#ifndef TOON_SHADE_KERNELS_SURFACE_H
#define TOON_SHADE_KERNELS_SURFACE_H

#include "shade/kernels/batch.h"

/* Finds one tap's places and, unless `set` is negative, one set of UVs there. */
INLINE void locate(batch *restrict b, size_t tap, int set, bool uniform)
{
    const varyings *v = b->varyings;
    surface_points *out = &b->taps[tap];
    for (size_t i = 0, count = b->count; i < count; i++) {
        const slots from = slots_of(b, i, uniform);
        const vf2 pixel = pixel_in_tile(b, i);
        const vf x = tap == 1 ? pixel.x + 1 : pixel.x;
        const vf y = tap == 2 ? pixel.y + 1 : pixel.y;
        const plane q = pick_plane(&v->q, from);
        const place at = {x, y, 1 / vf_max(plane_at(q, x, y), vf_splat(FLT_MIN))};
        out->places[i] = at;
        if (set >= 0) {
            const sloped s = slope_of(&v->uv[set][0], from, at, q);
            const sloped t = slope_of(&v->uv[set][1], from, at, q);
            out->uv[set][i] = (vf2){s.value, t.value};
            if (tap == 0) {
                b->uv_slopes[set][i] = (uv_slopes){{s.right, t.right}, {s.down, t.down}};
            }
        }
    }
}

static void locate_any(batch *b, size_t tap, int set)
{
    locate(b, tap, set, false);
}

/* The commonest cases get their own copies of the loop. */
static void locate_tap(batch *b, size_t tap)
{
    const bool *uv = b->needs->uv;
    if (tap == 0 && uv[0] && b->uniform) {
        locate(b, 0, 0, true);
    } else if (tap == 0 && uv[0]) {
        locate(b, 0, 0, false);
    } else {
        locate_any(b, tap, uv[0] ? 0 : -1);
    }
    if (uv[1]) {
        locate_any(b, tap, 1);
    }
}

/* The slopes stay as they are: a turn keeps their length. */
static void move_uvs(batch *b, size_t tap)
{
    const toon_uv_animation *motion = &b->material->uv_animation;
    vf mask[VECTORS];
    read_control(b, &motion->mask, tap, mask);
    for (int set = 0; set < 2; set++) {
        vf2 *uv = b->taps[tap].uv[set];
        for (size_t i = 0; b->needs->uv[set] && i < b->count; i++) {
            uv[i] = animate_uv(motion, uv[i], mask[i] * b->surface->time);
        }
    }
}

INLINE void interpolate_each(const batch *b, const varying v[3], const place *places, size_t count,
                             bool uniform, bool normalize, vf3 *restrict out)
{
    for (size_t i = 0; i < count; i++) {
        const vf3 value = interpolate3(v, slots_of(b, i, uniform), places[i]);
        out[i] = normalize ? vf3_normalize(value) : value;
    }
}

static void interpolate_vectors(const batch *b, const varying v[3], const place *places,
                                bool normalize, vf3 *restrict out)
{
    const size_t count = b->evenly_lit ? GROUP : b->count;
    if (b->uniform) {
        interpolate_each(b, v, places, count, true, normalize, out);
    } else {
        interpolate_each(b, v, places, count, false, normalize, out);
    }
}

typedef struct tangent_frame {
    vf3 tangent, bitangent;
} tangent_frame;

/* From the way that the UVs run along the triangle's two edges. */
static tangent_frame derive_frame(const batch *b, slots from, vf3 normal)
{
    vf3 edges[2];
    vf2 steps[2];
    for (size_t k = 0; k < 2; k++) {
        const float(*values)[SLOT_ROOM] = b->varyings->edges[k];
        edges[k] = (vf3){pick(values[0], from), pick(values[1], from), pick(values[2], from)};
        steps[k] = (vf2){pick(values[3], from), pick(values[4], from)};
    }
    const vf3 p = vf3_cross(edges[1], normal);
    const vf3 q = vf3_cross(normal, edges[0]);
    const vf3 tangent = vf3_add(vf3_scale(p, steps[0].x), vf3_scale(q, steps[1].x));
    const vf3 bitangent = vf3_add(vf3_scale(p, steps[0].y), vf3_scale(q, steps[1].y));
    const vf longer = vf_max(vf3_dot(tangent, tangent), vf3_dot(bitangent, bitangent));
    const vf unit = vf_inverse_sqrt(longer) * (b->surface->mirrored ? -1.0f : 1.0f);
    return (tangent_frame){vf3_scale(tangent, unit), vf3_scale(bitangent, unit)};
}

static tangent_frame stored_frame(const batch *b, slots from, place at, vf3 normal)
{
    const vf3 tangent = vf3_normalize(interpolate3(b->varyings->tangent, from, at));
    const vf sign = interpolate(&b->varyings->tangent[3], from, at);
    return (tangent_frame){tangent, vf3_scale(vf3_cross(normal, tangent), sign)};
}

static void apply_normal_map(batch *b, size_t tap)
{
    const toon_normal_map *map = &b->material->normal_map;
    surface_points *at = &b->taps[tap];
    vf4 texels[VECTORS];
    sample_map(&map->map, lookups_of(b, &map->map, tap), texels);
    for (size_t i = 0; i < b->count; i++) {
        const vf3 normal = at->normal[i];
        const vf3 tilt = vf3_sub(vf3_add(texels[i].xyz, texels[i].xyz), vf3_grey(vf_splat(1)));
        const slots from = slots_of(b, i, false);
        const tangent_frame frame = b->surface->streams[TOON_STREAM_TANGENT]
                                        ? stored_frame(b, from, at->places[i], normal)
                                        : derive_frame(b, from, normal);
        const vf3 sideways = vf3_add(vf3_scale(frame.tangent, tilt.x * map->scale),
                                     vf3_scale(frame.bitangent, tilt.y * map->scale));
        at->normal[i] = vf3_normalize(vf3_add(sideways, vf3_scale(normal, tilt.z)));
    }
}

static void describe_tap(batch *b, size_t tap)
{
    surface_points *at = &b->taps[tap];
    locate_tap(b, tap);
    if (b->shader->moves_uv) {
        move_uvs(b, tap);
    }
    if (b->needs->lit_as_cel) {
        return;
    }
    if (b->needs->position) {
        interpolate_vectors(b, b->varyings->position, at->places, false, at->position);
    }
    if (b->needs->normal && !b->lit_as_before) {
        interpolate_vectors(b, b->varyings->normal, at->places, b->material->normalize, at->normal);
        if (b->material->normal_map.map.texture) {
            apply_normal_map(b, tap);
        }
    }
    for (size_t i = 0; b->needs->to_eye && i < b->count; i++) {
        at->to_eye[i] = b->lighting->perspective
                            ? vf3_normalize(vf3_scale(at->position[i], vf_splat(-1)))
                            : vf3_splat((toon_vec3){0, 0, 1});
    }
}

static void find_islands(batch *b)
{
    const float(*sides)[SLOT_ROOM] = b->varyings->islands;
    for (size_t i = 0; i < b->count; i++) {
        const slots from = slots_of(b, i, false);
        b->islands[i] = (uv_box){{pick(sides[0], from), pick(sides[1], from)},
                                 {pick(sides[2], from), pick(sides[3], from)}};
    }
}

/* Fills in what the batch's needs name. */
static void describe_surface(batch *b)
{
    if (has_islands(b->surface, b->needs)) {
        find_islands(b);
    }
    for (size_t tap = 0; tap < tap_count(b); tap++) {
        describe_tap(b, tap);
    }
}

#endif
