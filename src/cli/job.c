#define _POSIX_C_SOURCE 200809L

#include "job.h"

#include "stop.h"
#include "text.h"

#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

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

toon_status check_spares_input(const options *opts, const char *path, toon_error *err)
{
    struct stat input;
    struct stat output;
    if (path && stat(opts->input, &input) == 0 && stat(path, &output) == 0 &&
        S_ISREG(input.st_mode) && input.st_dev == output.st_dev && input.st_ino == output.st_ino) {
        return fail(err, TOON_ERROR_FILE,
                    "%s: writing it would replace the input; choose another name or folder", path);
    }
    return TOON_OK;
}

toon_status check_writable(const char *path, toon_error *err)
{
    struct stat file;
    if (stat(path, &file) == 0 && S_ISFIFO(file.st_mode)) {
        return TOON_OK; /* To open and close a pipe would tell its reader that all was sent. */
    }
    toon_output *output = NULL;
    const toon_status status = toon_output_create(&(toon_output_desc){.path = path}, &output, err);
    toon_output_destroy(output);
    return status;
}

static toon_status check_outputs(const options *opts, toon_error *err)
{
    if (opts->output && strcmp(opts->output, "-") == 0 && isatty(STDOUT_FILENO)) {
        return fail(err, TOON_ERROR_FILE,
                    "-o - would write pixels to the terminal; pipe them into a program or a file");
    }
    toon_status status = check_spares_input(opts, opts->output, err);
    if (status == TOON_OK) {
        status = check_spares_input(opts, opts->save_scene, err);
    }
    if (status == TOON_OK && opts->save_scene) {
        status = check_writable(opts->save_scene, err);
    }
    return status;
}

toon_status job_run(const options *opts, job_fn *draw, toon_error *err)
{
    const toon_renderer_desc renderer = {.thread_count = opts->threads, .backend = opts->backend};
    const toon_scene_desc scene = {load_desc(opts), opts->settings, opts->setting_count};
    job work = {opts, .png = {.compression = opts->compression, .thread_count = opts->threads}};

    toon_status status = check_outputs(opts, err);
    if (status == TOON_OK) {
        status = toon_renderer_create(&renderer, &work.renderer, err);
    }
    if (status == TOON_OK) {
        status = toon_scene_load(opts->input, &scene, &work.scene, err);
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
