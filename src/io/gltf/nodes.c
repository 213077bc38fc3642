/* The tree of nodes, and the skins and cameras that hang on it. */
#include "io/gltf/accessor.h"
#include "io/gltf/fields.h"
#include "model/transform.h"

#include <math.h>

static toon_transform read_transform(toon_gltf *g, const json_t *node)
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
            g->model->nodes[i].rest = read_transform(g, node);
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

static void read_skin(toon_gltf *g, const json_t *json, toon_skin *skin)
{
    const json_t *joints = toon_gltf_list(g, json, "joints");
    const size_t count = json_array_size(joints);
    const toon_accessor *binds = toon_gltf_accessor(g, json, "inverseBindMatrices", count, 16, 16);
    size_t *nodes = NULL;
    toon_mat4 *matrices = NULL;
    if (!TOON_GLTF_ARRAY(g, &g->model->arena, nodes, count) ||
        !TOON_GLTF_ARRAY(g, &g->model->arena, matrices, count)) {
        return;
    }
    for (size_t i = 0; i < count; i++) {
        nodes[i] = toon_gltf_index_at(g, joints, i, "nodes");
        matrices[i] = toon_mat4_identity();
    }
    if (binds) {
        toon_gltf_read_finite(g, binds, count, (float *)matrices, 16);
    }
    *skin = (toon_skin){count, nodes, matrices};
}

void toon_gltf_read_skins(toon_gltf *g)
{
    toon_model *model = g->model;
    const size_t count = toon_gltf_count(g, "skins");
    if (!TOON_GLTF_ARRAY(g, &model->arena, model->skins, count)) {
        return;
    }
    model->skin_count = count;
    for (size_t i = 0; i < count && toon_gltf_ok(g); i++) {
        read_skin(g, toon_gltf_entry(g, "skins", i), &model->skins[i]);
    }
}

/* A camera that makes no sense gets our defaults, as it is no reason to refuse the model. */
static toon_camera read_lens(toon_gltf *g, const json_t *camera)
{
    const json_t *orthographic = toon_gltf_object(g, camera, "orthographic");
    const json_t *json = orthographic ? orthographic : toon_gltf_object(g, camera, "perspective");
    toon_camera lens = {.near_plane = toon_max(toon_gltf_number(g, json, "znear", 0), 0)};
    const float far_plane = toon_gltf_number(g, json, "zfar", 0);
    lens.far_plane = far_plane > lens.near_plane ? far_plane : 0;
    if (orthographic) {
        const float height = 2 * fabsf(toon_gltf_number(g, json, "ymag", 0));
        lens.ortho_height = isnormal(height) ? height : 2;
    } else {
        const double degrees = (double)toon_gltf_number(g, json, "yfov", 0) * 180 / TOON_PI;
        lens.fov_y = degrees > 0 && degrees < 179.9 ? (float)degrees : 0;
    }
    return lens;
}

/* A camera hangs on the first node that has it, one in the scene if possible. */
static void hang_camera(toon_gltf *g, size_t node)
{
    const size_t index = toon_gltf_index(g, toon_gltf_entry(g, "nodes", node), "camera", "cameras");
    if (index == TOON_NO_INDEX) {
        return;
    }
    toon_model_camera *camera = &g->model->cameras[index];
    if (camera->node == TOON_NO_INDEX || (g->in_scene[node] && !g->in_scene[camera->node])) {
        camera->node = node;
        camera->name = *camera->name ? camera->name : g->model->nodes[node].name;
    }
}

void toon_gltf_read_cameras(toon_gltf *g)
{
    toon_model *model = g->model;
    const size_t count = toon_gltf_count(g, "cameras");
    if (!TOON_GLTF_ARRAY(g, &model->arena, model->cameras, count)) {
        return;
    }
    model->camera_count = count;
    for (size_t i = 0; i < count; i++) {
        const json_t *camera = toon_gltf_entry(g, "cameras", i);
        const char *name = toon_gltf_keep(g, toon_gltf_text(g, camera, "name", ""));
        model->cameras[i] = (toon_model_camera){name, TOON_NO_INDEX, read_lens(g, camera)};
    }
    for (size_t i = 0; i < model->node_count; i++) {
        hang_camera(g, i);
    }
}
