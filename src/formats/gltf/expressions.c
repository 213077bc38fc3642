#include "formats/gltf/expressions.h"

#include "base/maths.h"
#include "base/memory.h"
#include "base/text.h"
#include "formats/gltf/fields.h"
#include "formats/gltf/materials.h"
#include "formats/gltf/meshes.h"

#include <string.h>

static const struct {
    const char *name, *vrm0_name;
    toon_expression_group group;
} presets[] = {
    {"happy", "joy", TOON_GROUP_NONE},
    {"angry", "angry", TOON_GROUP_NONE},
    {"sad", "sorrow", TOON_GROUP_NONE},
    {"relaxed", "fun", TOON_GROUP_NONE},
    {"neutral", "neutral", TOON_GROUP_NONE},
    {"aa", "a", TOON_GROUP_MOUTH},
    {"ih", "i", TOON_GROUP_MOUTH},
    {"ou", "u", TOON_GROUP_MOUTH},
    {"ee", "e", TOON_GROUP_MOUTH},
    {"oh", "o", TOON_GROUP_MOUTH},
    {"blink", "blink", TOON_GROUP_BLINK},
    {"blinkLeft", "blink_l", TOON_GROUP_BLINK},
    {"blinkRight", "blink_r", TOON_GROUP_BLINK},
    {"lookUp", "lookup", TOON_GROUP_LOOK},
    {"lookDown", "lookdown", TOON_GROUP_LOOK},
    {"lookLeft", "lookleft", TOON_GROUP_LOOK},
    {"lookRight", "lookright", TOON_GROUP_LOOK},
};

static const struct {
    const char *name, *vrm0_name;
} properties[] = {
    [TOON_BIND_BASE_COLOR] = {"color", "_Color"},
    [TOON_BIND_EMISSION_COLOR] = {"emissionColor", "_EmissionColor"},
    [TOON_BIND_SHADE_COLOR] = {"shadeColor", "_ShadeColor"},
    [TOON_BIND_MATCAP_COLOR] = {"matcapColor", NULL},
    [TOON_BIND_RIM_COLOR] = {"rimColor", "_RimColor"},
    [TOON_BIND_OUTLINE_COLOR] = {"outlineColor", "_OutlineColor"},
    [TOON_BIND_UV_TRANSFORM] = {NULL, "_MainTex_ST"},
};

size_t toon_gltf_enrol(toon_gltf *g, json_t *table, const char *name, size_t index)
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
    if (toon_gltf_enrol(g, names, name, model->expression_count) != model->expression_count) {
        return NULL;
    }
    toon_expression *added = &model->expressions[model->expression_count++];
    added->name = toon_gltf_keep(g, name);
    for (size_t i = 0; i < TOON_COUNT_OF(presets); i++) {
        if (strcmp(presets[i].name, name) == 0) {
            added->group = presets[i].group;
        }
    }
    return added;
}

/* A morph that an avatar's expression binds is the sum of its binds alone. */
void toon_gltf_bind_morph(toon_gltf *g, toon_expression *e, toon_morph_bind bind)
{
    const toon_node *node = &g->model->nodes[bind.node];
    if (node->shape == TOON_NO_INDEX || bind.target >= g->meshes[node->shape].morph_count) {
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

/* Exporters write -1 for a target that they lost. */
size_t toon_gltf_bind_target(toon_gltf *g, const json_t *bind)
{
    return toon_gltf_number(g, bind, "index", -1) < 0 ? TOON_NO_INDEX
                                                      : toon_gltf_size(g, bind, "index", 0);
}

void toon_gltf_bind_property(toon_gltf *g, toon_expression *e, const json_t *json, size_t material)
{
    const char *name = toon_gltf_text(g, json, g->vrm0 ? "propertyName" : "type", "");
    for (size_t i = 0; i < TOON_COUNT_OF(properties) && material != TOON_NO_INDEX; i++) {
        const char *known = g->vrm0 ? properties[i].vrm0_name : properties[i].name;
        if (!known || strcmp(known, name) != 0) {
            continue;
        }
        toon_material_bind bind = {material, (toon_bind_property)i, {0, 0, 0, 1}};
        const size_t given = json_array_size(toon_gltf_list(g, json, "targetValue"));
        toon_gltf_numbers(g, json, "targetValue", bind.target, toon_min_size(given, 4));
        if (bind.property == TOON_BIND_UV_TRANSFORM) {
            bind.target[3] = 1 - bind.target[1] - bind.target[3];
        } else if (g->vrm0) {
            toon_vrm0_decode_color(bind.target, bind.property);
        }
        e->materials[e->material_count++] = bind;
    }
}

bool toon_gltf_reserve_binds(toon_gltf *g, toon_expression *e, size_t morphs, size_t materials)
{
    return TOON_GLTF_ARRAY(g, &g->model->arena, e->morphs, morphs) &&
           TOON_GLTF_ARRAY(g, &g->model->arena, e->materials, materials);
}

const char *toon_vrm0_expression_name(toon_gltf *g, const json_t *group)
{
    const char *preset = toon_gltf_text(g, group, "presetName", "");
    for (size_t i = 0; i < TOON_COUNT_OF(presets); i++) {
        if (toon_text_is(toon_text_of(preset), presets[i].vrm0_name)) {
            return presets[i].name;
        }
    }
    return toon_gltf_text(g, group, "name", "");
}

void toon_gltf_read_expressions(toon_gltf *g)
{
    json_t *names = json_object(); /* If it is NULL, toon_gltf_enrol() says so. */
    if (g->vrm1) {
        toon_vrm1_read_expressions(g, names);
    } else if (g->vrm0) {
        toon_vrm0_read_expressions(g, names);
    } else {
        toon_gltf_read_named_targets(g, names);
    }
    json_decref(names);
}
