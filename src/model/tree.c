/* What follows from a model's tree of nodes. */
#include "base/error.h"
#include "base/maths.h"
#include "base/memory.h"
#include "base/transform.h"
#include "model/model.h"

/* Appends `start` to node_order, after those of its ancestors that are not there yet. */
static toon_status order_from(toon_model *model, size_t start, size_t *ordered, toon_error *err)
{
    size_t waiting = 0;
    size_t top = start;
    for (; top != TOON_NO_INDEX && model->nodes[top].depth == 0; top = model->nodes[top].parent) {
        if (++waiting > model->node_count) {
            return toon_fail(err, TOON_ERROR_FORMAT,
                             "nodes[%zu]: it is its own ancestor, but the nodes must form trees; "
                             "export the model again",
                             top);
        }
    }
    const size_t above = top == TOON_NO_INDEX ? 0 : model->nodes[top].depth;
    size_t node = start;
    for (size_t i = waiting; i > 0; i--) {
        model->node_order[*ordered + i - 1] = node;
        model->nodes[node].depth = above + i;
        node = model->nodes[node].parent;
    }
    *ordered += waiting;
    return TOON_OK;
}

static void place_nodes(toon_model *model)
{
    for (size_t i = 0; i < model->node_count; i++) {
        toon_node *node = &model->nodes[model->node_order[i]];
        node->rest_matrix = toon_transform_under(toon_rest_above(model, node), &node->rest);
    }
}

static void count_draws(toon_model *model)
{
    toon_model_info *info = &model->info;
    for (size_t i = 0; i < model->node_count; i++) {
        toon_node *node = &model->nodes[i];
        if (node->shape == TOON_NO_INDEX) {
            continue;
        }
        const toon_shape *shape = &model->shapes[node->shape];
        info->draw_count += shape->part_count * node->instance_count;
        info->vertex_count += shape->vertex_count * node->instance_count;
        info->triangle_count += shape->triangle_count * node->instance_count;
        node->first_morph = model->morph_count;
        node->morph_count = shape->morph_count;
        model->morph_count += shape->morph_count;
    }
    for (size_t i = 0; i < model->shape_count; i++) {
        info->morph_target_count += model->shapes[i].morph_count;
    }
    info->texture_count = model->texture_count;
}

/* Sets the load of every joint to 1. */
static void count_joints(toon_model *model, size_t *loads)
{
    for (size_t i = 0; i < model->skin_count; i++) {
        const toon_skin *skin = &model->skins[i];
        for (size_t j = 0; j < skin->joint_count; j++) {
            model->info.joint_count += loads[skin->nodes[j]] == 0;
            loads[skin->nodes[j]] = 1;
            model->nodes[skin->nodes[j]].is_joint = true;
        }
        if (skin->joint_count > model->most_skin_joints) {
            model->most_skin_joints = skin->joint_count;
        }
    }
}

/* A node's load is the number of joints and rigid shapes that it carries. */
static void find_body_carriers(toon_model *model, size_t *loads)
{
    size_t total = 0;
    for (size_t i = model->node_count; i > 0; i--) {
        const size_t index = model->node_order[i - 1];
        const toon_node *node = &model->nodes[index];
        loads[index] += node->shape != TOON_NO_INDEX && node->skin == TOON_NO_INDEX;
        *(node->parent == TOON_NO_INDEX ? &total : &loads[node->parent]) += loads[index];
    }
    for (size_t i = 0; i < model->node_count; i++) {
        model->nodes[i].carries_body = 2 * loads[i] > total || i == model->bones[TOON_BONE_HIPS];
    }
}

toon_status toon_model_finish(toon_model *model, toon_error *err)
{
    if (!TOON_ARENA_ARRAY(&model->arena, model->node_order, model->node_count)) {
        return toon_fail_memory(err);
    }
    size_t ordered = 0;
    for (size_t i = 0; i < model->node_count; i++) {
        TOON_TRY(order_from(model, i, &ordered, err));
    }
    place_nodes(model);
    count_draws(model);

    size_t *loads = toon_alloc_zero(&model->allocator, model->node_count, sizeof *loads);
    if (!loads) {
        return toon_fail_memory(err);
    }
    count_joints(model, loads);
    toon_model_find_body(model);
    find_body_carriers(model, loads);
    toon_free(&model->allocator, loads);
    return TOON_OK;
}

void toon_model_stand_up(toon_model *model)
{
    const toon_mat4 turn = {{1, 0, 0, 0, 0, 0, -1, 0, 0, 1, 0, 0, 0, 0, 0, 1}};
    model->root = toon_mat4_multiply(&turn, &model->root);
    place_nodes(model);
    toon_model_find_body(model);
}

toon_vec3 toon_translation_to(const toon_node *node, const toon_mat4 *above, toon_vec3 place)
{
    toon_vec3 found;
    return toon_mat4_undo_direction(above, toon_vec3_sub(place, toon_mat4_origin(above)), &found)
               ? found
               : node->rest.translation;
}

bool toon_hangs_from(const toon_model *model, size_t node, size_t ancestor)
{
    while (node != TOON_NO_INDEX && node != ancestor) {
        node = model->nodes[node].parent;
    }
    return node != TOON_NO_INDEX;
}

size_t toon_bone_of_node(const toon_model *model, size_t node)
{
    for (size_t bone = 0; bone < TOON_BONE_COUNT; bone++) {
        if (model->bones[bone] == node) {
            return bone;
        }
    }
    return TOON_NO_INDEX;
}
