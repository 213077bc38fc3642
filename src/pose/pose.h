/* Working a pose out, stage by stage. */
#ifndef TOON_POSE_POSE_H
#define TOON_POSE_POSE_H

#include "pose/state.h"

typedef enum toon_pose_phase {
    TOON_POSE_PLAY, /* Once for each playback. */
    TOON_POSE_SHOW, /* Before each use, so it must leave what the caller and the motion set. */
} toon_pose_phase;

void toon_pose_run(toon_pose *pose, toon_pose_phase phase);

/* Fails if a motion is a .vrma, and the model is no humanoid. */
toon_status toon_check_humanoid_motion(const toon_motion *motion, const toon_model *model,
                                       toon_error *err);

#endif
