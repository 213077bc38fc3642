#include "io/relative.h"

#include <stdio.h>
#include <string.h>

static bool append(char out[TOON_PATH_SIZE], const char *text)
{
    const size_t length = strlen(out);
    return (size_t)snprintf(out + length, TOON_PATH_SIZE - length, "%s", text) <
           TOON_PATH_SIZE - length;
}

/* Writes the folder that a file is in, with a last slash. It treats links as ".." does. The
 * file's own name stays, for a linked model's textures are sought beside the link. */
static bool real_folder(const char *path, char out[TOON_PATH_SIZE])
{
    char folder[TOON_PATH_SIZE] = "";
    if (!append(folder, path)) {
        return false;
    }
    folder[toon_path_name(path) - path] = '\0';
    return toon_system_absolute(folder[0] ? folder : ".", out) == 0 &&
           (out[strlen(out) - 1] == '/' || append(out, "/"));
}

bool toon_relative_path(const char *from, const char *to, char out[TOON_PATH_SIZE])
{
    char start[TOON_PATH_SIZE];
    char end[TOON_PATH_SIZE];
    out[0] = '\0';
    if (!real_folder(from, start) || !real_folder(to, end)) {
        return append(out, to); /* It came from the application's own files. */
    }
    size_t shared = 0;
    for (size_t i = 0; start[i] && start[i] == end[i]; i++) {
        shared = start[i] == '/' ? i + 1 : shared;
    }
    /* Files with only the root in common do not move together, unless it is a server's share. */
    const size_t root = toon_system_root(end);
    if (shared < root || (shared == root && strncmp(end, "//", 2) != 0)) {
        return append(out, end) && append(out, toon_path_name(to));
    }
    bool fits = true;
    for (const char *at = strchr(start + shared, '/'); at; at = strchr(at + 1, '/')) {
        fits = fits && append(out, "../");
    }
    return fits && append(out, end + shared) && append(out, toon_path_name(to));
}
