/* Laying the expressions over the morph weights and the materials. */
#include "base/maths.h"
#include "base/memory.h"
#include "pose/stages.h"

#include <string.h>

static float own_weight(const toon_pose *pose, size_t index)
{
    const float weight = toon_max(pose->set_expressions[index], pose->played_expressions[index]);
    return pose->model->expressions[index].binary ? (float)(weight > 0.5f) : weight;
}

/* Adds up how far the expressions hold each group back. */
static void sum_overrides(const toon_pose *pose, float held[TOON_GROUP_COUNT])
{
    for (size_t i = 0; i < pose->model->expression_count; i++) {
        const float weight = own_weight(pose, i);
        for (size_t group = 0; group < TOON_GROUP_COUNT && weight > 0; group++) {
            const toon_override override = pose->model->expressions[i].overrides[group];
            if (override != TOON_OVERRIDE_NONE) {
                held[group] += override == TOON_OVERRIDE_BLOCK ? 1 : weight;
            }
        }
    }
}

static float final_weight(const toon_pose *pose, size_t index, const float held[TOON_GROUP_COUNT])
{
    const toon_expression *expression = &pose->model->expressions[index];
    const float share = held[expression->group];
    return expression->binary && share > 0 ? 0 : own_weight(pose, index) * toon_max(1 - share, 0);
}

static void shift_maps(toon_material *shown, toon_material *rest, const toon_material_bind *bind,
                       float weight)
{
    const float weights[] = {bind->property == TOON_BIND_V_TRANSFORM ? 0 : weight,
                             bind->property == TOON_BIND_U_TRANSFORM ? 0 : weight};
    toon_material *const both[] = {shown, rest};
    toon_map *maps[2][8];
    for (size_t i = 0; i < 2; i++) {
        toon_material *m = both[i];
        toon_map *const own[] = {
            &m->base_map, &m->sss_map,  &m->normal_map.map,    &m->emission.map,
            &m->rim.map,  &m->bias.map, &m->outline.width.map, &m->uv_animation.mask.map,
        };
        memcpy((void *)maps[i], (const void *)own, sizeof own);
    }
    for (size_t i = 0; i < TOON_COUNT_OF(maps[0]); i++) {
        float now[4];
        float start[4];
        toon_map_get_top_down(maps[0][i], now);
        toon_map_get_top_down(maps[1][i], start);
        for (size_t j = 0; j < 4; j++) {
            now[j] += weights[j % 2] * (bind->target[j] - start[j]);
        }
        toon_map_set_top_down(maps[0][i], now);
    }
}

/* Points at the colour's red, green and blue, then its alpha or NULL. */
static void find_channels(toon_material *material, toon_bind_property property, float *out[4])
{
    toon_rgb *const colors[] = {
        [TOON_BIND_EMISSION_COLOR] = &material->emission.color,
        [TOON_BIND_SHADE_COLOR] = &material->sss_color,
        [TOON_BIND_MATCAP_COLOR] = &material->matcap.color,
        [TOON_BIND_RIM_COLOR] = &material->rim.color,
        [TOON_BIND_OUTLINE_COLOR] = &material->outline.color,
    };
    toon_rgb *rgb = colors[property];
    toon_rgba *base = &material->base_color;
    out[0] = rgb ? &rgb->r : &base->r;
    out[1] = rgb ? &rgb->g : &base->g;
    out[2] = rgb ? &rgb->b : &base->b;
    out[3] = rgb ? NULL : &base->a;
}

/* The sum is taken on linear values. */
static void shift_color(toon_material *shown, toon_material *rest, const toon_material_bind *bind,
                        float weight)
{
    float *now[4];
    float *start[4];
    find_channels(shown, bind->property, now);
    find_channels(rest, bind->property, start);
    for (size_t i = 0; i < 3; i++) {
        const float step = weight * (bind->target[i] - toon_srgb_decode(*start[i]));
        *now[i] = toon_srgb_encode(toon_srgb_decode(*now[i]) + step);
    }
    if (now[3] && start[3]) {
        *now[3] += weight * (bind->target[3] - *start[3]);
    }
}

/* A named target's weight takes the place of the file's. Of it and a clip's, the larger counts. */
static void set_morph(toon_pose *pose, const toon_expression *expression,
                      const toon_morph_bind *bind, float weight)
{
    float *morph = &pose->shown_morphs[pose->model->nodes[bind->node].first_morph + bind->target];
    if (!expression->is_morph_target) {
        *morph += weight * bind->weight;
    } else if (!pose->morphs_played[bind->node] || (weight > 0 && weight > *morph)) {
        *morph = weight;
    }
}

static bool has_color(const toon_pose *pose, const toon_material_bind *bind)
{
    if (bind->property == TOON_BIND_MATCAP_COLOR) {
        return pose->materials[bind->material].matcap.map.texture;
    }
    return bind->property < TOON_BIND_SHADE_COLOR ||
           pose->model->materials[bind->material].origin == TOON_ORIGIN_MTOON;
}

static void apply_binds(toon_pose *pose, const toon_expression *expression, float weight)
{
    for (size_t i = 0; i < expression->morph_count; i++) {
        set_morph(pose, expression, &expression->morphs[i], weight);
    }
    for (size_t i = 0; i < expression->material_count; i++) {
        const toon_material_bind *bind = &expression->materials[i];
        toon_material *shown = &pose->shown_materials[bind->material];
        toon_material *rest = &pose->materials[bind->material];
        if (bind->property >= TOON_BIND_UV_TRANSFORM) {
            shift_maps(shown, rest, bind, weight);
        } else if (has_color(pose, bind)) {
            shift_color(shown, rest, bind, weight);
        }
    }
}

/* Several expressions at once can overshoot. */
static void clamp_colors(toon_pose *pose, const toon_expression *expression)
{
    for (size_t i = 0; i < expression->material_count; i++) {
        const toon_material_bind *bind = &expression->materials[i];
        if (bind->property >= TOON_BIND_UV_TRANSFORM) {
            continue;
        }
        float *channels[4];
        find_channels(&pose->shown_materials[bind->material], bind->property, channels);
        for (size_t j = 0; j < 4 && channels[j]; j++) {
            *channels[j] = toon_clamp(*channels[j], 0, toon_brightest(bind->property));
        }
    }
}

/* A shadow colour is a tint of the base colour, unless it is the one that MToon's author chose. */
static void follow_base(const toon_model_material *in_file, const toon_material *rest,
                        toon_material *shown)
{
    const toon_rgba from = rest->base_color;
    const toon_rgba to = shown->base_color;
    const toon_rgb shade = rest->sss_color;
    const toon_rgb chosen = in_file->settings.sss_color;
    if ((to.r == from.r && to.g == from.g && to.b == from.b) ||
        (in_file->origin == TOON_ORIGIN_MTOON && shade.r == chosen.r && shade.g == chosen.g &&
         shade.b == chosen.b)) {
        return;
    }
    const toon_rgb tint = toon_material_shade_tint(rest);
    shown->sss_color = (toon_rgb){to.r * tint.r, to.g * tint.g, to.b * tint.b};
}

void toon_stage_expressions(toon_pose *pose)
{
    const toon_model *model = pose->model;
    memcpy(pose->shown_morphs, pose->morphs, model->morph_count * sizeof *pose->morphs);

    float held[TOON_GROUP_COUNT] = {0};
    sum_overrides(pose, held);
    for (size_t i = 0; i < model->expression_count; i++) {
        const float weight = final_weight(pose, i, held);
        if (weight > 0 || (pose->is_set[i] && model->expressions[i].is_morph_target)) {
            apply_binds(pose, &model->expressions[i], weight);
        }
    }
    for (size_t i = 0; i < model->expression_count; i++) {
        clamp_colors(pose, &model->expressions[i]);
    }
    for (size_t i = 0; i < model->material_count; i++) {
        follow_base(&model->materials[i], &pose->materials[i], &pose->shown_materials[i]);
    }
}
