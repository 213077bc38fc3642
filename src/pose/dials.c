/* Laying what a clip did to its dials over the nodes and the materials. */
#include "base/maths.h"
#include "pose/stages.h"

#include <math.h>
#include <string.h>

static float bounded(float value)
{
    return toon_clamp(value, -1e6f, 1e6f);
}

static void set_color(void *field, const float linear[3], float strength, float brightest)
{
    float encoded[3];
    for (size_t i = 0; i < 3; i++) {
        const float light = toon_max(bounded(linear[i]) * bounded(strength), 0);
        encoded[i] = toon_min(toon_srgb_encode(light), brightest);
    }
    memcpy(field, encoded, sizeof encoded);
}

static void set_transform(toon_map *map, const float values[TOON_DIAL_VALUES])
{
    map->rotation = (float)fmod((double)bounded(values[4]) * 180 / TOON_PI, 360);
    toon_map_set_top_down(map, (const float[]){bounded(values[0]), bounded(values[1]),
                                               bounded(values[2]), bounded(values[3])});
}

/* Only the shade texture that MToon's author chose has a transform of its own. */
static bool shade_shares_uvs(const toon_model_material *in_file, const toon_material *shown)
{
    return in_file->origin != TOON_ORIGIN_MTOON ||
           shown->sss_map.texture != in_file->settings.sss_map.texture;
}

static void turn_material(toon_pose *pose, const toon_dial *dial, const float *values)
{
    toon_material *shown = &pose->shown_materials[dial->target];
    void *field = (char *)shown + dial->field;
    if (dial->type == TOON_DIAL_NUMBER) {
        *(float *)field = bounded(values[0]);
    } else if (dial->type == TOON_DIAL_GLOW) {
        set_color(field, values, values[3], toon_brightest(TOON_BIND_EMISSION_COLOR));
    } else if (dial->type == TOON_DIAL_MAP) {
        set_transform(field, values);
    } else {
        set_color(field, values, 1, 1);
    }
    if (dial->type == TOON_DIAL_RGBA) {
        shown->base_color.a = toon_clamp(values[3], 0, 1);
    }
    if (field == &shown->base_map &&
        shade_shares_uvs(&pose->model->materials[dial->target], shown)) {
        set_transform(&shown->sss_map, values);
    }
}

void toon_stage_dials(toon_pose *pose)
{
    const toon_model *model = pose->model;
    memcpy(pose->shown_materials, pose->materials, model->material_count * sizeof *pose->materials);
    for (size_t i = 0; i < model->dial_count; i++) {
        const toon_dial *dial = &model->dials[i];
        if (dial->type == TOON_DIAL_VISIBLE) {
            pose->invisible[dial->target] = !(pose->dials[i].values[0] > 0);
        } else if (dial->type != TOON_DIAL_NONE && pose->dials[i].played) {
            turn_material(pose, dial, pose->dials[i].values);
        }
    }
}
