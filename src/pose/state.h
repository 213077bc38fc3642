/* What a pose holds. */
#ifndef TOON_POSE_STATE_H
#define TOON_POSE_STATE_H

#include "base/sort.h"
#include "model/model.h"
#include "pose/gaze.h"
#include "pose/springs.h"

/* One instance of one part, waiting for its turn. */
typedef struct toon_queued_part {
    size_t node, instance, part;
} toon_queued_part;

struct toon_pose {
    const toon_model *model;
    toon_arena arena;       /* Holds all the arrays, and this struct. */
    toon_playback playback; /* The last one. Its motion may be gone once it has been played. */

    /* What the caller and the motion set. */
    toon_sight sight;
    toon_springs springs;
    toon_mat4 root;
    toon_transform *locals;
    bool *hidden;
    float *morphs;
    bool *morphs_played; /* Per node. */
    bool *is_set;        /* Per expression. */
    float *set_expressions, *played_expressions;
    toon_material *materials;

    /* What follows from that, worked out before each use. */
    toon_mat4 *matrices;
    bool *shown;
    float *shown_morphs;
    toon_material *shown_materials;
    toon_mat4 *joints;
    toon_queued_part *queue;
    toon_sort_item *order; /* Of the queue. */
};

#endif
