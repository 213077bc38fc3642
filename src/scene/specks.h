/* A speck is something tiny that lies far from the rest of a model, across empty space. */
#ifndef TOON_SCENE_SPECKS_H
#define TOON_SCENE_SPECKS_H

#include "base/maths.h"

#include <toonrast/model.h>

/* A ball that holds all of a pose but its specks. All zero if it has none. */
typedef struct toon_bulk {
    toon_vec3 centre;
    float radius;
    size_t speck_node; /* The one that draws the nearest speck, */
    toon_vec3 speck;   /* and where that is. */
} toon_bulk;

/* Looks only if the pose `has_specks`. `transform` may be NULL. */
toon_status toon_find_bulk(toon_pose *pose, const toon_mat4 *transform, toon_bulk *out,
                           toon_error *err);

/* Grows a box by all that can be seen of a pose, specks aside, up to the height `top`. */
toon_status toon_include_seen(toon_box *box, toon_pose *pose, const toon_mat4 *transform, float top,
                              toon_error *err);

static inline bool toon_is_speck(const toon_bulk *bulk, toon_vec3 point)
{
    return bulk->radius > 0 && toon_vec3_length(toon_vec3_sub(point, bulk->centre)) > bulk->radius;
}

#endif
