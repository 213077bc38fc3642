#define _XOPEN_SOURCE 700

#include "io/output.h"

#include "base/memory.h"
#include "base/text.h"
#include "io/disk.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <poll.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

struct toon_output {
    toon_output_desc desc;
    int fd;          /* Or -1. */
    bool closed;     /* Nothing more can be written. */
    bool finished;   /* By a commit or a failure. */
    bool replaces;   /* There was a file at the target. */
    char *target;    /* With links resolved, so that they are kept. */
    char *temporary; /* NULL unless there is a file to rename or remove. */
    char name[];     /* For messages. */
};

/* Each function below that returns an int gives 0 or an errno value. */

/* The output's address keeps its name apart from those of all others that are waiting. */
static int open_temporary(toon_output *output, const char *target)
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
                       (long)getpid(), (unsigned)number);
        output->fd = open(path, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
        code = output->fd < 0 ? errno : 0;
    }
    if (code == 0) {
        output->temporary = path;
    } else {
        toon_free(allocator, path);
    }
    return code;
}

/* Such a path may lead to a regular file, but its owner expects the bytes in that very one. */
static bool names_a_descriptor(const char *path)
{
    struct stat info;
    return (strncmp(path, "/dev/", 5) == 0 || strncmp(path, "/proc/", 6) == 0) &&
           lstat(path, &info) == 0 && S_ISLNK(info.st_mode);
}

static bool is_standard_output(const char *path)
{
    return strcmp(path, "-") == 0 || strcmp(path, "/dev/stdout") == 0;
}

static int open_path(toon_output *output, const char *path)
{
    if (is_standard_output(path)) {
        output->fd = fcntl(STDOUT_FILENO, F_DUPFD_CLOEXEC, 0);
        return output->fd < 0 ? errno : 0;
    }
    struct stat old;
    if (stat(path, &old) != 0) {
        return errno == ENOENT ? open_temporary(output, path) : errno;
    }
    if (!S_ISREG(old.st_mode) || names_a_descriptor(path)) {
        output->fd = open(path, O_WRONLY | O_TRUNC | O_NOCTTY | O_CLOEXEC);
        return output->fd < 0 ? errno : 0;
    }
    char target[PATH_MAX];
    if (access(path, W_OK) != 0 || !realpath(path, target)) {
        return errno;
    }
    output->replaces = true;
    const int code = open_temporary(output, target);
    if (code == 0) {
        (void)fchmod(output->fd, old.st_mode & 0777); /* Some file systems have no modes. */
    }
    return code;
}

bool toon_identify_file(const char *path, char id[TOON_FILE_ID_SIZE])
{
    struct stat info;
    const char *name = "";
    if ((is_standard_output(path) ? fstat(STDOUT_FILENO, &info) : stat(path, &info)) != 0) {
        char folder[TOON_PATH_SIZE];
        name = toon_path_name(path);
        (void)snprintf(folder, sizeof folder, "%.*s.", (int)(name - path), path);
        if (stat(folder, &info) != 0) {
            return false;
        }
    }
    (void)snprintf(id, TOON_FILE_ID_SIZE, "%jx %jx %s", (uintmax_t)info.st_dev,
                   (uintmax_t)info.st_ino, name);
    return !S_ISCHR(info.st_mode);
}

static int write_all(int fd, const char *data, size_t size)
{
    while (size > 0) {
        const ssize_t written = write(fd, data, size);
        if (written >= 0) {
            data += written;
            size -= (size_t)written;
        } else if (errno == EAGAIN) {
            (void)poll(&(struct pollfd){.fd = fd, .events = POLLOUT}, 1, -1);
        } else if (errno != EINTR) {
            return errno;
        }
    }
    return 0;
}

/* A closed pipe and a file-size limit raise signals that end a process. They are held back on this
 * thread alone, and the one that the write raised is taken, so the application sees neither. */
static int write_without_signals(int fd, const char *data, size_t size)
{
    sigset_t held;
    sigset_t before;
    sigemptyset(&held);
    sigaddset(&held, SIGPIPE);
    sigaddset(&held, SIGXFSZ);
    pthread_sigmask(SIG_BLOCK, &held, &before);
    const int code = write_all(fd, data, size);
    sigset_t pending;
    int raised = code == EPIPE ? SIGPIPE : SIGXFSZ;
    if (code != 0 && sigpending(&pending) == 0 && sigismember(&pending, raised) == 1) {
        sigwait(&held, &raised);
    }
    pthread_sigmask(SIG_SETMASK, &before, NULL);
    return code;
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
    *output = (toon_output){.desc = *desc, .fd = -1};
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
    struct stat info;
    if (stat(desc->path, &info) == 0 && S_ISFIFO(info.st_mode)) {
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
        return report(output, write_without_signals(output->fd, data, size), err);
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
    const int fd = output->fd;
    output->fd = -1;
    output->closed = true;
    return report(output, fd >= 0 && close(fd) != 0 ? errno : 0, err);
}

/* A second link keeps the old file until those after it are in place too. */
static void name_spare(const toon_output *output, char spare[TOON_PATH_SIZE])
{
    (void)snprintf(spare, TOON_PATH_SIZE, "%s~", output->temporary);
}

static int put_in_place(const toon_output *output, bool keep_old)
{
    char spare[TOON_PATH_SIZE];
    name_spare(output, spare);
    const bool kept = keep_old && link(output->target, spare) == 0;
    const int code = rename(output->temporary, output->target) != 0 ? errno : 0;
    if (code != 0 && kept) {
        unlink(spare);
    }
    return code;
}

/* Keeps the file that was put in place, or brings back what was there. */
static void settle(toon_output *output, bool keep_new)
{
    char spare[TOON_PATH_SIZE];
    name_spare(output, spare);
    if (output->replaces) {
        (void)(keep_new ? unlink(spare) : rename(spare, output->target));
    } else if (!keep_new) {
        unlink(output->target);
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
        const bool keep_old = next->replaces && placed + 1 < count;
        status = report(next, next->temporary ? put_in_place(next, keep_old) : 0, err);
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
    if (output->fd >= 0) {
        close(output->fd);
    }
    if (output->temporary) {
        unlink(output->temporary);
    }
    toon_free(&output->desc.allocator, output->temporary);
    toon_free(&output->desc.allocator, output->target);
    toon_free(&output->desc.allocator, output);
}
