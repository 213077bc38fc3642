/* Poses a scene that has been read, and checks that it can be drawn. */
#include "base/error.h"
#include "model/pose.h"
#include "model/scene.h"
#include "render/check.h"

typedef struct object_check {
    const toon_model *model;
    size_t index;
} object_check;

static const char *material_name(const toon_model *model, const toon_mesh *mesh)
{
    for (size_t i = 0; i < model->part_count; i++) {
        if (model->parts[i].mesh == mesh) {
            return model->materials[model->parts[i].material].name;
        }
    }
    return "";
}

static toon_status check_draw(void *context, const toon_draw *draw, size_t node, toon_error *err)
{
    (void)node;
    const object_check *check = context;
    const toon_status status = toon_check_material(draw->material, draw->mesh, err);
    if (status != TOON_OK) {
        return toon_error_at(err, status, "objects[%zu], material \"%.80s\"", check->index,
                             material_name(check->model, draw->mesh));
    }
    return toon_error_at(err, toon_check_draw(draw, err), "objects[%zu]", check->index);
}

static toon_status finish_object(toon_scene_entry *entry, size_t index, toon_error *err)
{
    toon_object *object = &entry->object;
    object->transform = toon_mat4_compose(entry->translation, entry->rotation, entry->scale);
    const toon_status status = toon_pose_play(object->pose, &entry->playback, err);
    TOON_TRY(toon_error_at(err, status, "objects[%zu].animation", index));
    object_check check = {object->model, index};
    return toon_pose_visit(object->pose, &object->transform, NULL, check_draw, &check, err);
}

toon_status toon_scene_finish(toon_scene *scene, const toon_cancel *cancel, toon_error *err)
{
    for (size_t i = 0; i < scene->entry_count; i++) {
        TOON_TRY(toon_check_cancel(cancel, err));
        TOON_TRY(finish_object(&scene->entries[i], i, err));
    }
    /* Once before the framing, which needs the lines' width, and once with the camera. */
    TOON_TRY(toon_check_frame(&scene->frame, err));
    TOON_TRY(toon_error_at(err, toon_scene_place_camera(scene, err), "camera"));
    TOON_TRY(toon_check_frame(&scene->frame, err));

    uint8_t pixel[4];
    const toon_target target = {.pixels = pixel, .width = scene->size[0], .height = scene->size[1]};
    return toon_check_target(&target, scene->frame.supersample, err);
}
