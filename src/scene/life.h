/* An object at a moment, with its springs where that moment alone puts them. */
#ifndef TOON_SCENE_LIFE_H
#define TOON_SCENE_LIFE_H

#include "scene/turn.h"

#include <toonrast/life.h>
#include <toonrast/scene.h>

/* How a scene's time passes. */
typedef struct toon_run {
    bool loop;      /* Clips repeat. */
    double seconds; /* The length of an animation, in which objects blink and breathe. */
    bool turntable; /* The scene turns once in that time, about `axis`. */
    toon_axis axis;
    bool still;         /* It is the scene's own picture, and none of the above. */
    toon_cancel cancel; /* Leaves springs out, so poll it afterwards. */
} toon_run;

/* An object's keys, and how far its springs have come. */
typedef struct toon_life {
    bool springs, blink, breathe;
    float settle; /* Seconds. */

    /* What it was last posed for, and whether that differed from the time before. */
    toon_run run;
    toon_playback playback;
    toon_mat4 transform; /* In its parent, if it has one. */
    bool changed;

    bool known;    /* The rest is set. */
    double period; /* After which its springs must be back where they began; 0 if never. */
    int span;
    long first_step, last_step;
    float share, phase; /* The present moment in the last step, and in the period. */
} toon_life;

/* Says whether an animation's poses differ with no clip playing. */
bool toon_scene_is_alive(const toon_scene *scene);

/* Poses every object at `seconds` after its own time. Rising times carry on from the last call. */
void toon_scene_pose(toon_scene *scene, const toon_run *run, float seconds);

#endif
