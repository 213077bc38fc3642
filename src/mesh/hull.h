/* The direction that an outline grows in: the normalised sum of the distinct normals at a position.
 * Vertices that share a position move together, so a hull stays closed at hard edges. */
#ifndef TOON_MESH_HULL_H
#define TOON_MESH_HULL_H

#include "mesh/mesh.h"

typedef struct toon_hull {
    toon_mesh *const *meshes;
    size_t mesh_count;
    toon_pool *pool;
    struct toon_hull_place *places; /* A hash table of positions. */
    size_t place_count;
} toon_hull;

/* Two steps, so that an update can fail before it changes a vertex. The first reads only counts,
 * and is false when memory runs out. The second fills the hull streams, and frees the table. */
bool toon_hull_reserve(toon_hull *hull, toon_mesh *const *meshes, size_t count, toon_pool *pool);
void toon_hull_finish(const toon_hull *hull);

#endif
