#include "scene/finish.h"

#include "base/error.h"
#include "pose/draw.h"
#include "render/check.h"
#include "scene/arms.h"
#include "scene/camera.h"
#include "scene/lights.h"
#include "scene/parents.h"
#include "scene/specks.h"

#include <math.h>

static toon_status check_draw(void *context, const toon_draw *draw, size_t node, toon_error *err)
{
    (void)context, (void)node;
    TOON_TRY(toon_check_material(draw->material, draw->mesh, err));
    return toon_check_draw(draw, err);
}

static toon_status finish_object(toon_scene_entry *entry, size_t index, bool grounded,
                                 toon_error *err)
{
    toon_object *object = &entry->object;
    object->transform = toon_mat4_compose(entry->translation, entry->rotation, entry->scale);
    if (grounded && !entry->parent.given) {
        TOON_TRY(toon_find_footing(object, &entry->footing, err));
    }
    toon_status status = toon_pose_play(object->pose, &entry->playback, err);
    TOON_TRY(toon_error_at(err, status, "objects[%zu].animation", index));
    status = toon_pose_visit(object->pose, &object->transform, NULL, check_draw, NULL, err);
    return toon_error_at(err, status, "objects[%zu]", index);
}

/* A shadow map that reached to a speck would be too coarse for the rest. */
static toon_status keep_shadows_from_specks(toon_scene *scene, toon_error *err)
{
    bool any = false;
    for (size_t i = 0; i < scene->entry_count; i++) {
        any = any || scene->entries[i].object.pose->has_specks;
    }
    toon_box box = toon_box_empty();
    for (size_t i = 0; any && i < scene->entry_count; i++) {
        const toon_object *object = &scene->entries[i].object;
        TOON_TRY(toon_include_seen(&box, object->pose, &object->transform, INFINITY, err));
    }
    if (box.min.x <= box.max.x) {
        scene->frame.shadow_bounds = box;
    }
    return TOON_OK;
}

toon_status toon_scene_finish(toon_scene *scene, const toon_cancel *cancel, toon_error *err)
{
    for (size_t i = 0; i < scene->entry_count; i++) {
        TOON_TRY(toon_check_cancel(cancel, err));
        TOON_TRY(scene->repair ? toon_clear_arms(&scene->entries[i], err) : TOON_OK);
        TOON_TRY(finish_object(&scene->entries[i], i, scene->ground.shown, err));
    }
    TOON_TRY(toon_scene_link_parents(scene, err));
    toon_scene_pose(scene, &(toon_run){.still = true, .cancel = *cancel}, 0);
    TOON_TRY(toon_check_cancel(cancel, err));
    if (scene->model_lights.wanted) {
        TOON_TRY(toon_scene_take_lights(scene, err));
    }
    TOON_TRY(toon_ground_settle(scene, err));
    TOON_TRY(keep_shadows_from_specks(scene, err));
    /* Once before the framing, which needs the lines' width, and once with the camera. */
    TOON_TRY(toon_check_frame(&scene->frame, err));
    TOON_TRY(toon_error_at(err, toon_scene_place_camera(scene, cancel, err), "camera"));
    TOON_TRY(toon_check_frame(&scene->frame, err));

    uint8_t pixel[4];
    const toon_target target = {.pixels = pixel, .width = scene->size[0], .height = scene->size[1]};
    TOON_TRY(toon_check_pixel_scale(&scene->frame.pixel_art, target.width, target.height, err));
    return toon_check_target(&target, scene->frame.supersample, err);
}
