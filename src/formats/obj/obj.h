/* Reading Wavefront OBJ with its MTL files. */
#ifndef TOON_FORMATS_OBJ_OBJ_H
#define TOON_FORMATS_OBJ_OBJ_H

#include "io/loader.h"

/* `path` may be NULL, and *out is NULL on failure. Warnings start with the path; errors start with
 * the line, and leave the path to the caller. */
toon_status toon_obj_read(toon_loader *loader, const char *path, const uint8_t *data, size_t size,
                          toon_model **out, toon_error *err);

#endif
