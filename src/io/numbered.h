/* File names with a place for a number, such as "frame-%04d.png". They are never given to
 * printf(). */
#ifndef TOON_IO_NUMBERED_H
#define TOON_IO_NUMBERED_H

#include "io/path.h"

#include <toonrast/base.h>

/* Says whether the file's own name, not its folder's, holds "%d" or "%0Nd". */
bool toon_path_is_numbered(const char *path);

/* Writes the path with `number` in each such place, and "%" for each "%%" of the name. */
toon_status toon_number_path(const char *path, int number, char out[TOON_PATH_SIZE],
                             toon_error *err);

#endif
