#include "scene/parents.h"

#include "base/error.h"
#include "base/transform.h"
#include "model/model.h"

enum {
    DEEPEST = 64
};

static toon_status link_parent(toon_scene *scene, size_t index, toon_error *err)
{
    toon_parent *parent = &scene->entries[index].parent;
    parent->depth = 0;
    for (const toon_parent *at = parent; at->given; at = &scene->entries[at->object].parent) {
        if ((size_t)at->object >= scene->entry_count) {
            return toon_fail(err, TOON_ERROR_ARGUMENT,
                             "there is no object %d; objects count from 0, and the scene has %zu",
                             at->object, scene->entry_count);
        }
        if ((size_t)at->object == index || ++parent->depth > DEEPEST) {
            return toon_fail(err, TOON_ERROR_ARGUMENT,
                             "its parents form a cycle, or a chain of more than %d; let one of "
                             "them stand free",
                             DEEPEST);
        }
    }
    scene->deepest_parent = toon_max_int(scene->deepest_parent, parent->depth);
    parent->node = TOON_NO_INDEX;
    return parent->name ? toon_model_find(scene->entries[parent->object].object.model,
                                          TOON_MODEL_NODES, parent->name, &parent->node, err)
                        : TOON_OK;
}

toon_status toon_scene_link_parents(toon_scene *scene, toon_error *err)
{
    for (size_t i = 0; i < scene->entry_count; i++) {
        TOON_TRY(toon_error_at(err, link_parent(scene, i, err), "objects[%zu].parent", i));
    }
    return TOON_OK;
}

static void carry(const toon_scene *scene, toon_scene_entry *entry)
{
    const toon_object *parent = &scene->entries[entry->parent.object].object;
    const toon_mat4 node = toon_pose_node_matrix(parent->pose, entry->parent.node);
    const toon_mat4 held = toon_mat4_multiply(&parent->transform, &node);
    const toon_mat4 own = toon_mat4_compose(entry->translation, entry->rotation, entry->scale);
    entry->object.transform = toon_mat4_multiply(&held, &own);
}

void toon_scene_carry(const toon_scene *scene)
{
    for (int depth = 1; depth <= scene->deepest_parent; depth++) {
        for (size_t i = 0; i < scene->entry_count; i++) {
            if (scene->entries[i].parent.depth == depth) {
                carry(scene, &scene->entries[i]);
            }
        }
    }
}

/* A skeleton in centimetres is scaled by 0.01, which is not meant for what it holds. */
static float undo_units(const toon_node *node)
{
    const float scale = toon_vec3_length(toon_vec3_load(node->rest_matrix.m));
    return scale > 1e-6f && (scale < 0.1f || scale > 10) ? 1 / scale : 1;
}

toon_status toon_scene_attach_last(toon_scene *scene, const char *node, toon_error *err)
{
    toon_scene_entry *entry = &scene->entries[scene->entry_count - 1];
    size_t index = 0;
    for (size_t i = 0; i + 1 < scene->entry_count; i++) {
        const toon_model *model = scene->entries[i].object.model;
        if (toon_model_find(model, TOON_MODEL_NODES, node, &index, NULL) == TOON_OK) {
            const float scale = undo_units(&model->nodes[index]);
            entry->scale = (toon_vec3){scale, scale, scale};
            entry->parent = (toon_parent){.given = true, .object = (int)i};
            return toon_arena_string(&scene->arena, node, &entry->parent.name, err);
        }
    }
    return scene->entry_count > 1
               ? toon_model_find(scene->entries[0].object.model, TOON_MODEL_NODES, node, &index,
                                 err)
               : toon_fail(err, TOON_ERROR_ARGUMENT, "the scene has no object to hang it from");
}
