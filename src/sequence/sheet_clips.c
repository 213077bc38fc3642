/* Which clips a scene's cells show, what they are called, and how each is posed. */
#include "base/error.h"
#include "base/memory.h"
#include "base/text.h"
#include "model/model.h"
#include "scene/clips.h"
#include "sequence/sheet.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

/* Cells are held in memory, so their pixels are bounded even when pages are not. */
static const double MOST_PIXELS = 4294967296.0;

static void restore_playbacks(const toon_sheet_job *job)
{
    for (size_t i = 0; job->playbacks && i < job->scene->entry_count; i++) {
        job->scene->entries[i].playback = job->playbacks[i];
    }
}

/* An object that lacks the clip does what it did at first, whichever clip came before. */
static toon_status play(const toon_sheet_job *job, const char *request, toon_error *err)
{
    TOON_TRY(toon_check_cancel(&job->desc->cancel, err));
    restore_playbacks(job);
    return request ? toon_scene_play(job->scene, request, err) : TOON_OK;
}

toon_status toon_sheet_pose(const toon_sheet_job *job, const toon_sheet_clip *clip, int frame,
                            toon_error *err)
{
    TOON_TRY(frame == 0 ? play(job, clip->request, err)
                        : toon_check_cancel(&job->desc->cancel, err));
    toon_scene_set_time(job->scene, (float)(clip->seconds * frame / clip->steps), !clip->once);
    return TOON_OK;
}

void toon_sheet_end_job(toon_sheet_job *job)
{
    restore_playbacks(job);
    toon_scene_set_time(job->scene, 0, false);
    toon_free(&job->scratch.allocator, job->clips);
    toon_arena_clear(&job->scratch);
}

/* The clip's own name, however it was asked for. NULL if nothing with a name plays. */
static const char *name_of(const toon_scene *scene, const char *request)
{
    for (size_t i = 0; i < scene->entry_count; i++) {
        const toon_scene_entry *entry = &scene->entries[i];
        const toon_motion *motion = entry->playback.motion;
        const char *name = request  ? toon_entry_name_clip(entry, request)
                           : motion ? motion->name
                                    : NULL;
        if (name && *name) {
            return name;
        }
    }
    return request;
}

/* Lists the clip that is playing, unless it is there already. */
static toon_status list_clip(toon_sheet_job *job, const char *request, toon_sheet_clip **out,
                             toon_error *err)
{
    const char *name = name_of(job->scene, request);
    for (size_t i = 0; i < job->clip_count; i++) {
        *out = &job->clips[i];
        if (strcmp((*out)->name, name) == 0) {
            return TOON_OK;
        }
    }
    if (!TOON_RESERVE(&job->scratch.allocator, job->clips, job->clip_count + 1)) {
        return toon_fail_memory(err);
    }
    *out = &job->clips[job->clip_count++];
    **out = (toon_sheet_clip){request, name, job->desc->once,
                              .seconds = toon_scene_duration(job->scene)};
    return TOON_OK;
}

/* A motion file may hold clips that move nothing of this model. */
static toon_status list_if_it_plays(toon_sheet_job *job, const char *request, toon_error *err)
{
    toon_sheet_clip *clip = NULL;
    toon_error fault;
    const toon_status status = play(job, request, &fault);
    if (status != TOON_OK && status != TOON_ERROR_ARGUMENT) {
        return toon_fail(err, status, "%s", fault.message);
    }
    return status == TOON_OK ? list_clip(job, request, &clip, err) : TOON_OK;
}

/* One whose name is missing or shared goes by its index. */
static toon_status list_clips_of(toon_sheet_job *job, const toon_model *model, toon_error *err)
{
    for (size_t i = 0; i < toon_model_count(model, TOON_MODEL_CLIPS); i++) {
        const char *request = toon_model_name(model, TOON_MODEL_CLIPS, i);
        size_t found = 0;
        toon_model_find(model, TOON_MODEL_CLIPS, request, &found, NULL);
        if (!*request || found != i) {
            char digits[24];
            (void)snprintf(digits, sizeof digits, "%zu", i);
            TOON_TRY(toon_arena_string(&job->scratch, digits, &request, err));
        }
        TOON_TRY(list_if_it_plays(job, request, err));
    }
    return TOON_OK;
}

/* A file with one clip goes by the file's name, as such clips are often all called the same. */
static toon_status list_all(toon_sheet_job *job, toon_error *err)
{
    for (size_t i = 0; i < job->scene->entry_count; i++) {
        const toon_scene_entry *entry = &job->scene->entries[i];
        TOON_TRY(list_clips_of(job, entry->object.model, err));
        for (size_t j = 0; j < entry->file_count; j++) {
            const toon_model *file = entry->files[j].motion->file;
            TOON_TRY(file && file->clip_count > 1
                         ? list_clips_of(job, file, err)
                         : list_if_it_plays(job, entry->files[j].path, err));
        }
    }
    return TOON_OK;
}

/* Several motion files are a clip each, unless they are blended. */
static toon_status list_files(toon_sheet_job *job, toon_error *err)
{
    for (size_t i = 0; i < job->scene->entry_count; i++) {
        const toon_scene_entry *entry = &job->scene->entries[i];
        const bool several = entry->file_count > 1 && job->playbacks[i].layer_count == 0;
        for (size_t j = 0; several && j < entry->file_count; j++) {
            TOON_TRY(list_if_it_plays(job, entry->files[j].path, err));
        }
    }
    return TOON_OK;
}

/* The clips come first, then the once_clips. */
static const char *request_at(const toon_sheet_desc *desc, size_t index)
{
    return index < desc->clip_count ? desc->clips[index]
                                    : desc->once_clips[index - desc->clip_count];
}

static toon_status list_request(toon_sheet_job *job, size_t index, toon_error *err)
{
    const char *request = request_at(job->desc, index);
    const bool once = index >= job->desc->clip_count;
    toon_error fault;
    const toon_status status = play(job, request, &fault);
    const bool plays = status == TOON_OK;
    const bool all =
        status == TOON_ERROR_ARGUMENT && !once && toon_text_is(toon_text_of(request), "all");
    job->atlas->found[index] |= plays || all;
    if (all) {
        return list_all(job, err);
    }
    if (!plays) { /* Among several scenes, it is enough for one to have it. */
        return job->name && status == TOON_ERROR_ARGUMENT
                   ? TOON_OK
                   : toon_fail(err, status, "%s", fault.message);
    }
    toon_sheet_clip *clip = NULL;
    const size_t before = job->clip_count;
    TOON_TRY(list_clip(job, request, &clip, err));
    if (job->clip_count == before && !once) {
        return toon_fail(err, TOON_ERROR_ARGUMENT,
                         "the clip \"%.80s\" is asked for twice; name each once", clip->name);
    }
    clip->once |= once;
    return TOON_OK;
}

toon_status toon_sheet_check_found(const toon_atlas *atlas, toon_error *err)
{
    const toon_sheet_desc *desc = &atlas->sheet->desc;
    for (size_t i = 0; i < desc->clip_count + desc->once_clip_count; i++) {
        if (!atlas->found[i]) {
            return toon_fail(err, TOON_ERROR_ARGUMENT, "none of the models has a clip \"%.80s\"",
                             request_at(desc, i));
        }
    }
    return TOON_OK;
}

/* Returns PREFIX SCENE_CLIP_DIRECTION, or NULL if memory runs out. */
static const char *make_tag(const toon_sheet_job *job, const char *clip, int direction)
{
    const char *prefix = job->desc->prefix ? job->desc->prefix : "";
    const char *scene = job->name ? job->name : "";
    const char *joint = job->name && clip ? "_" : "";
    clip = clip ? clip : job->name ? "" : "default";
    const size_t size = strlen(prefix) + strlen(scene) + strlen(clip) + sizeof "__359";
    char *tag = toon_arena_alloc(&job->atlas->sheet->arena, size, 1);
    if (tag) {
        (void)snprintf(tag, size, "%s%s%s%s_%d", prefix, scene, joint, clip, direction);
    }
    return tag;
}

static toon_status add_tag(const toon_sheet_job *job, const toon_sheet_clip *clip,
                           toon_sheet_cell cell, toon_error *err)
{
    toon_sheet *sheet = job->atlas->sheet;
    cell.tag = make_tag(job, clip->name, cell.direction);
    if (!cell.tag) {
        return toon_fail_memory(err);
    }
    for (int i = 0; cell.direction == 0 && i < job->clips->first_cell; i++) {
        const toon_sheet_cell *earlier = &sheet->cells[i];
        if (earlier->direction == 0 && earlier->frame == 0 && strcmp(earlier->tag, cell.tag) == 0) {
            return toon_fail(err, TOON_ERROR_ARGUMENT,
                             "two models would share the tag \"%.200s\"; rename one", cell.tag);
        }
    }
    for (; cell.frame < clip->frame_count; cell.frame++) {
        sheet->cells[sheet->info.cell_count++] = cell;
    }
    return TOON_OK;
}

static toon_status add_cells(const toon_sheet_job *job, toon_sheet_clip *clip, toon_error *err)
{
    toon_sheet *sheet = job->atlas->sheet;
    const double steps = fmax(round(clip->seconds * job->desc->fps), 1);
    const double frames = steps + (clip->once && clip->seconds > 0);
    const double count = sheet->info.cell_count + frames * job->desc->directions;
    if (count > TOON_MAX_FRAMES ||
        count * sheet->info.cell_width * sheet->info.cell_height > MOST_PIXELS) {
        return toon_fail(err, TOON_ERROR_LIMIT,
                         "the sheet would have more than the limit of %d cells, or of 2^32 pixels; "
                         "use a lower fps, or fewer clips or directions",
                         TOON_MAX_FRAMES);
    }
    if (!TOON_RESERVE(&sheet->arena.allocator, sheet->cells, (size_t)count)) {
        return toon_fail_memory(err);
    }
    clip->steps = (int)steps;
    clip->frame_count = (int)frames;
    clip->first_cell = sheet->info.cell_count;

    toon_sheet_cell cell = {.once = clip->once};
    TOON_TRY(
        toon_arena_string(&sheet->arena, clip->name ? clip->name : "default", &cell.clip, err));
    TOON_TRY(job->name ? toon_arena_string(&sheet->arena, job->name, &cell.scene, err) : TOON_OK);
    for (; cell.direction < job->desc->directions; cell.direction++) {
        TOON_TRY(add_tag(job, clip, cell, err));
    }
    return TOON_OK;
}

toon_status toon_sheet_plan(toon_sheet_job *job, toon_error *err)
{
    const toon_scene *scene = job->scene;
    if (!TOON_ARENA_ARRAY(&job->scratch, job->playbacks, scene->entry_count)) {
        return toon_fail_memory(err);
    }
    for (size_t i = 0; i < scene->entry_count; i++) {
        job->playbacks[i] = scene->entries[i].playback;
    }
    TOON_TRY(job->desc->clip_count == 0 ? list_files(job, err) : TOON_OK);
    for (size_t i = 0; i < job->desc->clip_count + job->desc->once_clip_count; i++) {
        TOON_TRY(list_request(job, i, err));
    }
    TOON_TRY(job->clip_count == 0 ? list_if_it_plays(job, NULL, err) : TOON_OK);
    for (size_t i = 0; i < job->clip_count; i++) {
        TOON_TRY(add_cells(job, &job->clips[i], err));
    }
    return TOON_OK;
}
