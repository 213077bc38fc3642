/* The way from one file to another. */
#ifndef TOON_IO_RELATIVE_H
#define TOON_IO_RELATIVE_H

#include "io/path.h"

#include <stdbool.h>

/* Writes the path by which the file at `from` can name the one at `to`. Both start from the working
 * folder, and neither need exist. Returns false if a path is too long. */
bool toon_relative_path(const char *from, const char *to, char out[TOON_PATH_SIZE]);

#endif
