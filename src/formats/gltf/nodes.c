/* The tree of nodes. */
#include "base/transform.h"
#include "formats/gltf/fields.h"

toon_transform toon_gltf_transform(toon_gltf *g, const json_t *node)
{
    toon_mat4 matrix;
    if (toon_gltf_numbers(g, node, "matrix", matrix.m, 16)) {
        return toon_transform_from_matrix(&matrix);
    }
    float translation[] = {0, 0, 0};
    float rotation[] = {0, 0, 0, 1};
    float scale[] = {1, 1, 1};
    toon_gltf_numbers(g, node, "translation", translation, 3);
    toon_gltf_numbers(g, node, "rotation", rotation, 4);
    toon_gltf_numbers(g, node, "scale", scale, 3);
    return (toon_transform){toon_vec3_load(translation),
                            toon_quat_normalize(toon_quat_load(rotation)), toon_vec3_load(scale)};
}

static void adopt_children(toon_gltf *g, size_t parent)
{
    const json_t *children = toon_gltf_list(g, toon_gltf_entry(g, "nodes", parent), "children");
    for (size_t i = 0; i < json_array_size(children); i++) {
        const size_t child = toon_gltf_index_at(g, children, i, "nodes");
        if (child == TOON_NO_INDEX) {
            return;
        }
        toon_node *node = &g->model->nodes[child];
        if (node->parent != TOON_NO_INDEX && node->parent != parent) {
            toon_gltf_fail(g, children, NULL,
                           "nodes[%zu] is a child of nodes[%zu] too, but may have only one parent",
                           child, node->parent);
        }
        node->parent = parent;
    }
}

/* Marks the nodes in a list, and appends those that are new to `found`. Returns its length. */
static size_t reach(toon_gltf *g, const json_t *list, size_t *found, size_t count)
{
    for (size_t i = 0; i < json_array_size(list); i++) {
        const size_t node = toon_gltf_index_at(g, list, i, "nodes");
        if (node != TOON_NO_INDEX && !g->in_scene[node]) {
            g->in_scene[node] = true;
            found[count++] = node;
        }
    }
    return count;
}

/* A file without scenes shows all its nodes. */
static void mark_scene(toon_gltf *g, size_t node_count)
{
    size_t *found = NULL;
    if (!TOON_GLTF_ARRAY(g, &g->scratch, g->in_scene, node_count) ||
        !TOON_GLTF_ARRAY(g, &g->scratch, found, node_count)) {
        return;
    }
    if (toon_gltf_count(g, "scenes") == 0) {
        for (size_t i = 0; i < node_count; i++) {
            g->in_scene[i] = true;
        }
        return;
    }
    const size_t chosen = toon_gltf_index(g, g->root, "scene", "scenes");
    const json_t *scene = toon_gltf_entry(g, "scenes", chosen == TOON_NO_INDEX ? 0 : chosen);
    size_t count = reach(g, toon_gltf_list(g, scene, "nodes"), found, 0);
    for (size_t i = 0; i < count; i++) {
        const json_t *node = toon_gltf_entry(g, "nodes", found[i]);
        count = reach(g, toon_gltf_list(g, node, "children"), found, count);
    }
}

void toon_gltf_read_nodes(toon_gltf *g)
{
    const size_t count = toon_gltf_count(g, "nodes");
    toon_gltf_check(g, toon_loader_tally(g->loader, TOON_TALLY_NODES, count, g->err));
    for (size_t i = 0; i < count && toon_gltf_ok(g); i++) {
        const json_t *node = toon_gltf_entry(g, "nodes", i);
        const char *name = toon_gltf_text(g, node, "name", "");
        if (toon_gltf_check(g, toon_model_add_node(g->model, name, TOON_NO_INDEX, g->err))) {
            g->model->nodes[i].rest = toon_gltf_transform(g, node);
            const json_t *visibility = toon_gltf_extension(g, node, "KHR_node_visibility");
            g->model->nodes[i].invisible = json_is_false(json_object_get(visibility, "visible"));
        }
    }
    for (size_t i = 0; i < count && toon_gltf_ok(g); i++) {
        adopt_children(g, i);
    }
    mark_scene(g, count);
}

void toon_gltf_finish_tree(toon_gltf *g)
{
    const size_t limit = g->loader->desc.limits.nesting;
    toon_gltf_check(g, toon_model_finish(g->model, g->err));
    for (size_t i = 0; i < g->model->node_count && toon_gltf_ok(g); i++) {
        const toon_node *node = &g->model->nodes[i];
        if (node->depth > limit) {
            toon_gltf_check(g, toon_fail(g->err, TOON_ERROR_LIMIT,
                                         "nodes[%zu]: it lies deeper than the limit of %zu levels; "
                                         "flatten the tree, or raise limits.nesting",
                                         i, limit));
        } else if (!toon_all_finite(node->rest_matrix.m, 16)) {
            toon_gltf_fail(g, toon_gltf_entry(g, "nodes", i), NULL,
                           "with its parents' transforms, its own is too large for a float");
        }
    }
}
