/* Normals for a mesh that has none: smooth, but for its hard edges. */
#ifndef TOON_MESH_NORMALS_H
#define TOON_MESH_NORMALS_H

#include "base/arena.h"

#include <toonrast/mesh.h>

/* The cosine of the sharpest edge that is smoothed by default: 60 degrees, with room for the
 * rounding in a hexagon's. */
#define TOON_CREASE_COSINE 0.499f

/* Polygons, which may be wound any way. */
typedef struct toon_faces {
    size_t count, place_count;
    const uint32_t *starts;   /* Each face's first corner, and then the corner count. */
    const toon_vec3 *normals; /* Per face: of length 1, or zero. */
    const uint32_t *groups;   /* Per face: an edge between two groups is hard. May be NULL. */
    const uint32_t *places;   /* Which position each corner is at, `stride` values apart. */
    size_t stride;
    const float *angles; /* Per corner: its face's weight there. */
    float crease_cosine; /* A sharper edge is hard. */
} toon_faces;

/* Appends the normals to an array that grows as with toon_reserve(), and writes the index of each
 * corner's. They lie on the front of their face, and are not of length 1. False if memory runs
 * out. */
bool toon_smooth_faces(const toon_allocator *allocator, const toon_faces *faces,
                       toon_vec3 **normals, size_t *normal_count, uint32_t *corner_normals);

/* Gives a valid desc such normals, which splits its vertices along the hard edges. Vertices at one
 * position count as one. The new arrays are in the arena. False if memory runs out. */
bool toon_add_normals(toon_arena *arena, toon_mesh_desc *desc);

#endif
