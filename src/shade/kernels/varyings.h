/* Setting triangles up for shading. Only those that are visible get this far, so it is here, and
 * not in the vertex stage, that normals and UVs are read at all. */
#ifndef TOON_SHADE_KERNELS_VARYINGS_H
#define TOON_SHADE_KERNELS_VARYINGS_H

#include "raster/kernels/corners.h"
#include "shade/kernels/vertices.h"

enum {
    MAX_SLOTS = 128,            /* Triangles that are set up at a time. */
    SLOT_ROOM = MAX_SLOTS + 16, /* A vector may start at the last. */
};

/* Whether a triangle has one tone all over. Those that are wholly lit share theirs, as do those
 * that are wholly shaded. */
enum {
    UNEVEN,
    FLAT, /* It has one normal. */
    WHOLLY_LIT,
    WHOLLY_SHADED,
};

/* For each triangle, at + per_x * x + per_y * y, in pixels from the tile's first. */
typedef struct planes {
    float at[SLOT_ROOM], per_x[SLOT_ROOM], per_y[SLOT_ROOM];
} planes;

/* A value that varies over each triangle: origin + change * w. With the first vertex's value kept
 * apart, one that is the same at all three comes out exactly. */
typedef struct varying {
    float origin[SLOT_ROOM];
    planes change;
} varying;

typedef struct varyings {
    planes q; /* 1 / w */
    varying position[3], normal[3], tangent[4], uv[2][2], color[4];
    float islands[4][SLOT_ROOM]; /* As in the stream, but tiled. */
    int32_t evenness[SLOT_ROOM];
    float light_steps[SLOT_ROOM]; /* Roughly the most that dot(N, L) changes across a pixel. */

    /* For shadows: the weights of the second and third vertex, and how far the smooth surface rises
     * over the edges from vertex 1 to 2, 0 to 1, and 0 to 2. */
    varying weights[2];
    float bulges[3][SLOT_ROOM];
    bool bulging;                     /* Any of them does. */
    float flat_normals[3][SLOT_ROOM]; /* Of the triangle itself, on the side that is shaded. */
    float face[SLOT_ROOM];            /* 1 on a smooth face, which takes no shadow. */

    /* For normal maps without tangents: x, y, z, u and v from the first vertex to the others. */
    float edges[2][5][SLOT_ROOM];
} varyings;

/* One vector of triangles, on its way into slots from `slot` on. */
typedef struct triangle_setup {
    const toon_surface *surface;
    const int32_t *indices; /* As in entry_vector. */
    varyings *out;
    size_t slot;
    plane weights[2]; /* Those of the second and third vertex, divided by w. */
} triangle_setup;

INLINE void set_planes(planes *out, size_t slot, plane p)
{
    vf_store(&out->at[slot], p.at);
    vf_store(&out->per_x[slot], p.per_x);
    vf_store(&out->per_y[slot], p.per_y);
}

INLINE void set_corner_values(const triangle_setup *s, varying *out, vf v0, vf v1, vf v2)
{
    vf_store(&out->origin[s->slot], v0);
    set_planes(&out->change, s->slot, plane_of_changes(s->weights, v1 - v0, v2 - v0));
}

INLINE void set_corner_vectors(const triangle_setup *s, varying out[3], const vf3 v[3])
{
    set_corner_values(s, &out[0], v[0].x, v[1].x, v[2].x);
    set_corner_values(s, &out[1], v[0].y, v[1].y, v[2].y);
    set_corner_values(s, &out[2], v[0].z, v[1].z, v[2].z);
}

INLINE vf4 read_corner(const triangle_setup *s, toon_stream stream, size_t corner)
{
    return gather_stream(s->surface, stream, 0, &s->indices[corner], 4);
}

/* The corners of a clipped piece lie somewhere in its triangle, and not at its vertices. */
static void weigh_pieces(const toon_bins *bins, const entry_vector *from, vf weights[3][2])
{
    for (uint32_t lanes = from->pieces; lanes; lanes &= lanes - 1) {
        const int lane = lowest_bit(lanes);
        const toon_piece *piece = toon_bins_piece(bins, from->entries[lane]);
        for (size_t i = 0; i < 6; i++) {
            vf *weight = &weights[i / 2][i % 2];
            *weight = vf_select(vm_from_bits(1U << lane), vf_splat(piece->weights[i / 2][i % 2]),
                                *weight);
        }
    }
}

static vf3 face_normals(const triangle_setup *s)
{
    const vf3 origin = read_corner(s, TOON_STREAM_POSITION, 0).xyz;
    const vf3 edge1 = vf3_normalize(vf3_sub(read_corner(s, TOON_STREAM_POSITION, 1).xyz, origin));
    const vf3 edge2 = vf3_normalize(vf3_sub(read_corner(s, TOON_STREAM_POSITION, 2).xyz, origin));
    return vf3_direction(&s->surface->normal_to_view, vf3_cross(edge1, edge2));
}

/* `side` is -1 for a back face, else 1. */
INLINE void find_normals(const triangle_setup *s, vf side, vf3 normals[3])
{
    UNROLL
    for (size_t k = 0; k < 3; k++) {
        vf3 normal =
            vf3_direction(&s->surface->normal_to_view, read_corner(s, TOON_STREAM_NORMAL, k).xyz);
        const vm usable = vf_less(vf_splat(1e-30f), vf3_dot(normal, normal));
        if (!vm_all(usable)) {
            normal = vf3_select(usable, normal, face_normals(s));
        }
        normals[k] = vf3_scale(normal, vf_inverse_sqrt(vf3_dot(normal, normal)) * side);
    }
}

/* Between its corners a normal is shorter than 1, though never shorter than its least cosine with
 * the first, so normalising moves dot(N, L) away from 0 by a known amount at most. An even triangle
 * gets one normal, which keeps it even at pixel centres that lie just outside it. */
INLINE void find_evenness(const triangle_setup *s, vf3 normals[3])
{
    const toon_shader *shader = s->surface->shader;
    const vf3 light = vf3_splat(shader->to_light);
    const vf d[] = {vf3_dot(normals[0], light), vf3_dot(normals[1], light),
                    vf3_dot(normals[2], light)};
    const vf shortest =
        vf_sat(vf_min(vf3_dot(normals[0], normals[1]), vf3_dot(normals[0], normals[2])));
    const vf above = vf_max(shortest * shader->even_above, vf_splat(shader->even_above));
    const vf below = vf_min(shortest * shader->even_below, vf_splat(shader->even_below));
    const vm lit = vf_less(above, vf_min(vf_min(d[0], d[1]), d[2]));
    const vm shaded = vf_less(vf_max(vf_max(d[0], d[1]), d[2]), below);
    const vm flat = vf3_equal(normals[0], normals[1]) & vf3_equal(normals[0], normals[2]);
    const vi otherwise = vi_select(flat, vi_splat(FLAT), vi_splat(UNEVEN));
    vi_store(&s->out->evenness[s->slot],
             vi_select(lit, vi_splat(WHOLLY_LIT),
                       vi_select(shaded, vi_splat(WHOLLY_SHADED), otherwise)));
    normals[1] = vf3_select(lit | shaded, normals[0], normals[1]);
    normals[2] = vf3_select(lit | shaded, normals[0], normals[2]);
}

INLINE void find_light_step(const triangle_setup *s, const plane screen[2], const vf3 normals[3])
{
    const vf3 light = vf3_splat(s->surface->shader->to_light);
    const plane d = plane_through(screen, vf3_dot(normals[0], light), vf3_dot(normals[1], light),
                                  vf3_dot(normals[2], light));
    vf_store(&s->out->light_steps[s->slot], vf_abs(d.per_x) + vf_abs(d.per_y));
}

static void set_up_tangents(const triangle_setup *s, vf side)
{
    vf3 tangents[3];
    vf signs[3];
    for (size_t k = 0; k < 3; k++) {
        const vf4 tangent = read_corner(s, TOON_STREAM_TANGENT, k);
        tangents[k] =
            vf3_scale(vf3_normalize(vf3_direction(&s->surface->to_view, tangent.xyz)), side);
        signs[k] = tangent.w * (s->surface->mirrored ? -side : side);
    }
    set_corner_vectors(s, s->out->tangent, tangents);
    set_corner_values(s, &s->out->tangent[3], signs[0], signs[1], signs[2]);
}

INLINE vf bulge_of(const vf3 positions[3], const vf3 normals[3], size_t a, size_t b)
{
    return vf_max(vf3_dot(vf3_sub(positions[a], positions[b]), vf3_sub(normals[a], normals[b])),
                  vf_splat(0));
}

static void set_up_edges(const triangle_setup *s, const vf3 positions[3])
{
    const toon_material *material = &s->surface->shader->material;
    vf2 uv[3];
    for (size_t k = 0; k < 3; k++) {
        const vf4 sets = read_corner(s, TOON_STREAM_UV, k);
        uv[k] = tiled_uv(material, &sets, material->normal_map.map.uv_set);
    }
    for (size_t k = 1; k < 3; k++) {
        const vf3 edge = vf3_sub(positions[k], positions[0]);
        const vf values[] = {edge.x, edge.y, edge.z, uv[k].x - uv[0].x, uv[k].y - uv[0].y};
        for (size_t i = 0; i < 5; i++) {
            vf_store(&s->out->edges[k - 1][i][s->slot], values[i]);
        }
    }
}

/* Of the corner that is least so. */
INLINE vf share_of_face(const triangle_setup *s)
{
    vf share = vf_splat(s->surface->shader->material.face.smooth ? 1 : 0);
    for (size_t k = 0; k < 3 && s->surface->shader->material.face.smooth; k++) {
        share = vf_min(share, read_corner(s, TOON_STREAM_NORMAL, k).w);
    }
    return share;
}

static void set_up_flat_normal(const triangle_setup *s, const vf3 positions[3],
                               const vf3 normals[3])
{
    const vf3 across = vf3_normalize(
        vf3_cross(vf3_sub(positions[1], positions[0]), vf3_sub(positions[2], positions[0])));
    const vf agreement = vf3_dot(across, vf3_add(normals[0], vf3_add(normals[1], normals[2])));
    const vf3 flat =
        vf3_scale(across, vf_select(vf_negative(agreement), vf_splat(-1), vf_splat(1)));
    vf_store(&s->out->flat_normals[0][s->slot], flat.x);
    vf_store(&s->out->flat_normals[1][s->slot], flat.y);
    vf_store(&s->out->flat_normals[2][s->slot], flat.z);
}

static void set_up_positions(const triangle_setup *s, const toon_needs *needs, const vf3 normals[3])
{
    vf3 positions[3];
    for (size_t k = 0; k < 3; k++) {
        positions[k] = vf3_point(&s->surface->to_view, read_corner(s, TOON_STREAM_POSITION, k).xyz);
    }
    set_corner_vectors(s, s->out->position, positions);
    if (needs->shadow) {
        set_corner_values(s, &s->out->weights[0], vf_splat(0), vf_splat(1), vf_splat(0));
        set_corner_values(s, &s->out->weights[1], vf_splat(0), vf_splat(0), vf_splat(1));
        vf_store(&s->out->face[s->slot], share_of_face(s));
        const vf bulges[] = {bulge_of(positions, normals, 1, 2), bulge_of(positions, normals, 0, 1),
                             bulge_of(positions, normals, 0, 2)};
        for (size_t k = 0; k < 3; k++) {
            vf_store(&s->out->bulges[k][s->slot], bulges[k]);
        }
        set_up_flat_normal(s, positions, normals);
        s->out->bulging |= vm_any(vf_positive(bulges[0] + bulges[1] + bulges[2]));
    }
    if (s->surface->shader->material.normal_map.map.texture) {
        set_up_edges(s, positions);
    }
}

INLINE void set_up_uvs(const triangle_setup *s, const bool wanted[2])
{
    const toon_material *material = &s->surface->shader->material;
    const vf4 sets[] = {read_corner(s, TOON_STREAM_UV, 0), read_corner(s, TOON_STREAM_UV, 1),
                        read_corner(s, TOON_STREAM_UV, 2)};
    UNROLL
    for (int set = 0; set < 2; set++) {
        if (wanted[set]) {
            const vf2 uv[] = {tiled_uv(material, &sets[0], set), tiled_uv(material, &sets[1], set),
                              tiled_uv(material, &sets[2], set)};
            set_corner_values(s, &s->out->uv[set][0], uv[0].x, uv[1].x, uv[2].x);
            set_corner_values(s, &s->out->uv[set][1], uv[0].y, uv[1].y, uv[2].y);
        }
    }
}

INLINE bool has_islands(const toon_surface *surface, const toon_needs *needs)
{
    return needs->uv[0] && surface->streams[TOON_STREAM_ISLAND] && !surface->shader->moves_uv;
}

static void set_up_islands(const triangle_setup *s)
{
    const vf4 box = read_corner(s, TOON_STREAM_ISLAND, 0);
    for (size_t end = 0; end < 2; end++) {
        const vf2 uv = tiled_uv(&s->surface->shader->material, &box, (int)end);
        vf_store(&s->out->islands[2 * end][s->slot], uv.x);
        vf_store(&s->out->islands[2 * end + 1][s->slot], uv.y);
    }
}

static void set_up_colors(const triangle_setup *s)
{
    const vf4 colors[] = {read_corner(s, TOON_STREAM_COLOR, 0),
                          read_corner(s, TOON_STREAM_COLOR, 1),
                          read_corner(s, TOON_STREAM_COLOR, 2)};
    set_corner_vectors(s, s->out->color, (vf3[]){colors[0].xyz, colors[1].xyz, colors[2].xyz});
    set_corner_values(s, &s->out->color[3], colors[0].w, colors[1].w, colors[2].w);
}

INLINE void set_up_attributes(const triangle_setup *s, const toon_needs *needs,
                              const plane screen[2], vf area)
{
    const toon_surface *surface = s->surface;
    if (needs->normal) {
        const vm back = surface->mirrored ? vf_negative(area) : vf_positive(area);
        const vf side =
            surface->is_outline ? vf_splat(1) : vf_select(back, vf_splat(-1), vf_splat(1));
        vf3 normals[3];
        find_normals(s, side, normals);
        if (needs->lit_by_normal_alone) {
            find_evenness(s, normals);
        }
        if (needs->lit_as_cel) {
            find_light_step(s, screen, normals);
        }
        set_corner_vectors(s, s->out->normal, normals);
        if (needs->position) {
            set_up_positions(s, needs, normals);
        }
        if (surface->shader->material.normal_map.map.texture &&
            surface->streams[TOON_STREAM_TANGENT]) {
            set_up_tangents(s, side);
        }
    }
    if (needs->uv[0] || needs->uv[1]) {
        set_up_uvs(s, needs->uv);
    }
    if (has_islands(surface, needs)) {
        set_up_islands(s);
    }
    if (needs->color || (needs->tint && surface->tinted)) {
        set_up_colors(s);
    }
}

/* The triangles of some bin entries, and the pixel that their tile starts at. */
typedef struct triangle_list {
    const toon_bins *bins;
    const toon_triangles *triangles;
    uint32_t *entries; /* With room for a whole last vector. */
    size_t count;
    int x, y;
} triangle_list;

/* A triangle's first vertex stands for all three, which mostly lie together. */
INLINE void prefetch_stream(const char *stream, const entry_vector *vectors, size_t count)
{
    for (size_t slot = 0; stream && slot < count; slot++) {
        const size_t vertex = (size_t)vectors[slot / LANES].indices[slot % LANES * 4];
        __builtin_prefetch(&stream[vertex * sizeof(toon_float4)]);
    }
}

static void set_up_varyings(const toon_surface *surface, const toon_needs *needs,
                            const triangle_list *list, varyings *out)
{
    entry_vector vectors[MAX_SLOTS / LANES];
    out->bulging = false;
    find_vertices(list->bins, list->triangles, list->entries, list->count, vectors);
    prefetch_stream(surface->streams[TOON_STREAM_NORMAL], vectors, list->count);
    for (size_t slot = 0; slot < list->count; slot += LANES) {
        const entry_vector *from = &vectors[slot / LANES];
        triangle_setup s = {.surface = surface, .indices = from->indices, .out = out, .slot = slot};
        const corners c = load_corners(list->bins, list->triangles, from);
        const vf area = doubled_area(&c);
        plane screen[2];
        corner_planes(&c, area, vi_splat(list->x), vi_splat(list->y), screen);

        vf weights[3][2] = {
            {vf_splat(0), vf_splat(0)}, {vf_splat(1), vf_splat(0)}, {vf_splat(0), vf_splat(1)}};
        if (from->pieces) {
            weigh_pieces(list->bins, from, weights);
        }
        set_planes(&out->q, slot, plane_through(screen, c.q[0], c.q[1], c.q[2]));
        UNROLL
        for (size_t i = 0; i < 2; i++) {
            s.weights[i] = plane_through(screen, weights[0][i] * c.q[0], weights[1][i] * c.q[1],
                                         weights[2][i] * c.q[2]);
        }
        set_up_attributes(&s, needs, screen, area);
    }
}

#endif
