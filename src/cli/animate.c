/* The commands that draw many frames: animate and sheet. */
#include "commands.h"
#include "job.h"
#include "progress.h"
#include "stop.h"
#include "unused_options.h"

/* Told of no motion, a model plays its first clip. If nothing of it moves, it turns. */
static toon_animation_desc choose_motion(const options *opts, toon_scene *scene)
{
    toon_animation_desc desc = {
        .fps = opts->fps,
        .seconds = opts->seconds,
        .turntable = opts->turntable,
        .circle_light = opts->circle_light,
        .cancel = stop_cancel(),
    };
    if (!desc.turntable && !desc.circle_light && opts->clip_count == 0 &&
        toon_scene_duration(scene) == 0) {
        desc.turntable = toon_scene_play(scene, "0", NULL) != TOON_OK && !has_moving_maps(scene);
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
        const toon_animation_save_desc save = {opts->frames.first, opts->frames.end, work->png,
                                               progress_start(&bar, opts->quiet)};
        status = toon_animation_save(animation, work->renderer, opts->output, &save, err);
        progress_end(&bar);
    }
    toon_animation_destroy(animation);
    return status;
}

toon_status run_animate(const options *opts, toon_error *err)
{
    return job_run(opts, animate, err);
}

static toon_status draw_sheet(const job *work, toon_error *err)
{
    const options *opts = work->opts;
    progress_bar bar;
    const toon_sheet_desc desc = {
        .clips = opts->clips,
        .clip_count = opts->clip_count,
        .fps = opts->fps,
        .once = opts->once,
        .directions = opts->directions,
        .yaw = (float)opts->yaw,
        .pitch = (float)opts->pitch,
        .pixels_per_unit = (float)opts->pixels_per_unit,
        .padding = opts->padding,
        .columns = opts->columns,
        .normals = opts->normals,
        .depth = opts->depth,
        .progress = progress_start(&bar, opts->quiet),
        .cancel = stop_cancel(),
    };
    toon_sheet *sheet = NULL;
    toon_status status = toon_sheet_create(work->scene, work->renderer, &desc, &sheet, err);
    if (status == TOON_OK) {
        status = toon_sheet_save(sheet, opts->output, &work->png, err);
    }
    progress_end(&bar);
    toon_sheet_destroy(sheet);
    return status;
}

toon_status run_sheet(const options *opts, toon_error *err)
{
    return job_run(opts, draw_sheet, err);
}
