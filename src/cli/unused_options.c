#include "unused_options.h"

#include "text.h"

#include <string.h>

static bool has_moving_maps(toon_scene *scene)
{
    for (size_t i = 0; i < toon_scene_object_count(scene); i++) {
        const toon_object *object = toon_scene_object(scene, i);
        for (size_t j = 0; j < toon_model_count(object->model, TOON_MODEL_MATERIALS); j++) {
            const toon_uv_animation *uv = &toon_pose_material(object->pose, j)->uv_animation;
            if (uv->scroll.x != 0 || uv->scroll.y != 0 || uv->rotation != 0) {
                return true;
            }
        }
    }
    return false;
}

static bool any_model_has(toon_scene *scene, toon_model_list list)
{
    for (size_t i = 0; i < toon_scene_object_count(scene); i++) {
        if (toon_model_count(toon_scene_object(scene, i)->model, list) > 0) {
            return true;
        }
    }
    return false;
}

static bool has_avatar(toon_scene *scene)
{
    for (size_t i = 0; i < toon_scene_object_count(scene); i++) {
        if (strncmp(toon_model_describe(toon_scene_object(scene, i)->model).format, "VRM", 3) ==
            0) {
            return true;
        }
    }
    return false;
}

const char *value_of(const options *opts, const char *key)
{
    const char *value = NULL;
    for (size_t i = 0; i < opts->setting_count; i++) {
        value = strcmp(opts->settings[i].key, key) == 0 ? opts->settings[i].value : value;
    }
    return value;
}

static size_t count_of(const options *opts, const char *key)
{
    size_t count = 0;
    for (size_t i = 0; i < opts->setting_count; i++) {
        count += strcmp(opts->settings[i].key, key) == 0;
    }
    return count;
}

/* Says whether a key of the camera was given, other than `except`. */
static bool sets_camera(const options *opts, const char *except)
{
    bool any = false;
    for (size_t i = 0; i < opts->setting_count; i++) {
        const char *key = opts->settings[i].key;
        any = any || (strncmp(key, "camera.", strlen("camera.")) == 0 && strcmp(key, except) != 0);
    }
    return any;
}

static bool will_play(const options *opts, toon_scene *scene)
{
    const bool picks_first = opts->command->id == ANIMATE && !opts->turntable &&
                             !opts->circle_light && !value_of(opts, "breathe") &&
                             any_model_has(scene, TOON_MODEL_CLIPS);
    return picks_first || opts->clip_count + opts->once_clip_count > 0 ||
           value_of(opts, "animation.file") || toon_scene_duration(scene) > 0;
}

typedef struct option_case {
    bool unused;
    const char *message;
} option_case;

static toon_status report_cases(const options *opts, const option_case *cases, size_t count,
                                toon_error *err)
{
    for (size_t i = 0; i < count; i++) {
        if (cases[i].unused && opts->strict) {
            return fail(err, TOON_ERROR_ARGUMENT, "%s", cases[i].message);
        }
        if (cases[i].unused && !opts->quiet) {
            complain("warning: %s%s%s", opts->in_batch ? opts->input : "",
                     opts->in_batch ? ": " : "", cases[i].message);
        }
    }
    return TOON_OK;
}

toon_status report_unused_options(const options *opts, toon_scene *scene, toon_error *err)
{
    const char *pose = value_of(opts, "pose");
    const char *motion = value_of(opts, "animation.file");
    const bool still = !will_play(opts, scene);
    const bool sheet = opts->command->id == SHEET;
    const bool no_png =
        !opts->output || (opts->command->id == ANIMATE && strcmp(opts->output, "-") == 0);
    toon_framing_desc framing;
    const bool fitted = toon_scene_describe_framing(scene, &framing);
    const option_case cases[] = {
        {still && value_of(opts, "animation.time") && !has_moving_maps(scene),
         "--time does nothing while no clip plays; name one with --clip"},
        {still && value_of(opts, "animation.in_place"),
         "--in-place does nothing while no clip plays; name one with --clip"},
        {still && opts->once, "--once does nothing while no clip plays; name one with --clip"},
        {opts->clip_count > 0 && count_of(opts, "animation.file") == 1 &&
             has_suffix(motion, ".vrma") && toon_scene_object_count(scene) == 1,
         "--clip and --motion both say what plays, so one does nothing; drop it"},
        {!sheet && opts->clip_count > 0 && value_of(opts, "animation"),
         "--clip and --blend both say what plays, so one does nothing; drop it"},
        {!sheet && count_of(opts, "animation.file") > 1 && opts->clip_count == 0 &&
             !value_of(opts, "animation"),
         "only the last --motion plays; pick from the others with --clip or --blend"},
        {pose && strcmp(pose, "rest") != 0 && !any_model_has(scene, TOON_MODEL_BONES),
         "--pose does nothing here, as no model is an avatar or another humanoid"},
        {value_of(opts, "look_at") && !has_avatar(scene),
         "--look-at does nothing here; it turns the eyes of a VRM avatar"},
        {opts->compression && no_png, "--compression does nothing, as no PNG is written"},
        {opts->tile && opts->pitch != 0, "--pitch does nothing with --tile, whose shape sets it"},
        {sheet && value_of(opts, "background"),
         "background does nothing in a sheet, which is clear"},
        {sheet && sets_camera(opts, opts->pixels_per_unit != 0 ? "" : "camera.ortho_height"),
         "a camera key does nothing here; a sheet's camera is set by --yaw, --pitch, and "
         "--pixels-per-unit or else camera.ortho_height"},
        {!sheet && value_of(opts, "camera.model") && sets_camera(opts, "camera.model"),
         "--camera does not combine with the camera's other options, so one does nothing; drop it"},
        {!sheet && fitted && framing.orthographic && value_of(opts, "camera.fov_y"),
         "--fov does nothing in an orthographic view"},
        {!sheet && !fitted && value_of(opts, "camera.margin"),
         "camera.margin does nothing, as the scene places its camera itself"},
    };
    return report_cases(opts, cases, sizeof cases / sizeof *cases, err);
}
