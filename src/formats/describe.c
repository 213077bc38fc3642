#include "formats/describe.h"

#include "base/error.h"
#include "base/maths.h"
#include "io/json_write.h"
#include "model/model.h"

#include <math.h>

static json_t *describe_number(float number)
{
    return isfinite(number) ? json_real(number) : json_null();
}

static json_t *describe_vector(toon_vec3 v)
{
    return json_pack("[ooo]", describe_number(v.x), describe_number(v.y), describe_number(v.z));
}

static json_t *describe_index(size_t index)
{
    return index == TOON_NO_INDEX ? json_null() : json_integer((json_int_t)index);
}

static json_t *describe_entry(const toon_model *model, toon_model_list list, size_t index)
{
    json_t *name = toon_json_text(toon_model_name(model, list, index));
    switch (list) {
    case TOON_MODEL_NODES: {
        const toon_node_info node = toon_model_describe_node(model, index);
        return json_pack("{so sI so}", "name", name, "triangles", (json_int_t)node.triangle_count,
                         "parent", describe_index(node.parent));
    }
    case TOON_MODEL_BONES:
        return json_pack("{so so}", "name", name, "node",
                         describe_index(toon_model_bone_node(model, index)));
    case TOON_MODEL_MATERIALS:
        return json_pack("{so sb}", "name", name, "mtoon",
                         toon_model_material_is_mtoon(model, index));
    case TOON_MODEL_CLIPS:
        return json_pack("{so so}", "name", name, "seconds",
                         describe_number(model->clips[index].seconds));
    case TOON_MODEL_EXPRESSIONS:
        return json_pack("{so so*}", "name", name, "empty",
                         toon_model_expression_is_empty(model, index) ? json_true() : NULL);
    default:
        return json_pack("{so}", "name", name);
    }
}

json_t *toon_describe_list(const toon_model *model, toon_model_list list)
{
    json_t *entries = json_array();
    for (size_t i = 0; i < toon_model_count(model, list); i++) {
        if (json_array_append_new(entries, describe_entry(model, list, i)) != 0) {
            json_decref(entries);
            return NULL;
        }
    }
    return entries;
}

static json_t *describe_terms(const toon_model *model)
{
    json_t *terms = json_object();
    for (size_t i = 0; i < model->term_count; i++) {
        const toon_term *term = &model->terms[i];
        if (json_object_set_new(terms, term->name, toon_json_text(term->text)) != 0) {
            json_decref(terms);
            return NULL;
        }
    }
    return terms;
}

json_t *toon_describe_model(const toon_model *model)
{
    toon_pose *pose = NULL;
    if (toon_pose_create(model, &pose, NULL) != TOON_OK) {
        return NULL;
    }
    const toon_box box = toon_pose_bounds(pose, NULL);
    toon_pose_destroy(pose);

    const toon_model_info *info = &model->info;
    /* clang-format off */
    return json_pack("{ss so so so sI sI sI sI sI sI so so so so so so so}",
        "format", info->format,
        "size", describe_vector(toon_vec3_sub(box.max, box.min)),
        "min", describe_vector(box.min),
        "max", describe_vector(box.max),
        "vertices", (json_int_t)info->vertex_count,
        "triangles", (json_int_t)info->triangle_count,
        "draws", (json_int_t)info->draw_count,
        "textures", (json_int_t)info->texture_count,
        "joints", (json_int_t)info->joint_count,
        "morph_targets", (json_int_t)info->morph_target_count,
        "nodes", toon_describe_list(model, TOON_MODEL_NODES),
        "bones", toon_describe_list(model, TOON_MODEL_BONES),
        "materials", toon_describe_list(model, TOON_MODEL_MATERIALS),
        "cameras", toon_describe_list(model, TOON_MODEL_CAMERAS),
        "clips", toon_describe_list(model, TOON_MODEL_CLIPS),
        "expressions", toon_describe_list(model, TOON_MODEL_EXPRESSIONS),
        "terms", describe_terms(model));
    /* clang-format on */
}

toon_status toon_write_description(json_t *document, const toon_allocator *allocator,
                                   toon_output *output, toon_error *err)
{
    if (!document) {
        return toon_fail_memory(err);
    }
    const size_t flags = JSON_INDENT(2) | JSON_REAL_PRECISION(7);
    const toon_status status = toon_json_write(document, flags, allocator, output, err);
    json_decref(document);
    return status;
}

toon_status toon_model_write_json(const toon_model *model, toon_output *output, toon_error *err)
{
    return toon_write_description(toon_describe_model(model), &model->allocator, output, err);
}
