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

/* A node's translation, rotation, scale and morph weights each have their own weight in a blend. */
enum {
    TOON_BLENDED_PER_NODE = TOON_TRACK_MORPHS + 1
};

/* The nodes' weights are followed by the expressions', and those by the dials'. */
static inline size_t toon_blended_count(const toon_model *model)
{
    return TOON_BLENDED_PER_NODE * model->node_count + model->expression_count +
           TOON_DIAL_VALUES * model->dial_count;
}

/* The motions of a playback, whether it is a blend or not. */
static inline size_t toon_layer_count(const toon_playback *playback)
{
    return playback->layer_count > 0 ? playback->layer_count : 1;
}

static inline toon_layer toon_layer_of(const toon_playback *playback, size_t index)
{
    return playback->layer_count > 0 ? playback->layers[index]
                                     : (toon_layer){playback->motion, 0, 1};
}

typedef struct toon_dial_state {
    bool played;
    float values[TOON_DIAL_VALUES];
} toon_dial_state;

struct toon_pose {
    const toon_model *model;
    toon_arena arena;       /* Holds all the arrays, and this struct. */
    toon_playback playback; /* The last one. Its motion may be gone once it has been played. */

    /* What the caller and the motion set. */
    size_t played_tracks; /* In the last playback. */
    toon_sight sight;
    toon_springs springs;
    toon_mat4 root;
    toon_transform *locals;
    bool *hidden, *invisible; /* By the caller, and by the file or its clip. */
    toon_dial_state *dials;
    bool has_specks;  /* Which a framing looks for, and leaves out. */
    float arm_spread; /* Degrees by which relaxed arms are held farther out. */
    float *morphs;
    bool *morphs_played; /* Per node. */
    bool *is_set;        /* Per expression. */
    float *set_expressions, *played_expressions;
    toon_material *materials;
    toon_vec3 *turns; /* Degrees for each node. */
    bool any_turn;
    float *blended; /* For each value that a track can move, the weight that is in it so far. */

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
