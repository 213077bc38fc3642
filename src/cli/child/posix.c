#define _XOPEN_SOURCE 700

#include "cli/child.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

enum {
    NOT_STARTED = 127,
    POLL_MILLISECONDS = 2,
};

static _Noreturn void become(const char *const *arguments, const char *log)
{
    char *const *words = NULL; /* execvp() changes none of them. */
    memcpy((void *)&words, (const void *)&arguments, sizeof words);
    setpgid(0, 0);
    setrlimit(RLIMIT_CORE, &(struct rlimit){0, 0});
    const int nothing = open("/dev/null", O_RDONLY | O_CLOEXEC);
    const int out = open(log, O_WRONLY | O_CREAT | O_CLOEXEC, 0600);
    if (nothing >= 0 && out >= 0 && dup2(nothing, STDIN_FILENO) >= 0 &&
        dup2(out, STDOUT_FILENO) >= 0 && dup2(out, STDERR_FILENO) >= 0) {
        execvp(arguments[0], words);
    }
    _exit(NOT_STARTED);
}

child_end child_run(const char *const *arguments, const char *folder, const char *log,
                    toon_cancel cancel)
{
    (void)folder;
    (void)signal(SIGCHLD, SIG_DFL); /* Were it ignored, the status would be lost. */
    const pid_t child = fork();
    if (child <= 0) {
        if (child == 0) {
            become(arguments, log);
        }
        return CHILD_MISSING;
    }
    setpgid(child, child); /* A group of its own, so that what it starts ends with it. */
    int status = 0;
    while (waitpid(child, &status, WNOHANG) == 0) {
        if (cancel.requested(cancel.user)) {
            kill(-child, SIGKILL);
        }
        poll(NULL, 0, POLL_MILLISECONDS);
    }
    if (!WIFEXITED(status)) {
        return CHILD_CRASHED;
    }
    if (WEXITSTATUS(status) == NOT_STARTED) {
        return CHILD_MISSING;
    }
    return WEXITSTATUS(status) == 0 ? CHILD_SUCCEEDED : CHILD_FAILED;
}

const char child_folder_variable[] = "TMPDIR";

bool child_make_folder(char *path, size_t room)
{
    const char *parent = getenv(child_folder_variable);
    errno = ENAMETOOLONG;
    return (size_t)snprintf(path, room, "%s/toonrast-XXXXXX", parent && *parent ? parent : "/tmp") <
               room &&
           mkdtemp(path);
}

FILE *child_open(const char *path, const char *mode)
{
    return fopen(path, mode);
}

void child_remove_folder(const char *path)
{
    DIR *folder = opendir(path);
    if (folder) {
        for (const struct dirent *entry = readdir(folder); entry; entry = readdir(folder)) {
            unlinkat(dirfd(folder), entry->d_name, 0);
        }
        closedir(folder);
    }
    rmdir(path);
}
