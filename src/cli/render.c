/* The commands that end in one picture: render and bench. */
#include "commands.h"
#include "job.h"
#include "progress.h"
#include "stop.h"
#include "text.h"

#include <stdlib.h>

enum {
    CACHE_LINE = 64,
    WARM_UP_FRAMES = 2,
    DEFAULT_BENCH_FRAMES = 30
};

typedef toon_status paint_fn(const job *work, const toon_frame *frame, const toon_target *target,
                             toon_error *err);

static toon_status paint_and_save(const job *work, paint_fn *paint, toon_error *err)
{
    const int width = toon_scene_width(work->scene);
    const int height = toon_scene_height(work->scene);
    /* Rows that start on a cache line are written faster. */
    const size_t lines = ((size_t)width * (size_t)height * 4 + CACHE_LINE - 1) / CACHE_LINE;
    uint8_t *pixels = aligned_alloc(CACHE_LINE, lines * CACHE_LINE);
    if (!pixels) {
        return fail(err, TOON_ERROR_MEMORY, "out of memory for %dx%d pixels", width, height);
    }
    toon_frame frame = *toon_scene_frame(work->scene);
    frame.cancel = stop_cancel();

    const toon_target target = {.pixels = pixels, .width = width, .height = height};
    toon_status status = paint(work, &frame, &target, err);
    if (status == TOON_OK && work->opts->output) {
        const toon_image image = {.pixels = pixels, .width = width, .height = height};
        status = toon_png_save(work->opts->output, &image, &work->png, err);
    }
    free(pixels);
    return status;
}

static toon_status paint_once(const job *work, const toon_frame *frame, const toon_target *target,
                              toon_error *err)
{
    return toon_scene_render(work->scene, work->renderer, frame, target, err);
}

static toon_status render(const job *work, toon_error *err)
{
    return paint_and_save(work, paint_once, err);
}

toon_status run_render(const options *opts, toon_error *err)
{
    return job_run(opts, render, err);
}

static int compare_times(const void *a, const void *b)
{
    const double first = *(const double *)a;
    const double second = *(const double *)b;
    return (first > second) - (first < second);
}

static void print_times(const job *work, double *ms, int count)
{
    qsort(ms, (size_t)count, sizeof *ms, compare_times);
    double sum = 0;
    for (int i = 0; i < count; i++) {
        sum += ms[i];
    }
    printf("{\"median_ms\": %.4f, \"mean_ms\": %.4f, \"min_ms\": %.4f, \"max_ms\": %.4f, "
           "\"frames\": %d, \"width\": %d, \"height\": %d, \"backend\": \"%s\", \"threads\": %d}\n",
           (ms[(count - 1) / 2] + ms[count / 2]) / 2, sum / count, ms[0], ms[count - 1], count,
           toon_scene_width(work->scene), toon_scene_height(work->scene),
           toon_backend_name(toon_renderer_backend(work->renderer)),
           toon_renderer_thread_count(work->renderer));
}

static toon_status paint_timed(const job *work, const toon_frame *frame, const toon_target *target,
                               toon_error *err)
{
    const int count = work->opts->bench_frames ? work->opts->bench_frames : DEFAULT_BENCH_FRAMES;
    double *ms = calloc((size_t)count, sizeof *ms);
    if (!ms) {
        return fail(err, TOON_ERROR_MEMORY, "out of memory");
    }
    toon_status status = TOON_OK;
    for (int i = 0; i < WARM_UP_FRAMES && status == TOON_OK; i++) {
        status = paint_once(work, frame, target, err);
    }
    for (int i = 0; i < count && status == TOON_OK; i++) {
        toon_frame turned = *frame;
        turned.camera = toon_camera_orbit(frame->camera, (float)(360.0 * i / count));
        const double start = clock_seconds();
        status = paint_once(work, &turned, target, err);
        ms[i] = (clock_seconds() - start) * 1000;
    }
    if (status == TOON_OK) {
        print_times(work, ms, count);
    }
    free(ms);
    return status;
}

static toon_status bench(const job *work, toon_error *err)
{
    return paint_and_save(work, paint_timed, err);
}

toon_status run_bench(const options *opts, toon_error *err)
{
    return job_run(opts, bench, err);
}
