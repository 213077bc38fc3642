#include "formats/gltf/expressions.h"

#include "formats/gltf/fields.h"
#include "formats/gltf/meshes.h"

size_t toon_gltf_index_name(toon_gltf *g, json_t *table, const char *name, size_t index)
{
    const json_t *known = json_object_get(table, name);
    if (known) {
        return (size_t)json_integer_value(known);
    }
    if (json_object_set_new(table, name, json_integer((json_int_t)index)) != 0) {
        toon_gltf_check(g, toon_fail_memory(g->err));
        return TOON_NO_INDEX;
    }
    return index;
}

toon_expression *toon_gltf_add_expression(toon_gltf *g, json_t *names, const char *name)
{
    toon_model *model = g->model;
    if (toon_gltf_index_name(g, names, name, model->expression_count) != model->expression_count) {
        return NULL;
    }
    toon_expression *added = &model->expressions[model->expression_count++];
    added->name = toon_gltf_copy_text(g, name);
    return added;
}

/* A morph that an avatar's expression binds is the sum of its binds alone. */
void toon_gltf_bind_morph(toon_gltf *g, toon_expression *e, toon_morph_bind bind)
{
    const toon_node *node = &g->model->nodes[bind.node];
    if (node->shape == TOON_NO_INDEX) {
        return;
    }
    if (bind.target >= g->meshes[node->shape].morph_count) {
        toon_gltf_warn(g, toon_gltf_entry(g, "meshes", node->shape), NULL,
                       "it lacks a morph target that the expression \"%.80s\" moves", e->name);
        return;
    }
    if (node->rest_morphs && !e->is_morph_target) {
        node->rest_morphs[bind.target] = 0;
    }
    e->morphs[e->morph_count++] = bind;
}

void toon_gltf_bind_mesh(toon_gltf *g, toon_expression *e, size_t mesh, size_t target, float weight)
{
    size_t node = g->meshes[mesh].first_user;
    for (size_t i = 0; i < g->meshes[mesh].user_count; i++, node = g->next_users[node]) {
        toon_gltf_bind_morph(g, e, (toon_morph_bind){node, target, weight});
    }
}

bool toon_gltf_reserve_binds(toon_gltf *g, toon_expression *e, size_t morphs, size_t materials)
{
    return TOON_GLTF_ARRAY(g, &g->model->arena, e->morphs, morphs) &&
           TOON_GLTF_ARRAY(g, &g->model->arena, e->materials, materials);
}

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

void toon_gltf_read_named_targets(toon_gltf *g)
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
    json_t *names = json_object();
    visit_named_targets(g, names, binds);
    for (size_t i = 0; i < model->expression_count; i++) {
        model->expressions[i].is_morph_target = true;
        toon_gltf_reserve_binds(g, &model->expressions[i], binds[i], 0);
    }
    visit_named_targets(g, names, NULL);
    json_decref(names);
}
