/* Making a sheet: lay out the cells, measure every pose, then draw them. */
#include "sequence/sheet.h"

#include "base/error.h"
#include "base/maths.h"
#include "base/memory.h"
#include "image/assemble.h"
#include "image/progress.h"
#include "model/motion.h"
#include "scene/framing.h"
#include "scene/scene.h"
#include "sequence/animation.h"

#include <math.h>
#include <string.h>

enum {
    DEFAULT_FPS = 12,
    DEFAULT_DIRECTIONS = 8,
    MAX_DIRECTIONS = 360,
};

typedef struct sheet_clip {
    const char *request; /* NULL for whatever the scene plays. */
    const char *name;
    double seconds;
    int steps; /* That the seconds are cut into. */
    int frame_count;
    int first_cell;
} sheet_clip;

typedef struct sheet_job {
    toon_sheet_desc desc; /* With the defaults filled in. */
    toon_scene *scene;
    toon_renderer *renderer;
    toon_sheet *sheet;
    toon_arena scratch;
    toon_playback *playbacks; /* The objects', as they were found. */
    sheet_clip *clips;
    size_t clip_count;
    float turns[MAX_DIRECTIONS];
    toon_framing *framing;
    toon_target cell; /* The one that was drawn last. */
    uint8_t *derived; /* Its normals or its depths, as pixels. */
} sheet_job;

static toon_status check_desc(const toon_sheet_desc *desc, toon_error *err)
{
    TOON_TRY(toon_check_fps(desc->fps, err));
    const float scale = desc->pixels_per_unit;
    const char *fault = NULL;
    if (desc->directions < 0 || desc->directions > MAX_DIRECTIONS) {
        fault = "directions must be 1 to 360";
    } else if (scale != 0 && !(scale >= 1e-20f && scale <= 1e20f)) {
        fault = "pixels_per_unit must be 1e-20 to 1e20";
    } else if (desc->padding < 0 || desc->padding > TOON_MAX_SIZE) {
        fault = "padding must be 0 to 16384 pixels";
    } else if (desc->columns < 0) {
        fault = "columns must be at least 1";
    }
    for (size_t i = 0; i < desc->clip_count && !fault; i++) {
        fault = desc->clips && desc->clips[i] ? NULL : "clips must hold clip_count names";
    }
    return fault ? toon_fail(err, TOON_ERROR_ARGUMENT, "%s", fault) : TOON_OK;
}

static void restore_playbacks(const sheet_job *job)
{
    for (size_t i = 0; job->playbacks && i < job->scene->entry_count; i++) {
        job->scene->entries[i].playback = job->playbacks[i];
    }
}

/* An object that lacks the clip does what it did at first, whichever clip came before. */
static toon_status play(const sheet_job *job, const sheet_clip *clip, toon_error *err)
{
    restore_playbacks(job);
    return clip->request ? toon_scene_play(job->scene, clip->request, err) : TOON_OK;
}

/* The clip's own name, however it was asked for; its index if the name is missing or shared. */
static toon_status name_clip(const sheet_job *job, sheet_clip *clip, toon_error *err)
{
    clip->name = "default";
    for (size_t i = 0; i < job->scene->entry_count; i++) {
        const toon_scene_entry *entry = &job->scene->entries[i];
        const toon_model *model = entry->object.model;
        const toon_motion *motion = entry->playback.motion;
        size_t index = 0;
        if (clip->request) {
            if (toon_model_find(model, TOON_MODEL_CLIPS, clip->request, &index, NULL) != TOON_OK) {
                continue;
            }
            toon_model_find(model, TOON_MODEL_CLIPS, motion->name, &index, NULL);
            const bool is_own = *motion->name && toon_model_clip(model, index) == motion;
            return toon_arena_string(&job->sheet->arena, is_own ? motion->name : clip->request,
                                     &clip->name, err);
        }
        if (motion && motion->name && *motion->name) {
            return toon_arena_string(&job->sheet->arena, motion->name, &clip->name, err);
        }
    }
    return TOON_OK;
}

static toon_status plan_clip(sheet_job *job, sheet_clip *clip, toon_error *err)
{
    TOON_TRY(toon_check_cancel(&job->desc.cancel, err));
    TOON_TRY(play(job, clip, err));
    TOON_TRY(name_clip(job, clip, err));
    for (const sheet_clip *earlier = job->clips; earlier < clip; earlier++) {
        if (strcmp(earlier->name, clip->name) == 0) {
            return toon_fail(err, TOON_ERROR_ARGUMENT,
                             "the clip \"%.80s\" is asked for twice; name each once", clip->name);
        }
    }
    clip->seconds = toon_scene_duration(job->scene);
    const double steps = fmax(round(clip->seconds * job->desc.fps), 1);
    const double frames = steps + (job->desc.once && clip->seconds > 0);
    int *cell_count = &job->sheet->info.cell_count;
    if (*cell_count + frames * job->desc.directions > TOON_MAX_FRAMES) {
        return toon_fail(err, TOON_ERROR_LIMIT,
                         "the sheet would have more than the limit of %d cells; use a lower fps, "
                         "or fewer clips or directions",
                         TOON_MAX_FRAMES);
    }
    clip->steps = (int)steps;
    clip->frame_count = (int)frames;
    clip->first_cell = *cell_count;
    *cell_count += clip->frame_count * job->desc.directions;
    return TOON_OK;
}

static toon_status plan_clips(sheet_job *job, toon_error *err)
{
    const toon_scene *scene = job->scene;
    job->clip_count = job->desc.clip_count > 0 ? job->desc.clip_count : 1;
    if (!TOON_ARENA_ARRAY(&job->scratch, job->clips, job->clip_count) ||
        !TOON_ARENA_ARRAY(&job->scratch, job->playbacks, scene->entry_count)) {
        return toon_fail_memory(err);
    }
    for (size_t i = 0; i < scene->entry_count; i++) {
        job->playbacks[i] = scene->entries[i].playback;
    }
    for (size_t i = 0; i < job->clip_count; i++) {
        job->clips[i].request = job->desc.clip_count > 0 ? job->desc.clips[i] : NULL;
        TOON_TRY(plan_clip(job, &job->clips[i], err));
    }
    return TOON_OK;
}

static toon_status list_cells(const sheet_job *job, toon_error *err)
{
    toon_sheet *sheet = job->sheet;
    toon_sheet_cell *cells = NULL;
    if (!TOON_ARENA_ARRAY(&sheet->arena, cells, (size_t)sheet->info.cell_count)) {
        return toon_fail_memory(err);
    }
    for (const sheet_clip *clip = job->clips; clip < job->clips + job->clip_count; clip++) {
        for (int i = 0; i < clip->frame_count * job->desc.directions; i++) {
            cells[clip->first_cell + i] = (toon_sheet_cell){.clip = clip->name,
                                                            .direction = i / clip->frame_count,
                                                            .frame = i % clip->frame_count};
        }
    }
    sheet->info.cells = cells;
    return toon_sheet_lay_out(sheet, cells, &job->desc, err);
}

static toon_status pose(const sheet_job *job, const sheet_clip *clip, int frame, toon_error *err)
{
    TOON_TRY(toon_check_cancel(&job->desc.cancel, err));
    TOON_TRY(play(job, clip, err));
    toon_scene_set_time(job->scene, (float)(clip->seconds * frame / clip->steps), !job->desc.once);
    return TOON_OK;
}

static toon_status measure(sheet_job *job, toon_error *err)
{
    toon_sheet_info *info = &job->sheet->info;
    const toon_framing_desc desc = {
        .width = info->cell_width,
        .height = info->cell_height,
        .yaw = job->desc.yaw,
        .pitch = job->desc.pitch,
        .orthographic = true,
        .cancel = job->desc.cancel,
        .allocator = job->desc.allocator,
    };
    for (int i = 0; i < job->desc.directions; i++) {
        job->turns[i] = (float)(360.0 * i / job->desc.directions);
    }
    TOON_TRY(toon_framing_create(&desc, &job->framing, err));
    for (const sheet_clip *clip = job->clips; clip < job->clips + job->clip_count; clip++) {
        for (int frame = 0; frame < clip->frame_count; frame++) {
            TOON_TRY(pose(job, clip, frame, err));
            TOON_TRY(toon_framing_add_scene(job->framing, job->scene, job->turns,
                                            (size_t)job->desc.directions, err));
        }
    }
    toon_sheet_extent extent;
    extent.box = toon_framing_extent(job->framing, &extent.ink);
    extent.ink += toon_scene_frame(job->scene)->lines.width;
    const float ortho_height = job->scene->camera.lens.ortho_height;
    if (info->pixels_per_unit != 0 || ortho_height == 0) {
        return toon_sheet_fit(info, extent, err);
    }
    info->pixels_per_unit = (float)info->cell_height / ortho_height;
    return toon_error_at(err, toon_sheet_fit(info, extent, err), "camera.ortho_height");
}

static toon_frame frame_from(const sheet_job *job, int direction)
{
    const float yaw = job->desc.yaw + job->turns[direction];
    toon_frame frame = *toon_scene_frame(job->scene);
    frame.camera = toon_sheet_camera(&job->sheet->info, yaw, job->desc.pitch);
    toon_turn_lights(&frame, (toon_axis){.direction = {0, 1, 0}}, yaw);
    frame.background = (toon_rgba){0, 0, 0, 0};
    frame.shadow_bounds = toon_framing_bounds(job->framing);
    frame.cancel = job->desc.cancel;
    return frame;
}

static toon_status draw_cell(void *source, int index, toon_image *out, toon_error *err)
{
    const sheet_job *job = source;
    const toon_sheet_cell *cell = &job->sheet->info.cells[index];
    const sheet_clip *clip = job->clips;
    while (clip->name != cell->clip) {
        clip++;
    }
    TOON_TRY(pose(job, clip, cell->frame, err));
    const toon_frame view = frame_from(job, cell->direction);
    *out = (toon_image){job->cell.pixels, job->cell.width, job->cell.height, job->cell.stride};
    return toon_scene_render(job->scene, job->renderer, &view, &job->cell, err);
}

/* These two come from the buffers that were drawn with the cell's colours. */
static toon_status get_normals(void *source, int index, toon_image *out, toon_error *err)
{
    (void)index, (void)err;
    const sheet_job *job = source;
    *out = toon_sheet_derive(&job->sheet->info, TOON_SHEET_NORMALS, &job->cell, job->derived);
    return TOON_OK;
}

static toon_status get_depths(void *source, int index, toon_image *out, toon_error *err)
{
    (void)index, (void)err;
    const sheet_job *job = source;
    *out = toon_sheet_derive(&job->sheet->info, TOON_SHEET_DEPTH, &job->cell, job->derived);
    return TOON_OK;
}

static toon_status draw(sheet_job *job, toon_error *err)
{
    toon_sheet *sheet = job->sheet;
    const int width = sheet->info.cell_width;
    const int height = sheet->info.cell_height;
    const size_t pixels = (size_t)width * (size_t)height;
    toon_target *cell = &job->cell;
    *cell = (toon_target){.width = width, .height = height, .stride = 4 * (size_t)width};
    const bool derives = job->desc.depth || job->desc.normals;
    if (!TOON_ARENA_ARRAY(&job->scratch, cell->pixels, 4 * pixels) ||
        (derives && !TOON_ARENA_ARRAY(&job->scratch, job->derived, 4 * pixels)) ||
        (derives && !TOON_ARENA_ARRAY(&job->scratch, cell->depth, pixels)) ||
        (job->desc.normals && !TOON_ARENA_ARRAY(&job->scratch, cell->normals, pixels))) {
        return toon_fail_memory(err);
    }
    TOON_TRY(toon_sheet_create_layers(sheet, &job->desc, err));

    const int count = sheet->info.cell_count;
    const toon_frames cells = {width, height, count, 0, count, job->desc.fps, draw_cell, job, NULL};
    toon_progress_filter reporting = {cells, job->desc.progress};
    toon_frames lists[TOON_SHEET_LAYERS] = {toon_report_frames(&reporting), cells, cells};
    lists[TOON_SHEET_NORMALS].get = get_normals;
    lists[TOON_SHEET_DEPTH].get = get_depths;
    return toon_assemble(lists, sheet->layers, TOON_SHEET_LAYERS, sheet->width, sheet->info.cells,
                         err);
}

static toon_status build(sheet_job *job, toon_error *err)
{
    job->sheet = toon_alloc(&job->desc.allocator, 1, sizeof *job->sheet);
    if (!job->sheet) {
        return toon_fail_memory(err);
    }
    *job->sheet = (toon_sheet){
        .arena = {.allocator = job->desc.allocator},
        .info = {.cell_width = toon_scene_width(job->scene),
                 .cell_height = toon_scene_height(job->scene),
                 .fps = job->desc.fps,
                 .pixels_per_unit = job->desc.pixels_per_unit},
    };
    TOON_TRY(plan_clips(job, err));
    TOON_TRY(list_cells(job, err));
    TOON_TRY(measure(job, err));
    return draw(job, err);
}

toon_status toon_sheet_create(toon_scene *scene, toon_renderer *renderer,
                              const toon_sheet_desc *desc, toon_sheet **out, toon_error *err)
{
    *out = NULL;
    toon_sheet_desc filled = desc ? *desc : (toon_sheet_desc){0};
    TOON_TRY(check_desc(&filled, err));
    filled.fps = filled.fps != 0 ? filled.fps : DEFAULT_FPS;
    filled.directions = filled.directions != 0 ? filled.directions : DEFAULT_DIRECTIONS;

    sheet_job job = {filled, scene, renderer, .scratch = {.allocator = filled.allocator}};
    const toon_status status = build(&job, err);
    restore_playbacks(&job);
    toon_scene_set_time(scene, 0, false);
    toon_framing_destroy(job.framing);
    toon_arena_clear(&job.scratch);
    if (status != TOON_OK) {
        toon_sheet_destroy(job.sheet);
        return status;
    }
    *out = job.sheet;
    return TOON_OK;
}

void toon_sheet_destroy(toon_sheet *sheet)
{
    if (!sheet) {
        return;
    }
    for (size_t layer = 0; layer < TOON_SHEET_LAYERS; layer++) {
        toon_free(&sheet->arena.allocator, sheet->layers[layer]);
    }
    toon_arena_clear(&sheet->arena);
    toon_free(&sheet->arena.allocator, sheet);
}

toon_sheet_info toon_sheet_describe(const toon_sheet *sheet)
{
    return sheet->info;
}
