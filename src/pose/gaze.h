/* Where a pose looks. */
#ifndef TOON_POSE_GAZE_H
#define TOON_POSE_GAZE_H

#include <toonrast/life.h>

typedef struct toon_sight {
    toon_gaze gaze;
    toon_vec3 point;

    /* What the last playback does. */
    bool blinks, looks; /* It plays expressions of that group. */
    toon_vec3 way;      /* Of its own gaze; zero if it has none. */

    /* Of the use that the pose is being worked out for. */
    toon_mat4 world;
    toon_camera camera;
    bool has_camera;
} toon_sight;

/* Notes what a motion that is being played at `time` does to the eyes. */
void toon_sight_follow(toon_pose *pose, const toon_motion *motion, float time, float weight);

/* `camera` may be NULL. */
void toon_sight_place(toon_sight *sight, const toon_mat4 *world, const toon_camera *camera);

#endif
