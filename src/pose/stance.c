/* Poses that are given in degrees: the named ones, and the caller's own turns. */
#include "base/transform.h"
#include "pose/stages.h"

#include <math.h>

/* The turns of a left arm from the T-pose. A right one takes their mirror image. */
typedef struct arm {
    toon_vec3 upper, lower, hand;
} arm;

/* Clear of most bodies and skirts, with a slight bend at the elbow. */
static const arm hanging = {.upper = {0, 0, -68}, .lower = {0, -14, 0}};
static const arm level = {.upper = {0, 0, 0}};
static const arm waving = {{-70, -15, -25}, {-20, -95, 0}, {0, -10, 0}};
static const arm akimbo = {{70, 15, -36}, {-60, -94, 0}, {0, 0, 30}};
static const arm raised = {{-70, -15, 35}, {-20, -25, 0}, {0, 0, 0}};

static const struct {
    const arm *arms[2]; /* Left, then right. */
    toon_vec3 head;
} stances[] = {
    [TOON_STANCE_RELAXED] = {.arms = {&hanging, &hanging}},
    [TOON_STANCE_T_POSE] = {.arms = {&level, &level}},
    [TOON_STANCE_WAVE] = {{&hanging, &waving}, {0, 0, -5}},
    [TOON_STANCE_HANDS_ON_HIPS] = {{&akimbo, &akimbo}, {-3, 0, 0}},
    [TOON_STANCE_CHEER] = {{&raised, &raised}, {-8, 0, 0}},
};

static void set_bone(toon_pose *pose, size_t bone, toon_vec3 degrees)
{
    const size_t index = pose->model->bones[bone];
    if (index != TOON_NO_INDEX) {
        const toon_node *node = &pose->model->nodes[index];
        pose->locals[index].rotation = toon_turn_under_parent(
            pose->model, node, toon_quat_from_degrees(degrees), node->t_pose);
    }
}

static void set_arm(toon_pose *pose, const arm *turns, bool right)
{
    toon_vec3 degrees[] = {turns->upper, turns->lower, turns->hand};
    degrees[0].z += turns == &hanging ? pose->arm_spread : 0;
    const float sign = right ? -1 : 1;
    for (size_t i = 0; i < 3; i++) {
        set_bone(pose, toon_bone_on(TOON_BONE_LEFT_UPPER_ARM + i, right),
                 (toon_vec3){degrees[i].x, sign * degrees[i].y, sign * degrees[i].z});
    }
}

/* An avatar's arm goes down from where it rests, in case that is no true T-pose. */
static void lower_arm(toon_pose *pose, bool right)
{
    const size_t upper = pose->model->bones[toon_bone_on(TOON_BONE_LEFT_UPPER_ARM, right)];
    const size_t lower = pose->model->bones[toon_bone_on(TOON_BONE_LEFT_LOWER_ARM, right)];
    if (upper == TOON_NO_INDEX || lower == TOON_NO_INDEX) {
        return;
    }
    const toon_node *nodes = pose->model->nodes;
    const toon_vec3 along = toon_vec3_sub(toon_mat4_origin(&nodes[lower].rest_matrix),
                                          toon_mat4_origin(&nodes[upper].rest_matrix));
    const float at_rest = (float)(atan2((double)-along.y, fabs((double)along.x)) * 180 / TOON_PI);
    const float drop = toon_max(-hanging.upper.z - pose->arm_spread - at_rest, 0);
    toon_pose_turn_node(pose, upper, (toon_vec3){0, 0, along.x > 0 ? -drop : drop});
    toon_pose_turn_node(pose, lower, (toon_vec3){hanging.lower.y, 0, 0});
}

void toon_stage_stance(toon_pose *pose)
{
    const toon_playback *playback = &pose->playback;
    const toon_stance stance = playback->stance == TOON_STANCE_REST && playback->relaxed
                                   ? TOON_STANCE_RELAXED
                                   : playback->stance;
    if (stance == TOON_STANCE_RELAXED && !pose->model->body.guessed) {
        lower_arm(pose, false);
        lower_arm(pose, true);
    } else if (stance != TOON_STANCE_REST) {
        for (size_t bone = 0; stance != TOON_STANCE_RELAXED && bone < TOON_BONE_COUNT; bone++) {
            set_bone(pose, bone, bone == TOON_BONE_HEAD ? stances[stance].head : level.upper);
        }
        set_arm(pose, stances[stance].arms[0], false);
        set_arm(pose, stances[stance].arms[1], true);
    }
}

void toon_pose_set_turn(toon_pose *pose, size_t node, toon_vec3 degrees)
{
    if (node < pose->model->node_count) {
        pose->turns[node] = degrees;
        pose->any_turn = true;
    }
}

void toon_stage_turns(toon_pose *pose)
{
    const toon_model *model = pose->model;
    for (size_t i = 0; pose->any_turn && i < model->node_count; i++) {
        if (toon_vec3_length(pose->turns[i]) > 0) {
            const toon_node *node = &model->nodes[i];
            const toon_quat turn =
                toon_turn_under_parent(model, node, toon_quat_from_degrees(pose->turns[i]),
                                       toon_t_pose_above(model, node));
            pose->locals[i].rotation = toon_quat_multiply(turn, pose->locals[i].rotation);
        }
    }
}
