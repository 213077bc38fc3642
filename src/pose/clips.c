/* Putting a pose where a motion has it. */
#include "base/maths.h"
#include "base/transform.h"
#include "pose/stages.h"

#include <math.h>
#include <string.h>

static toon_vec3 sample_vector(const toon_track *track, float time)
{
    float values[3];
    toon_track_sample(track, time, values, 3);
    return toon_vec3_load(values);
}

static toon_quat sample_rotation(const toon_track *track, float time)
{
    float values[4];
    toon_track_sample(track, time, values, 4);
    return toon_quat_normalize(toon_quat_load(values));
}

static void play_clip_track(toon_pose *pose, const toon_track *track, float time)
{
    const toon_node *node = &pose->model->nodes[track->target];
    toon_transform *local = &pose->locals[track->target];
    if (track->type == TOON_TRACK_TRANSLATION) {
        local->translation = sample_vector(track, time);
    } else if (track->type == TOON_TRACK_ROTATION) {
        local->rotation = sample_rotation(track, time);
    } else if (track->type == TOON_TRACK_SCALE) {
        local->scale = sample_vector(track, time);
    } else {
        pose->morphs_played[track->target] = true;
        toon_track_sample(track, time, &pose->morphs[node->first_morph],
                          toon_min_size(track->width, node->morph_count));
    }
}

static void play_expression_track(toon_pose *pose, const toon_track *track, float time)
{
    const toon_model *model = pose->model;
    for (size_t i = 0; i < model->expression_count; i++) {
        if (strcmp(model->expressions[i].name, track->expression) == 0) {
            pose->played_expressions[i] = toon_clamp(sample_vector(track, time).x, 0, 1);
        }
    }
}

/* Moves a node to `place` in model space, when its parent is at `above`. */
static void move_to(toon_transform *local, const toon_mat4 *above, toon_vec3 place)
{
    toon_vec3 translation;
    if (toon_mat4_undo_direction(above, toon_vec3_sub(place, toon_mat4_origin(above)),
                                 &translation)) {
        local->translation = translation;
    }
}

static void play_bone_track(toon_pose *pose, const toon_track *track, float time)
{
    const size_t index = pose->model->bones[track->target];
    if (index == TOON_NO_INDEX) {
        return;
    }
    const toon_node *node = &pose->model->nodes[index];
    const toon_mat4 *above = toon_rest_above(pose->model, node);
    if (track->type == TOON_TRACK_ROTATION) {
        pose->locals[index].rotation = toon_quat_product(
            toon_quat_conjugate(toon_transform_from_matrix(above).rotation),
            sample_rotation(track, time), toon_transform_from_matrix(&node->rest_matrix).rotation);
    } else {
        const float hip_height = toon_mat4_origin(&node->rest_matrix).y;
        move_to(&pose->locals[index], above,
                toon_vec3_scale(sample_vector(track, time), hip_height));
    }
}

/* Says whether a track, which `matrix` takes to model space, goes farther over the ground than the
 * sway of a body that stays where it is. */
static bool travels(const toon_track *track, const toon_mat4 *matrix)
{
    const float sway_per_height = 0.25f;
    const toon_vec3 start = toon_mat4_point(matrix, toon_vec3_load(toon_track_key(track, 0)));
    for (size_t i = 1; i < track->key_count; i++) {
        toon_vec3 place = toon_mat4_point(matrix, toon_vec3_load(toon_track_key(track, i)));
        place.y = start.y;
        if (toon_vec3_length(toon_vec3_sub(place, start)) > sway_per_height * fabsf(start.y)) {
            return true;
        }
    }
    return false;
}

/* Returns the deepest node that the motion moves over the ground with most of the model on it. */
static size_t find_traveller(const toon_model *model, const toon_motion *motion)
{
    const toon_mat4 identity = toon_mat4_identity();
    size_t found = TOON_NO_INDEX;
    for (size_t i = 0; i < motion->track_count; i++) {
        const toon_track *track = &motion->tracks[i];
        if (track->type != TOON_TRACK_TRANSLATION) {
            continue;
        }
        const size_t index = motion->model ? track->target : model->bones[TOON_BONE_HIPS];
        const toon_node *node = &model->nodes[index];
        if (node->carries_body &&
            (found == TOON_NO_INDEX || node->depth > model->nodes[found].depth) &&
            travels(track, motion->model ? toon_rest_above(model, node) : &identity)) {
            found = index;
        }
    }
    return found;
}

/* The whole model is shifted, so that what the traveller does not carry keeps up with it. */
static void hold_in_place(toon_pose *pose, const toon_motion *motion)
{
    const size_t traveller = find_traveller(pose->model, motion);
    if (traveller != TOON_NO_INDEX) {
        const toon_mat4 *rest = &pose->model->nodes[traveller].rest_matrix;
        const toon_mat4 now = toon_pose_node_matrix(pose, traveller);
        pose->root.m[12] += rest->m[12] - now.m[12];
        pose->root.m[14] += rest->m[14] - now.m[14];
    }
}

static void play_motion(toon_pose *pose, const toon_motion *motion, float time)
{
    for (size_t i = 0; i < motion->track_count; i++) {
        const toon_track *track = &motion->tracks[i];
        if (motion->model) {
            play_clip_track(pose, track, time);
        } else if (track->type == TOON_TRACK_EXPRESSION) {
            play_expression_track(pose, track, time);
        } else {
            play_bone_track(pose, track, time);
        }
    }
}

void toon_stage_clips(toon_pose *pose)
{
    const toon_playback *playback = &pose->playback;
    const toon_motion *motion = playback->motion;
    if (!motion) {
        return;
    }
    float time = playback->time;
    if (playback->loop && motion->seconds > 0) {
        time = fmodf(time, motion->seconds); /* Exact, so the same on every CPU. */
        time += time < 0 ? motion->seconds : 0;
    }
    play_motion(pose, motion, time);
    toon_sight_follow(pose, motion, time, 1);
    if (playback->in_place) {
        hold_in_place(pose, motion);
    }
}
