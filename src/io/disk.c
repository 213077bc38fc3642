#define _XOPEN_SOURCE 700

#include "io/disk.h"

#include "base/maths.h"
#include "base/memory.h"
#include "base/text.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

/* O_NONBLOCK, as opening a FIFO would wait for a writer. */
static const int read_flags = O_RDONLY | O_NONBLOCK | O_NOCTTY | O_CLOEXEC;

toon_status toon_fail_errno(toon_error *err, const char *action, int code)
{
    char words[256] = "unknown error";
    (void)strerror_r(code, words, sizeof words);
    return toon_fail(err, TOON_ERROR_FILE, "%s: %s", action, words);
}

toon_status toon_fail_confined(const toon_loader *loader, toon_error *err)
{
    return toon_fail(err, TOON_ERROR_FILE,
                     "the file is missing, or outside %s, to which reading is confined",
                     loader->desc.confine);
}

toon_status toon_check_file_size(const toon_loader *loader, uint64_t size, toon_error *err)
{
    if (size > loader->desc.limits.file_bytes) {
        return toon_fail(err, TOON_ERROR_LIMIT,
                         "the file has more than %zu bytes; use a smaller one, or raise "
                         "limits.file_bytes",
                         loader->desc.limits.file_bytes);
    }
    return TOON_OK;
}

toon_status toon_disk_confine(toon_loader *loader, toon_error *err)
{
    const char *folder = loader->desc.confine;
    if (!folder || loader->desc.files.open) {
        return TOON_OK;
    }
    char real[PATH_MAX];
    struct stat info;
    const int code = !realpath(folder, real) || stat(real, &info) != 0 ? errno
                     : S_ISDIR(info.st_mode)                           ? 0
                                                                       : ENOTDIR;
    if (code != 0) {
        return toon_error_at(err, toon_fail_errno(err, "cannot confine reading to it", code), "%s",
                             folder);
    }
    loader->confine = toon_text_copy(&loader->allocator, toon_text_of(real));
    return loader->confine ? TOON_OK : toon_fail_memory(err);
}

/* Resolves `path` into `real`, and returns the part of that below `folder`, or NULL. */
static char *resolve_below(const char *folder, const char *path, char real[PATH_MAX])
{
    const size_t length = strcmp(folder, "/") == 0 ? 0 : strlen(folder);
    const bool below = realpath(path, real) && strncmp(real, folder, length) == 0;
    return below && real[length] == '/' ? real + length + 1 : NULL;
}

/* Follows no link, so one that appears after the path was resolved cannot lead outside. */
static int open_below(const char *folder, char *path)
{
    int fd = open(folder, read_flags | O_DIRECTORY);
    while (fd >= 0 && path) {
        char *slash = strchr(path, '/');
        if (slash) {
            *slash = '\0';
        }
        const int next = openat(fd, path, read_flags | O_NOFOLLOW);
        const int code = errno;
        close(fd);
        errno = code;
        fd = next;
        path = slash ? slash + 1 : NULL;
    }
    return fd;
}

bool toon_disk_has(const toon_loader *loader, const char *path)
{
    struct stat info;
    char real[PATH_MAX];
    return stat(path, &info) == 0 && S_ISREG(info.st_mode) &&
           (!loader->confine || resolve_below(loader->confine, path, real));
}

/* Of several spellings the least wins, so that the order of a folder's entries does not matter. */
static bool match_in_folder(const char *folder, char *name)
{
    DIR *entries = opendir(folder);
    if (!entries) {
        return false;
    }
    bool found = false;
    const toon_text wanted = toon_text_of(name);
    for (const struct dirent *entry = readdir(entries); entry; entry = readdir(entries)) {
        if (toon_text_is(wanted, entry->d_name) && (!found || strcmp(entry->d_name, name) < 0)) {
            memcpy(name, entry->d_name, toon_text_size(wanted));
            found = true;
        }
    }
    closedir(entries);
    return found;
}

bool toon_disk_match_case(char *path)
{
    char folder[TOON_PATH_SIZE] = ".";
    for (char *name = path; *name;) {
        char *end = name + strcspn(name, "/");
        const char separator = *end;
        *end = '\0';
        const bool exists = end == name || access(path, F_OK) == 0 || match_in_folder(folder, name);
        *end = separator;
        if (!exists) {
            return false;
        }
        name = separator ? end + 1 : end;
        memcpy(folder, path, (size_t)(name - path));
        folder[name - path] = '\0';
    }
    return true;
}

static toon_status open_file(const toon_loader *loader, const char *path, int *fd, toon_error *err)
{
    char real[PATH_MAX];
    char *below = loader->confine ? resolve_below(loader->confine, path, real) : NULL;
    if (loader->confine && !below) {
        return toon_fail_confined(loader, err);
    }
    struct stat info;
    if (stat(path, &info) == 0 && !S_ISREG(info.st_mode)) {
        return toon_fail(err, TOON_ERROR_FILE, "this is a %s; name a regular file",
                         S_ISDIR(info.st_mode) ? "folder" : "pipe or device");
    }
    *fd = below ? open_below(loader->confine, below) : open(path, read_flags);
    return *fd >= 0 ? TOON_OK : toon_fail_errno(err, "cannot open the file", errno);
}

/* Threads share a large file, whose cost is mostly that of touching fresh memory. */
enum {
    PIECE_SIZE = 1 << 23
};

typedef struct reading {
    int fd;
    const toon_file *file;
} reading;

static toon_status read_piece(void *context, size_t piece, toon_error *err)
{
    const reading *r = context;
    const size_t end = toon_min_size((piece + 1) * PIECE_SIZE, r->file->size);
    for (size_t at = piece * PIECE_SIZE; at < end;) {
        const ssize_t got = pread(r->fd, r->file->block + at, end - at, (off_t)at);
        if (got > 0) {
            at += (size_t)got;
        } else if (got == 0) {
            return toon_fail(err, TOON_ERROR_FILE, "the file shrank while it was read; try again");
        } else if (errno != EINTR) {
            return toon_fail_errno(err, "cannot read the file", errno);
        }
    }
    return TOON_OK;
}

static toon_status read_open_file(toon_loader *loader, int fd, toon_file *out, toon_error *err)
{
    struct stat info;
    if (fstat(fd, &info) != 0) {
        return toon_fail_errno(err, "cannot read the file", errno);
    }
    TOON_TRY(toon_check_file_size(loader, (uint64_t)info.st_size, err));
    out->size = (size_t)info.st_size;
    out->data = out->block = toon_alloc(&loader->allocator, out->size, 1);
    if (!out->block) {
        return toon_fail_memory(err);
    }
    return toon_loader_run(loader, toon_divide_up(out->size, PIECE_SIZE), read_piece,
                           &(reading){fd, out}, err);
}

toon_status toon_disk_read(toon_loader *loader, const char *path, toon_file *out, toon_error *err)
{
    int fd = -1;
    TOON_TRY(open_file(loader, path, &fd, err));
    const toon_status status = read_open_file(loader, fd, out, err);
    close(fd);
    return status;
}
