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

/* For each triangle, at + along[0] * s + along[1] * t. */
typedef struct varying {
    float at[SLOT_ROOM], along[2][SLOT_ROOM];
} varying;

typedef struct varyings {
    /* Here s and t are pixels from the tile's first. The weights of the second and third vertex
     * are linear on the screen once they are divided by w, as is q = 1 / w. */
    varying q, weights[2];

    /* Here s and t are those two weights. */
    varying position[3], normal[3], tangent[4], uv[2][2], color[4];

    /* How far the smooth surface rises over each edge: from vertex 1 to 2, 0 to 1, and 0 to 2. */
    varying bulge;
} varyings;

/* One vector of triangles, on its way into slots from `slot` on. */
typedef struct setting_up {
    const toon_surface *surface;
    corner_indices indices;
    varyings *out;
    size_t slot;
} setting_up;

INLINE void set_varying(varying *out, size_t slot, vf at, vf along_s, vf along_t)
{
    vf_store(&out->at[slot], at);
    vf_store(&out->along[0][slot], along_s);
    vf_store(&out->along[1][slot], along_t);
}

INLINE void set_plane(varying *out, size_t slot, plane p)
{
    set_varying(out, slot, p.at, p.per_x, p.per_y);
}

INLINE void set_corner_values(varying *out, size_t slot, vf v0, vf v1, vf v2)
{
    set_varying(out, slot, v0, v1 - v0, v2 - v0);
}

INLINE void set_corner_vectors(varying out[3], size_t slot, const vf3 v[3])
{
    set_corner_values(&out[0], slot, v[0].x, v[1].x, v[2].x);
    set_corner_values(&out[1], slot, v[0].y, v[1].y, v[2].y);
    set_corner_values(&out[2], slot, v[0].z, v[1].z, v[2].z);
}

INLINE vf4 read_corner(const setting_up *s, toon_stream stream, size_t corner)
{
    return read_stream(s->surface, stream, 0, s->indices.of[corner]);
}

/* The corners of a clipped piece lie somewhere in its triangle, and not at its vertices. */
static void weigh_pieces(const toon_bins *bins, const uint32_t *entries, size_t count,
                         vf weights[3][2])
{
    for (size_t lane = 0; lane < count; lane++) {
        for (size_t i = 0; entries[lane] & TOON_PIECE_BIT && i < 6; i++) {
            const float weight = toon_bins_piece(bins, entries[lane])->weights[i / 2][i % 2];
            weights[i / 2][i % 2] =
                vf_select(vm_from_bits(1U << lane), vf_splat(weight), weights[i / 2][i % 2]);
        }
    }
}

static vf3 face_normals(const setting_up *s)
{
    const vf3 origin = read_corner(s, TOON_STREAM_POSITION, 0).xyz;
    const vf3 edge1 = vf3_normalize(vf3_sub(read_corner(s, TOON_STREAM_POSITION, 1).xyz, origin));
    const vf3 edge2 = vf3_normalize(vf3_sub(read_corner(s, TOON_STREAM_POSITION, 2).xyz, origin));
    return vf3_direction(&s->surface->normal_to_view, vf3_cross(edge1, edge2));
}

/* `side` is -1 for a back face, else 1. */
INLINE void set_up_normals(const setting_up *s, vf side, vf3 normals[3])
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
    set_corner_vectors(s->out->normal, s->slot, normals);
}

static void set_up_tangents(const setting_up *s, vf side)
{
    vf3 tangents[3];
    vf signs[3];
    for (size_t k = 0; k < 3; k++) {
        const vf4 tangent = read_corner(s, TOON_STREAM_TANGENT, k);
        tangents[k] =
            vf3_scale(vf3_normalize(vf3_direction(&s->surface->to_view, tangent.xyz)), side);
        signs[k] = tangent.w * (s->surface->mirrored ? -side : side);
    }
    set_corner_vectors(s->out->tangent, s->slot, tangents);
    set_corner_values(&s->out->tangent[3], s->slot, signs[0], signs[1], signs[2]);
}

INLINE vf bulge_of(const vf3 positions[3], const vf3 normals[3], size_t a, size_t b)
{
    return vf_max(vf3_dot(vf3_sub(positions[a], positions[b]), vf3_sub(normals[a], normals[b])),
                  vf_splat(0));
}

static void set_up_positions(const setting_up *s, const vf3 normals[3])
{
    vf3 positions[3];
    for (size_t k = 0; k < 3; k++) {
        positions[k] = vf3_point(&s->surface->to_view, read_corner(s, TOON_STREAM_POSITION, k).xyz);
    }
    set_corner_vectors(s->out->position, s->slot, positions);
    set_varying(&s->out->bulge, s->slot, bulge_of(positions, normals, 1, 2),
                bulge_of(positions, normals, 0, 1), bulge_of(positions, normals, 0, 2));
}

INLINE void set_up_uvs(const setting_up *s, const bool wanted[2])
{
    const toon_material *material = &s->surface->shader->material;
    const vf4 sets[] = {read_corner(s, TOON_STREAM_UV, 0), read_corner(s, TOON_STREAM_UV, 1),
                        read_corner(s, TOON_STREAM_UV, 2)};
    UNROLL
    for (int set = 0; set < 2; set++) {
        if (wanted[set]) {
            const vf2 uv[] = {tiled_uv(material, &sets[0], set), tiled_uv(material, &sets[1], set),
                              tiled_uv(material, &sets[2], set)};
            set_corner_values(&s->out->uv[set][0], s->slot, uv[0].x, uv[1].x, uv[2].x);
            set_corner_values(&s->out->uv[set][1], s->slot, uv[0].y, uv[1].y, uv[2].y);
        }
    }
}

static void set_up_colors(const setting_up *s)
{
    const vf4 colors[] = {read_corner(s, TOON_STREAM_COLOR, 0),
                          read_corner(s, TOON_STREAM_COLOR, 1),
                          read_corner(s, TOON_STREAM_COLOR, 2)};
    set_corner_vectors(s->out->color, s->slot,
                       (vf3[]){colors[0].xyz, colors[1].xyz, colors[2].xyz});
    set_corner_values(&s->out->color[3], s->slot, colors[0].w, colors[1].w, colors[2].w);
}

INLINE void set_up_attributes(const setting_up *s, const toon_needs *needs, vf area)
{
    const toon_surface *surface = s->surface;
    if (needs->normal) {
        const vm back = surface->mirrored ? vf_negative(area) : vf_positive(area);
        const vf side =
            surface->is_outline ? vf_splat(1) : vf_select(back, vf_splat(-1), vf_splat(1));
        vf3 normals[3];
        set_up_normals(s, side, normals);
        if (needs->position) {
            set_up_positions(s, normals);
        }
        if (surface->shader->material.normal_map.map.texture &&
            surface->streams[TOON_STREAM_TANGENT]) {
            set_up_tangents(s, side);
        }
    }
    if (needs->uv[0] || needs->uv[1]) {
        set_up_uvs(s, needs->uv);
    }
    if (needs->color) {
        set_up_colors(s);
    }
}

/* The triangles of some bin entries, and the pixel that their tile starts at. */
typedef struct triangle_list {
    const toon_bins *bins;
    const toon_triangles *triangles;
    const uint32_t *entries;
    size_t count;
    int x, y;
} triangle_list;

static void set_up_varyings(const toon_surface *surface, const toon_needs *needs,
                            const triangle_list *list, varyings *out)
{
    setting_up s = {.surface = surface, .out = out};
    for (; s.slot < list->count; s.slot += LANES) {
        const uint32_t *entries = &list->entries[s.slot];
        const size_t count = list->count - s.slot < LANES ? list->count - s.slot : LANES;
        const corners c = load_entries(list->bins, list->triangles, entries, count, &s.indices);
        const vf area = doubled_area(&c);
        plane screen[2];
        corner_planes(&c, area, vi_splat(list->x), vi_splat(list->y), screen);

        vf weights[3][2] = {
            {vf_splat(0), vf_splat(0)}, {vf_splat(1), vf_splat(0)}, {vf_splat(0), vf_splat(1)}};
        if (lanes_with_pieces(entries, count)) {
            weigh_pieces(list->bins, entries, count, weights);
        }
        set_plane(&out->q, s.slot, plane_through(screen, c.q[0], c.q[1], c.q[2]));
        UNROLL
        for (size_t i = 0; i < 2; i++) {
            set_plane(&out->weights[i], s.slot,
                      plane_through(screen, weights[0][i] * c.q[0], weights[1][i] * c.q[1],
                                    weights[2][i] * c.q[2]));
        }
        set_up_attributes(&s, needs, area);
    }
}

#endif
