#define _POSIX_C_SOURCE 200809L

#include "guard.h"

#include "text.h"

#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static toon_status check_writable(const char *path, toon_error *err)
{
    if (strcmp(path, "-") == 0 && isatty(STDOUT_FILENO)) {
        return fail(err, TOON_ERROR_FILE,
                    "standard output is a terminal; pipe it into a program or a file");
    }
    struct stat file;
    if (stat(path, &file) == 0 && S_ISFIFO(file.st_mode)) {
        return TOON_OK; /* To open and close a pipe would tell its reader that all was sent. */
    }
    toon_output *output = NULL;
    const toon_status status = toon_output_create(&(toon_output_desc){.path = path}, &output, err);
    toon_output_destroy(output);
    return status;
}

static void add_output(guard *files, const char *path, size_t length, const char *ending)
{
    (void)snprintf(files->outputs[files->output_count++], FILENAME_MAX, "%.*s%s", (int)length, path,
                   ending);
}

static void list_outputs(guard *files, const options *opts)
{
    const char *path = opts->output;
    if (path) {
        add_output(files, path, strlen(path), "");
    }
    if (path && opts->command->id == SHEET) {
        const size_t stem = strlen(path) - (has_suffix(path, ".png") ? strlen(".png") : 0);
        add_output(files, path, stem, ".json");
        if (opts->normals) {
            add_output(files, path, stem, "-normal.png");
        }
        if (opts->depth) {
            add_output(files, path, stem, "-depth.png");
        }
    }
    if (opts->save_scene) {
        add_output(files, opts->save_scene, strlen(opts->save_scene), "");
    }
}

toon_status guard_start(guard *files, const options *opts, toon_error *err)
{
    *files = (guard){0};
    list_outputs(files, opts);
    for (size_t i = 0; i + 1 < files->output_count && opts->save_scene; i++) {
        if (strcmp(files->outputs[i], opts->save_scene) == 0) {
            return fail(err, TOON_ERROR_FILE, "%s: -o writes that file too; change --save-scene",
                        opts->save_scene);
        }
    }
    toon_status status = TOON_OK;
    for (size_t i = 0; i < files->output_count && status == TOON_OK; i++) {
        status = check_writable(files->outputs[i], err);
    }
    return status;
}

static void note_read(void *user, const char *path)
{
    guard *files = user;
    struct stat input;
    if (stat(path, &input) != 0 || !S_ISREG(input.st_mode)) {
        return;
    }
    for (size_t i = 0; i < files->output_count; i++) {
        struct stat output;
        if (stat(files->outputs[i], &output) == 0 && output.st_dev == input.st_dev &&
            output.st_ino == input.st_ino) {
            files->clash = files->outputs[i];
        }
    }
}

toon_reads guard_reads(guard *files)
{
    return (toon_reads){note_read, files};
}

toon_status guard_check_reads(const guard *files, toon_error *err)
{
    if (files->clash) {
        return fail(err, TOON_ERROR_FILE,
                    "%s: writing it would replace an input; choose another name or folder",
                    files->clash);
    }
    return TOON_OK;
}
