#include "scene/clips.h"

#include "base/error.h"
#include "base/maths.h"
#include "base/memory.h"
#include "base/text.h"
#include "pose/pose.h"
#include "scene/parents.h"

/* A file's first clips may move other things, such as its camera. */
enum {
    MOST_TRIES = 16
};

/* A path's last part, without its extension. */
static toon_text stem_of(const char *path)
{
    toon_text stem = toon_text_of(path);
    for (const char *c = path; *c; c++) {
        stem.at = *c == '/' || *c == '\\' ? c + 1 : stem.at;
    }
    const char *dot = strrchr(stem.at, '.');
    stem.end = dot ? dot : stem.end;
    return stem;
}

toon_status toon_entry_add_file(toon_scene *scene, toon_scene_entry *entry, const toon_asset *asset,
                                const toon_motion_file **out, toon_error *err)
{
    *out = toon_entry_file_of(entry, asset->motion);
    if (*out) {
        return TOON_OK;
    }
    const toon_text stem = stem_of(asset->path);
    char *name = NULL;
    if (!TOON_ARENA_ARRAY(&scene->arena, name, toon_text_size(stem) + 1) ||
        !TOON_RESERVE(&scene->allocator, entry->files, entry->file_count + 1)) {
        return toon_fail_memory(err);
    }
    memcpy(name, stem.at, toon_text_size(stem));
    entry->files[entry->file_count] = (toon_motion_file){asset->motion, asset->path, name};
    *out = &entry->files[entry->file_count++];
    return TOON_OK;
}

const toon_motion_file *toon_entry_file_of(const toon_scene_entry *entry, const toon_motion *motion)
{
    motion = motion->source ? motion->source : motion;
    for (size_t i = 0; i < entry->file_count; i++) {
        const toon_motion *loaded = entry->files[i].motion;
        if (loaded == motion || (loaded->file && loaded->file == motion->model)) {
            return &entry->files[i];
        }
    }
    return NULL;
}

/* A clip is retargeted once for each model, however often it is asked for. */
static toon_status fit(toon_scene *scene, const toon_model *model, const toon_motion *clip,
                       const toon_motion **out, toon_error *err)
{
    size_t i = 0;
    while (i < scene->fitted_count &&
           (scene->fitted[i]->source != clip || scene->fitted[i]->model != model)) {
        i++;
    }
    if (i == scene->fitted_count) {
        /* NOLINTNEXTLINE(bugprone-sizeof-expression): the elements are pointers. */
        if (!TOON_RESERVE(&scene->allocator, scene->fitted, i + 1)) {
            return toon_fail_memory(err);
        }
        TOON_TRY(toon_motion_retarget(clip, model, &scene->fitted[i], err));
        scene->fitted_count++;
    }
    *out = scene->fitted[i];
    return TOON_OK;
}

static toon_status fit_clip(toon_scene *scene, const toon_model *model, const toon_motion *loaded,
                            const char *name, const toon_motion **out, toon_error *err)
{
    const toon_model *file = loaded->file;
    if (!file) {
        TOON_TRY(toon_check_humanoid_motion(loaded, model, err));
        *out = loaded;
        return TOON_OK;
    }
    size_t index = toon_first_moving_clip(file, 0);
    if (name) {
        TOON_TRY(toon_model_find(file, TOON_MODEL_CLIPS, name, &index, err));
    }
    index = index == TOON_NO_INDEX ? 0 : index;
    toon_status status = fit(scene, model, &file->clips[index], out, err);
    for (int tries = 1; !name && status == TOON_ERROR_ARGUMENT && tries < MOST_TRIES; tries++) {
        index = toon_first_moving_clip(file, index + 1);
        if (index == TOON_NO_INDEX) {
            break;
        }
        status = fit(scene, model, &file->clips[index], out, err);
    }
    return status;
}

toon_status toon_entry_fit_clip(toon_scene *scene, const toon_scene_entry *entry,
                                const toon_motion_file *file, const char *name,
                                const toon_motion **out, toon_error *err)
{
    const toon_status status = fit_clip(scene, entry->object.model, file->motion, name, out, err);
    return toon_error_at(err, status, "%s", file->path);
}

/* Where a name leads. With no `model`, it is to a whole file; with no `file` either, nowhere. */
typedef struct found_clip {
    const toon_motion_file *file;
    const toon_model *model;
    size_t index;
} found_clip;

static found_clip look_up(const toon_scene_entry *entry, const char *name)
{
    for (size_t i = entry->file_count + 1; i-- > 0;) {
        const toon_motion_file *file = i > 0 ? &entry->files[i - 1] : NULL;
        found_clip found = {file, file ? file->motion->file : entry->object.model, 0};
        if (found.model &&
            toon_model_find(found.model, TOON_MODEL_CLIPS, name, &found.index, NULL) == TOON_OK) {
            return found;
        }
    }
    for (size_t i = 0; i < entry->file_count; i++) {
        const toon_motion_file *file = &entry->files[i];
        if (strcmp(name, file->path) == 0 || toon_text_is(toon_text_of(name), file->name)) {
            return (found_clip){.file = file};
        }
    }
    return (found_clip){0};
}

toon_status toon_entry_find_clip(toon_scene *scene, const toon_scene_entry *entry, const char *name,
                                 const toon_motion **out, toon_error *err)
{
    found_clip found = look_up(entry, name);
    if (found.file) {
        return toon_entry_fit_clip(scene, entry, found.file, found.model ? name : NULL, out, err);
    }
    const toon_motion_file *last = entry->file_count ? &entry->files[entry->file_count - 1] : NULL;
    if (!found.model && last && last->motion->file) { /* The error lists that file's clips. */
        return toon_entry_fit_clip(scene, entry, last, name, out, err);
    }
    TOON_TRY(toon_model_find(entry->object.model, TOON_MODEL_CLIPS, name, &found.index, err));
    *out = &entry->object.model->clips[found.index];
    return TOON_OK;
}

const char *toon_entry_name_clip(const toon_scene_entry *entry, const char *name)
{
    const found_clip found = look_up(entry, name);
    if (!found.model) {
        return found.file ? found.file->name : NULL;
    }
    const char *own = found.model->clips[found.index].name;
    const found_clip again = look_up(entry, own);
    return *own && again.model == found.model && again.index == found.index ? own : name;
}

void toon_playback_blend(toon_playback *playback, const toon_layer *layers, size_t count)
{
    playback->layers = layers;
    playback->layer_count = count;
    playback->motion = NULL;
    for (size_t i = 0; i < count; i++) {
        const toon_motion *motion = layers[i].weight > 0 ? layers[i].motion : NULL;
        if (!playback->motion || toon_loop_length(motion) > toon_loop_length(playback->motion)) {
            playback->motion = motion;
        }
    }
}

float toon_playback_start(const toon_playback *playback)
{
    bool timed = playback->time != 0 || !playback->motion;
    for (size_t i = 0; i < playback->layer_count; i++) {
        timed = timed || playback->layers[i].time != 0;
    }
    return timed ? playback->time : toon_motion_start(playback->motion);
}

static toon_status play_named(toon_scene *scene, toon_scene_entry *entry, const char *clip,
                              toon_error *err)
{
    toon_playback *playback = &entry->playback;
    const toon_motion *motion = NULL;
    TOON_TRY(toon_entry_find_clip(scene, entry, clip, &motion, err));
    playback->time = playback->motion ? 0 : playback->time;
    playback->motion = motion;
    playback->layer_count = 0;
    return toon_pose_play(entry->object.pose, playback, err);
}

static toon_status play_defaults(toon_scene *scene, toon_error *err)
{
    for (size_t i = 0; i < scene->entry_count; i++) {
        toon_scene_entry *entry = &scene->entries[i];
        const size_t clip = toon_first_moving_clip(entry->object.model, 0);
        if (!entry->playback.motion && clip != TOON_NO_INDEX) {
            entry->playback.motion = &entry->object.model->clips[clip];
            TOON_TRY(toon_pose_play(entry->object.pose, &entry->playback, err));
        }
    }
    return toon_scene_duration(scene) > 0
               ? TOON_OK
               : toon_fail(err, TOON_ERROR_ARGUMENT, "there is no clip in which anything moves");
}

static size_t count_clips(const toon_scene_entry *entry)
{
    return entry->object.model->clip_count + entry->file_count;
}

/* If no object has the clip, the error lists those of the one with the most. */
static toon_status play_everywhere(toon_scene *scene, const char *clip, toon_error *err)
{
    toon_scene_entry *richest = &scene->entries[0];
    bool found = false;
    for (size_t i = 0; i < scene->entry_count; i++) {
        toon_scene_entry *entry = &scene->entries[i];
        toon_error fault;
        const toon_status status = play_named(scene, entry, clip, &fault);
        if (status != TOON_OK && status != TOON_ERROR_ARGUMENT) {
            return toon_fail(err, status, "%s", fault.message);
        }
        found = found || status == TOON_OK;
        richest = count_clips(entry) > count_clips(richest) ? entry : richest;
    }
    return found ? TOON_OK : play_named(scene, richest, clip, err);
}

toon_status toon_scene_play(toon_scene *scene, const char *clip, toon_error *err)
{
    if (clip && scene->entry_count == 0) {
        return toon_fail(err, TOON_ERROR_ARGUMENT,
                         "there is no clip \"%s\", as the scene has no objects", clip);
    }
    TOON_TRY(clip ? play_everywhere(scene, clip, err) : play_defaults(scene, err));
    toon_scene_carry(scene);
    return TOON_OK;
}

float toon_scene_duration(const toon_scene *scene)
{
    float seconds = 0;
    for (size_t i = 0; i < scene->entry_count; i++) {
        seconds = toon_max(seconds, toon_loop_length(scene->entries[i].playback.motion));
    }
    return seconds;
}
