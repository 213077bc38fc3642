/* The expressions of a model that is no avatar: the names of its morph targets. */
#include "formats/gltf/expressions.h"
#include "formats/gltf/fields.h"
#include "formats/gltf/meshes.h"

/* Extras may hold anything, so nothing in them is an error. */
static const char *target_name(toon_gltf *g, size_t mesh, size_t target)
{
    const json_t *json = toon_gltf_entry(g, "meshes", mesh);
    const json_t *names = json_object_get(json_object_get(json, "extras"), "targetNames");
    if (!names) {
        const json_t *primitive = json_array_get(json_object_get(json, "primitives"), 0);
        names = json_object_get(json_object_get(primitive, "extras"), "targetNames");
    }
    return json_string_value(json_array_get(names, target));
}

/* Targets of one name, in any mesh, are one expression. Without `binds` this binds them; with it,
 * it adds the expressions and counts the binds of each. */
static void visit_named_targets(toon_gltf *g, json_t *names, size_t *binds)
{
    for (size_t mesh = 0; mesh < toon_gltf_count(g, "meshes"); mesh++) {
        for (size_t target = 0; target < g->meshes[mesh].morph_count; target++) {
            const char *name = target_name(g, mesh, target);
            if (name && binds) {
                toon_gltf_add_expression(g, names, name);
            }
            if (!name || !toon_gltf_ok(g)) {
                continue;
            }
            const size_t index = (size_t)json_integer_value(json_object_get(names, name));
            if (binds) {
                binds[index] += g->meshes[mesh].user_count;
                toon_gltf_expect(g, g->meshes[mesh].user_count, sizeof(toon_morph_bind));
            } else {
                toon_gltf_bind_mesh(g, &g->model->expressions[index], mesh, target, 1);
            }
        }
    }
}

void toon_gltf_read_named_targets(toon_gltf *g, json_t *names)
{
    toon_model *model = g->model;
    size_t most = 0;
    for (size_t i = 0; i < toon_gltf_count(g, "meshes"); i++) {
        most += g->meshes[i].morph_count;
    }
    size_t *binds = NULL;
    if (!TOON_GLTF_ARRAY(g, &model->arena, model->expressions, most) ||
        !TOON_GLTF_ARRAY(g, &g->scratch, binds, most)) {
        return;
    }
    visit_named_targets(g, names, binds);
    for (size_t i = 0; i < model->expression_count; i++) {
        model->expressions[i].is_morph_target = true;
        toon_gltf_reserve_binds(g, &model->expressions[i], binds[i], 0);
    }
    visit_named_targets(g, names, NULL);
}
