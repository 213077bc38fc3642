/* Taking a camera, or the lights, round an axis. */
#ifndef TOON_SCENE_TURN_H
#define TOON_SCENE_TURN_H

#include <toonrast/frame.h>

/* Turns about it follow the right-hand rule, and one of 0 degrees changes no bit. */
typedef struct toon_axis {
    toon_vec3 point;
    toon_vec3 direction; /* Of length 1. */
} toon_axis;

/* Returns the camera's up axis through its target. */
toon_axis toon_camera_axis(const toon_camera *camera);

toon_mat4 toon_turn_matrix(toon_axis axis, float degrees);

toon_camera toon_turn_camera(toon_camera camera, toon_axis axis, float degrees);

/* Lights that follow the camera stay as they are. */
void toon_turn_lights(toon_frame *frame, toon_axis axis, float degrees);

/* Leaves the lights that follow the camera where they are in the world now. */
void toon_pin_lights(toon_frame *frame);

#endif
