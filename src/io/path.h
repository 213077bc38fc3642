/* Paths, whose parts are divided by forward slashes. */
#ifndef TOON_IO_PATH_H
#define TOON_IO_PATH_H

#include <string.h>

/* The room for a path and its terminator. */
enum {
    TOON_PATH_SIZE = 4096
};

/* Returns the last part. All that comes before it is the folder, with its slash. */
static inline const char *toon_path_name(const char *path)
{
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

#endif
