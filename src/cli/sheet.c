/* The sheet command. */
#include "batch.h"
#include "commands.h"
#include "progress.h"
#include "stop.h"
#include "system.h"
#include "text.h"

#include <string.h>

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

/* A model's cells are named for its file, without the extension. */
static toon_status add_input(const job *work, toon_atlas *atlas, size_t index, toon_error *err)
{
    const char *input = work->opts->inputs[index];
    char name[256];
    (void)snprintf(name, sizeof name, "%s", path_name(input));
    char *dot = strrchr(name, '.');
    if (dot && dot > name) {
        *dot = '\0';
    }
    toon_scene *loaded = NULL;
    if (index > 0 && job_load(work, input, &loaded, err) != TOON_OK) {
        return err->status;
    }
    const toon_status status =
        toon_atlas_add(atlas, loaded ? loaded : work->scene, work->renderer, name, err);
    toon_scene_destroy(loaded);
    if (status != TOON_OK) {
        const toon_error fault = *err;
        fail(err, status, "%s: %s", input, fault.message);
    }
    return status;
}

static toon_status create_atlas(const job *work, toon_progress progress, toon_sheet **out,
                                toon_error *err)
{
    const toon_sheet_desc desc = describe(work->opts);
    const size_t count = work->opts->input_count;
    toon_atlas *atlas = NULL;
    toon_status status = toon_atlas_create(&desc, &atlas, err);
    for (size_t i = 0; status == TOON_OK && i < count; i++) {
        status = add_input(work, atlas, i, err);
        if (progress.report) {
            progress.report(progress.user, (int)i + 1, (int)count);
        }
    }
    status = status == TOON_OK ? toon_atlas_finish(atlas, out, err) : status;
    toon_atlas_destroy(atlas);
    return status;
}

static toon_status draw_sheet(const job *work, toon_error *err)
{
    const options *opts = work->opts;
    progress_bar bar;
    toon_sheet_desc desc = describe(opts);
    desc.progress = progress_start(&bar, opts->quiet || opts->in_batch);
    toon_sheet *sheet = NULL;
    toon_status status = opts->input_count > 1
                             ? create_atlas(work, desc.progress, &sheet, err)
                             : toon_sheet_create(work->scene, work->renderer, &desc, &sheet, err);
    if (status == TOON_OK) {
        status = toon_saver_add_sheet(work->saver, sheet, err);
    }
    progress_end(&bar);
    toon_sheet_destroy(sheet);
    return status;
}

toon_status run_sheet(const options *opts, toon_error *err)
{
    return batch_run(opts, draw_sheet, err);
}
