/* Keyframed animation. */
#ifndef TOON_MODEL_MOTION_H
#define TOON_MODEL_MOTION_H

#include "base/arena.h"

#include <toonrast/model.h>

typedef enum toon_track_type {
    TOON_TRACK_TRANSLATION,
    TOON_TRACK_ROTATION,
    TOON_TRACK_SCALE,
    TOON_TRACK_MORPHS,
    TOON_TRACK_EXPRESSION, /* The weight is the first of three values. */
    TOON_TRACK_DIAL,       /* The target counts through the values of all the model's dials. */
} toon_track_type;

typedef enum toon_interpolation {
    TOON_INTERPOLATE_LINEAR,
    TOON_INTERPOLATE_STEP,
    TOON_INTERPOLATE_CUBIC, /* A key is three rows: tangent in, value, tangent out. */
} toon_interpolation;

typedef struct toon_track {
    toon_track_type type;
    toon_interpolation interpolation;
    size_t target;          /* A node in a clip, a bone in a humanoid motion. */
    const char *expression; /* The target of TOON_TRACK_EXPRESSION. */
    size_t key_count;       /* At least 1. */
    size_t width;           /* Values in a row. */
    const float *times;     /* Never falling. */
    const float *values;
} toon_track;

/* A humanoid motion fits any avatar. Its rotations are turns from the T-pose about the model's
 * axes, and its one translation is the hips' place in model space, in hip heights. */
struct toon_motion {
    const toon_model *model; /* The owner of a clip; NULL for a humanoid motion. */
    toon_arena arena;        /* Holds a humanoid motion, this struct included. */
    const char *name;
    float seconds;
    toon_track gaze; /* Turns +Z to where the eyes look. It may have no keys. */
    toon_track *tracks;
    size_t track_count;
    const toon_motion *source; /* What it was retargeted from, or NULL. */
    toon_model *file;          /* Its model, if it was loaded as a motion and so owns that. */
};

/* Returns the time at which a loop starts: the first key of the tracks that have several. */
float toon_motion_start(const toon_motion *motion);

/* Returns the seconds from there to the last key; 0 for NULL. */
float toon_loop_length(const toon_motion *motion);

/* Returns a model's first clip, `from` or later, in which something moves, or TOON_NO_INDEX. */
size_t toon_first_moving_clip(const toon_model *model, size_t from);

/* Makes that clip a motion that owns the model. On failure it destroys the model. */
toon_status toon_motion_from_model(toon_model *model, toon_motion **out, toon_error *err);

/* Appends a track, for which there must be room. */
void toon_motion_add_track(toon_motion *motion, const toon_track *track);

/* Writes the first `count` values of the track at `time`; a rotation needs all four. */
void toon_track_sample(const toon_track *track, float time, float *out, size_t count);

/* Returns the row that holds a key's value. */
const float *toon_track_key(const toon_track *track, size_t key);

#endif
