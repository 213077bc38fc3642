/* The depth, normals and ids that a caller may ask for. */
#ifndef TOON_RENDER_BUFFERS_H
#define TOON_RENDER_BUFFERS_H

#include "render/shot.h"

/* Fills those that `target` has. `packed` is an array to work in, which it may enlarge. */
toon_status toon_buffers_fill(toon_pipeline *pipeline, const toon_camera *camera,
                              const toon_target *target, uint32_t **packed, toon_error *err);

#endif
