#define _XOPEN_SOURCE 700

#include "io/disk.h"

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

toon_status toon_fail_confined(const toon_confinement *within, toon_error *err)
{
    return toon_fail(err, TOON_ERROR_FILE,
                     "the file is missing, or outside %s, to which reading is confined",
                     within->name);
}

_Static_assert(TOON_PATH_SIZE >= PATH_MAX, "realpath() needs the room");

toon_status toon_disk_confine(const char *folder, toon_confinement *out, toon_error *err)
{
    struct stat info;
    out->name = folder;
    const bool found = realpath(folder, out->real) && stat(out->real, &info) == 0;
    if (found && S_ISDIR(info.st_mode)) {
        return TOON_OK;
    }
    return toon_error_at(
        err, toon_fail_errno(err, "cannot confine reading to it", found ? ENOTDIR : errno), "%s",
        folder);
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

bool toon_disk_has(const toon_confinement *within, const char *path)
{
    struct stat info;
    char real[PATH_MAX];
    return stat(path, &info) == 0 && S_ISREG(info.st_mode) &&
           (!within->name || resolve_below(within->real, path, real));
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

void toon_disk_make_folders(char *path)
{
    for (char *slash = strchr(path, '/'); slash; slash = strchr(slash + 1, '/')) {
        *slash = '\0';
        (void)mkdir(path, 0777);
        *slash = '/';
    }
}

toon_status toon_disk_open(const toon_confinement *within, const char *path, int *fd,
                           uint64_t *size, toon_error *err)
{
    char real[PATH_MAX];
    char *below = within->name ? resolve_below(within->real, path, real) : NULL;
    if (within->name && !below) {
        return toon_fail_confined(within, err);
    }
    struct stat info;
    if (stat(path, &info) == 0 && !S_ISREG(info.st_mode)) {
        return toon_fail(err, TOON_ERROR_FILE, "this is a %s; name a regular file",
                         S_ISDIR(info.st_mode) ? "folder" : "pipe or device");
    }
    *fd = below ? open_below(within->real, below) : open(path, read_flags);
    if (*fd < 0 || fstat(*fd, &info) != 0) {
        return toon_fail_errno(err, "cannot open the file", errno);
    }
    *size = (uint64_t)info.st_size;
    return TOON_OK;
}

void toon_disk_close(int fd)
{
    if (fd >= 0) {
        close(fd);
    }
}

toon_status toon_disk_read(int fd, uint8_t *block, size_t at, size_t end, toon_error *err)
{
    while (at < end) {
        const ssize_t got = pread(fd, block + at, end - at, (off_t)at);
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
