/* The state of a pose, and the draws that it stands for. */
#ifndef TOON_POSE_POSE_H
#define TOON_POSE_POSE_H

#include "base/sort.h"
#include "model/model.h"

/* One instance of one part, waiting for its turn. */
typedef struct toon_queued_part {
    size_t node, instance, part;
} toon_queued_part;

struct toon_pose {
    const toon_model *model;
    toon_arena arena; /* Holds all the arrays, and this struct. */
    float time;

    /* What the caller and the motion set. */
    toon_mat4 root;
    toon_transform *locals;
    bool *hidden;
    float *morphs;
    float *set_expressions, *played_expressions;
    toon_material *materials;

    /* What follows from that, worked out by each visit. */
    toon_mat4 *matrices;
    bool *shown;
    float *shown_morphs;
    toon_material *shown_materials;
    toon_mat4 *joints;
    toon_queued_part *queue;
    toon_sort_item *order; /* Of the queue. */
};

/* Takes back all that a motion did. */
void toon_pose_rest(toon_pose *pose);

/* The draw and all that it points to last until this returns. `node` is the one that draws it. */
typedef toon_status toon_draw_visitor(void *context, const toon_draw *draw, size_t node,
                                      toon_error *err);

/* Calls `visitor` with each draw that toon_pose_draw() would submit, until one call fails.
 * `transform` may be NULL. So may `camera`, when only the shapes matter: each part then comes once,
 * its face map is not turned, and nothing but the visitor can fail. */
toon_status toon_pose_visit(toon_pose *pose, const toon_mat4 *transform, const toon_camera *camera,
                            toon_draw_visitor *visitor, void *context, toon_error *err);

#endif
