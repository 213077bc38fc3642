#define _POSIX_C_SOURCE 200809L

#include "cli/system.h"

#include <string.h>
#include <time.h>
#include <unistd.h>

int main(int argc, char **argv)
{
    return run_program(argc, argv);
}

bool expand_wildcards(const char *word, path_fn *take, void *user)
{
    return take(user, word);
}

const char *path_name(const char *path)
{
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

bool is_terminal(FILE *stream)
{
    return isatty(fileno(stream));
}

void begin_message(void)
{
    flockfile(stderr);
}

void end_message(void)
{
    funlockfile(stderr);
}

double clock_seconds(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
}
