/* The bench command. */
#include "commands.h"
#include "job.h"
#include "system.h"
#include "text.h"

#include <errno.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

enum {
    WARM_UP_FRAMES = 2,
    DEFAULT_BENCH_FRAMES = 30
};

static int compare_times(const void *a, const void *b)
{
    const double first = *(const double *)a;
    const double second = *(const double *)b;
    return (first > second) - (first < second);
}

typedef struct decimal {
    char text[32];
} decimal;

/* Four places, with a point in any locale. */
static decimal spell(double number)
{
    const long long units = llround(number * 10000);
    decimal out;
    (void)snprintf(out.text, sizeof out.text, "%lld.%04lld", units / 10000, units % 10000);
    return out;
}

/* A failure to print must be known before the files are put in place. */
static toon_status print_times(const job *work, double *ms, int count, toon_error *err)
{
    qsort(ms, (size_t)count, sizeof *ms, compare_times);
    double sum = 0;
    for (int i = 0; i < count; i++) {
        sum += ms[i];
    }
    printf("{\"median_ms\": %s, \"mean_ms\": %s, \"min_ms\": %s, \"max_ms\": %s, "
           "\"frames\": %d, \"width\": %d, \"height\": %d, \"backend\": \"%s\", \"threads\": %d}\n",
           spell((ms[(count - 1) / 2] + ms[count / 2]) / 2).text, spell(sum / count).text,
           spell(ms[0]).text, spell(ms[count - 1]).text, count, toon_scene_width(work->scene),
           toon_scene_height(work->scene), toon_backend_name(toon_renderer_backend(work->renderer)),
           toon_renderer_thread_count(work->renderer));
    return fflush(stdout) == 0
               ? TOON_OK
               : fail(err, TOON_ERROR_FILE, "cannot write to standard output: %s", strerror(errno));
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
        status = toon_scene_render(work->scene, work->renderer, frame, target, err);
    }
    for (int i = 0; i < count && status == TOON_OK; i++) {
        toon_frame turned = *frame;
        turned.camera = toon_camera_orbit(frame->camera, (float)(360.0 * i / count));
        const double start = clock_seconds();
        status = toon_scene_render(work->scene, work->renderer, &turned, target, err);
        ms[i] = (clock_seconds() - start) * 1000;
    }
    if (status == TOON_OK) {
        status = print_times(work, ms, count, err);
    }
    free(ms);
    return status;
}

static toon_status bench(const job *work, toon_error *err)
{
    return job_add_still(work, paint_timed, err);
}

toon_status run_bench(const options *opts, toon_error *err)
{
    return job_run(opts, bench, err);
}
