#include "scene/scene.h"

#include "base/error.h"
#include "base/maths.h"
#include "base/memory.h"
#include "pose/pose.h"
#include "scene/only.h"
#include "scene/parents.h"

toon_status toon_scene_create(const toon_allocator *allocator, toon_scene **out, toon_error *err)
{
    *out = toon_alloc(allocator, 1, sizeof **out);
    if (!*out) {
        return toon_fail_memory(err);
    }
    **out = (toon_scene){
        .allocator = *allocator,
        .arena = {.allocator = *allocator},
        .size = {1024, 1024},
        .camera = {.lens = {.up = {0, 1, 0}, .fov_y = 30}, .zoom = 1},
        .frame = toon_frame_default(),
        .ground.color = {0.04f, 0.02f, 0.16f, 0.3f},
    };
    return TOON_OK;
}

void toon_asset_destroy(const toon_asset *asset)
{
    if (asset->borrowed) {
        return;
    }
    toon_model_destroy(asset->model);
    toon_motion_destroy(asset->motion);
    toon_texture_destroy(asset->texture);
}

void toon_scene_destroy(toon_scene *scene)
{
    if (!scene) {
        return;
    }
    for (size_t i = 0; i < scene->entry_count; i++) {
        toon_pose_destroy(scene->entries[i].object.pose);
        toon_free(&scene->allocator, scene->entries[i].files);
    }
    for (size_t i = 0; i < scene->fitted_count; i++) {
        toon_motion_destroy(scene->fitted[i]);
    }
    for (size_t i = 0; i < scene->asset_count; i++) {
        toon_asset_destroy(&scene->assets[i]);
    }
    toon_mesh_destroy(scene->ground.disc);
    toon_free(&scene->allocator, scene->entries);
    toon_free(&scene->allocator, scene->assets);
    toon_free(&scene->allocator, scene->fitted);
    toon_free(&scene->allocator, scene->aliases);
    toon_arena_clear(&scene->arena);
    toon_free(&scene->allocator, scene);
}

toon_status toon_scene_add_asset(toon_scene *scene, const toon_asset *asset, toon_error *err)
{
    toon_asset kept = *asset;
    if (!TOON_RESERVE(&scene->allocator, scene->assets, scene->asset_count + 1) ||
        (asset->path &&
         toon_arena_string(&scene->arena, asset->path, &kept.path, err) != TOON_OK)) {
        toon_asset_destroy(asset);
        return toon_fail_memory(err);
    }
    scene->assets[scene->asset_count++] = kept;
    return TOON_OK;
}

/* The default material's white shadow is a choice, as are an author's and a painted one. */
static toon_derived_keys find_derived_keys(const toon_material *material, bool mtoon)
{
    const toon_rgb shade = material->sss_color;
    const bool white = shade.r == 1 && shade.g == 1 && shade.b == 1;
    const bool follows =
        !mtoon && !white && material->sss_map.texture == material->base_map.texture;
    return (toon_derived_keys){
        .sss_map = follows,
        .sss_color = follows,
        .tint = toon_material_shade_tint(material),
    };
}

static toon_status style_object(const toon_scene *scene, toon_scene_entry *entry, toon_error *err)
{
    toon_pose *pose = entry->object.pose;
    const toon_styling styling = {scene->style, scene->mtoon, scene->size[0], scene->size[1],
                                  &scene->frame};
    TOON_TRY(toon_style_model(&styling, pose, err));
    for (size_t i = 0; i < pose->model->material_count; i++) {
        const toon_model_material *own = &pose->model->materials[i];
        const toon_material *styled = &pose->materials[i];
        const bool mtoon = own->origin == TOON_ORIGIN_MTOON;
        entry->derived[i] = find_derived_keys(styled, mtoon && !toon_styling_takes_mtoon(&styling));
        entry->derived[i].base_color = styled->base_color.b != own->settings.base_color.b;
        entry->derived[i].outline_units = mtoon;
    }
    return TOON_OK;
}

toon_status toon_scene_add_object(toon_scene *scene, const toon_model *model, toon_error *err)
{
    toon_scene_entry entry = {
        .object = {.model = model, .transform = toon_mat4_identity()},
        .scale = {1, 1, 1},
    };
    if (!TOON_RESERVE(&scene->allocator, scene->entries, scene->entry_count + 1) ||
        !TOON_ARENA_ARRAY(&scene->arena, entry.derived, model->material_count)) {
        return toon_fail_memory(err);
    }
    TOON_TRY(toon_pose_create(model, &entry.object.pose, err));
    scene->entries[scene->entry_count++] = entry;
    return style_object(scene, &entry, err);
}

int toon_scene_width(const toon_scene *scene)
{
    return scene->size[0];
}

int toon_scene_height(const toon_scene *scene)
{
    return scene->size[1];
}

const toon_frame *toon_scene_frame(const toon_scene *scene)
{
    return &scene->frame;
}

size_t toon_scene_object_count(const toon_scene *scene)
{
    return scene->entry_count;
}

toon_object *toon_scene_object(toon_scene *scene, size_t index)
{
    return index < scene->entry_count ? &scene->entries[index].object : NULL;
}

void toon_scene_set_time(toon_scene *scene, float seconds, bool loop)
{
    toon_scene_pose(scene, &(toon_run){.loop = loop, .still = seconds == 0 && !loop}, seconds);
}

toon_status toon_scene_draw(const toon_scene *scene, toon_renderer *renderer, toon_error *err)
{
    toon_scene_carry(scene);
    for (size_t i = 0; i < scene->entry_count; i++) {
        const toon_object *object = &scene->entries[i].object;
        const toon_status status =
            scene->has_picked
                ? toon_scene_draw_picked(scene, i, renderer, err)
                : toon_pose_draw(object->pose, renderer, &object->transform, (uint32_t)i + 1, err);
        TOON_TRY(toon_error_at(err, status, "objects[%zu]", i));
    }
    return scene->has_picked ? TOON_OK : toon_ground_draw(scene, renderer, err);
}

toon_status toon_scene_render(const toon_scene *scene, toon_renderer *renderer,
                              const toon_frame *frame, const toon_target *target, toon_error *err)
{
    TOON_TRY(toon_renderer_begin(renderer, frame ? frame : &scene->frame, target, err));
    TOON_TRY(toon_scene_draw(scene, renderer, err));
    return toon_renderer_end(renderer, err);
}
