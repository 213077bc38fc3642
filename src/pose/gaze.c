#include "pose/gaze.h"

#include "base/transform.h"
#include "pose/stages.h"

#include <math.h>
#include <string.h>

void toon_pose_look_at(toon_pose *pose, toon_gaze gaze, toon_vec3 point)
{
    pose->sight.gaze = gaze;
    pose->sight.point = point;
}

/* An expression is played by its name, or by the morph targets that it drives. */
static bool plays(const toon_track *track, const toon_expression *expression)
{
    if (track->type == TOON_TRACK_EXPRESSION) {
        return strcmp(track->expression, expression->name) == 0;
    }
    return track->type == TOON_TRACK_MORPHS && expression->morph_count > 0 &&
           expression->morphs[0].node == track->target;
}

void toon_sight_follow(toon_pose *pose, const toon_motion *motion, float time, float weight)
{
    toon_sight *sight = &pose->sight;
    for (size_t i = 0; i < pose->model->expression_count; i++) {
        const toon_expression *expression = &pose->model->expressions[i];
        const bool blink = expression->group == TOON_GROUP_BLINK || i == pose->model->rig.blink;
        bool *played = blink ? &sight->blinks : &sight->looks;
        for (size_t j = 0;
             (blink || expression->group == TOON_GROUP_LOOK) && j < motion->track_count; j++) {
            *played = *played || plays(&motion->tracks[j], expression);
        }
    }
    if (motion->gaze.key_count > 0) {
        float turn[4];
        toon_track_sample(&motion->gaze, time, turn, 4);
        const toon_quat to_way = toon_quat_normalize(toon_quat_load(turn));
        sight->way = toon_vec3_add(sight->way, toon_quat_turn(to_way, (toon_vec3){0, 0, weight}));
    }
}

void toon_sight_place(toon_sight *sight, const toon_mat4 *world, const toon_camera *camera)
{
    sight->world = *world;
    sight->camera = camera ? *camera : sight->camera;
    sight->has_camera = camera != NULL;
}

static bool looks_by_itself(const toon_pose *pose)
{
    bool any = pose->sight.looks;
    for (size_t i = 0; i < pose->model->expression_count; i++) {
        any = any || (pose->model->expressions[i].group == TOON_GROUP_LOOK &&
                      pose->set_expressions[i] > 0);
    }
    return any;
}

/* Returns the way to what is looked at, in the model's axes with the head turned back to rest. */
static toon_vec3 find_way(const toon_pose *pose)
{
    const toon_sight *sight = &pose->sight;
    const toon_camera *camera =
        sight->gaze != TOON_GAZE_POINT && sight->has_camera ? &sight->camera : NULL;
    if (sight->gaze != TOON_GAZE_POINT && !camera) {
        return (toon_vec3){0, 0, 1};
    }
    const size_t node = pose->model->bones[TOON_BONE_HEAD];
    const toon_mat4 in_model = toon_pose_node_matrix(pose, node);
    const toon_mat4 head = toon_mat4_multiply(&sight->world, &in_model);
    const toon_vec3 from = camera && camera->ortho_height > 0
                               ? toon_mat4_local_point(&head, camera->target)
                               : pose->model->rig.eyes->origin;
    const toon_vec3 to = toon_mat4_local_point(&head, camera ? camera->eye : sight->point);
    return toon_mat4_direction(&pose->model->nodes[node].rest_matrix, toon_vec3_sub(to, from));
}

/* Returns 0 for a gaze that goes the other way. */
static float map_range(const toon_eyes *eyes, toon_eye_way way, float degrees)
{
    const toon_eye_range *range = &eyes->ranges[way];
    return toon_clamp(degrees / range->degrees, 0, 1) * range->result;
}

/* `side` is 1 for the left eye, and -1 for the right. */
static void turn_eye(toon_pose *pose, size_t index, float side, float yaw, float pitch)
{
    if (index == TOON_NO_INDEX) {
        return;
    }
    const toon_eyes *eyes = pose->model->rig.eyes;
    const float outward = map_range(eyes, TOON_EYE_OUTWARD, side * yaw) -
                          map_range(eyes, TOON_EYE_INWARD, -side * yaw);
    const float down = map_range(eyes, TOON_EYE_DOWN, pitch) - map_range(eyes, TOON_EYE_UP, -pitch);
    const toon_node *node = &pose->model->nodes[index];
    pose->locals[index].rotation = toon_quat_product(
        toon_quat_conjugate(toon_mat4_rotation(toon_rest_above(pose->model, node))),
        toon_quat_from_degrees((toon_vec3){down, side * outward, 0}),
        toon_mat4_rotation(&node->rest_matrix));
}

void toon_stage_gaze(toon_pose *pose)
{
    const toon_eyes *eyes = pose->model->rig.eyes;
    const toon_sight *sight = &pose->sight;
    const bool has_aim = sight->gaze == TOON_GAZE_CAMERA || sight->gaze == TOON_GAZE_POINT;
    const bool steered = !has_aim && toon_vec3_length(sight->way) > 0;
    if (!eyes ||
        !(has_aim || steered || (sight->gaze == TOON_GAZE_AUTO && !looks_by_itself(pose)))) {
        return;
    }
    const toon_vec3 way = toon_vec3_normalize(steered ? sight->way : find_way(pose));
    const double level = toon_vec3_length((toon_vec3){way.x, 0, way.z});
    const float yaw = (float)(atan2((double)way.x, (double)way.z) * 180 / TOON_PI);
    const float pitch = (float)(atan2((double)-way.y, level) * 180 / TOON_PI);
    if (!eyes->by_expressions) {
        turn_eye(pose, eyes->nodes[0], 1, yaw, pitch);
        turn_eye(pose, eyes->nodes[1], -1, yaw, pitch);
        return;
    }
    const float degrees[TOON_EYE_WAYS] = {yaw, -yaw, pitch, -pitch};
    for (toon_eye_way each = 0; each < TOON_EYE_WAYS; each++) {
        const size_t expression = eyes->ranges[each].expression;
        if (expression != TOON_NO_INDEX) {
            pose->played_expressions[expression] =
                toon_clamp(map_range(eyes, each, degrees[each]), 0, 1);
        }
    }
}
