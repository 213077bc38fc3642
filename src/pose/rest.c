/* Taking back all that a motion did. */
#include "pose/stages.h"

#include <string.h>

void toon_stage_rest(toon_pose *pose)
{
    const toon_model *model = pose->model;
    pose->root = model->root;
    pose->played_tracks = 0;
    pose->sight = (toon_sight){.gaze = pose->sight.gaze, .point = pose->sight.point};
    for (size_t i = 0; i < model->node_count; i++) {
        const toon_node *node = &model->nodes[i];
        pose->locals[i] = node->rest;
        pose->invisible[i] = node->invisible;
        pose->morphs_played[i] = false;
        for (size_t j = 0; j < node->morph_count; j++) {
            pose->morphs[node->first_morph + j] = node->rest_morphs ? node->rest_morphs[j] : 0;
        }
    }
    for (size_t i = 0; i < model->dial_count; i++) {
        pose->dials[i].played = false;
        memcpy(pose->dials[i].values, model->dials[i].rest, sizeof model->dials[i].rest);
    }
    memset(pose->played_expressions, 0, model->expression_count * sizeof(float));
}
