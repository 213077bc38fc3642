/* Taking back all that a motion did. */
#include "base/transform.h"
#include "pose/stages.h"

#include <math.h>
#include <string.h>

static void relax_arm(toon_pose *pose, size_t upper, size_t lower)
{
    /* Clear of most bodies and skirts, with a slight bend at the elbow. */
    const float droop_degrees = 68;
    const float elbow_degrees = 14;
    if (upper == TOON_NO_INDEX || lower == TOON_NO_INDEX) {
        return;
    }
    const toon_node *nodes = pose->model->nodes;
    const toon_vec3 along = toon_vec3_sub(toon_mat4_origin(&nodes[lower].rest_matrix),
                                          toon_mat4_origin(&nodes[upper].rest_matrix));
    const float at_rest = (float)(atan2((double)-along.y, fabs((double)along.x)) * 180 / TOON_PI);
    const float drop = toon_max(droop_degrees - at_rest, 0);
    toon_pose_turn_node(pose, upper, (toon_vec3){0, 0, along.x > 0 ? -drop : drop});
    toon_pose_turn_node(pose, lower, (toon_vec3){-elbow_degrees, 0, 0});
}

void toon_stage_rest(toon_pose *pose)
{
    const toon_model *model = pose->model;
    pose->root = model->root;
    pose->sight = (toon_sight){.gaze = pose->sight.gaze, .point = pose->sight.point};
    for (size_t i = 0; i < model->node_count; i++) {
        const toon_node *node = &model->nodes[i];
        pose->locals[i] = node->rest;
        pose->morphs_played[i] = false;
        for (size_t j = 0; j < node->morph_count; j++) {
            pose->morphs[node->first_morph + j] = node->rest_morphs ? node->rest_morphs[j] : 0;
        }
    }
    memset(pose->played_expressions, 0, model->expression_count * sizeof(float));
    if (pose->playback.relaxed) {
        const size_t *bones = model->bones;
        relax_arm(pose, bones[TOON_BONE_LEFT_UPPER_ARM], bones[TOON_BONE_LEFT_LOWER_ARM]);
        relax_arm(pose, bones[TOON_BONE_RIGHT_UPPER_ARM], bones[TOON_BONE_RIGHT_LOWER_ARM]);
    }
}
