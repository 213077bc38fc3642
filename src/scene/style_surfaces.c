/* What every style does for alpha and textures, so that a file looks as its author expects. */
#include "base/error.h"
#include "base/memory.h"
#include "model/opacity.h"
#include "pose/pose.h"
#include "scene/style.h"
#include "shade/texture.h"

enum {
    TINY_TEXTURE = 128 * 128, /* Texels. So few are pixel art, or a palette. */
};

/* An alpha that can change must stay blended. */
static void note_changes(const toon_model *model, toon_opacity *opacities)
{
    for (size_t i = 0; i < model->expression_count; i++) {
        const toon_expression *expression = &model->expressions[i];
        for (size_t k = 0; k < expression->material_count; k++) {
            opacities[expression->materials[k].material].translucent++;
        }
    }
    for (size_t i = 0; i < model->dial_count; i++) {
        const toon_dial *dial = &model->dials[i];
        if (dial->type == TOON_DIAL_RGBA || dial->type == TOON_DIAL_MAP) {
            opacities[dial->target].translucent++;
        }
    }
}

/* MToon's authors choose its mode, and order its triangles. */
static bool is_plain_blend(const toon_model_material *own)
{
    return own->origin != TOON_ORIGIN_MTOON && own->settings.alpha == TOON_ALPHA_BLEND;
}

static void keep_crisp(toon_map *map)
{
    if (map->texture && map->texture->widths[0] * map->texture->heights[0] <= TINY_TEXTURE) {
        map->magnify = TOON_FILTER_NEAREST;
    }
}

static void style_surface(const toon_model *model, const toon_model_material *own,
                          const toon_opacity *opacity, toon_material *material)
{
    if (is_plain_blend(own) && material->alpha == TOON_ALPHA_BLEND) {
        material->alpha = toon_opacity_mode(opacity);
        material->alpha_cutoff = 0.5f;
        material->sort_triangles = material->alpha == TOON_ALPHA_BLEND;
    }
    material->alpha_per_sample = material->alpha == TOON_ALPHA_MASK;
    material->atlas = material->base_map.texture != NULL;
    if (model->filters_unknown) {
        keep_crisp(&material->base_map);
        keep_crisp(&material->emission.map);
    }
}

toon_status toon_style_surfaces(const toon_styling *styling, toon_pose *pose, toon_error *err)
{
    const toon_model *model = pose->model;
    toon_opacity *opacities =
        toon_alloc_zero(&model->allocator, model->material_count, sizeof *opacities);
    if (!opacities) {
        return toon_fail_memory(err);
    }
    note_changes(model, opacities);
    for (size_t i = 0; i < model->part_count; i++) {
        const toon_part *part = &model->parts[i];
        if (is_plain_blend(&model->materials[part->material])) {
            toon_opacity_add(&opacities[part->material], model, part);
        }
    }
    const bool keeps_mtoon =
        styling->mtoon == TOON_MTOON_KEPT && !toon_styling_takes_mtoon(styling);
    for (size_t i = 0; i < model->material_count; i++) {
        if (!keeps_mtoon || model->materials[i].origin != TOON_ORIGIN_MTOON) {
            style_surface(model, &model->materials[i], &opacities[i], &pose->materials[i]);
        }
    }
    toon_free(&model->allocator, opacities);
    return TOON_OK;
}
