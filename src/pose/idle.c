/* Blinking and breathing. */
#include "base/maths.h"
#include "base/memory.h"
#include "pose/stages.h"

#include <math.h>

static const float DEFAULT_PERIOD = 4;

/* A lid falls faster than it rises, and stays shut for long enough to be in a frame. */
static float lid_at(float seconds)
{
    const float falling = 0.07f;
    const float shut = 0.05f;
    const float rising = 0.15f;
    const float open = toon_max(-seconds / falling, (seconds - shut) / rising);
    const float x = 1 - toon_clamp(open, 0, 1);
    return x * x * (3 - 2 * x);
}

/* The head takes back most of what the chest leans. */
static void breathe(toon_pose *pose, float depth)
{
    static const struct {
        size_t bone;
        toon_vec3 degrees;
    } turns[] = {
        {TOON_BONE_SPINE, {-0.8f, 0, 0}},        {TOON_BONE_CHEST, {-1.6f, 0, 0}},
        {TOON_BONE_HEAD, {1.8f, 0, 0}},          {TOON_BONE_LEFT_UPPER_ARM, {0, 0, 2}},
        {TOON_BONE_RIGHT_UPPER_ARM, {0, 0, -2}},
    };
    for (size_t i = 0; i < TOON_COUNT_OF(turns); i++) {
        toon_pose_turn_node(pose, pose->model->bones[turns[i].bone],
                            toon_vec3_scale(turns[i].degrees, depth));
    }
    toon_stage_constraints(pose);
}

void toon_pose_idle(toon_pose *pose, const toon_idle *idle)
{
    const double period = idle->period > 0 ? idle->period : DEFAULT_PERIOD;
    const double cycles = (double)idle->time / period;
    const double phase = isfinite(cycles) ? cycles - floor(cycles) : 0;
    const size_t blink = pose->model->rig.blink;
    if (idle->blink && blink != TOON_NO_INDEX && !pose->sight.blinks) {
        /* Early in the period, when a turntable still shows the face. */
        pose->played_expressions[blink] = lid_at((float)((phase - 0.1) * period));
    }
    if (idle->breathe && pose->played_tracks == 0 && phase > 0) {
        breathe(pose, (1 - toon_cos_degrees(360 * phase)) / 2);
    }
}
