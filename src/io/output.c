#include "io/output.h"

#include "base/memory.h"
#include "base/text.h"
#include "base/thread.h"
#include "io/disk.h"

#include <errno.h>
#include <inttypes.h>
#include <stdio.h>
#include <string.h>

struct toon_output {
    toon_output_desc desc;
    toon_handle file;
    bool closed;     /* Nothing more can be written. */
    bool finished;   /* By a commit or a failure. */
    bool replaces;   /* There was a file at the target. */
    char *target;    /* With links resolved, so that they are kept. */
    char *temporary; /* NULL unless there is a file to rename or remove. */
    char name[];     /* For messages. */
};

/* Each function below that returns an int gives 0 or an errno value. */

/* The output's address keeps its name apart from those of all others that are waiting. */
static int open_temporary(toon_output *output, const char *target, const toon_file_info *old)
{
    const toon_allocator *allocator = &output->desc.allocator;
    const int folder_length = (int)(toon_path_name(target) - target);
    const size_t room = (size_t)folder_length + 64;
    char *path = toon_alloc(allocator, room, 1);
    output->target = toon_text_copy(allocator, toon_text_of(target));
    int code = path && output->target ? EEXIST : ENOMEM;
    for (uint32_t number = (uint32_t)((uintptr_t)output / TOON_ALIGNMENT); code == EEXIST;
         number++) {
        (void)snprintf(path, room, "%.*s.toonrast-%ld-%x.tmp", folder_length, target,
                       toon_process_id(), (unsigned)number);
        code = toon_system_create(path, old, &output->file);
    }
    if (code == 0) {
        output->temporary = path;
    } else {
        toon_free(allocator, path);
    }
    return code;
}

static bool is_standard_output(const char *path)
{
    return strcmp(path, "-") == 0 || strcmp(path, "/dev/stdout") == 0;
}

static int open_path(toon_output *output, const char *path)
{
    if (is_standard_output(path)) {
        return toon_system_open_stream(NULL, &output->file);
    }
    toon_file_info old;
    int code = toon_system_examine(path, &old);
    if (code != 0) {
        return code == ENOENT ? open_temporary(output, path, NULL) : code;
    }
    if (old.kind == TOON_FILE_FOLDER) {
        return EISDIR;
    }
    if (old.kind != TOON_FILE_REGULAR || old.is_descriptor) {
        return toon_system_open_stream(path, &output->file);
    }
    char target[TOON_PATH_SIZE];
    output->replaces = true;
    code = toon_system_check_replaceable(path);
    code = code ? code : toon_system_resolve(path, target);
    return code ? code : open_temporary(output, target, &old);
}

bool toon_identify_file(const char *path, char id[TOON_FILE_ID_SIZE])
{
    toon_file_info info;
    const char *name = "";
    if (toon_system_examine(is_standard_output(path) ? NULL : path, &info) != 0) {
        char folder[TOON_PATH_SIZE];
        name = toon_path_name(path);
        (void)snprintf(folder, sizeof folder, "%.*s.", (int)(name - path), path);
        if (toon_system_examine(folder, &info) != 0) {
            return false;
        }
    }
    (void)snprintf(id, TOON_FILE_ID_SIZE, "%" PRIx64 " %" PRIx64 " %s", info.volume, info.number,
                   name);
    toon_system_fold_name(id, TOON_FILE_ID_SIZE);
    return info.kind != TOON_FILE_DEVICE;
}

static toon_status report(toon_output *output, int code, toon_error *err)
{
    if (code == 0) {
        return TOON_OK;
    }
    output->finished = true;
    if (code == ENOMEM) {
        return toon_fail_memory(err);
    }
    const toon_status status =
        code == ENOENT
            ? toon_fail(err, TOON_ERROR_FILE, "cannot write: its folder does not exist; create it")
            : toon_fail_errno(err, "cannot write", code);
    return toon_error_in(err, status, output->name);
}

static toon_status fail_finished(toon_error *err)
{
    return toon_fail(err, TOON_ERROR_FILE,
                     "the output has already failed, or been closed or committed");
}

toon_status toon_output_create(const toon_output_desc *desc, toon_output **out, toon_error *err)
{
    *out = NULL;
    if (!desc || !desc->write == !desc->path || (desc->path && !desc->path[0])) {
        return toon_fail(err, TOON_ERROR_ARGUMENT, "an output needs either a path or `write`");
    }
    const char *name = desc->path ? desc->path : "";
    name = is_standard_output(name) ? "standard output" : name;
    toon_output *output = toon_alloc(&desc->allocator, 1, sizeof *output + strlen(name) + 1);
    if (!output) {
        return toon_fail_memory(err);
    }
    *output = (toon_output){.desc = *desc, .file = -1};
    memcpy(output->name, name, strlen(name) + 1);
    const toon_status status = report(output, desc->path ? open_path(output, desc->path) : 0, err);
    if (status != TOON_OK) {
        toon_output_destroy(output);
        return status;
    }
    *out = output;
    return TOON_OK;
}

toon_status toon_check_writable(const toon_output_desc *desc, toon_error *err)
{
    toon_file_info info;
    if (toon_system_examine(desc->path, &info) == 0 && info.kind == TOON_FILE_PIPE) {
        return TOON_OK; /* To open and close a pipe would tell its reader that all was sent. */
    }
    toon_output *output = NULL;
    const toon_status status = toon_output_create(desc, &output, err);
    toon_output_destroy(output);
    return status;
}

toon_status toon_output_write(toon_output *output, const void *data, size_t size, toon_error *err)
{
    if (output->closed || output->finished) {
        return fail_finished(err);
    }
    if (!output->desc.write) {
        return report(output, toon_system_write(output->file, data, size), err);
    }
    if (size > 0 && !output->desc.write(output->desc.user, data, size)) {
        output->finished = true;
        return toon_fail(err, TOON_ERROR_FILE, "the output's `write` function failed");
    }
    return TOON_OK;
}

toon_status toon_output_close(toon_output *output, toon_error *err)
{
    if (output->finished) {
        return fail_finished(err);
    }
    const toon_handle file = output->file;
    output->file = -1;
    output->closed = true;
    return report(output, toon_system_close(file), err);
}

/* A second name keeps the old file until those after it are in place too. */
static void name_spare(const toon_output *output, char spare[TOON_PATH_SIZE])
{
    (void)snprintf(spare, TOON_PATH_SIZE, "%s~", output->temporary);
}

static int put_in_place(const toon_output *output)
{
    char spare[TOON_PATH_SIZE];
    name_spare(output, spare);
    return output->replaces ? toon_system_replace(output->temporary, output->target, spare)
                            : toon_system_rename(output->temporary, output->target);
}

/* Keeps the file that was put in place, or brings back what was there. */
static void settle(toon_output *output, bool keep_new)
{
    char spare[TOON_PATH_SIZE];
    name_spare(output, spare);
    if (keep_new && output->replaces) {
        toon_system_remove(spare);
    } else if (output->replaces) {
        (void)toon_system_rename(spare, output->target);
    } else if (!keep_new) {
        toon_system_remove(output->target);
    }
    toon_free(&output->desc.allocator, output->temporary);
    output->temporary = NULL;
}

toon_status toon_output_commit_all(toon_output *const *outputs, size_t count, toon_error *err)
{
    for (size_t i = 0; i < count; i++) {
        TOON_TRY(toon_output_close(outputs[i], err));
        outputs[i]->finished = true;
    }
    toon_status status = TOON_OK;
    size_t placed = 0;
    while (placed < count && status == TOON_OK) {
        toon_output *next = outputs[placed];
        status = report(next, next->temporary ? put_in_place(next) : 0, err);
        placed += status == TOON_OK;
    }
    for (size_t i = 0; i < placed; i++) {
        if (outputs[i]->temporary) {
            settle(outputs[i], status == TOON_OK);
        }
    }
    return status;
}

toon_status toon_output_commit(toon_output *output, toon_error *err)
{
    return toon_output_commit_all(&output, 1, err);
}

void toon_output_destroy(toon_output *output)
{
    if (!output) {
        return;
    }
    (void)toon_system_close(output->file);
    if (output->temporary) {
        toon_system_remove(output->temporary);
    }
    toon_free(&output->desc.allocator, output->temporary);
    toon_free(&output->desc.allocator, output->target);
    toon_free(&output->desc.allocator, output);
}
