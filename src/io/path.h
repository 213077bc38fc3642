/* Paths, whose parts are divided by forward slashes, or by the system's own separator. */
#ifndef TOON_IO_PATH_H
#define TOON_IO_PATH_H

#include "base/error.h"
#include "base/text.h"
#include "io/system.h"

#include <string.h>

/* Returns the last part. All that comes before it is the folder, with its slash. */
static inline const char *toon_path_name(const char *path)
{
    const char *name = path + toon_system_root(path);
    for (const char *at = name; *at; at++) {
        name = toon_system_is_separator(*at) ? at + 1 : name;
    }
    return name;
}

/* Returns the last part, without its extension. Dots alone would name a folder above, so such a
 * name keeps it. */
static inline toon_text toon_path_stem(const char *path)
{
    const char *name = toon_path_name(path);
    const char *dot = strrchr(name, '.');
    return dot && dot > name + strspn(name, ".") ? (toon_text){name, dot} : toon_text_of(name);
}

/* As toon_error_at(), for a path that may be NULL or, after a strict warning, there already. */
static inline toon_status toon_error_in(toon_error *err, toon_status status, const char *path)
{
    const bool named = status != TOON_OK && err && path &&
                       strncmp(err->message, path, strlen(path)) == 0 &&
                       err->message[strlen(path)] == ':';
    if (path && !named) {
        toon_error_at(err, status, "%.500s", path);
    }
    return status;
}

#endif
