/* The state of a pose, and the draws that it stands for. */
#ifndef TOON_MODEL_POSE_H
#define TOON_MODEL_POSE_H

#include "model/model.h"

/* One instance of one part, waiting for its turn. */
typedef struct toon_queued_part {
    size_t node, instance, part;
    float depth;
} toon_queued_part;

struct toon_pose {
    const toon_model *model;
    toon_arena arena; /* Holds all the arrays, and this struct. */
    float time;

    /* What the caller and the motion set. */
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
};

/* The draw and all that it points to last until this returns. `node` is the one that draws it. */
typedef toon_status toon_draw_visitor(void *context, const toon_draw *draw, size_t node,
                                      toon_error *err);

/* Calls `visit` with each draw that toon_pose_draw() would submit, until one call fails. Without a
 * camera, which only sorts the blended parts, nothing else can fail. `transform` may be NULL. */
toon_status toon_pose_visit(toon_pose *pose, const toon_mat4 *transform, const toon_camera *camera,
                            toon_draw_visitor *visit, void *context, toon_error *err);

#endif
