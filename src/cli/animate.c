/* The animate command. */
#include "batch.h"
#include "commands.h"
#include "progress.h"
#include "stop.h"
#include "unused_options.h"

#include <string.h>

/* Told of no motion, a model plays its default one. If nothing of it moves, it turns. */
static toon_animation_desc choose_motion(const options *opts, toon_scene *scene)
{
    toon_animation_desc desc = {
        .fps = opts->fps,
        .seconds = opts->seconds,
        .turntable = opts->turntable,
        .circle_light = opts->circle_light,
        .cancel = stop_cancel(),
    };
    const char *breathe = value_of(opts, "breathe");
    const bool idle = breathe && strcmp(breathe, "true") == 0;
    if (!idle && !desc.turntable && !desc.circle_light && opts->clip_count == 0 &&
        toon_scene_duration(scene) == 0) {
        desc.turntable = toon_scene_play(scene, NULL, NULL) != TOON_OK && !has_moving_maps(scene);
    }
    return desc;
}

static toon_status animate(const job *work, toon_error *err)
{
    const options *opts = work->opts;
    const toon_animation_desc desc = choose_motion(opts, work->scene);
    toon_animation *animation = NULL;
    toon_status status = toon_animation_create(work->scene, &desc, &animation, err);
    if (status == TOON_OK) {
        progress_bar bar;
        status = toon_saver_add_animation(work->saver, animation, work->renderer,
                                          opts->frames.first, opts->frames.end,
                                          progress_start(&bar, opts->quiet || opts->in_batch), err);
        progress_end(&bar);
    }
    toon_animation_destroy(animation);
    return status;
}

toon_status run_animate(const options *opts, toon_error *err)
{
    return batch_run(opts, animate, err);
}
