/** An avatar's gaze, blinks and breath, and hair that swings. docs/life.md is the guide.
 *
 *  Call these after toon_pose_play(). None allocates, and each leaves alone a model that lacks what
 *  it moves. A `transform` is as in toon_pose_draw(): from the model to the world, or NULL. */
#ifndef TOONRAST_LIFE_H
#define TOONRAST_LIFE_H

#include <toonrast/model.h>

#ifdef __cplusplus
extern "C" {
#endif

/** Where a VRM avatar looks. */
typedef enum toon_gaze {
    TOON_GAZE_POSED,  /**< Where its motion or a look expression says; else ahead. */
    TOON_GAZE_AUTO,   /**< The same, but else at the camera. */
    TOON_GAZE_CAMERA, /**< At the camera of whichever frame it is drawn in. */
    TOON_GAZE_POINT,  /**< At a point in the world. */
} toon_gaze;

/** Sets the gaze until it is set again. The eyes turn when the pose is drawn, by bones or by
 *  expressions and as far as the file allows. `point` is read for TOON_GAZE_POINT alone. */
void toon_pose_look_at(toon_pose *pose, toon_gaze gaze, toon_vec3 point);

/** Zero-initialise, then set what you need. */
typedef struct toon_idle {
    float time;   /**< Seconds. At 0 the pose is unchanged. */
    float period; /**< Seconds from one blink, and one breath, to the next. Default: 4. */
    bool blink;   /**< Play the expression "blink", unless the motion does. */
    bool breathe; /**< Raise a humanoid's chest and arms, unless a motion plays. */
} toon_idle;

/** Adds a moment of blinking and breathing to what was last played. Call it once for each play. */
void toon_pose_idle(toon_pose *pose, const toon_idle *idle);

/** Starts the springs afresh, and lets them hang in the present pose for `seconds`, 0 to 60. */
void toon_pose_settle_springs(toon_pose *pose, const toon_mat4 *transform, float seconds);

/** Moves the springs on by `seconds`, 0 to 1, and turns their nodes. They take 60 fixed steps a
 *  second and are shown between two, so any frame rate will do. They feel how the pose and
 *  `transform` changed since the last call. Call it after each play, with 0 while paused. */
void toon_pose_step_springs(toon_pose *pose, const toon_mat4 *transform, float seconds);

#ifdef __cplusplus
}
#endif

#endif
