/* Drawing a scene's cells. Each pose is made once, and seen from every direction. */
#include "base/error.h"
#include "image/pixel_art.h"
#include "scene/turn.h"
#include "sequence/drawing.h"
#include "sequence/sheet.h"

/* A cell, by its place in the order of drawing. */
typedef struct turn {
    const toon_sheet_clip *clip;
    int frame, direction;
} turn;

static turn turn_at(const toon_sheet_job *job, int index)
{
    const toon_sheet_clip *clip = &job->clips[job->clip_count - 1];
    while (clip->first_cell > index) {
        clip--;
    }
    const int directions = job->desc->directions;
    index -= clip->first_cell;
    return (turn){clip, index / directions, index % directions};
}

static toon_status submit_cell(void *user, int index, toon_renderer *renderer,
                               const toon_target *target, toon_error *err)
{
    const toon_sheet_job *job = user;
    const turn at = turn_at(job, index);
    TOON_TRY(at.direction == 0 ? toon_sheet_pose(job, at.clip, at.frame, err) : TOON_OK);

    const float yaw = job->view.yaw + toon_sheet_turn(job->desc, at.direction);
    toon_frame frame = *toon_scene_frame(job->scene);
    frame.camera = toon_sheet_camera(&job->view, yaw);
    toon_turn_lights(&frame, (toon_axis){job->view.origin, {0, 1, 0}}, yaw);
    frame.background = (toon_rgba){0, 0, 0, 0};
    frame.shadow_bounds = job->view.shadow_bounds;
    frame.pixel_art = toon_without_palette(frame.pixel_art);
    frame.cancel = job->desc->cancel;
    TOON_TRY(toon_renderer_begin(renderer, &frame, target, err));
    return job->desc->tile ? toon_tile_draw(job, renderer, err)
                           : toon_scene_draw(job->scene, renderer, err);
}

static toon_status keep_cells(const toon_sheet_job *job, toon_drawing *drawing, int first, int end,
                              toon_error *err)
{
    const toon_progress *progress = &job->desc->progress;
    for (int i = first; i < end; i++) {
        toon_target drawn;
        TOON_TRY(toon_drawing_get(drawing, i, &drawn, err));
        if (job->desc->tile) {
            toon_tile_cut(&drawn);
        }
        const turn at = turn_at(job, i);
        const int cell = at.clip->first_cell + at.direction * at.clip->frame_count + at.frame;
        TOON_TRY(toon_sheet_keep(job, &drawn, &job->atlas->sprites[cell], err));
        if (progress->report) {
            progress->report(progress->user, i + 1 - first, end - first);
        }
    }
    return TOON_OK;
}

toon_status toon_sheet_draw(toon_sheet_job *job, toon_renderer *renderer, toon_error *err)
{
    const toon_drawing_desc desc = {
        .scene = job->scene,
        .renderer = renderer,
        .submit = submit_cell,
        .user = job,
        .first = job->clips->first_cell,
        .end = job->atlas->sheet->info.cell_count,
        .depth = job->desc->normals || job->desc->depth,
        .normals = job->desc->normals || job->desc->depth,
        .cancel = job->desc->cancel,
        .allocator = job->desc->allocator,
    };
    toon_drawing *drawing = NULL;
    TOON_TRY(toon_drawing_create(&desc, &drawing, err));
    const toon_status status = keep_cells(job, drawing, desc.first, desc.end, err);
    toon_drawing_destroy(drawing);
    return status;
}
