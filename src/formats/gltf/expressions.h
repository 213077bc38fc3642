/* Building a model's expressions. */
#ifndef TOON_FORMATS_GLTF_EXPRESSIONS_H
#define TOON_FORMATS_GLTF_EXPRESSIONS_H

#include "formats/gltf/reader.h"

/* Adds an expression for each name that the morph targets have. */
void toon_gltf_read_named_targets(toon_gltf *g);

/* A JSON object serves as a table from names to indices. Returns the index that `name` has, which
 * is `index` if it is new; TOON_NO_INDEX if memory runs out, or ran out for the table. */
size_t toon_gltf_index_name(toon_gltf *g, json_t *table, const char *name, size_t index);

/* Returns the next of the model's expressions, or NULL if one has that name already. */
toon_expression *toon_gltf_add_expression(toon_gltf *g, json_t *names, const char *name);

/* Makes room for the binds below, which each skip what the model lacks. */
bool toon_gltf_reserve_binds(toon_gltf *g, toon_expression *e, size_t morphs, size_t materials);

void toon_gltf_bind_morph(toon_gltf *g, toon_expression *e, toon_morph_bind bind);

/* Binds a target in every node that draws the mesh. */
void toon_gltf_bind_mesh(toon_gltf *g, toon_expression *e, size_t mesh, size_t target,
                         float weight);

#endif
