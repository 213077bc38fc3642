/* The animate command. */
#include "batch.h"
#include "commands.h"
#include "progress.h"
#include "stop.h"
#include "unused_options.h"

#include <string.h>

static toon_animation_desc describe(const options *opts)
{
    const char *breathe = value_of(opts, "breathe");
    const bool idle = breathe && strcmp(breathe, "true") == 0;
    return (toon_animation_desc){
        .fps = opts->fps,
        .seconds = opts->seconds,
        .turntable = opts->turntable,
        .circle_light = opts->circle_light,
        .cancel = stop_cancel(),
        .find_motion = !idle && opts->clip_count == 0,
    };
}

static toon_status animate(const job *work, toon_error *err)
{
    const options *opts = work->opts;
    const toon_animation_desc desc = describe(opts);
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
