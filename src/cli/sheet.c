/* The sheet command. */
#include "commands.h"
#include "job.h"
#include "progress.h"
#include "stop.h"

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
