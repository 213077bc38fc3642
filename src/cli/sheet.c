/* The sheet command. */
#include "commands.h"
#include "job.h"
#include "progress.h"
#include "stop.h"

static toon_sheet_desc describe(const options *opts)
{
    return (toon_sheet_desc){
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
        .cancel = stop_cancel(),
        .once_clips = opts->once_clips,
        .once_clip_count = opts->once_clip_count,
        .prefix = opts->prefix,
        .fix_pivot = opts->fix_pivot,
        .pivot_x = opts->pivot[0],
        .pivot_y = opts->pivot[1],
        .tile = opts->tile,
        .pack = opts->pack,
        .max_size = opts->max_size,
        .godot = opts->godot,
        .strips = opts->strips,
    };
}

static toon_status draw_sheet(const job *work, toon_error *err)
{
    progress_bar bar;
    toon_sheet_desc desc = describe(work->opts);
    desc.progress = progress_start(&bar, work->opts->quiet);
    toon_sheet *sheet = NULL;
    toon_status status = toon_sheet_create(work->scene, work->renderer, &desc, &sheet, err);
    if (status == TOON_OK) {
        status = toon_saver_add_sheet(work->saver, sheet, err);
    }
    progress_end(&bar);
    toon_sheet_destroy(sheet);
    return status;
}

toon_status run_sheet(const options *opts, toon_error *err)
{
    return job_run(opts, draw_sheet, err);
}
