#include "scene/bare.h"

#include "base/transform.h"
#include "model/model.h"

#include <math.h>
#include <string.h>

enum {
    /* Up to this many pixels, painted eyes are too small for one shade to a pixel. */
    SMALL_PICTURE = 512,
};

bool toon_model_is_avatar(const toon_model *model)
{
    return strncmp(model->info.format, "VRM", 3) == 0;
}

static bool holds_arm_out(const toon_model *model, size_t upper_bone, size_t hand_bone)
{
    const size_t upper = model->bones[upper_bone];
    const size_t hand = model->bones[hand_bone];
    if (upper == TOON_NO_INDEX || hand == TOON_NO_INDEX) {
        return false;
    }
    const toon_vec3 arm = toon_vec3_sub(toon_mat4_origin(&model->nodes[hand].rest_matrix),
                                        toon_mat4_origin(&model->nodes[upper].rest_matrix));
    const toon_vec3 side = toon_quat_turn(model->body.facing, (toon_vec3){1, 0, 0});
    return fabsf(toon_vec3_dot(toon_vec3_normalize(arm), side)) > 0.95f;
}

static bool has_mtoon(const toon_model *model)
{
    bool any = false;
    for (size_t i = 0; i < model->material_count; i++) {
        any = any || model->materials[i].origin == TOON_ORIGIN_MTOON;
    }
    return any;
}

static void enliven(toon_scene_entry *entry)
{
    const float settling_seconds = 3;
    const toon_model *model = entry->object.model;
    entry->life.springs = model->rig.springs != NULL;
    entry->life.settle = entry->life.springs ? settling_seconds : 0;
    if (toon_model_is_avatar(model)) {
        entry->life.blink = entry->life.breathe = true;
        toon_pose_look_at(entry->object.pose, TOON_GAZE_AUTO, (toon_vec3){0, 0, 0});
    }
}

void toon_scene_present(toon_scene *scene)
{
    toon_scene_entry *entry = &scene->entries[0];
    const toon_model *model = entry->object.model;
    if (scene->style == TOON_STYLE_NONE) {
        return;
    }
    enliven(entry);
    /* Cast shadows on top of an author's own shading make blotches. */
    if (scene->mtoon != TOON_MTOON_RESTYLED && has_mtoon(model)) {
        scene->frame.lights[0].shadows = false;
    }
    entry->playback.relaxed =
        toon_model_is_avatar(model) ||
        (holds_arm_out(model, TOON_BONE_LEFT_UPPER_ARM, TOON_BONE_LEFT_HAND) &&
         holds_arm_out(model, TOON_BONE_RIGHT_UPPER_ARM, TOON_BONE_RIGHT_HAND));
    if (toon_model_is_avatar(model) || model->body.whole) {
        scene->camera.lens.fov_y = 18;
    }
    if (toon_model_is_avatar(model) && scene->frame.samples > 1 &&
        toon_max_int(scene->size[0], scene->size[1]) <= SMALL_PICTURE) {
        scene->frame.supersample = 2;
    }
}
