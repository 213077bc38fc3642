/* KHR_lights_punctual. */
#include "base/maths.h"
#include "formats/gltf/fields.h"

static const char extension[] = "KHR_lights_punctual";

static toon_model_light read_light(toon_gltf *g, const json_t *json, size_t node)
{
    static const char *const types[] = {"point", "spot", "directional", NULL};
    const size_t type = toon_gltf_choice(g, json, "type", types);
    const float intensity = toon_clamp(toon_gltf_number(g, json, "intensity", 1), 0, 1e20f);
    float power[] = {1, 1, 1};
    toon_gltf_numbers(g, json, "color", power, 3);
    for (size_t i = 0; i < 3; i++) {
        power[i] = toon_clamp(power[i], 0, 1) * intensity;
    }
    const float range = type == 2 ? 0 : toon_max(toon_gltf_number(g, json, "range", 0), 0);
    return (toon_model_light){node, type == 2, type == 1, toon_vec3_load(power), range};
}

void toon_gltf_read_lights(toon_gltf *g)
{
    toon_model *model = g->model;
    const json_t *lights = toon_gltf_list(g, toon_gltf_extension(g, g->root, extension), "lights");
    if (!lights || !TOON_GLTF_ARRAY(g, &model->arena, model->lights, model->node_count)) {
        return;
    }
    for (size_t node = 0; node < model->node_count; node++) {
        const json_t *use = toon_gltf_extension(g, toon_gltf_entry(g, "nodes", node), extension);
        const json_t *json =
            toon_gltf_item(g, lights, toon_gltf_size(g, use, "light", TOON_NO_INDEX));
        if (json && g->in_scene[node]) {
            model->lights[model->light_count++] = read_light(g, json, node);
        } else if (use && !json) {
            toon_gltf_warn(g, use, "light", "there is no such light, so it is skipped");
        }
    }
}
