#include "sequence/animation.h"

#include "base/error.h"
#include "base/maths.h"
#include "base/memory.h"
#include "image/pixel_art.h"
#include "pose/pose.h"
#include "scene/camera.h"
#include "scene/scene.h"
#include "scene/specks.h"

#include <math.h>

static const double DEFAULT_FPS = 30;
static const double TURN_SECONDS = 4;

toon_status toon_check_fps(double fps, toon_error *err)
{
    if (fps != 0 && !(fps >= 0.001 && fps <= 1000)) {
        return toon_fail(err, TOON_ERROR_ARGUMENT, "fps is %g; use 0.001 to 1000", fps);
    }
    return TOON_OK;
}

/* Whole loops of the clip, so that the run's end meets its start. */
static double natural_seconds(const toon_animation *animation)
{
    const double clip = toon_scene_duration(animation->scene);
    if (clip == 0) {
        return TURN_SECONDS;
    }
    const bool turns = animation->desc.turntable || animation->desc.circle_light;
    return turns ? clip * fmax(round(TURN_SECONDS / clip), 1) : clip;
}

static bool has_moving_maps(const toon_scene *scene)
{
    bool any = false;
    for (size_t i = 0; i < scene->entry_count; i++) {
        const toon_pose *pose = scene->entries[i].object.pose;
        for (size_t j = 0; j < pose->model->material_count; j++) {
            const toon_uv_animation *uv = &pose->materials[j].uv_animation;
            any = any || uv->scroll.x != 0 || uv->scroll.y != 0 || uv->rotation != 0;
        }
    }
    return any;
}

static void find_motion(toon_scene *scene, toon_animation_desc *desc)
{
    if (desc->find_motion && !desc->turntable && !desc->circle_light &&
        toon_scene_duration(scene) == 0) {
        desc->turntable = toon_scene_play(scene, NULL, NULL) != TOON_OK && !has_moving_maps(scene);
    }
}

static toon_status plan_time(toon_animation *animation, toon_error *err)
{
    toon_animation_desc *desc = &animation->desc;
    TOON_TRY(toon_check_fps(desc->fps, err));
    if (!(desc->seconds >= 0)) {
        return toon_fail(err, TOON_ERROR_ARGUMENT, "seconds is %g; use more than 0", desc->seconds);
    }
    desc->fps = desc->fps != 0 ? desc->fps : DEFAULT_FPS;
    const double seconds = desc->seconds != 0 ? desc->seconds : natural_seconds(animation);
    const double count = fmax(round(seconds * desc->fps), 1);
    if (count > TOON_MAX_FRAMES) {
        return toon_fail(err, TOON_ERROR_LIMIT,
                         "%g seconds at %g a second are more than the limit of %d frames; use "
                         "fewer seconds or a lower fps",
                         seconds, desc->fps, TOON_MAX_FRAMES);
    }
    animation->frame_count = (int)count;
    animation->scene_seconds = desc->seconds != 0 ? count / desc->fps : seconds;
    return TOON_OK;
}

static void pose_frame(const toon_animation *animation, int index)
{
    const double seconds = animation->scene_seconds * index / animation->frame_count;
    const toon_run run = {.loop = true,
                          .seconds = animation->scene_seconds,
                          .turntable = animation->desc.turntable,
                          .axis = animation->axis,
                          .cancel = animation->desc.cancel};
    toon_scene_pose(animation->scene, &run, (float)seconds);
}

static float degrees_at(const toon_animation *animation, int index)
{
    return (float)(360.0 * index / animation->frame_count);
}

/* The scene seems to turn one way because the camera and the lights go round it the other. */
static float camera_turn(const toon_animation *animation, int index)
{
    return animation->desc.turntable ? -degrees_at(animation, index) : 0;
}

/* A character stands on its origin, which a staff or a tail pulls the middle of its box away from.
 * Only a model that lies well to one side of the origin turns about that middle. */
static toon_status choose_pivot(toon_scene *scene, toon_vec3 *pivot, toon_error *err)
{
    toon_box box = toon_box_empty();
    for (size_t i = 0; i < toon_scene_object_count(scene); i++) {
        const toon_object *object = toon_scene_object(scene, i);
        TOON_TRY(toon_include_seen(&box, object->pose, &object->transform, INFINITY, err));
    }
    if (toon_box_is_empty(box)) {
        return TOON_OK;
    }
    const toon_vec3 middle = toon_vec3_scale(toon_vec3_add(box.min, box.max), 0.5f);
    const float near = toon_max(box.max.x - box.min.x, box.max.z - box.min.z) / 4;
    const bool on_origin = fabsf(middle.x) <= near && fabsf(middle.z) <= near;
    *pivot = on_origin ? (toon_vec3){0, middle.y, 0} : middle;
    return TOON_OK;
}

/* Adds each pose once, with the turns at which it is seen. */
static toon_status add_frames(const toon_animation *animation, toon_framing *framing, bool turning,
                              toon_error *err)
{
    enum {
        BATCH = 16
    };
    const bool moves =
        toon_scene_duration(animation->scene) > 0 || toon_scene_is_alive(animation->scene);
    const int count = moves || turning ? animation->frame_count : 1;
    const int step = moves ? 1 : BATCH;
    for (int first = 0; first < count; first += step) {
        TOON_TRY(toon_check_cancel(&animation->desc.cancel, err));
        float turns[BATCH];
        const int turn_count = toon_min_int(step, count - first);
        for (int i = 0; i < turn_count; i++) {
            turns[i] = camera_turn(animation, first + i);
        }
        pose_frame(animation, first);
        TOON_TRY(toon_framing_add_scene(framing, animation->scene, turns, (size_t)turn_count, err));
    }
    return TOON_OK;
}

static toon_frame circled(toon_frame frame, toon_axis axis, float degrees)
{
    toon_pin_lights(&frame);
    toon_turn_lights(&frame, axis, degrees);
    return frame;
}

/* A light that circles takes the shadow on the ground round with it. */
static toon_status add_circling_shadow(const toon_animation *animation, toon_framing *framing,
                                       toon_error *err)
{
    const bool circles = animation->desc.circle_light && animation->scene->ground.shown;
    for (int i = 0; circles && i < animation->frame_count; i++) {
        const float turn = camera_turn(animation, i);
        const toon_frame lit = circled(animation->frame, animation->axis, degrees_at(animation, i));
        pose_frame(animation, i);
        TOON_TRY(toon_ground_frame(animation->scene, &lit, framing, (toon_turns){&turn, 1}, err));
    }
    return TOON_OK;
}

static bool casts_shadows(const toon_frame *frame)
{
    bool any = false;
    for (int i = 0; i < frame->light_count; i++) {
        any = any || frame->lights[i].shadows;
    }
    return any;
}

/* Fixes the camera and the shadows' box for the whole run. */
static toon_status plan_view(toon_animation *animation, toon_error *err)
{
    toon_scene *scene = animation->scene;
    toon_frame *frame = &animation->frame;
    *frame = *toon_scene_frame(scene);
    frame->cancel = animation->desc.cancel;
    animation->art = frame->pixel_art;
    frame->pixel_art = toon_without_palette(animation->art);

    toon_framing_desc desc;
    const bool fitted = toon_scene_describe_framing(scene, &desc);
    toon_scene_set_time(scene, 0, true);
    TOON_TRY(choose_pivot(scene, &desc.pivot, err));
    desc.allocator = animation->desc.allocator;
    desc.cancel = animation->desc.cancel;
    /* A model's camera has no target to speak of, only a way that it looks. */
    animation->axis = fitted || scene->camera.model_camera ? (toon_axis){desc.pivot, {0, 1, 0}}
                                                           : toon_camera_axis(&frame->camera);
    if (!fitted && !casts_shadows(frame)) {
        return TOON_OK;
    }

    toon_framing *framing = NULL;
    TOON_TRY(toon_framing_create(&desc, &framing, err));
    toon_status status = add_frames(animation, framing, fitted && animation->desc.turntable, err);
    status = status == TOON_OK ? add_circling_shadow(animation, framing, err) : status;
    if (fitted) {
        frame->camera = toon_scene_fitted_camera(scene, framing);
    }
    frame->shadow_bounds = toon_framing_bounds(framing);
    toon_framing_destroy(framing);
    return status;
}

toon_status toon_animation_create(toon_scene *scene, const toon_animation_desc *desc,
                                  toon_animation **out, toon_error *err)
{
    *out = NULL;
    toon_animation plan = {.desc = desc ? *desc : (toon_animation_desc){0}, .scene = scene};
    find_motion(scene, &plan.desc);
    TOON_TRY(plan_time(&plan, err));
    TOON_TRY(plan_view(&plan, err));
    *out = toon_alloc(&plan.desc.allocator, 1, sizeof plan);
    if (!*out) {
        return toon_fail_memory(err);
    }
    **out = plan;
    return TOON_OK;
}

void toon_animation_destroy(toon_animation *animation)
{
    if (animation) {
        toon_free(&animation->desc.allocator, animation);
    }
}

int toon_animation_frame_count(const toon_animation *animation)
{
    return animation->frame_count;
}

toon_status toon_check_frame_index(const toon_animation *animation, int index, toon_error *err)
{
    if (index < 0 || index >= animation->frame_count) {
        return toon_fail(err, TOON_ERROR_ARGUMENT, "there is no frame %d; the run has 0 to %d",
                         index, animation->frame_count - 1);
    }
    return TOON_OK;
}

/* Begins a frame, and adds its draws. */
static toon_status submit(const toon_animation *animation, toon_renderer *renderer, int index,
                          const toon_pixel_art *art, const toon_target *target, toon_error *err)
{
    TOON_TRY(toon_check_cancel(&animation->desc.cancel, err));
    toon_scene *scene = animation->scene;
    toon_frame frame = animation->frame;
    frame.pixel_art = *art;
    pose_frame(animation, index);
    if (scene->camera.model_camera) { /* The clip may move it. */
        TOON_TRY(toon_scene_use_model_camera(scene, err));
        frame.camera = scene->frame.camera;
    }

    const float turn = camera_turn(animation, index);
    frame.camera = toon_turn_camera(frame.camera, animation->axis, turn);
    toon_turn_lights(&frame, animation->axis, turn);
    if (animation->desc.circle_light) {
        frame = circled(frame, animation->axis, degrees_at(animation, index));
    }
    TOON_TRY(toon_renderer_begin(renderer, &frame, target, err));
    return toon_scene_draw(scene, renderer, err);
}

static toon_status submit_frame(void *user, int index, toon_renderer *renderer,
                                const toon_target *target, toon_error *err)
{
    const toon_animation *animation = user;
    return submit(animation, renderer, index, &animation->frame.pixel_art, target, err);
}

static toon_status get_frame(void *drawing, int index, toon_image *out, toon_error *err)
{
    toon_target drawn;
    TOON_TRY(toon_drawing_get(drawing, index, &drawn, err));
    *out = (toon_image){drawn.pixels, drawn.width, drawn.height, drawn.stride};
    return TOON_OK;
}

toon_status toon_animation_frames(toon_animation *animation, toon_renderer *renderer, int first,
                                  int end, toon_drawing **drawing, toon_frames *out,
                                  toon_error *err)
{
    const toon_drawing_desc desc = {
        .scene = animation->scene,
        .renderer = renderer,
        .submit = submit_frame,
        .user = animation,
        .first = first,
        .end = end,
        .cancel = animation->desc.cancel,
        .allocator = animation->desc.allocator,
    };
    TOON_TRY(toon_drawing_create(&desc, drawing, err));
    *out = (toon_frames){
        .width = toon_scene_width(animation->scene),
        .height = toon_scene_height(animation->scene),
        .count = animation->frame_count,
        .first = first,
        .end = end,
        .fps = animation->desc.fps,
        .get = get_frame,
        .source = *drawing,
    };
    return TOON_OK;
}

static toon_status choose_palette(toon_animation *animation, toon_renderer *renderer,
                                  toon_error *err)
{
    const toon_allocator *allocator = &animation->desc.allocator;
    toon_drawing *drawing = NULL;
    toon_frames frames;
    toon_reducer *reducer = toon_alloc(allocator, 1, sizeof *reducer);
    toon_status status = reducer
                             ? toon_animation_frames(animation, renderer, 0, animation->frame_count,
                                                     &drawing, &frames, err)
                             : toon_fail_memory(err);
    status = status == TOON_OK ? toon_reducer_init(reducer, &animation->art, &frames, err) : status;
    if (status == TOON_OK) {
        toon_keep_to_palette(&animation->art, &reducer->matcher.palette, animation->palette);
    }
    toon_drawing_destroy(drawing);
    toon_free(allocator, reducer);
    return status;
}

toon_status toon_animation_render(toon_animation *animation, toon_renderer *renderer, int index,
                                  const toon_target *target, toon_error *err)
{
    TOON_TRY(toon_check_frame_index(animation, index, err));
    if (toon_has_palette(&animation->art) && animation->art.palette != animation->palette) {
        TOON_TRY(choose_palette(animation, renderer, err));
    }
    TOON_TRY(submit(animation, renderer, index, &animation->art, target, err));
    return toon_renderer_end(renderer, err);
}
