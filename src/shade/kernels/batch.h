/* A batch of fragments, and the surface under each. A fragment is one triangle at one pixel.
 *
 * The shader is a chain of short loops over a batch's arrays. Each loop keeps many independent
 * vectors in flight, and a part of the shader that is off costs one branch per batch. */
#ifndef TOON_SHADE_KERNELS_BATCH_H
#define TOON_SHADE_KERNELS_BATCH_H

#include "shade/kernels/pixels.h"
#include "shade/kernels/varyings.h"

enum {
    TAPS = 3, /* The pixel's centre, then its neighbours to the right and below. */
    GROUP = TOON_BLOCK_PIXELS / LANES, /* The fewest vectors that a batch can have. */
};

/* The slots of a vector's triangles. Fragments come in slot order and no slot is empty, so these
 * lie within LANES of the first, and one load and one permutation replace a gather. */
typedef struct slots {
    vi permutation;
    size_t first;
    bool uniform; /* They are all the first. This is a constant wherever it is true. */
} slots;

/* Where a varying is read. */
typedef struct place {
    vf x, y, w;
} place;

/* The surface at one tap of each fragment. */
typedef struct surface_points {
    place places[VECTORS];
    vf2 uv[2][VECTORS];
    vf3 normal[VECTORS];
    vf3 position[VECTORS];
    vf3 to_eye[VECTORS];
} surface_points;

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
    bool uniform;              /* Each vector lies in one triangle. */

    bool evenly_lit;    /* It has one tone all over, so only the first GROUP is lit. */
    bool lit_as_before; /* The batch before had that tone too, so nothing is lit again. */

    uv_slopes uv_slopes[2][VECTORS];
    uv_box islands[VECTORS];
    uv_slopes steepest; /* A bound on those of the first set, if `knows_steepest`. */
    bool knows_steepest;
    surface_points taps[TAPS];
} batch;

INLINE slots slots_of(const batch *b, size_t i, bool uniform)
{
    const uint32_t first = b->fragments[i * LANES] >> 16;
    return (slots){vi_permutation((vi)((vu_load(&b->fragments[i * LANES]) >> 16) - first)), first,
                   uniform};
}

INLINE vf pick(const float *values, slots from)
{
    return from.uniform ? vf_splat(values[from.first])
                        : vf_permute(&values[from.first], from.permutation);
}

INLINE plane pick_plane(const planes *p, slots from)
{
    return (plane){pick(p->at, from), pick(p->per_x, from), pick(p->per_y, from)};
}

INLINE vf plane_at(plane p, vf x, vf y)
{
    return p.at + p.per_x * x + p.per_y * y;
}

INLINE vf interpolate(const varying *v, slots from, place at)
{
    return pick(v->origin, from) + plane_at(pick_plane(&v->change, from), at.x, at.y) * at.w;
}

INLINE vf3 interpolate3(const varying v[3], slots from, place at)
{
    return (vf3){interpolate(&v[0], from, at), interpolate(&v[1], from, at),
                 interpolate(&v[2], from, at)};
}

/* A vector, and how it changes to the next pixel on the right and below. */
typedef struct sloped3 {
    vf3 value, right, down;
} sloped3;

typedef struct sloped {
    vf value, right, down;
} sloped;

INLINE sloped slope_of(const varying *v, slots from, place at, plane q)
{
    const plane p = pick_plane(&v->change, from);
    const vf change = plane_at(p, at.x, at.y) * at.w;
    return (sloped){pick(v->origin, from) + change, (p.per_x - change * q.per_x) * at.w,
                    (p.per_y - change * q.per_y) * at.w};
}

INLINE sloped3 interpolate_sloped(const varyings *all, const varying v[3], slots from, place at)
{
    const plane q = pick_plane(&all->q, from);
    const sloped x = slope_of(&v[0], from, at, q);
    const sloped y = slope_of(&v[1], from, at, q);
    const sloped z = slope_of(&v[2], from, at, q);
    return (sloped3){
        {x.value, y.value, z.value}, {x.right, y.right, z.right}, {x.down, y.down, z.down}};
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

INLINE lookups lookups_of(const batch *b, const toon_map *map, size_t tap)
{
    return (lookups){
        .count = b->count,
        .uv = b->taps[tap].uv[map->uv_set],
        .slopes = b->uv_slopes[map->uv_set],
        .wanted = EVERY_VECTOR,
        .steepest = b->knows_steepest && map->uv_set == 0 ? &b->steepest : NULL,
        .islands = map->uv_set == 0 && has_islands(b->surface, b->needs) ? b->islands : NULL,
    };
}

INLINE vf4 vertex_color(const batch *b, size_t tap, size_t i)
{
    const slots from = slots_of(b, i, false);
    const place at = b->taps[tap].places[i];
    return (vf4){interpolate3(b->varyings->color, from, at),
                 interpolate(&b->varyings->color[3], from, at)};
}

INLINE vf4 tinted_by_vertices(const batch *b, size_t i, vf4 color)
{
    if (!b->surface->tinted) {
        return color;
    }
    const vf4 tint = vertex_color(b, 0, i);
    return (vf4){vf3_mul(color.xyz, tint.xyz), color.w * tint.w};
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
        sample_map(&control->map, lookups_of(b, &control->map, tap), samples);
    }
    for (size_t i = 0; i < b->count; i++) {
        if (control->source == TOON_CONTROL_VERTEX_COLOR) {
            samples[i] = vertex_color(b, tap, i);
        }
        out[i] = control_value(control, &samples[i]);
    }
}

#endif
