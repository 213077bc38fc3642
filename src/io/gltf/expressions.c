/* Expressions: those of VRM 1.0, VRM 0.x's blend shapes, or else the names of morph targets. */
#include "base/maths.h"
#include "base/memory.h"
#include "io/gltf/fields.h"
#include "io/gltf/materials.h"
#include "io/gltf/meshes.h"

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

/* A JSON object serves as a table from names to indices. Returns the index that `name` has, which
 * is `index` if it is new; TOON_NO_INDEX if memory runs out. */
static size_t enrol(toon_gltf *g, json_t *table, const char *name, size_t index)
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

/* Returns the next of the model's expressions, or NULL if one has that name already. */
static toon_expression *add_expression(toon_gltf *g, json_t *names, const char *name)
{
    toon_model *model = g->model;
    if (enrol(g, names, name, model->expression_count) != model->expression_count) {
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
static void bind_morph(toon_gltf *g, toon_expression *e, toon_morph_bind bind)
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

static void bind_mesh(toon_gltf *g, toon_expression *e, size_t mesh, size_t target, float weight)
{
    size_t node = g->meshes[mesh].first_user;
    for (size_t i = 0; i < g->meshes[mesh].user_count; i++, node = g->next_users[node]) {
        bind_morph(g, e, (toon_morph_bind){node, target, weight});
    }
}

/* Exporters write -1 for a target that they lost. */
static size_t read_target(toon_gltf *g, const json_t *bind)
{
    return toon_gltf_number(g, bind, "index", -1) < 0 ? TOON_NO_INDEX
                                                      : toon_gltf_size(g, bind, "index", 0);
}

static void bind_property(toon_gltf *g, toon_expression *e, const json_t *json, size_t material)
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

static void bind_transform(toon_gltf *g, toon_expression *e, const json_t *json)
{
    toon_material_bind bind = {toon_gltf_loose_index(g, json, "material", "materials"),
                               TOON_BIND_UV_TRANSFORM,
                               {1, 1, 0, 0}};
    toon_gltf_numbers(g, json, "scale", &bind.target[0], 2);
    toon_gltf_numbers(g, json, "offset", &bind.target[2], 2);
    if (bind.material != TOON_NO_INDEX) {
        e->materials[e->material_count++] = bind;
    }
}

static bool make_room(toon_gltf *g, toon_expression *e, size_t morphs, size_t materials)
{
    return TOON_GLTF_ARRAY(g, &g->model->arena, e->morphs, morphs) &&
           TOON_GLTF_ARRAY(g, &g->model->arena, e->materials, materials);
}

static void read_vrm1_binds(toon_gltf *g, const json_t *json, toon_expression *e)
{
    const json_t *morphs = toon_gltf_list(g, json, "morphTargetBinds");
    const json_t *colors = toon_gltf_list(g, json, "materialColorBinds");
    const json_t *transforms = toon_gltf_list(g, json, "textureTransformBinds");
    if (!make_room(g, e, json_array_size(morphs),
                   json_array_size(colors) + json_array_size(transforms))) {
        return;
    }
    for (size_t i = 0; i < json_array_size(morphs); i++) {
        const json_t *bind = toon_gltf_item(g, morphs, i);
        const size_t node = toon_gltf_loose_index(g, bind, "node", "nodes");
        const float weight = toon_gltf_number(g, bind, "weight", 1);
        if (node != TOON_NO_INDEX) {
            bind_morph(g, e, (toon_morph_bind){node, read_target(g, bind), weight});
        }
    }
    for (size_t i = 0; i < json_array_size(colors); i++) {
        const json_t *bind = toon_gltf_item(g, colors, i);
        bind_property(g, e, bind, toon_gltf_loose_index(g, bind, "material", "materials"));
    }
    for (size_t i = 0; i < json_array_size(transforms); i++) {
        bind_transform(g, e, toon_gltf_item(g, transforms, i));
    }
}

static void read_vrm1_set(toon_gltf *g, json_t *names, json_t *set)
{
    static const char *const overrides[] = {[TOON_OVERRIDE_NONE] = "none",
                                            [TOON_OVERRIDE_BLEND] = "blend",
                                            [TOON_OVERRIDE_BLOCK] = "block",
                                            NULL};
    static const char *const keys[] = {
        [TOON_GROUP_MOUTH] = "overrideMouth",
        [TOON_GROUP_BLINK] = "overrideBlink",
        [TOON_GROUP_LOOK] = "overrideLookAt",
    };
    for (void *at = json_object_iter(set); at; at = json_object_iter_next(set, at)) {
        const json_t *json = toon_gltf_object(g, set, json_object_iter_key(at));
        toon_expression *e = add_expression(g, names, json_object_iter_key(at));
        if (!e) {
            continue;
        }
        e->binary = toon_gltf_flag(g, json, "isBinary");
        for (size_t group = TOON_GROUP_MOUTH; group < TOON_GROUP_COUNT; group++) {
            e->overrides[group] = (toon_override)toon_gltf_choice(g, json, keys[group], overrides);
        }
        read_vrm1_binds(g, json, e);
    }
}

static void read_vrm1(toon_gltf *g, json_t *names)
{
    const json_t *all = toon_gltf_object(g, g->vrm1, "expressions");
    json_t *preset = toon_gltf_object(g, all, "preset");
    json_t *custom = toon_gltf_object(g, all, "custom");
    if (TOON_GLTF_ARRAY(g, &g->model->arena, g->model->expressions,
                        json_object_size(preset) + json_object_size(custom))) {
        read_vrm1_set(g, names, preset);
        read_vrm1_set(g, names, custom);
    }
}

static const char *blend_shape_name(toon_gltf *g, const json_t *group)
{
    const char *preset = toon_gltf_text(g, group, "presetName", "");
    for (size_t i = 0; i < TOON_COUNT_OF(presets); i++) {
        if (strcmp(presets[i].vrm0_name, preset) == 0) {
            return presets[i].name;
        }
    }
    return toon_gltf_text(g, group, "name", "");
}

/* A bind names a mesh, and so stands for one bind per node that draws it. */
static size_t count_blend_shape_binds(toon_gltf *g, const json_t *group)
{
    const json_t *binds = toon_gltf_list(g, group, "binds");
    size_t count = 0;
    for (size_t i = 0; i < json_array_size(binds); i++) {
        const size_t mesh = toon_gltf_loose_index(g, toon_gltf_item(g, binds, i), "mesh", "meshes");
        count += mesh == TOON_NO_INDEX ? 0 : g->meshes[mesh].user_count;
    }
    return count;
}

static void read_blend_shape(toon_gltf *g, const json_t *group, const json_t *materials,
                             toon_expression *e)
{
    const json_t *binds = toon_gltf_list(g, group, "binds");
    const json_t *values = toon_gltf_list(g, group, "materialValues");
    e->binary = toon_gltf_flag(g, group, "isBinary");
    if (!make_room(g, e, count_blend_shape_binds(g, group), json_array_size(values))) {
        return;
    }
    for (size_t i = 0; i < json_array_size(binds); i++) {
        const json_t *bind = toon_gltf_item(g, binds, i);
        const size_t mesh = toon_gltf_loose_index(g, bind, "mesh", "meshes");
        const float percent = toon_gltf_number(g, bind, "weight", 100);
        if (mesh != TOON_NO_INDEX) {
            bind_mesh(g, e, mesh, read_target(g, bind), percent / 100);
        }
    }
    for (size_t i = 0; i < json_array_size(values); i++) {
        const json_t *value = toon_gltf_item(g, values, i);
        const json_t *index =
            json_object_get(materials, toon_gltf_text(g, value, "materialName", ""));
        bind_property(g, e, value, index ? (size_t)json_integer_value(index) : TOON_NO_INDEX);
    }
}

static void read_vrm0(toon_gltf *g, json_t *names)
{
    const json_t *groups =
        toon_gltf_list(g, toon_gltf_object(g, g->vrm0, "blendShapeMaster"), "blendShapeGroups");
    const size_t count = json_array_size(groups);
    for (size_t i = 0; i < count; i++) {
        toon_gltf_expect(g, count_blend_shape_binds(g, toon_gltf_item(g, groups, i)),
                         sizeof(toon_morph_bind));
    }
    if (!TOON_GLTF_ARRAY(g, &g->model->arena, g->model->expressions, count)) {
        return;
    }
    json_t *materials = json_object();
    for (size_t i = 0; i < toon_gltf_count(g, "materials"); i++) {
        enrol(g, materials, toon_gltf_text(g, toon_gltf_entry(g, "materials", i), "name", ""), i);
    }
    for (size_t i = 0; i < count; i++) {
        const json_t *group = toon_gltf_item(g, groups, i);
        toon_expression *e = add_expression(g, names, blend_shape_name(g, group));
        if (e) {
            read_blend_shape(g, group, materials, e);
        }
    }
    json_decref(materials);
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
                add_expression(g, names, name);
            }
            if (!name || !toon_gltf_ok(g)) {
                continue;
            }
            const size_t index = (size_t)json_integer_value(json_object_get(names, name));
            if (binds) {
                binds[index] += g->meshes[mesh].user_count;
                toon_gltf_expect(g, g->meshes[mesh].user_count, sizeof(toon_morph_bind));
            } else {
                bind_mesh(g, &g->model->expressions[index], mesh, target, 1);
            }
        }
    }
}

static void read_named_targets(toon_gltf *g, json_t *names)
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
        make_room(g, &model->expressions[i], binds[i], 0);
    }
    visit_named_targets(g, names, NULL);
}

void toon_gltf_read_expressions(toon_gltf *g)
{
    json_t *names = json_object(); /* If it is NULL, enrol() says so. */
    if (g->vrm1) {
        read_vrm1(g, names);
    } else if (g->vrm0) {
        read_vrm0(g, names);
    } else {
        read_named_targets(g, names);
    }
    json_decref(names);
}
