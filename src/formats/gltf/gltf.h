/* Reading glTF 2.0, GLB, VRM and VRMA. */
#ifndef TOON_FORMATS_GLTF_GLTF_H
#define TOON_FORMATS_GLTF_GLTF_H

#include "io/loader.h"

#include <toonrast/model.h>

/* For both, `path` may be NULL, and *out is NULL on failure. Warnings start with the path; errors
 * start with the place in the file, and leave the path to the caller. */

toon_status toon_gltf_read(toon_loader *loader, const char *path, const uint8_t *data, size_t size,
                           toon_model **out, toon_error *err);

toon_status toon_vrma_read(toon_loader *loader, const char *path, const uint8_t *data, size_t size,
                           toon_motion **out, toon_error *err);

#endif
