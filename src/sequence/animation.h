/* A run of frames, as planned. */
#ifndef TOON_SEQUENCE_ANIMATION_H
#define TOON_SEQUENCE_ANIMATION_H

#include "scene/turn.h"

#include <toonrast/animation.h>

struct toon_animation {
    toon_animation_desc desc; /* With `fps` filled in. */
    toon_scene *scene;
    int frame_count;
    double scene_seconds; /* What passes in the scene over the whole run. */
    toon_axis axis;       /* Of the turntable and the lights. */
    toon_frame frame;     /* Before any turn. */
};

/* Fails unless `fps` is in its range, or is 0 for the default. */
toon_status toon_check_fps(double fps, toon_error *err);

toon_status toon_check_frame_index(const toon_animation *animation, int index, toon_error *err);

#endif
