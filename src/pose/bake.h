/* Recording one humanoid's clip as keys for another. */
#ifndef TOON_POSE_BAKE_H
#define TOON_POSE_BAKE_H

#include "model/motion.h"

/* Adds at most two tracks for each bone to `motion`. The models of both must have whole bodies. */
toon_status toon_bake_bones(const toon_motion *source, toon_motion *motion, toon_error *err);

#endif
