/* What a caller can ask of a model. */
#include "mesh/mesh.h"
#include "model/model.h"

toon_model_info toon_model_describe(const toon_model *model)
{
    return model->info;
}

/* The list of bones leaves out those that the avatar lacks. Past its end this returns
 * TOON_BONE_COUNT. */
static size_t listed_bone(const toon_model *model, size_t index)
{
    size_t bone = 0;
    for (size_t seen = 0; bone < TOON_BONE_COUNT; bone++) {
        seen += model->bones[bone] != TOON_NO_INDEX;
        if (seen > index) {
            break;
        }
    }
    return bone;
}

static size_t count_bones(const toon_model *model)
{
    size_t count = 0;
    for (size_t bone = 0; bone < TOON_BONE_COUNT; bone++) {
        count += model->bones[bone] != TOON_NO_INDEX;
    }
    return count;
}

size_t toon_model_count(const toon_model *model, toon_model_list list)
{
    switch (list) {
    case TOON_MODEL_NODES:
        return model->node_count;
    case TOON_MODEL_MATERIALS:
        return model->material_count;
    case TOON_MODEL_CLIPS:
        return model->clip_count;
    case TOON_MODEL_EXPRESSIONS:
        return model->expression_count;
    case TOON_MODEL_CAMERAS:
        return model->camera_count;
    case TOON_MODEL_BONES:
        return count_bones(model);
    case TOON_MODEL_TERMS:
        return model->term_count;
    }
    return 0;
}

const char *toon_model_name(const toon_model *model, toon_model_list list, size_t index)
{
    if (index >= toon_model_count(model, list)) {
        return NULL;
    }
    switch (list) {
    case TOON_MODEL_NODES:
        return model->nodes[index].name;
    case TOON_MODEL_MATERIALS:
        return model->materials[index].name;
    case TOON_MODEL_CLIPS:
        return model->clips[index].name;
    case TOON_MODEL_EXPRESSIONS:
        return model->expressions[index].name;
    case TOON_MODEL_CAMERAS:
        return model->cameras[index].name;
    case TOON_MODEL_BONES:
        return toon_bone_name(listed_bone(model, index));
    case TOON_MODEL_TERMS:
        return model->terms[index].name;
    }
    return NULL;
}

toon_node_info toon_model_describe_node(const toon_model *model, size_t node)
{
    if (node >= model->node_count) {
        return (toon_node_info){.parent = TOON_NO_INDEX};
    }
    const toon_node *found = &model->nodes[node];
    const size_t triangles =
        found->shape == TOON_NO_INDEX ? 0 : model->shapes[found->shape].triangle_count;
    return (toon_node_info){found->parent, triangles * found->instance_count};
}

size_t toon_model_bone_node(const toon_model *model, size_t bone)
{
    const size_t listed = listed_bone(model, bone);
    return listed < TOON_BONE_COUNT ? model->bones[listed] : TOON_NO_INDEX;
}

bool toon_model_material_is_mtoon(const toon_model *model, size_t material)
{
    return material < model->material_count &&
           model->materials[material].origin == TOON_ORIGIN_MTOON;
}

static bool moves_a_vertex(const toon_model *model, const toon_morph_bind *bind)
{
    const size_t index = model->nodes[bind->node].shape;
    const toon_shape shape = index == TOON_NO_INDEX ? (toon_shape){0} : model->shapes[index];
    for (size_t i = 0; i < shape.part_count && bind->weight != 0; i++) {
        const toon_mesh *mesh = model->parts[shape.first_part + i].mesh;
        if (bind->target < mesh->morph_target_count &&
            mesh->morph_starts[bind->target + 1] > mesh->morph_starts[bind->target]) {
            return true;
        }
    }
    return false;
}

bool toon_model_expression_is_empty(const toon_model *model, size_t expression)
{
    if (expression >= model->expression_count) {
        return false;
    }
    const toon_expression *binds = &model->expressions[expression];
    bool empty = binds->material_count == 0;
    for (size_t i = 0; empty && i < binds->morph_count; i++) {
        empty = !moves_a_vertex(model, &binds->morphs[i]);
    }
    return empty;
}

const char *toon_model_term(const toon_model *model, size_t term)
{
    return term < model->term_count ? model->terms[term].text : NULL;
}

const toon_motion *toon_model_clip(const toon_model *model, size_t clip)
{
    return clip < model->clip_count ? &model->clips[clip] : NULL;
}
