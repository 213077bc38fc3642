#define _XOPEN_SOURCE 700

#include "io/system.h"

#include "base/text.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <langinfo.h>
#include <limits.h>
#include <locale.h>
#include <poll.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

/* O_NONBLOCK, as opening a FIFO would wait for a writer. */
static const int read_flags = O_RDONLY | O_NONBLOCK | O_NOCTTY | O_CLOEXEC;

static int code_of(int result)
{
    return result < 0 ? errno : 0;
}

static int keep(int fd, toon_handle *out)
{
    *out = fd;
    return code_of(fd);
}

void toon_system_explain(int code, char *words, size_t room)
{
    (void)strerror_r(code, words, room);
}

bool toon_system_is_separator(char c)
{
    return c == '/';
}

size_t toon_system_root(const char *path)
{
    return path[0] == '/';
}

_Static_assert(TOON_PATH_SIZE >= PATH_MAX, "realpath() needs the room");

int toon_system_resolve(const char *path, char out[TOON_PATH_SIZE])
{
    return realpath(path, out) ? 0 : errno;
}

int toon_system_absolute(const char *path, char out[TOON_PATH_SIZE])
{
    return toon_system_resolve(path, out);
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

bool toon_system_match_case(char *path)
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

void toon_system_fold_name(char *name, size_t room) /* NOLINT(readability-non-const-parameter) */
{
    (void)name;
    (void)room;
}

static bool names_a_descriptor(const char *path)
{
    struct stat info;
    return (strncmp(path, "/dev/", 5) == 0 || strncmp(path, "/proc/", 6) == 0) &&
           lstat(path, &info) == 0 && S_ISLNK(info.st_mode);
}

int toon_system_examine(const char *path, toon_file_info *out)
{
    struct stat info;
    if ((path ? stat(path, &info) : fstat(STDOUT_FILENO, &info)) != 0) {
        return errno;
    }
    *out = (toon_file_info){
        .kind = S_ISREG(info.st_mode)   ? TOON_FILE_REGULAR
                : S_ISDIR(info.st_mode) ? TOON_FILE_FOLDER
                : S_ISCHR(info.st_mode) ? TOON_FILE_DEVICE
                                        : TOON_FILE_PIPE,
        .volume = info.st_dev,
        .number = info.st_ino,
        .mode = info.st_mode & 0777,
        .is_descriptor = !path || names_a_descriptor(path),
    };
    return 0;
}

int toon_system_open(const char *path, toon_handle *out)
{
    return keep(open(path, read_flags), out);
}

int toon_system_open_resolved(char *real, size_t folder_length, toon_handle *out)
{
    real[folder_length] = '\0';
    int code = keep(open(folder_length ? real : "/", read_flags | O_DIRECTORY), out);
    for (char *name = real + folder_length + 1; code == 0 && name;) {
        char *slash = strchr(name, '/');
        if (slash) {
            *slash = '\0';
        }
        const int folder = (int)*out;
        code = keep(openat(folder, name, read_flags | O_NOFOLLOW), out);
        close(folder);
        name = slash ? slash + 1 : NULL;
    }
    return code;
}

int toon_system_size(toon_handle file, uint64_t *out)
{
    struct stat info = {0};
    const int code = code_of(fstat((int)file, &info));
    *out = (uint64_t)info.st_size;
    return code;
}

int toon_system_read(toon_handle file, void *data, size_t size, uint64_t at, size_t *got)
{
    ssize_t count = 0;
    do {
        count = pread((int)file, data, size, (off_t)at);
    } while (count < 0 && errno == EINTR);
    *got = (size_t)count;
    return count < 0 ? errno : 0;
}

int toon_system_close(toon_handle file)
{
    return file < 0 ? 0 : code_of(close((int)file));
}

void toon_system_make_folder(const char *path)
{
    (void)mkdir(path, 0777);
}

int toon_system_create(const char *path, const toon_file_info *like, toon_handle *out)
{
    const int code = keep(open(path, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666), out);
    if (code == 0 && like) {
        (void)fchmod((int)*out, (mode_t)like->mode); /* Some file systems have no modes. */
    }
    return code;
}

int toon_system_open_stream(const char *path, toon_handle *out)
{
    return keep(path ? open(path, O_WRONLY | O_TRUNC | O_NOCTTY | O_CLOEXEC)
                     : fcntl(STDOUT_FILENO, F_DUPFD_CLOEXEC, 0),
                out);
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
int toon_system_write(toon_handle file, const void *data, size_t size)
{
    sigset_t held;
    sigset_t before;
    sigemptyset(&held);
    sigaddset(&held, SIGPIPE);
    sigaddset(&held, SIGXFSZ);
    pthread_sigmask(SIG_BLOCK, &held, &before);
    const int code = write_all((int)file, data, size);
    sigset_t pending;
    int raised = code == EPIPE ? SIGPIPE : SIGXFSZ;
    if (code != 0 && sigpending(&pending) == 0 && sigismember(&pending, raised) == 1) {
        sigwait(&held, &raised);
    }
    pthread_sigmask(SIG_SETMASK, &before, NULL);
    return code;
}

int toon_system_check_replaceable(const char *path)
{
    return code_of(access(path, W_OK));
}

int toon_system_replace(const char *from, const char *to, const char *spare)
{
    const bool kept = link(to, spare) == 0;
    const int code = toon_system_rename(from, to);
    if (code != 0 && kept) {
        unlink(spare);
    }
    return code;
}

int toon_system_rename(const char *from, const char *to)
{
    return code_of(rename(from, to));
}

void toon_system_remove(const char *path)
{
    unlink(path);
}

bool toon_system_enter_plain_locale(void **own)
{
    *own = NULL;
    if (strlen(nl_langinfo(RADIXCHAR)) == 1) {
        return true;
    }
    locale_t plain = newlocale(LC_ALL_MASK, "C", (locale_t)0);
    *own = plain ? uselocale(plain) : NULL;
    return plain != (locale_t)0;
}

void toon_system_leave_plain_locale(void *own)
{
    if (own) {
        freelocale(uselocale(own));
    }
}
