/* The stages of posing. None calls another, allocates or fails; pose.c has their order. */
#ifndef TOON_POSE_STAGES_H
#define TOON_POSE_STAGES_H

#include "pose/state.h"

typedef void toon_stage(toon_pose *pose);

toon_stage toon_stage_stance, toon_stage_turns, toon_stage_dials;
toon_stage toon_stage_rest, toon_stage_clips, toon_stage_expressions, toon_stage_matrices;
toon_stage toon_stage_gaze, toon_stage_constraints;

#endif
