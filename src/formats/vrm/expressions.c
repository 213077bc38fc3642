/* VRM 1.0's expressions. */
#include "formats/gltf/expressions.h"
#include "formats/gltf/fields.h"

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
            toon_gltf_bind_morph(g, e,
                                 (toon_morph_bind){node, toon_gltf_bind_target(g, bind), weight});
        }
    }
    for (size_t i = 0; i < json_array_size(colors); i++) {
        const json_t *bind = toon_gltf_item(g, colors, i);
        toon_gltf_bind_property(g, e, bind,
                                toon_gltf_loose_index(g, bind, "material", "materials"));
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
        toon_expression *e = toon_gltf_add_expression(g, names, json_object_iter_key(at));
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

void toon_vrm1_read_expressions(toon_gltf *g, json_t *names)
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
