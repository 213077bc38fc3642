/* Building a model's expressions, from whichever of three forms its file has. */
#ifndef TOON_FORMATS_GLTF_EXPRESSIONS_H
#define TOON_FORMATS_GLTF_EXPRESSIONS_H

#include "formats/gltf/reader.h"

/* Each makes room for the model's expressions and adds them. `names` starts as an empty table. */
void toon_vrm1_read_expressions(toon_gltf *g, json_t *names);
void toon_vrm0_read_expressions(toon_gltf *g, json_t *names);
void toon_gltf_read_named_targets(toon_gltf *g, json_t *names);

/* A JSON object serves as a table from names to indices. Returns the index that `name` has, which
 * is `index` if it is new; TOON_NO_INDEX if memory runs out. */
size_t toon_gltf_enrol(toon_gltf *g, json_t *table, const char *name, size_t index);

/* Returns the next of the model's expressions, or NULL if one has that name already. */
toon_expression *toon_gltf_add_expression(toon_gltf *g, json_t *names, const char *name);

/* Returns a blend shape's name as VRM 1.0 has it. */
const char *toon_vrm0_expression_name(toon_gltf *g, const json_t *group);

/* Returns the morph target that a bind names, or TOON_NO_INDEX. */
size_t toon_gltf_bind_target(toon_gltf *g, const json_t *bind);

/* Makes room for the binds below, which each skip what the model lacks. */
bool toon_gltf_reserve_binds(toon_gltf *g, toon_expression *e, size_t morphs, size_t materials);

void toon_gltf_bind_morph(toon_gltf *g, toon_expression *e, toon_morph_bind bind);

/* Binds a target in every node that draws the mesh. */
void toon_gltf_bind_mesh(toon_gltf *g, toon_expression *e, size_t mesh, size_t target,
                         float weight);

/* Binds the property that `json` names. `material` may be TOON_NO_INDEX. */
void toon_gltf_bind_property(toon_gltf *g, toon_expression *e, const json_t *json, size_t material);

#endif
