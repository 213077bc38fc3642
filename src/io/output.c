#define _XOPEN_SOURCE 700

#include <toonrast/output.h>

#include "base/memory.h"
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
    int fd;                   /* Or -1. */
    bool finished;            /* By a commit or a failure. */
    char name[PATH_MAX];      /* For messages. */
    char target[PATH_MAX];    /* With links resolved, so that they are kept. */
    char temporary[PATH_MAX]; /* Empty unless there is a file to rename or remove. */
};

/* Each function below that returns an int gives 0 or an errno value. */

static int open_temporary(toon_output *output)
{
    const char *slash = strrchr(output->target, '/');
    const int folder_length = slash ? (int)(slash + 1 - output->target) : 0;
    for (unsigned attempt = 0; output->fd < 0; attempt++) {
        char path[PATH_MAX];
        if (snprintf(path, sizeof path, "%.*s.toonrast-%ld-%u.tmp", folder_length, output->target,
                     (long)getpid(), attempt) >= (int)sizeof path) {
            return ENAMETOOLONG;
        }
        output->fd = open(path, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
        if (output->fd >= 0) {
            memcpy(output->temporary, path, sizeof path);
        } else if (errno != EEXIST) {
            return errno;
        }
    }
    return 0;
}

/* Such a path may lead to a regular file, but its owner expects the bytes in that very one. */
static bool names_a_descriptor(const char *path)
{
    struct stat info;
    return (strncmp(path, "/dev/", 5) == 0 || strncmp(path, "/proc/", 6) == 0) &&
           lstat(path, &info) == 0 && S_ISLNK(info.st_mode);
}

static int open_path(toon_output *output, const char *path)
{
    if (strcmp(path, "-") == 0 || strcmp(path, "/dev/stdout") == 0) {
        (void)snprintf(output->name, sizeof output->name, "standard output");
        output->fd = fcntl(STDOUT_FILENO, F_DUPFD_CLOEXEC, 0);
        return output->fd < 0 ? errno : 0;
    }
    if (snprintf(output->name, sizeof output->name, "%s", path) >= (int)sizeof output->name) {
        return ENAMETOOLONG;
    }
    struct stat old;
    if (stat(path, &old) != 0) {
        memcpy(output->target, output->name, sizeof output->target);
        return errno == ENOENT ? open_temporary(output) : errno;
    }
    if (!S_ISREG(old.st_mode) || names_a_descriptor(path)) {
        output->fd = open(path, O_WRONLY | O_TRUNC | O_NOCTTY | O_CLOEXEC);
        return output->fd < 0 ? errno : 0;
    }
    if (access(path, W_OK) != 0 || !realpath(path, output->target)) {
        return errno;
    }
    const int code = open_temporary(output);
    if (code == 0) {
        (void)fchmod(output->fd, old.st_mode & 0777); /* Some file systems have no modes. */
    }
    return code;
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

static int put_in_place(toon_output *output)
{
    const int fd = output->fd;
    output->fd = -1;
    if (close(fd) != 0 ||
        (output->temporary[0] && rename(output->temporary, output->target) != 0)) {
        return errno;
    }
    output->temporary[0] = '\0';
    return 0;
}

static toon_status report(toon_output *output, int code, toon_error *err)
{
    if (code == 0) {
        return TOON_OK;
    }
    output->finished = true;
    const toon_status status =
        code == ENOENT
            ? toon_fail(err, TOON_ERROR_FILE, "cannot write: its folder does not exist; create it")
            : toon_fail_errno(err, "cannot write", code);
    return toon_error_at(err, status, "%.500s", output->name);
}

static toon_status check_unfinished(const toon_output *output, toon_error *err)
{
    return output->finished
               ? toon_fail(err, TOON_ERROR_FILE, "the output has already failed or been committed")
               : TOON_OK;
}

toon_status toon_output_create(const toon_output_desc *desc, toon_output **out, toon_error *err)
{
    *out = NULL;
    if (!desc || !desc->write == !desc->path || (desc->path && !desc->path[0])) {
        return toon_fail(err, TOON_ERROR_ARGUMENT, "an output needs either a path or `write`");
    }
    toon_output *output = toon_alloc_zero(&desc->allocator, 1, sizeof *output);
    if (!output) {
        return toon_fail_memory(err);
    }
    output->desc = *desc;
    output->fd = -1;
    const toon_status status = report(output, desc->path ? open_path(output, desc->path) : 0, err);
    if (status != TOON_OK) {
        toon_output_destroy(output);
        return status;
    }
    *out = output;
    return TOON_OK;
}

toon_status toon_output_write(toon_output *output, const void *data, size_t size, toon_error *err)
{
    TOON_TRY(check_unfinished(output, err));
    if (!output->desc.write) {
        return report(output, write_without_signals(output->fd, data, size), err);
    }
    if (size > 0 && !output->desc.write(output->desc.user, data, size)) {
        output->finished = true;
        return toon_fail(err, TOON_ERROR_FILE, "the output's `write` function failed");
    }
    return TOON_OK;
}

toon_status toon_output_commit(toon_output *output, toon_error *err)
{
    TOON_TRY(check_unfinished(output, err));
    output->finished = true;
    return output->desc.write ? TOON_OK : report(output, put_in_place(output), err);
}

void toon_output_destroy(toon_output *output)
{
    if (!output) {
        return;
    }
    if (output->fd >= 0) {
        close(output->fd);
    }
    if (output->temporary[0]) {
        unlink(output->temporary);
    }
    toon_free(&output->desc.allocator, output);
}
