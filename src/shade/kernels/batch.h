/* A batch of fragments, and the surface under each. A fragment is one triangle at one pixel.
 *
 * The shader is a chain of short loops over a batch's arrays. Each loop keeps many independent
 * vectors in flight, and a part of the shader that is off costs one branch per batch. */
#ifndef TOON_SHADE_KERNELS_BATCH_H
#define TOON_SHADE_KERNELS_BATCH_H

#include "shade/kernels/varyings.h"

enum {
    BATCH = 128,
    VECTORS = BATCH / LANES,
    TAPS = 3, /* The pixel's centre, then its neighbours to the right and below. */
};

/* The slots of a vector's triangles. Fragments come in slot order and no slot is empty, so these
 * lie within LANES of the first, and one load and one permutation replace a gather. */
typedef struct slots {
    vi permutation;
    size_t first;
} slots;

/* The surface at one tap of each fragment. */
typedef struct spots {
    vf2 weights[VECTORS];
    vf2 uv[2][VECTORS];
    vf3 normal[VECTORS];
    vf3 position[VECTORS];
    vf3 to_eye[VECTORS];
} spots;

typedef struct batch {
    const toon_lighting *lighting;
    const toon_surface *surface;
    const toon_shader *shader;
    const toon_material *material;
    const toon_needs *needs;
    const varyings *varyings;
    int x, y;                  /* The tile's first pixel. */
    const uint32_t *fragments; /* Each is slot << 16 | y << 8 | x. */
    size_t count;              /* Vectors; they hold a multiple of 16 fragments. */

    slots slots[VECTORS];
    uv_slopes weight_slopes[VECTORS];
    uv_slopes uv_slopes[2][VECTORS];
    spots taps[TAPS];
} batch;

INLINE vf pick(const float *values, slots from)
{
    return vf_permute(&values[from.first], from.permutation);
}

INLINE vf2 pick_along(const varying *v, slots from)
{
    return (vf2){pick(v->along[0], from), pick(v->along[1], from)};
}

INLINE vf dot2(vf2 a, vf2 b)
{
    return a.x * b.x + a.y * b.y;
}

INLINE vf interpolate(const varying *v, slots from, vf2 at)
{
    return pick(v->at, from) + dot2(pick_along(v, from), at);
}

INLINE vf3 interpolate3(const varying v[3], slots from, vf2 at)
{
    return (vf3){interpolate(&v[0], from, at), interpolate(&v[1], from, at),
                 interpolate(&v[2], from, at)};
}

INLINE vf2 pixel_in_tile(const batch *b, size_t i)
{
    const vu fragment = vu_load(&b->fragments[i * LANES]);
    return (vf2){channel_of(fragment, 0), channel_of(fragment, 1)};
}

/* In the frame's pixels, which supersampling does not change. */
INLINE vf2 pixel_in_frame(const batch *b, size_t i)
{
    const vf2 pixel = pixel_in_tile(b, i);
    const float supersample = (float)b->lighting->supersample;
    return (vf2){(pixel.x + ((float)b->x + 0.5f)) / supersample,
                 (pixel.y + ((float)b->y + 0.5f)) / supersample};
}

INLINE size_t tap_count(const batch *b)
{
    return b->needs->neighbours ? TAPS : 1;
}

/* The taps that anti-aliasing compares. */
INLINE size_t edge_taps(const batch *b)
{
    return b->material->antialias ? TAPS : 1;
}

/* Finds each fragment's triangle, its weights there, and how fast they change. */
static void locate_fragments(batch *restrict b)
{
    const varyings *v = b->varyings;
    const bool slopes = b->needs->uv[0] || b->needs->uv[1] || b->needs->neighbours;
    for (size_t i = 0; i < b->count; i++) {
        const uint32_t first = b->fragments[i * LANES] >> 16;
        const slots from = {vi_permutation((vi)((vu_load(&b->fragments[i * LANES]) >> 16) - first)),
                            first};
        const vf2 pixel = pixel_in_tile(b, i);
        const vf w = 1 / interpolate(&v->q, from, pixel);
        const vf2 weights = {interpolate(&v->weights[0], from, pixel) * w,
                             interpolate(&v->weights[1], from, pixel) * w};
        if (slopes) {
            const vf2 q = pick_along(&v->q, from);
            const vf2 s = pick_along(&v->weights[0], from);
            const vf2 t = pick_along(&v->weights[1], from);
            b->weight_slopes[i] =
                (uv_slopes){{(s.x - weights.x * q.x) * w, (t.x - weights.y * q.x) * w},
                            {(s.y - weights.x * q.y) * w, (t.y - weights.y * q.y) * w}};
        }
        b->slots[i] = from;
        b->taps[0].weights[i] = weights;
    }
    for (size_t i = 0; b->needs->neighbours && i < b->count; i++) {
        const vf2 centre = b->taps[0].weights[i];
        const uv_slopes *step = &b->weight_slopes[i];
        b->taps[1].weights[i] = (vf2){centre.x + step->right.x, centre.y + step->right.y};
        b->taps[2].weights[i] = (vf2){centre.x + step->down.x, centre.y + step->down.y};
    }
}

static void interpolate_uv(batch *restrict b, int set)
{
    const varying *uv = b->varyings->uv[set];
    for (size_t i = 0; i < b->count; i++) {
        const vf2 origin = {pick(uv[0].at, b->slots[i]), pick(uv[1].at, b->slots[i])};
        const vf2 u = pick_along(&uv[0], b->slots[i]);
        const vf2 v = pick_along(&uv[1], b->slots[i]);
        const uv_slopes *step = &b->weight_slopes[i];
        b->uv_slopes[set][i] = (uv_slopes){{dot2(u, step->right), dot2(v, step->right)},
                                           {dot2(u, step->down), dot2(v, step->down)}};
        for (size_t tap = 0; tap < tap_count(b); tap++) {
            const vf2 at = b->taps[tap].weights[i];
            b->taps[tap].uv[set][i] = (vf2){origin.x + dot2(u, at), origin.y + dot2(v, at)};
        }
    }
}

INLINE lookups lookups_of(const batch *b, const toon_map *map, size_t tap)
{
    return (lookups){b->count, b->taps[tap].uv[map->uv_set], b->uv_slopes[map->uv_set], NULL};
}

INLINE vf4 vertex_color(const batch *b, size_t tap, size_t i)
{
    const vf2 at = b->taps[tap].weights[i];
    return (vf4){interpolate3(b->varyings->color, b->slots[i], at),
                 interpolate(&b->varyings->color[3], b->slots[i], at)};
}

static void read_control(const batch *b, const toon_control *control, size_t tap, vf *restrict out)
{
    if (control->source == TOON_CONTROL_CONSTANT) {
        for (size_t i = 0; i < b->count; i++) {
            out[i] = vf_splat(control->value);
        }
        return;
    }
    vf4 samples[VECTORS];
    if (control->source == TOON_CONTROL_MAP) {
        sample_map(&control->map, lookups_of(b, &control->map, tap), NULL, samples);
    }
    for (size_t i = 0; i < b->count; i++) {
        if (control->source == TOON_CONTROL_VERTEX_COLOR) {
            samples[i] = vertex_color(b, tap, i);
        }
        out[i] = control_value(control, &samples[i]);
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

static void interpolate_vectors(const batch *b, const varying v[3], const vf2 *weights,
                                bool normalize, vf3 *restrict out)
{
    for (size_t i = 0; i < b->count; i++) {
        const vf3 value = interpolate3(v, b->slots[i], weights[i]);
        out[i] = normalize ? vf3_normalize(value) : value;
    }
}

typedef struct tangent_frame {
    vf3 tangent, bitangent;
} tangent_frame;

/* From the way that the UVs run across the triangle's two edges. */
static tangent_frame derive_frame(const batch *b, size_t i, vf3 normal)
{
    const varying *position = b->varyings->position;
    const varying *uv = b->varyings->uv[b->material->normal_map.map.uv_set];
    const vf2 x = pick_along(&position[0], b->slots[i]);
    const vf2 y = pick_along(&position[1], b->slots[i]);
    const vf2 z = pick_along(&position[2], b->slots[i]);
    const vf2 u = pick_along(&uv[0], b->slots[i]);
    const vf2 v = pick_along(&uv[1], b->slots[i]);
    const vf3 p = vf3_cross((vf3){x.y, y.y, z.y}, normal);
    const vf3 q = vf3_cross(normal, (vf3){x.x, y.x, z.x});
    const vf3 tangent = vf3_add(vf3_scale(p, u.x), vf3_scale(q, u.y));
    const vf3 bitangent = vf3_add(vf3_scale(p, v.x), vf3_scale(q, v.y));
    const vf unit =
        vf_inverse_sqrt(vf_max(vf3_dot(tangent, tangent), vf3_dot(bitangent, bitangent))) *
        (b->surface->mirrored ? -1.0f : 1.0f);
    return (tangent_frame){vf3_scale(tangent, unit), vf3_scale(bitangent, unit)};
}

static tangent_frame stored_frame(const batch *b, size_t i, vf2 at, vf3 normal)
{
    const vf3 tangent = vf3_normalize(interpolate3(b->varyings->tangent, b->slots[i], at));
    return (tangent_frame){tangent,
                           vf3_scale(vf3_cross(normal, tangent),
                                     interpolate(&b->varyings->tangent[3], b->slots[i], at))};
}

static void apply_normal_map(batch *b, size_t tap)
{
    const toon_normal_map *map = &b->material->normal_map;
    spots *at = &b->taps[tap];
    vf4 texels[VECTORS];
    sample_map(&map->map, lookups_of(b, &map->map, tap), NULL, texels);
    for (size_t i = 0; i < b->count; i++) {
        const vf3 normal = at->normal[i];
        const vf3 tilt = vf3_sub(vf3_add(texels[i].xyz, texels[i].xyz), vf3_grey(vf_splat(1)));
        const tangent_frame frame = b->surface->streams[TOON_STREAM_TANGENT]
                                        ? stored_frame(b, i, at->weights[i], normal)
                                        : derive_frame(b, i, normal);
        const vf3 sideways = vf3_add(vf3_scale(frame.tangent, tilt.x * map->scale),
                                     vf3_scale(frame.bitangent, tilt.y * map->scale));
        at->normal[i] = vf3_normalize(vf3_add(sideways, vf3_scale(normal, tilt.z)));
    }
}

static void describe_tap(batch *b, size_t tap)
{
    spots *at = &b->taps[tap];
    if (b->shader->moves_uv) {
        move_uvs(b, tap);
    }
    if (b->needs->position) {
        interpolate_vectors(b, b->varyings->position, at->weights, false, at->position);
    }
    if (b->needs->normal) {
        interpolate_vectors(b, b->varyings->normal, at->weights, b->material->normalize,
                            at->normal);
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

/* Fills in what the batch's needs name. */
static void describe_surface(batch *b)
{
    locate_fragments(b);
    for (int set = 0; set < 2; set++) {
        if (b->needs->uv[set]) {
            interpolate_uv(b, set);
        }
    }
    for (size_t tap = 0; tap < tap_count(b); tap++) {
        describe_tap(b, tap);
    }
}

#endif
