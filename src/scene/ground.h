/* The shadow on a floor that is not drawn. It is the objects themselves, flattened along the light
 * and painted behind all else, so its edge is as clean as theirs. */
#ifndef TOON_SCENE_GROUND_H
#define TOON_SCENE_GROUND_H

#include "scene/framing.h"

#include <toonrast/scene.h>

typedef struct toon_ground {
    bool shown;
    bool blob; /* A round one under each object, whatever the light. */
    toon_rgba color;

    /* Set by toon_ground_settle(). */
    float level;
    toon_mesh *disc;
} toon_ground;

/* Where an object stands. */
typedef struct toon_footing {
    size_t carrier;   /* The node that the body moves with, or TOON_NO_INDEX. */
    toon_vec3 centre; /* In that node's space, or else the model's. */
    float radius;     /* Of a blob, in the world; 0 for none. */
    float lowest;     /* In the world. */
} toon_footing;

/* Measures an object whose pose is still at rest. */
toon_status toon_find_footing(const toon_object *object, toon_footing *out, toon_error *err);

/* Lays the floor under the lowest footing, if it is shown. Until then there is no shadow. */
toon_status toon_ground_settle(toon_scene *scene, toon_error *err);

toon_status toon_ground_draw(const toon_scene *scene, toon_renderer *renderer, toon_error *err);

/* Makes room for the shadow at each turn. `lit` has the lights as they are at turn 0. */
toon_status toon_ground_frame(const toon_scene *scene, const toon_frame *lit, toon_framing *framing,
                              toon_turns turns, toon_error *err);

#endif
