/* The draws that a pose stands for. */
#ifndef TOON_POSE_DRAW_H
#define TOON_POSE_DRAW_H

#include "pose/pose.h"

/* The draw and all that it points to last until this returns. `node` is the one that draws it. */
typedef toon_status toon_draw_visitor(void *context, const toon_draw *draw, size_t node,
                                      toon_error *err);

/* Calls `visitor` with each draw that toon_pose_draw() would submit, until one call fails.
 * `transform` may be NULL. So may `camera`, when only the shapes matter: each part then comes once,
 * its face map is not turned, and nothing but the visitor can fail. */
toon_status toon_pose_visit(toon_pose *pose, const toon_mat4 *transform, const toon_camera *camera,
                            toon_draw_visitor *visitor, void *context, toon_error *err);

#endif
