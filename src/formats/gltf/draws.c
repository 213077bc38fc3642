/* What each node draws: its mesh, skin, morph weights and instances. */
#include "base/transform.h"
#include "formats/gltf/fields.h"
#include "formats/gltf/meshes.h"

static size_t saturated_product(size_t a, size_t b)
{
    return b != 0 && a > SIZE_MAX / b ? SIZE_MAX : a * b;
}

/* A frame holds a copy of the morph weights for each draw. */
static void count_cost(toon_gltf *g, const toon_node *node)
{
    const toon_gltf_mesh *mesh = &g->meshes[node->shape];
    const size_t draws = saturated_product(node->instance_count, mesh->primitive_count);
    const size_t triangles = saturated_product(node->instance_count, mesh->triangle_count);
    toon_gltf_check(g, toon_loader_tally(g->loader, TOON_TALLY_DRAWS, draws, g->err));
    toon_gltf_check(g, toon_loader_tally(g->loader, TOON_TALLY_TRIANGLES, triangles, g->err));
    toon_gltf_expect(g, draws, mesh->morph_count * sizeof(float[4]));
}

/* The three accessors of EXT_mesh_gpu_instancing, and where each lies in a row of floats. */
static const struct {
    const char *key;
    size_t offset, width;
} instance_parts[] = {{"TRANSLATION", 0, 3}, {"ROTATION", 3, 4}, {"SCALE", 7, 3}};

static const toon_accessor *open_instance_part(toon_gltf *g, const json_t *attributes, size_t part,
                                               size_t count)
{
    const size_t width = instance_parts[part].width;
    return toon_gltf_accessor(g, attributes, instance_parts[part].key, count, width, width);
}

static size_t count_instances(toon_gltf *g, const json_t *attributes)
{
    for (size_t part = 0; part < 3; part++) {
        const toon_accessor *accessor = open_instance_part(g, attributes, part, 0);
        if (accessor) {
            return accessor->count;
        }
    }
    return 1;
}

/* Each matrix first serves as the row that its parts are read into. */
static void read_instances(toon_gltf *g, const json_t *attributes, toon_node *node)
{
    toon_mat4 *instances = NULL;
    if (!TOON_GLTF_ARRAY(g, &g->model->arena, instances, node->instance_count)) {
        return;
    }
    for (size_t i = 0; i < node->instance_count; i++) {
        instances[i] = (toon_mat4){{0, 0, 0, 0, 0, 0, 1, 1, 1, 1}};
    }
    for (size_t part = 0; part < 3 && node->instance_count > 0; part++) {
        const toon_accessor *accessor =
            open_instance_part(g, attributes, part, node->instance_count);
        if (accessor) {
            toon_gltf_read_finite(g, accessor, node->instance_count,
                                  (float *)instances + instance_parts[part].offset, 16);
        }
    }
    for (size_t i = 0; i < node->instance_count; i++) {
        const float *row = instances[i].m;
        instances[i] = toon_transform_matrix(&(toon_transform){
            toon_vec3_load(&row[0]), toon_quat_load(&row[3]), toon_vec3_load(&row[7])});
    }
    node->instances = instances;
}

static void read_weights(toon_gltf *g, const json_t *json, toon_node *node)
{
    const json_t *owner =
        toon_gltf_list(g, json, "weights") ? json : toon_gltf_entry(g, "meshes", node->shape);
    const size_t given = json_array_size(toon_gltf_list(g, owner, "weights"));
    const size_t count = g->meshes[node->shape].morph_count;
    if (given > 0 && TOON_GLTF_ARRAY(g, &g->model->arena, node->rest_morphs, count)) {
        toon_gltf_numbers(g, owner, "weights", node->rest_morphs, toon_min_size(given, count));
    }
}

static const json_t *instancing_of(toon_gltf *g, const json_t *node)
{
    return toon_gltf_object(g, toon_gltf_extension(g, node, "EXT_mesh_gpu_instancing"),
                            "attributes");
}

static void plan_node(toon_gltf *g, size_t index)
{
    const json_t *json = toon_gltf_entry(g, "nodes", index);
    const size_t shape = toon_gltf_index(g, json, "mesh", "meshes");
    if (shape == TOON_NO_INDEX || !g->in_scene[index]) {
        return;
    }
    toon_gltf_plan_mesh(g, shape);
    toon_gltf_mesh *mesh = &g->meshes[shape];
    if (mesh->primitive_count == 0) {
        return;
    }
    g->next_users[index] = mesh->first_user;
    mesh->first_user = index;
    mesh->user_count++;

    toon_node *node = &g->model->nodes[index];
    node->shape = shape;
    node->skin = toon_gltf_index(g, json, "skin", "skins");
    node->instance_count = count_instances(g, instancing_of(g, json));
    toon_gltf_expect(g, mesh->morph_count, sizeof(float[3])); /* At rest, and twice in a pose. */
    count_cost(g, node);
}

void toon_gltf_plan_draws(toon_gltf *g)
{
    toon_model *model = g->model;
    if (!TOON_GLTF_ARRAY(g, &g->scratch, g->meshes, toon_gltf_count(g, "meshes")) ||
        !TOON_GLTF_ARRAY(g, &g->scratch, g->next_users, model->node_count)) {
        return;
    }
    for (size_t i = 0; i < model->node_count && toon_gltf_ok(g); i++) {
        plan_node(g, i);
    }
    for (size_t i = 0; i < model->node_count && toon_gltf_ok(g); i++) {
        const json_t *json = toon_gltf_entry(g, "nodes", i);
        if (model->nodes[i].shape == TOON_NO_INDEX) {
            continue;
        }
        read_weights(g, json, &model->nodes[i]);
        if (instancing_of(g, json)) {
            read_instances(g, instancing_of(g, json), &model->nodes[i]);
        }
    }
}
