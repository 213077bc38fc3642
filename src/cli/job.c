#include "job.h"

#include "assimp.h"
#include "limit.h"
#include "stop.h"
#include "system.h"
#include "text.h"
#include "unused_options.h"

#include <stdlib.h>
#include <string.h>

enum {
    CACHE_LINE = 64
};

static void warn(void *user, const char *message)
{
    (void)user;
    complain_of_load("warning: ", message);
}

toon_load_desc load_desc(const options *opts)
{
    return (toon_load_desc){
        .confine = opts->confine,
        .limits = opts->limits,
        .warnings = {.report = opts->quiet ? NULL : warn},
        .strict = opts->strict,
        .thread_count = opts->threads,
        .cancel = stop_cancel(),
        .converter = assimp_converter(),
    };
}

toon_status job_load(const job *work, const char *input, toon_scene **out, toon_error *err)
{
    const options *opts = work->opts;
    toon_scene_desc desc = {load_desc(opts), opts->settings, opts->setting_count};
    desc.load.reads = toon_saver_reads(work->saver);
    desc.load.cache = work->cache;
    return toon_scene_load(input, &desc, out, err);
}

static toon_status run(job *work, job_fn *draw, toon_error *err)
{
    const options *opts = work->opts;
    if (opts->output && strcmp(opts->output, "-") == 0 && is_terminal(stdout)) {
        return fail(err, TOON_ERROR_FILE,
                    "standard output is a terminal; pipe it into a program or a file");
    }
    const toon_png_desc png = {.compression = opts->compression, .thread_count = opts->threads};
    /* The scene's file is opened before the long work, in case it cannot be. It is written after,
     * as drawing may choose its clip. */
    const char *scene_path = opts->save_scene;
    toon_output *scene_file = NULL;
    if (toon_saver_create(
            &(toon_saver_desc){.path = opts->output, .png = png, .job = opts->in_batch},
            &work->saver, err) ||
        job_load(work, opts->input, &work->scene, err) ||
        report_unused_options(opts, work->scene, err) ||
        (scene_path && toon_saver_add_file(work->saver, scene_path, &scene_file, err)) ||
        (opts->save_palette && toon_saver_add_palette(work->saver, opts->save_palette, err)) ||
        draw(work, err) ||
        (scene_path && toon_scene_write(work->scene, scene_file, scene_path, err))) {
        return err->status;
    }
    return toon_saver_commit(work->saver, err);
}

toon_status job_run_on(const options *opts, toon_renderer *renderer, toon_cache *cache,
                       job_fn *draw, toon_error *err)
{
    job work = {.opts = opts, .renderer = renderer, .cache = cache};
    const toon_status status = run(&work, draw, err);
    toon_saver_destroy(work.saver);
    toon_scene_destroy(work.scene);
    return status;
}

toon_status job_run(const options *opts, job_fn *draw, toon_error *err)
{
    const toon_renderer_desc desc = {.thread_count = opts->threads, .backend = opts->backend};
    toon_renderer *renderer = NULL;
    toon_cache *cache = NULL;
    const bool failed = toon_renderer_create(&desc, &renderer, err) ||
                        (opts->input_count > 1 && toon_cache_create(NULL, &cache, err)) ||
                        job_run_on(opts, renderer, cache, draw, err);
    toon_cache_destroy(cache);
    toon_renderer_destroy(renderer);
    return failed ? err->status : TOON_OK;
}

toon_status job_add_still(const job *work, paint_fn *paint, toon_error *err)
{
    const int width = toon_scene_width(work->scene);
    const int height = toon_scene_height(work->scene);
    /* Rows that start on a cache line are written faster. */
    uint8_t *block = malloc((size_t)width * (size_t)height * 4 + CACHE_LINE);
    if (!block) {
        return fail(err, TOON_ERROR_MEMORY, "out of memory for %dx%d pixels", width, height);
    }
    uint8_t *pixels = block + -(uintptr_t)block % CACHE_LINE;
    toon_frame frame = *toon_scene_frame(work->scene);
    frame.cancel = stop_cancel();

    const toon_target target = {.pixels = pixels, .width = width, .height = height};
    toon_status status = paint(work, &frame, &target, err);
    if (status == TOON_OK && work->opts->output) {
        const toon_image image = {.pixels = pixels, .width = width, .height = height};
        status = toon_saver_add_pixel_art(work->saver, &image, &frame.pixel_art, err);
    }
    free(block);
    return status;
}
