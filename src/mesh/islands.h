/* An island is a stretch of surface with no break in its first UVs and no hard edge, such as the
 * face of a block that shows one tile of an atlas. */
#ifndef TOON_MESH_ISLANDS_H
#define TOON_MESH_ISLANDS_H

#include "mesh/mesh.h"

/* Returns the TOON_STREAM_ISLAND of a mesh that has those UVs, or NULL when memory runs out. Like
 * the neighbours, it is found at the first call, on any thread. */
toon_float4 *toon_mesh_islands(const toon_mesh *mesh);

/* Finds known islands again after an update. `room` is working memory, a word for each vertex. */
void toon_mesh_renew_islands(toon_mesh *mesh, uint32_t *room);

#endif
