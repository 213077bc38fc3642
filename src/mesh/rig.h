/* Taking a mesh's skinning weights and morph targets from its desc. */
#ifndef TOON_MESH_RIG_H
#define TOON_MESH_RIG_H

#include "mesh/mesh.h"

toon_status toon_rig_check(const toon_mesh_desc *desc, toon_error *err);

/* False when memory runs out; the mesh owns whatever was allocated. */
bool toon_rig_copy(toon_mesh *mesh, const toon_mesh_desc *desc);

#endif
