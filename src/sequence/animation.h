/* A run of frames, as planned. */
#ifndef TOON_SEQUENCE_ANIMATION_H
#define TOON_SEQUENCE_ANIMATION_H

#include "image/frames.h"
#include "scene/turn.h"
#include "sequence/drawing.h"

#include <toonrast/animation.h>

struct toon_animation {
    toon_animation_desc desc; /* With `fps` filled in. */
    toon_scene *scene;
    int frame_count;
    double scene_seconds;              /* What passes in the scene over the whole run. */
    toon_axis axis;                    /* Of the turntable and the lights. */
    toon_frame frame;                  /* Before any turn, and without a palette. */
    toon_pixel_art art;                /* The scene's, until toon_animation_render() has chosen */
    uint32_t palette[TOON_MAX_COLORS]; /* the run's colours. */
};

/* Gives the run as a list in all its colours, of which `first` to `end` are expected. Afterwards
 * destroy *drawing, which is NULL on failure. */
toon_status toon_animation_frames(toon_animation *animation, toon_renderer *renderer, int first,
                                  int end, toon_drawing **drawing, toon_frames *out,
                                  toon_error *err);

/* Fails unless `fps` is in its range, or is 0 for the default. */
toon_status toon_check_fps(double fps, toon_error *err);

toon_status toon_check_frame_index(const toon_animation *animation, int index, toon_error *err);

#endif
