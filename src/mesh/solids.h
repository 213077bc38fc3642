/* Which triangles bound a solid: a closed piece, wound outward, that no pose can open. From
 * outside, its front faces hide all the others, so a shadow map needs only those. */
#ifndef TOON_MESH_SOLIDS_H
#define TOON_MESH_SOLIDS_H

#include "mesh/mesh.h"

/* Returns a bit for each triangle, lowest first, or NULL when memory runs out. They are found at
 * the first call, on any thread. */
const uint32_t *toon_mesh_solids(const toon_mesh *mesh);

/* For when the vertices have moved. */
void toon_mesh_forget_solids(toon_mesh *mesh);

#endif
