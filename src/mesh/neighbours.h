/* Which triangle lies across each edge. Vertices at one position count as one, and winding does not
 * matter. A corner is a place in the indices; its edge is the one that it does not touch. */
#ifndef TOON_MESH_NEIGHBOURS_H
#define TOON_MESH_NEIGHBOURS_H

#include "mesh/mesh.h"

/* Triangles whose positions are `stride` floats apart. */
typedef struct toon_triangle_soup {
    const float *positions;
    size_t stride, vertex_count;
    const uint32_t *indices;
    size_t triangle_count;
} toon_triangle_soup;

static inline toon_triangle_soup toon_mesh_soup(const toon_mesh *mesh)
{
    return (toon_triangle_soup){mesh->streams[TOON_STREAM_POSITION][0], 4, mesh->vertex_count,
                                mesh->indices, mesh->triangle_count};
}

/* Returns, for each vertex, the first at its position; NULL when memory runs out. */
uint32_t *toon_weld(const toon_allocator *allocator, const toon_triangle_soup *soup);

/* Returns, for each corner, the other corner that has the same edge, or itself at an open edge. A
 * double of a triangle is not its neighbour. The block is padded as a mesh's indices are, and is
 * NULL when memory runs out. */
uint32_t *toon_find_neighbours(const toon_allocator *allocator, const toon_triangle_soup *soup);

/* The corners that follow one round its triangle, for steps of 1 and 2: the ends of its edge. */
static inline uint32_t toon_next_corner(uint32_t corner, uint32_t steps)
{
    return corner - corner % 3 + (corner + steps) % 3;
}

/* A mesh's neighbours have this bit where toon_edge_cosine() is below TOON_SMOOTH_COSINE. */
#define TOON_HARD_EDGE 0x80000000U
#define TOON_SMOOTH_COSINE 0.9998f

/* Returns a mesh's neighbours, or NULL when memory runs out. They are found at the first call, on
 * any thread, so a mesh that is never traced does not pay for them. */
const uint32_t *toon_mesh_neighbours(const toon_mesh *mesh);

/* Finds them again, if they are known, after the vertices have changed. `room` is working memory of
 * toon_neighbours_room() words. */
void toon_mesh_renew_neighbours(toon_mesh *mesh, uint32_t *room);
size_t toon_neighbours_room(size_t vertices, size_t triangles);

/* The cosine of the angle by which the normals break between two neighbours, at rest. */
float toon_edge_cosine(const toon_mesh *mesh, uint32_t corner, uint32_t across);

#endif
