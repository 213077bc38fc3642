#include "model/motion.h"

#include "base/error.h"
#include "base/transform.h"
#include "model/model.h"

#include <math.h>
#include <string.h>

float toon_motion_duration(const toon_motion *motion)
{
    return motion->seconds;
}

float toon_motion_start(const toon_motion *motion)
{
    float start = motion->gaze.key_count > 1 ? toon_max(motion->gaze.times[0], 0) : motion->seconds;
    for (size_t i = 0; i < motion->track_count; i++) {
        if (motion->tracks[i].key_count > 1) {
            start = toon_clamp(motion->tracks[i].times[0], 0, start);
        }
    }
    return start;
}

float toon_loop_length(const toon_motion *motion)
{
    return motion ? motion->seconds - toon_motion_start(motion) : 0;
}

static bool track_moves(const toon_track *track)
{
    const size_t rows = track->key_count * (track->interpolation == TOON_INTERPOLATE_CUBIC ? 3 : 1);
    bool moves = false;
    for (size_t i = track->width; !moves && track->key_count > 1 && i < rows * track->width; i++) {
        moves = fabsf(track->values[i] - track->values[i % track->width]) > 1e-5f;
    }
    return moves;
}

size_t toon_first_moving_clip(const toon_model *model, size_t from)
{
    for (size_t index = from; index < model->clip_count; index++) {
        const toon_motion *clip = &model->clips[index];
        for (size_t i = 0; i < clip->track_count; i++) {
            if (track_moves(&clip->tracks[i])) {
                return index;
            }
        }
    }
    return TOON_NO_INDEX;
}

toon_status toon_motion_from_model(toon_model *model, toon_motion **out, toon_error *err)
{
    toon_arena arena = {.allocator = model->allocator};
    const bool has_clips = model->clip_count > 0;
    *out = has_clips ? toon_arena_alloc(&arena, 1, sizeof **out) : NULL;
    if (!*out) {
        toon_model_destroy(model);
        return has_clips ? toon_fail_memory(err)
                         : toon_fail(err, TOON_ERROR_FORMAT,
                                     "it has no clips; name a .vrma, or export it with animation");
    }
    const size_t moving = toon_first_moving_clip(model, 0);
    **out = model->clips[moving == TOON_NO_INDEX ? 0 : moving];
    (*out)->arena = arena;
    (*out)->file = model;
    return TOON_OK;
}

void toon_motion_destroy(toon_motion *motion)
{
    if (motion) {
        toon_model_destroy(motion->file);
        toon_arena_clear(&motion->arena);
    }
}

void toon_motion_add_track(toon_motion *motion, const toon_track *track)
{
    motion->tracks[motion->track_count++] = *track;
    motion->seconds = toon_max(motion->seconds, track->times[track->key_count - 1]);
}

const float *toon_track_key(const toon_track *track, size_t key)
{
    const size_t row = track->interpolation == TOON_INTERPOLATE_CUBIC ? 3 * key + 1 : key;
    return &track->values[row * track->width];
}

/* Returns the last key at or before `time`, or else the first. */
static size_t find_key(const toon_track *track, float time)
{
    size_t low = 0;
    size_t high = track->key_count;
    while (high - low > 1) {
        const size_t middle = low + (high - low) / 2;
        *(track->times[middle] <= time ? &low : &high) = middle;
    }
    return low;
}

/* `s` of the way from `key` to the next, along their Hermite curve. */
static void sample_cubic(const toon_track *track, size_t key, float s, float *out, size_t count)
{
    const float span = track->times[key + 1] - track->times[key];
    const float *from = toon_track_key(track, key);
    const float *to = toon_track_key(track, key + 1);
    const float *leaving = from + track->width;
    const float *arriving = to - track->width;
    const float of_to = s * s * (3 - 2 * s);
    const float of_leaving = span * s * (s - 1) * (s - 1);
    const float of_arriving = span * s * s * (s - 1);
    for (size_t i = 0; i < count; i++) {
        out[i] = from[i] + of_to * (to[i] - from[i]) + of_leaving * leaving[i] +
                 of_arriving * arriving[i];
    }
}

void toon_track_sample(const toon_track *track, float time, float *out, size_t count)
{
    const size_t key = find_key(track, time);
    const float *from = toon_track_key(track, key);
    if (track->interpolation == TOON_INTERPOLATE_STEP || key + 1 == track->key_count ||
        time <= track->times[key]) {
        memcpy(out, from, count * sizeof *out);
        return;
    }
    const float *to = toon_track_key(track, key + 1);
    const float s = (time - track->times[key]) / (track->times[key + 1] - track->times[key]);
    if (track->interpolation == TOON_INTERPOLATE_CUBIC) {
        sample_cubic(track, key, s, out, count);
    } else if (track->type == TOON_TRACK_ROTATION) {
        const toon_quat q = toon_quat_slerp(toon_quat_load(from), toon_quat_load(to), s);
        memcpy(out, &q, sizeof q);
    } else {
        /* In this form a value that does not change keeps its bits. */
        for (size_t i = 0; i < count; i++) {
            out[i] = from[i] + s * (to[i] - from[i]);
        }
    }
}
