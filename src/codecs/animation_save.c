/* Writing a run as raw pixels, an animated PNG or numbered PNGs. */
#include "base/error.h"
#include "base/maths.h"
#include "base/memory.h"
#include "base/pool.h"
#include "io/numbered.h"
#include "sequence/animation.h"

#include <string.h>

/* A PNG is compressed by one thread, so this many numbered frames are held to share out. */
enum {
    MAX_SLOTS = 4
};

typedef struct run {
    toon_animation *animation;
    toon_renderer *renderer;
    const char *path;
    toon_animation_save_desc desc;
    int count; /* Of the frames to draw. */
    int width, height;
    size_t frame_size;
    uint8_t *pixels; /* One frame for each slot. */
} run;

static toon_image image_in(const run *job, size_t slot)
{
    return (toon_image){job->pixels + slot * job->frame_size, job->width, job->height, 0};
}

/* `done` counts from the first frame that is asked for. */
static toon_status draw(const run *job, int done, size_t slot, toon_error *err)
{
    const toon_target target = {
        .pixels = job->pixels + slot * job->frame_size, .width = job->width, .height = job->height};
    TOON_TRY(
        toon_animation_render(job->animation, job->renderer, job->desc.first + done, &target, err));
    toon_report_progress(&job->desc.progress, done + 1, job->count);
    return TOON_OK;
}

static toon_status make_slots(run *job, size_t count, toon_error *err)
{
    job->pixels = toon_alloc(&job->animation->desc.allocator, count, job->frame_size);
    return job->pixels ? TOON_OK : toon_fail_memory(err);
}

static toon_status open_output(const run *job, const char *path, toon_output **out, toon_error *err)
{
    const toon_output_desc desc = {.path = path, .allocator = job->animation->desc.allocator};
    return toon_output_create(&desc, out, err);
}

static toon_status write_raw(const run *job, toon_output *output, toon_error *err)
{
    for (int done = 0; done < job->count; done++) {
        TOON_TRY(draw(job, done, 0, err));
        TOON_TRY(toon_output_write(output, job->pixels, job->frame_size, err));
    }
    return TOON_OK;
}

static toon_status write_apng(const run *job, toon_output *output, toon_error *err)
{
    const toon_apng_desc desc = {job->width, job->height, job->count, job->animation->desc.fps,
                                 job->desc.png};
    const toon_image image = image_in(job, 0);
    toon_apng *apng = NULL;
    toon_status status = toon_apng_create(output, &desc, &apng, err);
    for (int done = 0; done < job->count && status == TOON_OK; done++) {
        status = draw(job, done, 0, err);
        if (status == TOON_OK) {
            status = toon_apng_add(apng, &image, err);
        }
    }
    toon_apng_destroy(apng);
    return status;
}

static toon_status save_one_file(run *job, toon_error *err)
{
    TOON_TRY(make_slots(job, 1, err));
    toon_output *output = NULL;
    TOON_TRY(open_output(job, job->path, &output, err));
    toon_status status =
        strcmp(job->path, "-") == 0 ? write_raw(job, output, err) : write_apng(job, output, err);
    if (status == TOON_OK) {
        status = toon_output_commit(output, err);
    }
    toon_output_destroy(output);
    return status;
}

/* The numbered frames that are in the slots. */
typedef struct batch {
    const run *job;
    toon_output **outputs;
    toon_error errors[MAX_SLOTS];
} batch;

static void write_slot(void *context, size_t slot, int worker)
{
    (void)worker;
    batch *frames = context;
    const toon_image image = image_in(frames->job, slot);
    toon_png_desc png = frames->job->desc.png;
    png.thread_count = 1;
    if (toon_png_write(frames->outputs[slot], &image, &png, &frames->errors[slot]) == TOON_OK) {
        (void)toon_output_close(frames->outputs[slot], &frames->errors[slot]);
    }
}

static toon_status write_batch(const run *job, toon_pool *pool, toon_output **outputs, int done,
                               int count, toon_error *err)
{
    for (int slot = 0; slot < count; slot++) {
        char path[TOON_PATH_SIZE];
        TOON_TRY(toon_number_path(job->path, job->desc.first + done + slot, path, err));
        TOON_TRY(open_output(job, path, &outputs[done + slot], err));
        TOON_TRY(draw(job, done + slot, (size_t)slot, err));
    }
    batch frames = {.job = job, .outputs = outputs + done};
    toon_pool_run(pool, (size_t)count, write_slot, &frames);
    for (const toon_error *each = frames.errors; each < frames.errors + count; each++) {
        if (each->status != TOON_OK) {
            return toon_fail(err, each->status, "%s", each->message);
        }
    }
    return TOON_OK;
}

static toon_status write_numbered(run *job, toon_pool *pool, toon_output **outputs, toon_error *err)
{
    const int slots = toon_min_int(toon_pool_thread_count(pool), MAX_SLOTS);
    TOON_TRY(make_slots(job, (size_t)toon_min_int(slots, job->count), err));
    for (int done = 0; done < job->count; done += slots) {
        TOON_TRY(
            write_batch(job, pool, outputs, done, toon_min_int(slots, job->count - done), err));
    }
    for (int i = 0; i < job->count; i++) {
        TOON_TRY(toon_output_commit(outputs[i], err));
    }
    return TOON_OK;
}

static toon_status save_numbered(run *job, toon_error *err)
{
    const toon_allocator *allocator = &job->animation->desc.allocator;
    toon_output **outputs = toon_alloc_zero(allocator, (size_t)job->count, sizeof(toon_output *));
    if (!outputs) {
        return toon_fail_memory(err);
    }
    toon_pool *pool = NULL;
    toon_status status = toon_pool_create(allocator, job->desc.png.thread_count, &pool, err);
    if (status == TOON_OK) {
        status = write_numbered(job, pool, outputs, err);
    }
    for (int i = 0; i < job->count; i++) {
        toon_output_destroy(outputs[i]);
    }
    toon_pool_destroy(pool);
    toon_free(allocator, outputs);
    return status;
}

static toon_status count_frames(run *job, toon_error *err)
{
    const int total = job->animation->frame_count;
    const int first = job->desc.first;
    const int end = job->desc.end != 0 ? job->desc.end : total;
    if (first < 0 || first >= total) {
        return toon_fail(err, TOON_ERROR_ARGUMENT, "there is no frame %d; the run has 0 to %d",
                         first, total - 1);
    }
    if (end <= first) {
        return toon_fail(err, TOON_ERROR_ARGUMENT, "end is %d; use more than first, which is %d",
                         end, first);
    }
    job->count = toon_min_int(end, total) - first;
    return TOON_OK;
}

toon_status toon_animation_save(toon_animation *animation, toon_renderer *renderer,
                                const char *path, const toon_animation_save_desc *desc,
                                toon_error *err)
{
    if (!path) {
        return toon_fail(err, TOON_ERROR_ARGUMENT, "the path is NULL");
    }
    run job = {
        .animation = animation,
        .renderer = renderer,
        .path = path,
        .desc = desc ? *desc : (toon_animation_save_desc){0},
        .width = toon_scene_width(animation->scene),
        .height = toon_scene_height(animation->scene),
    };
    job.frame_size = 4 * (size_t)job.width * (size_t)job.height;
    TOON_TRY(count_frames(&job, err));
    const toon_status status =
        toon_path_is_numbered(path) ? save_numbered(&job, err) : save_one_file(&job, err);
    toon_free(&animation->desc.allocator, job.pixels);
    return status;
}
