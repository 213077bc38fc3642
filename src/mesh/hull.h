/* The direction that an outline grows in: the normalised sum of the distinct normals at a position.
 * Vertices that share a position move together, so a hull stays closed at hard edges. */
#ifndef TOON_MESH_HULL_H
#define TOON_MESH_HULL_H

#include "mesh/mesh.h"

enum {
    TOON_HULL_UNIT = 16
};

/* Returns the working memory that toon_hull_fill() needs, in units of that many bytes. */
size_t toon_hull_room(toon_mesh *const *meshes, size_t count);

/* Fills the hull streams of the parts of one shape. `pool` may be NULL. */
void toon_hull_fill(toon_mesh *const *meshes, size_t count, toon_pool *pool, void *room);

#endif
