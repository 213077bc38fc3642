/* Laying a scene's style over the materials of one object. */
#include "base/error.h"
#include "pose/pose.h"
#include "scene/scene.h"

/* Black shows no tint, so it gets a plain one. */
static float tint_of(float shade, float base)
{
    return base > 0.001f ? shade / base : 0.75f;
}

/* The default material's white shadow is a choice, as are an author's and a painted one. */
static toon_material_link link_material(const toon_material *material, bool mtoon)
{
    const toon_rgb shade = material->sss_color;
    const toon_rgba base = material->base_color;
    const bool white = shade.r == 1 && shade.g == 1 && shade.b == 1;
    const bool linked = !mtoon && !white && material->sss_map.texture == material->base_map.texture;
    return (toon_material_link){
        .map = linked,
        .color = linked,
        .tint = {tint_of(shade.r, base.r), tint_of(shade.g, base.g), tint_of(shade.b, base.b)},
    };
}

toon_status toon_scene_style_object(const toon_scene *scene, toon_scene_entry *entry,
                                    toon_error *err)
{
    toon_pose *pose = entry->object.pose;
    TOON_TRY(
        toon_style_pose(scene->style, scene->size[0], scene->size[1], &scene->frame, pose, err));
    for (size_t i = 0; i < pose->model->material_count; i++) {
        const toon_model_material *own = &pose->model->materials[i];
        const toon_material *styled = &pose->materials[i];
        const bool mtoon = own->origin == TOON_ORIGIN_MTOON;
        entry->links[i] = link_material(styled, mtoon);
        entry->links[i].clay = styled->base_color.b != own->settings.base_color.b;
        entry->links[i].units = mtoon || styled->outline.units != TOON_OUTLINE_PIXELS;
    }
    return TOON_OK;
}
