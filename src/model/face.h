/* A humanoid's face: where it is, and the normals of the simple shape that it is shaded as. */
#ifndef TOON_MODEL_FACE_H
#define TOON_MODEL_FACE_H

#include "model/model.h"

/* Sets the model's `skull`, and the face_normals of the meshes that make up its face. A model with
 * no humanoid head, or nothing on it, gets neither. */
toon_status toon_model_find_face(toon_model *model, toon_error *err);

/* Returns the node that has most of a vertex's weight. The vertex is in a mesh that `node` draws.
 * *bind, if wanted, takes the mesh into the space of the node returned. */
size_t toon_vertex_mover(const toon_model *model, size_t node, const toon_mesh *mesh, size_t vertex,
                         toon_mat4 *bind);

#endif
