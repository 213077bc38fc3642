/* What a crop needs of a framing: a way to add only some vertices. */
#ifndef TOON_SCENE_FRAMING_H
#define TOON_SCENE_FRAMING_H

#include "pose/draw.h"

#include <toonrast/scene.h>

/* The most vertices that a toon_vertex_filter is given at once. */
enum {
    TOON_FILTER_BATCH = 256
};

/* The turns that something is seen from. With none, 0 is the only one. */
typedef struct toon_turns {
    const float *degrees;
    size_t count;
} toon_turns;

/* Gets the world positions of `count` of the draw's vertices, from `first`. Moves those that should
 * be in the picture to the front, and returns their number. */
typedef size_t toon_vertex_filter(void *context, const toon_draw *draw, size_t first, size_t count,
                                  toon_vec3 *positions);

/* Adds what can be seen of a draw. `filter` may be NULL. What it drops still counts for the clip
 * planes and the bounds. */
toon_status toon_framing_add_filtered(toon_framing *framing, const toon_draw *draw,
                                      toon_vertex_filter *filter, void *context, toon_turns turns,
                                      toon_error *err);

/* Visits a pose's draws. Meanwhile the framing, which may be NULL, leaves out the pose's specks. */
toon_status toon_framing_visit(toon_framing *framing, toon_pose *pose, const toon_mat4 *transform,
                               toon_draw_visitor *visitor, void *context, toon_error *err);

void toon_framing_add_point(toon_framing *framing, toon_vec3 point, toon_turns turns);

/* Adds a box that counts for the clip planes and the bounds alone. */
void toon_framing_add_backdrop(toon_framing *framing, toon_box box);

/* toon_framing_add_scene(), without the shadow on the ground. */
toon_status toon_framing_add_objects(toon_framing *framing, const toon_scene *scene,
                                     const float *turns, size_t turn_count, toon_error *err);

/* Returns the box round all that was added, at every turn, in view space about the pivot; all zero
 * if nothing was. *ink is the pixels of the widest outline that is measured on the screen. */
toon_box toon_framing_extent(const toon_framing *framing, float *ink);

/* Returns the desc, with its defaults filled in. */
const toon_framing_desc *toon_framing_settings(const toon_framing *framing);

#endif
