#include "job.h"

#include "guard.h"
#include "stop.h"
#include "text.h"
#include "unused_options.h"

static void warn(void *user, const char *message)
{
    (void)user;
    complain("warning: %s", message);
}

toon_load_desc load_desc(const options *opts)
{
    return (toon_load_desc){
        .confine = opts->confine,
        .warnings = {.report = opts->quiet ? NULL : warn},
        .strict = opts->strict,
        .thread_count = opts->threads,
        .cancel = stop_cancel(),
    };
}

static toon_status load_scene(const options *opts, toon_scene **out, toon_error *err)
{
    guard files;
    toon_scene_desc desc = {load_desc(opts), opts->settings, opts->setting_count};
    desc.load.reads = guard_reads(&files);
    toon_status status = guard_start(&files, opts, err);
    if (status == TOON_OK) {
        status = toon_scene_load(opts->input, &desc, out, err);
    }
    return status == TOON_OK ? guard_check_reads(&files, err) : status;
}

toon_status job_run(const options *opts, job_fn *draw, toon_error *err)
{
    const toon_renderer_desc renderer = {.thread_count = opts->threads, .backend = opts->backend};
    job work = {opts, .png = {.compression = opts->compression, .thread_count = opts->threads}};

    toon_status status = toon_renderer_create(&renderer, &work.renderer, err);
    if (status == TOON_OK) {
        status = load_scene(opts, &work.scene, err);
    }
    if (status == TOON_OK) {
        status = report_idle_options(opts, work.scene, err);
    }
    if (status == TOON_OK) {
        status = draw(&work, err);
    }
    if (status == TOON_OK && opts->save_scene) {
        status = toon_scene_save(work.scene, opts->save_scene, err);
    }
    toon_scene_destroy(work.scene);
    toon_renderer_destroy(work.renderer);
    return status;
}
