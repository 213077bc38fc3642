#include "scene/camera.h"

#include "base/error.h"
#include "base/transform.h"
#include "model/model.h"
#include "scene/bare.h"
#include "scene/framing.h"

#include <math.h>

/* What the objects take up. */
typedef struct scene_shape {
    toon_vec3 centre, size;
    bool high_behind; /* The top is nearer the -Z end than the +Z end. */
} scene_shape;

static toon_status measure(const toon_scene *scene, const toon_cancel *cancel, scene_shape *shape,
                           toon_error *err)
{
    const toon_framing_desc desc = {
        .width = 1, .height = 1, .pitch = 45, .cancel = *cancel, .allocator = scene->allocator};
    toon_framing *framing = NULL;
    TOON_TRY(toon_framing_create(&desc, &framing, err));
    const toon_status status = toon_framing_add_objects(framing, scene, NULL, 0, err);
    const toon_box box = toon_framing_bounds(framing);
    shape->centre = toon_vec3_scale(toon_vec3_add(box.min, box.max), 0.5f);
    shape->size = toon_vec3_sub(box.max, box.min);

    /* Seen from 45 degrees up, the two planes of a roof over the objects face +Y and +Z. */
    float ink = 0;
    const toon_vec3 roof = toon_framing_extent(framing, &ink).max;
    shape->high_behind = (roof.z - roof.y) * toon_cos_degrees(45) < shape->centre.z;
    toon_framing_destroy(framing);
    return status;
}

/* Far from the origin, as in a survey's coordinates, floats are too coarse to draw with. Unless a
 * lamp ties the objects to their place, moving them all changes nothing else in the picture. */
static bool bring_to_origin(toon_scene *scene, const scene_shape *shape)
{
    const toon_vec3 centre = shape->centre;
    if (toon_vec3_length(centre) <= 256 * toon_vec3_length(shape->size)) {
        return false;
    }
    for (int i = 0; i < scene->frame.light_count; i++) {
        const toon_light *light = &scene->frame.lights[i];
        if (light->type == TOON_LIGHT_POINT && !light->follows_camera) {
            return false;
        }
    }
    for (size_t i = 0; i < scene->entry_count; i++) {
        float *place = &scene->entries[i].object.transform.m[12];
        place[0] -= centre.x;
        place[1] -= centre.y;
        place[2] -= centre.z;
    }
    scene->ground.level -= centre.y;
    return true;
}

/* The deeper a model is, the more of its side is shown. A long one with no known front is seen
 * mostly from the side, and a little from its higher end, where a head would be. */
static float best_yaw(const toon_model *model, const scene_shape *shape, float flat)
{
    const toon_vec3 size = shape->size;
    if (size.z <= flat) {
        return 0;
    }
    if (size.x <= flat) {
        return 90;
    }
    const float depth = size.z / size.x;
    if (model->front_unknown && depth > 1.6f && size.z > size.y) {
        return shape->high_behind ? 230 : 50;
    }
    return roundf(depth < 1 ? 35 * sqrtf(depth) : toon_min(32 + 3 * depth, 50));
}

/* The lower it is for its footprint, the more of its top. */
static float best_pitch(toon_vec3 size, float flat)
{
    const float footprint = toon_min(size.x, size.z);
    if (footprint <= flat) {
        return 0;
    }
    return size.y <= flat ? 55 : roundf(toon_clamp(55 * (footprint / size.y - 0.6f), 10, 35));
}

static float degrees_of(double y, double x)
{
    return (float)(atan2(y, x) * 180 / TOON_PI);
}

static float yaw_of_front(const toon_object *humanoid)
{
    const toon_vec3 front = toon_mat4_direction(
        &humanoid->transform, toon_quat_turn(humanoid->model->body.facing, (toon_vec3){0, 0, 1}));
    return humanoid->model->body.guessed ? 90 * roundf(degrees_of(front.x, front.z) / 90) : 0;
}

/* A character is turned a little, unless it is shown as its file has it. */
static void choose_angles(toon_scene *scene, const scene_shape *shape)
{
    toon_camera_rule *rule = &scene->camera;
    const toon_object *object = &scene->entries[0].object;
    const toon_model *model = object->model;
    const bool character = toon_model_is_avatar(model) || model->body.whole;
    const float turned = scene->style == TOON_STYLE_NONE ? 0 : 20;
    const float flat = 0.02f * toon_vec3_length(shape->size);
    if (isnan(rule->yaw)) {
        rule->yaw = character ? yaw_of_front(object) + turned : best_yaw(model, shape, flat);
    }
    if (isnan(rule->pitch)) {
        rule->pitch = character ? 0 : best_pitch(shape->size, flat);
        const bool floor_seen = scene->ground.shown && rule->crop == TOON_CROP_FULL;
        rule->pitch = toon_max(rule->pitch, floor_seen ? 10 : 0);
    }
}

bool toon_scene_describe_framing(const toon_scene *scene, toon_framing_desc *desc)
{
    const toon_camera_rule *rule = &scene->camera;
    *desc = (toon_framing_desc){
        .width = scene->size[0],
        .height = scene->size[1],
        .yaw = rule->yaw,
        .pitch = rule->pitch,
        .fov_y = rule->lens.fov_y,
        .orthographic = rule->orthographic || rule->lens.ortho_height > 0,
        .crop = rule->crop,
        .margin = rule->margin,
        .line_width = scene->frame.lines.width,
        .allocator = scene->allocator,
    };
    if (!rule->has_eye && !rule->model_camera) {
        return true;
    }
    const toon_camera *camera = &scene->frame.camera;
    const toon_vec3 back = toon_vec3_normalize(toon_vec3_sub(camera->eye, camera->target));
    desc->yaw = degrees_of(back.x, back.z);
    desc->pitch = degrees_of(back.y, sqrt((double)back.x * back.x + (double)back.z * back.z));
    desc->fov_y = camera->fov_y;
    desc->orthographic = camera->ortho_height > 0;
    return false;
}

static toon_camera zoomed(toon_camera camera, float zoom)
{
    if (zoom != 1) {
        const double half = (camera.fov_y != 0 ? camera.fov_y : 30) / 2.0;
        const float fov_y =
            2 * degrees_of(toon_sin_degrees(half), (double)zoom * toon_cos_degrees(half));
        camera.fov_y = toon_clamp(fov_y, 0.001f, 179.9f);
        camera.ortho_height /= zoom;
    }
    return camera;
}

toon_camera toon_scene_fitted_camera(const toon_scene *scene, const toon_framing *framing)
{
    const toon_camera *lens = &scene->camera.lens;
    toon_camera camera = toon_framing_camera(framing, 0);
    camera.ortho_height = lens->ortho_height > 0 ? lens->ortho_height : camera.ortho_height;
    /* A fitted plane gives way to a given one that it would cross. */
    if (lens->near_plane > 0) {
        camera.near_plane = lens->near_plane;
        camera.far_plane = camera.far_plane > lens->near_plane ? camera.far_plane : 0;
    }
    if (lens->far_plane > 0) {
        camera.far_plane = lens->far_plane;
        camera.near_plane = camera.near_plane < lens->far_plane ? camera.near_plane : 0;
    }
    return zoomed(camera, scene->camera.zoom);
}

static toon_status frame_objects(toon_scene *scene, const toon_cancel *cancel, toon_error *err)
{
    toon_camera_rule *rule = &scene->camera;
    const toon_vec3 up = rule->lens.up;
    if (rule->has_target || up.x != 0 || up.y <= 0 || up.z != 0) {
        return toon_fail(err, TOON_ERROR_ARGUMENT,
                         "\"target\" and \"up\" aim a camera that has an \"eye\"; add one, or "
                         "remove them to have the objects framed from \"yaw\" and \"pitch\"");
    }
    scene_shape shape;
    TOON_TRY(measure(scene, cancel, &shape, err));
    if (bring_to_origin(scene, &shape)) {
        TOON_TRY(measure(scene, cancel, &shape, err));
    }
    if (isnan(rule->yaw) || isnan(rule->pitch)) {
        choose_angles(scene, &shape);
    }

    toon_framing_desc desc;
    toon_framing *framing = NULL;
    toon_scene_describe_framing(scene, &desc);
    desc.cancel = *cancel;
    TOON_TRY(toon_framing_create(&desc, &framing, err));
    const toon_status status = toon_framing_add_scene(framing, scene, NULL, 0, err);
    scene->frame.camera = toon_scene_fitted_camera(scene, framing);
    toon_framing_destroy(framing);
    return status;
}

toon_status toon_scene_use_model_camera(toon_scene *scene, toon_error *err)
{
    const char *name = scene->camera.model_camera;
    const toon_object *listed = NULL;
    size_t index = 0;
    for (size_t i = 0; i < scene->entry_count; i++) {
        const toon_object *object = &scene->entries[i].object;
        if (toon_model_find(object->model, TOON_MODEL_CAMERAS, name, &index, NULL) == TOON_OK) {
            scene->frame.camera = zoomed(toon_pose_camera(object->pose, index, &object->transform),
                                         scene->camera.zoom);
            return TOON_OK;
        }
        if (!listed || toon_model_count(listed->model, TOON_MODEL_CAMERAS) == 0) {
            listed = object;
        }
    }
    if (listed) {
        return toon_model_find(listed->model, TOON_MODEL_CAMERAS, name, &index, err);
    }
    return toon_fail(err, TOON_ERROR_ARGUMENT,
                     "there is no camera \"%s\", as the scene has no objects", name);
}

toon_status toon_scene_place_camera(toon_scene *scene, const toon_cancel *cancel, toon_error *err)
{
    const toon_camera_rule *rule = &scene->camera;
    if (rule->model_camera) {
        return toon_scene_use_model_camera(scene, err);
    }
    if (rule->lens.far_plane > 0 && rule->lens.far_plane <= rule->lens.near_plane) {
        return toon_fail(err, TOON_ERROR_ARGUMENT, "\"far\" is %g; use more than \"near\", %g",
                         (double)rule->lens.far_plane, (double)rule->lens.near_plane);
    }
    if (!rule->has_eye) {
        return frame_objects(scene, cancel, err);
    }
    toon_camera *camera = &scene->frame.camera;
    *camera = rule->lens;
    if (!rule->has_target) {
        scene_shape shape;
        TOON_TRY(measure(scene, cancel, &shape, err));
        camera->target = shape.centre;
    }
    if (rule->orthographic && camera->ortho_height == 0) {
        /* What the perspective camera would see at its target. */
        const float distance = toon_vec3_length(toon_vec3_sub(camera->eye, camera->target));
        const double half = camera->fov_y / 2.0;
        camera->ortho_height = 2 * distance * toon_sin_degrees(half) / toon_cos_degrees(half);
    }
    *camera = zoomed(*camera, rule->zoom);
    return TOON_OK;
}
