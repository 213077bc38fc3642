/* An avatar's expressions, which VRM 0.x calls blend shapes. */
#include "formats/gltf/expressions.h"
#include "base/maths.h"
#include "base/memory.h"
#include "formats/gltf/materials.h"
#include "formats/gltf/meshes.h"
#include "formats/vrm/vrm.h"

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
    [TOON_BIND_U_TRANSFORM] = {NULL, "_MainTex_ST_S"},
    [TOON_BIND_V_TRANSFORM] = {NULL, "_MainTex_ST_T"},
};

static toon_expression *add_expression(toon_gltf *g, json_t *names, const char *name)
{
    toon_expression *added = toon_gltf_add_expression(g, names, name);
    for (size_t i = 0; added && i < TOON_COUNT_OF(presets); i++) {
        if (strcmp(presets[i].name, name) == 0) {
            added->group = presets[i].group;
        }
    }
    return added;
}

/* Exporters write -1 for a target that they lost. */
static size_t bind_target(toon_gltf *g, const json_t *bind)
{
    return toon_gltf_number(g, bind, "index", -1) < 0 ? TOON_NO_INDEX
                                                      : toon_gltf_size(g, bind, "index", 0);
}

static toon_material_bind read_bind(toon_gltf *g, const json_t *json, size_t material,
                                    toon_bind_property property)
{
    toon_material_bind bind = {material, property, {0, 0, 0, 1}};
    const size_t given = json_array_size(toon_gltf_list(g, json, "targetValue"));
    toon_gltf_numbers(g, json, "targetValue", bind.target, toon_min_size(given, 4));
    if (property >= TOON_BIND_UV_TRANSFORM) {
        bind.target[3] = 1 - bind.target[1] - bind.target[3];
    } else if (toon_vrm0(g)) {
        toon_vrm0_decode_color(bind.target, property);
    } else if (property == TOON_BIND_EMISSION_COLOR) {
        const float strength =
            toon_gltf_emissive_strength(g, toon_gltf_entry(g, "materials", material));
        for (size_t i = 0; i < 3; i++) {
            bind.target[i] = toon_clamp(bind.target[i] * strength, -1e30f, 1e30f);
        }
    }
    return bind;
}

static void bind_property(toon_gltf *g, toon_expression *e, const json_t *json, size_t material)
{
    const bool vrm0 = toon_vrm0(g);
    const char *name = toon_gltf_text(g, json, vrm0 ? "propertyName" : "type", "");
    for (size_t i = 0; i < TOON_COUNT_OF(properties) && material != TOON_NO_INDEX; i++) {
        const char *known = vrm0 ? properties[i].vrm0_name : properties[i].name;
        if (known && strcmp(known, name) == 0) {
            e->materials[e->material_count++] = read_bind(g, json, material, (toon_bind_property)i);
            return;
        }
    }
    toon_gltf_warn(g, json, NULL, "the expression \"%.80s\" goes without its change to %.80s",
                   e->name, name);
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

static void read_vrm1_binds(toon_gltf *g, const json_t *json, toon_expression *e)
{
    const json_t *morphs = toon_gltf_list(g, json, "morphTargetBinds");
    const json_t *colors = toon_gltf_list(g, json, "materialColorBinds");
    const json_t *transforms = toon_gltf_list(g, json, "textureTransformBinds");
    if (!toon_gltf_reserve_binds(g, e, json_array_size(morphs),
                                 json_array_size(colors) + json_array_size(transforms))) {
        return;
    }
    for (size_t i = 0; i < json_array_size(morphs); i++) {
        const json_t *bind = toon_gltf_item(g, morphs, i);
        const size_t node = toon_gltf_loose_index(g, bind, "node", "nodes");
        const float weight = toon_gltf_number(g, bind, "weight", 1);
        if (node != TOON_NO_INDEX) {
            toon_gltf_bind_morph(g, e, (toon_morph_bind){node, bind_target(g, bind), weight});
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
        e->overrides[e->group] = TOON_OVERRIDE_NONE; /* VRM calls one of its own kind invalid. */
        read_vrm1_binds(g, json, e);
    }
}

static void read_vrm1(toon_gltf *g, json_t *names)
{
    const json_t *all = toon_gltf_object(g, toon_vrm1(g), "expressions");
    json_t *preset = toon_gltf_object(g, all, "preset");
    json_t *custom = toon_gltf_object(g, all, "custom");
    if (TOON_GLTF_ARRAY(g, &g->model->arena, g->model->expressions,
                        json_object_size(preset) + json_object_size(custom))) {
        read_vrm1_set(g, names, preset);
        read_vrm1_set(g, names, custom);
    }
}

/* Returns a blend shape's name as VRM 1.0 has it. */
static const char *blend_shape_name(toon_gltf *g, const json_t *group)
{
    const char *preset = toon_gltf_text(g, group, "presetName", "");
    for (size_t i = 0; i < TOON_COUNT_OF(presets); i++) {
        if (toon_text_is(toon_text_of(preset), presets[i].vrm0_name)) {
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
    if (!toon_gltf_reserve_binds(g, e, count_blend_shape_binds(g, group),
                                 json_array_size(values))) {
        return;
    }
    for (size_t i = 0; i < json_array_size(binds); i++) {
        const json_t *bind = toon_gltf_item(g, binds, i);
        const size_t mesh = toon_gltf_loose_index(g, bind, "mesh", "meshes");
        const float percent = toon_gltf_number(g, bind, "weight", 100);
        if (mesh != TOON_NO_INDEX) {
            toon_gltf_bind_mesh(g, e, mesh, bind_target(g, bind), percent / 100);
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
    const json_t *groups = toon_gltf_list(g, toon_gltf_object(g, toon_vrm0(g), "blendShapeMaster"),
                                          "blendShapeGroups");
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
        toon_gltf_index_name(g, materials,
                             toon_gltf_text(g, toon_gltf_entry(g, "materials", i), "name", ""), i);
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

void toon_vrm_read_expressions(toon_gltf *g)
{
    json_t *names = json_object();
    if (toon_vrm1(g)) {
        read_vrm1(g, names);
    } else if (toon_vrm0(g)) {
        read_vrm0(g, names);
    } else {
        toon_gltf_read_named_targets(g);
    }
    json_decref(names);
}
