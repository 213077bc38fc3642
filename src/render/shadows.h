/* Fitting and drawing shadow maps. */
#ifndef TOON_RENDER_SHADOWS_H
#define TOON_RENDER_SHADOWS_H

#include "render/shot.h"

/* Zero is empty. */
typedef struct toon_shadows {
    uint32_t *maps[TOON_MAX_LIGHTS];
} toon_shadows;

/* Gives pipeline->lighting a map for each light that casts shadows into the view of `camera`.
 * `bounds` is toon_frame.shadow_bounds. */
toon_status toon_shadows_cast(toon_shadows *shadows, toon_pipeline *pipeline,
                              const toon_shot *camera, toon_box bounds, toon_error *err);

void toon_shadows_release(toon_shadows *shadows, const toon_allocator *allocator);

#endif
