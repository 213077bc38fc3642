/* Laying a scene's style over the materials of one object. */
#include "base/error.h"
#include "base/maths.h"
#include "base/memory.h"
#include "mesh/mesh.h"
#include "model/pose.h"
#include "model/scene.h"

#include <string.h>

/* Black shows no tint, so it gets a plain one. */
static float tint_of(float shade, float base)
{
    return base > 0.001F ? shade / base : 0.75F;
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
        .units = mtoon,
        .tint = {tint_of(shade.r, base.r), tint_of(shade.g, base.g), tint_of(shade.b, base.b)},
    };
}

/* What the meshes in one material are like. */
typedef struct material_use {
    bool colored; /* One has vertex colours. */
    bool solid;   /* One is not flat. */
} material_use;

/* Says whether a mesh is one card, or parallel ones. */
static bool is_flat(const toon_mesh *mesh)
{
    toon_vec3 axis = {0, 0, 0};
    for (size_t i = 0; i < mesh->vertex_count; i++) {
        const toon_vec3 normal = toon_vec3_load(mesh->streams[TOON_STREAM_HULL][i]);
        const toon_vec3 tilt = toon_vec3_cross(axis, normal);
        if (toon_vec3_dot(tilt, tilt) > 1e-4F) {
            return false;
        }
        axis = toon_vec3_dot(axis, axis) > 0 ? axis : normal;
    }
    return true;
}

static void find_uses(const toon_model *model, material_use *uses)
{
    for (size_t i = 0; i < model->part_count; i++) {
        const toon_mesh *mesh = model->parts[i].mesh;
        material_use *use = &uses[model->parts[i].material];
        use->colored = use->colored || mesh->streams[TOON_STREAM_COLOR];
        use->solid = use->solid || !is_flat(mesh);
    }
}

/* Says whether it is the plain white one that a loader gives to meshes with no material. */
static bool is_stand_in(const toon_model *model, size_t index)
{
    const toon_model_material *material = &model->materials[index];
    const toon_rgba base = material->settings.base_color;
    return index + 1 == model->material_count && strcmp(material->name, "default") == 0 &&
           !material->settings.base_map.texture && base.r + base.g + base.b == 3;
}

static toon_material_link apply_style(const toon_scene *scene, toon_pose *pose, size_t index,
                                      material_use use)
{
    toon_material *material = toon_pose_material(pose, index);
    const bool mtoon = toon_model_material_is_mtoon(pose->model, index);
    if (mtoon || scene->style == TOON_STYLE_NONE) {
        return link_material(material, mtoon);
    }
    /* White would vanish on a white page. */
    const bool clay = is_stand_in(pose->model, index) && !use.colored;
    if (clay) {
        material->base_color = (toon_rgba){0.94F, 0.88F, 0.78F, 1};
    }
    toon_style_material(scene->style, scene->size[0], scene->size[1], &scene->frame, material);
    /* A card's hull gives it no outline, and only paints its back in ink. */
    if (!use.solid) {
        material->outline.width.value = 0;
    }
    toon_material_link link = link_material(material, false);
    link.clay = clay;
    return link;
}

toon_status toon_scene_style_object(const toon_scene *scene, toon_scene_entry *entry,
                                    toon_error *err)
{
    const toon_model *model = entry->object.model;
    material_use *uses = toon_alloc_zero(&scene->allocator, model->material_count, sizeof *uses);
    if (!uses) {
        return toon_fail_memory(err);
    }
    find_uses(model, uses);
    for (size_t i = 0; i < model->material_count; i++) {
        entry->links[i] = apply_style(scene, entry->object.pose, i, uses[i]);
    }
    toon_free(&scene->allocator, uses);
    return TOON_OK;
}
