/* An object at a moment, with its springs where that moment alone puts them. */
#ifndef TOON_SCENE_LIFE_H
#define TOON_SCENE_LIFE_H

#include "scene/turn.h"

#include <toonrast/life.h>
#include <toonrast/scene.h>

/* How a scene's time passes. Zero is a still. */
typedef struct toon_run {
    bool loop;      /* Clips repeat. */
    double seconds; /* The length of an animation, in which objects blink and breathe. */
    bool turntable; /* The scene turns once in that time, about `axis`. */
    toon_axis axis;
} toon_run;

/* An object's keys, and how far its springs have come. */
typedef struct toon_life {
    bool springs, blink, breathe;
    float settle; /* Seconds. */

    toon_run run; /* What the steps were taken for, if `known`. */
    toon_playback playback;
    toon_mat4 transform;
    bool known;
    long first_step, last_step;
} toon_life;

/* Says whether an animation's poses differ with no clip playing. */
bool toon_scene_is_alive(const toon_scene *scene);

/* Poses every object at `seconds` after its own time. Rising times carry on from the last call. */
void toon_scene_pose(toon_scene *scene, const toon_run *run, float seconds);

/* Poses the springs for a still, once every object has been played. */
void toon_scene_pose_still(toon_scene *scene);

#endif
