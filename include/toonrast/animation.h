/** Animations: a scene's clip, a turntable or a circling light, as frames that loop. */
#ifndef TOONRAST_ANIMATION_H
#define TOONRAST_ANIMATION_H

#include <toonrast/png.h>
#include <toonrast/scene.h>

#ifdef __cplusplus
extern "C" {
#endif

/** The most frames in an animation, and the most cells in a sheet. */
#define TOON_MAX_FRAMES 100000

/** Zero-initialise, then set what you need; NULL stands for all the defaults. The clips that the
 *  scene plays always run. */
typedef struct toon_animation_desc {
    double fps;        /**< Frames per second, 0.001 to 1000. Default: 30. */
    double seconds;    /**< Frame i shows the time i / fps. Default: one loop of the clip, stretched
                            to a whole number of frames; with a turn, as many loops as come nearest
                            to 4 seconds; with no clip, 4 seconds. */
    bool turntable;    /**< The scene turns once, in front of the camera and under the lights. */
    bool circle_light; /**< The lights go once round the scene. */
    toon_cancel cancel;       /**< Polled by every call on the animation. Default: none. */
    toon_allocator allocator; /**< Default: malloc(). */
    bool find_motion; /**< If no clip plays and no turn is asked for, start the scene's first clips;
                           and if nothing of it moves, turn it. */
} toon_animation_desc;

/** A run of frames with one framing. Each frame depends on its number alone, so separate processes
 *  may draw parts of a run and get the bytes of the whole. One thread uses it at a time. */
typedef struct toon_animation toon_animation;

/** Plans a run; `desc` may be NULL. Unless the scene places its camera itself, one is fitted round
 *  every frame; a model's own camera moves with its clip. The scene must outlive the animation,
 *  whose calls leave it posed at any time of the run. More than TOON_MAX_FRAMES is
 *  TOON_ERROR_LIMIT. On failure *out is NULL. */
toon_status toon_animation_create(toon_scene *scene, const toon_animation_desc *desc,
                                  toon_animation **out, toon_error *err);

/** Releases an animation. NULL is ignored. */
void toon_animation_destroy(toon_animation *animation);

/** Returns the number of frames, at least 1. The last one does not repeat the first. */
int toon_animation_frame_count(const toon_animation *animation);

/** Draws frame `index`, counted from 0, into a target of the scene's size. If the scene limits its
 *  colours, the first call draws the whole run, to choose them. */
toon_status toon_animation_render(toon_animation *animation, toon_renderer *renderer, int index,
                                  const toon_target *target, toon_error *err);

/** Zero-initialise, then set what you need; NULL stands for all the defaults. */
typedef struct toon_animation_save_desc {
    int first;              /**< The first frame to draw. Default: 0. */
    int end;                /**< One past the last; it is cut to the run's. Default: the run's. */
    toon_png_desc png;      /**< How the frames are compressed. */
    toon_progress progress; /**< Default: none. */
} toon_animation_save_desc;

/** Draws frames and writes them, holding only a few in memory. `path` chooses the form:
 *
 *  - "-" is raw RGBA8 with straight alpha on standard output.
 *  - A file name with "%d" or "%04d" in it is one file per frame, numbered as in the whole run. In
 *    such a name "%%" is a percent sign; no other character is special.
 *  - Any other is an animated PNG, GIF or WebP that loops.
 *
 *  It goes through a toon_saver, so the extension must be a format's, and all files appear or none.
 */
toon_status toon_animation_save(toon_animation *animation, toon_renderer *renderer,
                                const char *path, const toon_animation_save_desc *desc,
                                toon_error *err);

#ifdef __cplusplus
}
#endif

#endif
