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

/* One layer on its way into a pose. */
typedef struct mixer {
    toon_pose *pose;
    float time, weight;
    bool blends;
    bool weighs; /* It only takes its weight from what is left to the stance. */
} mixer;

/* Returns how far a value goes toward the layer's, so that it ends as the weighted mean of all. */
static float share_of(const mixer *m, size_t value)
{
    if (!m->blends) {
        return 1;
    }
    float *blended = &m->pose->blended[value];
    *blended = m->weighs ? toon_max(*blended - m->weight, 0) : *blended + m->weight;
    return m->weighs ? 0 : m->weight / *blended;
}

static float mix(float from, float to, float share)
{
    return share < 1 ? from + share * (to - from) : to;
}

static toon_vec3 mix_vectors(toon_vec3 from, toon_vec3 to, float share)
{
    return (toon_vec3){mix(from.x, to.x, share), mix(from.y, to.y, share),
                       mix(from.z, to.z, share)};
}

/* The place in its parent of hips that are at `place` in body space, in hip heights. */
static toon_vec3 place_hips(const toon_model *model, const toon_node *hips, toon_vec3 place)
{
    const toon_body *body = &model->body;
    const toon_vec3 rest =
        toon_quat_turn(toon_quat_conjugate(body->facing), toon_mat4_origin(&hips->rest_matrix));
    place = toon_vec3_scale(place, rest.y - body->ground);
    place.y += body->ground;
    return toon_translation_to(hips, toon_rest_above(model, hips),
                               toon_quat_turn(body->facing, place));
}

/* A humanoid motion's track is for a bone, and in body space. */
static void play_node_track(const mixer *m, const toon_track *track, bool humanoid)
{
    const toon_model *model = m->pose->model;
    const size_t index = humanoid ? model->bones[track->target] : track->target;
    const float share =
        index == TOON_NO_INDEX ? 0 : share_of(m, TOON_BLENDED_PER_NODE * index + track->type);
    if (share == 0) {
        return;
    }
    const toon_node *node = &model->nodes[index];
    toon_transform *local = &m->pose->locals[index];
    if (track->type == TOON_TRACK_ROTATION) {
        toon_quat to = sample_rotation(track, m->time);
        to = humanoid ? toon_turn_under_parent(model, node, to, node->t_pose) : to;
        local->rotation = share < 1 ? toon_quat_slerp(local->rotation, to, share) : to;
    } else if (track->type == TOON_TRACK_MORPHS) {
        float *to = m->pose->shown_morphs; /* Free until the pose is shown. */
        float *morphs = &m->pose->morphs[node->first_morph];
        const size_t count = toon_min_size(track->width, node->morph_count);
        m->pose->morphs_played[index] = true;
        toon_track_sample(track, m->time, to, count);
        for (size_t i = 0; i < count; i++) {
            morphs[i] = mix(morphs[i], to[i], share);
        }
    } else {
        const toon_vec3 to = sample_vector(track, m->time);
        toon_vec3 *value = track->type == TOON_TRACK_SCALE ? &local->scale : &local->translation;
        *value = mix_vectors(*value, humanoid ? place_hips(model, node, to) : to, share);
    }
}

static void play_expression_track(const mixer *m, const toon_track *track)
{
    const toon_model *model = m->pose->model;
    for (size_t i = 0; i < model->expression_count; i++) {
        if (strcmp(model->expressions[i].name, track->expression) == 0) {
            float *played = &m->pose->played_expressions[i];
            *played = mix(*played, toon_clamp(sample_vector(track, m->time).x, 0, 1),
                          share_of(m, TOON_BLENDED_PER_NODE * model->node_count + i));
        }
    }
}

static void play_dial_track(const mixer *m, const toon_track *track)
{
    const float share = share_of(m, toon_blended_count(m->pose->model) - 1 - track->target);
    toon_dial_state *dial = &m->pose->dials[track->target / TOON_DIAL_VALUES];
    float *values = &dial->values[track->target % TOON_DIAL_VALUES];
    float to[TOON_DIAL_VALUES];
    toon_track_sample(track, m->time, to, track->width);
    for (size_t i = 0; i < track->width; i++) {
        values[i] = mix(values[i], to[i], share);
    }
    dial->played = true;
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

/* Returns the deepest node that the motion moves over the ground with most of the model on it,
 * unless `found` is as deep. */
static size_t find_traveller(const toon_model *model, const toon_motion *motion, size_t found)
{
    const toon_mat4 identity = toon_mat4_identity();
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
static void hold_in_place(toon_pose *pose)
{
    size_t traveller = TOON_NO_INDEX;
    for (size_t i = 0; i < toon_layer_count(&pose->playback); i++) {
        const toon_layer layer = toon_layer_of(&pose->playback, i);
        if (layer.motion && layer.weight > 0) {
            traveller = find_traveller(pose->model, layer.motion, traveller);
        }
    }
    if (traveller != TOON_NO_INDEX) {
        const toon_mat4 *rest = &pose->model->nodes[traveller].rest_matrix;
        const toon_mat4 now = toon_pose_node_matrix(pose, traveller);
        pose->root.m[12] += rest->m[12] - now.m[12];
        pose->root.m[14] += rest->m[14] - now.m[14];
    }
}

static float loop_time(const toon_motion *motion, float time)
{
    const float start = toon_motion_start(motion);
    const float length = motion->seconds - start;
    const float into = length > 0 ? fmodf(time - start, length) : 0; /* Exact on every CPU. */
    return start + into + (into < 0 ? length : 0);
}

static void play_layers(toon_pose *pose, bool weighs)
{
    const toon_playback *playback = &pose->playback;
    for (size_t i = 0; i < toon_layer_count(playback); i++) {
        const toon_layer layer = toon_layer_of(playback, i);
        const toon_motion *motion = layer.motion;
        if (!motion || layer.weight == 0) {
            continue;
        }
        const float time = playback->time + layer.time;
        const mixer m = {pose, playback->loop ? loop_time(motion, time) : time, layer.weight,
                         playback->layer_count > 0, weighs};
        if (!weighs) {
            pose->played_tracks += motion->track_count;
            toon_sight_follow(pose, motion, m.time, layer.weight);
        }
        for (size_t j = 0; j < motion->track_count; j++) {
            const toon_track *track = &motion->tracks[j];
            if (track->type == TOON_TRACK_EXPRESSION) {
                play_expression_track(&m, track);
            } else if (track->type == TOON_TRACK_DIAL) {
                play_dial_track(&m, track);
            } else {
                play_node_track(&m, track, !motion->model);
            }
        }
    }
}

void toon_stage_clips(toon_pose *pose)
{
    const toon_model *model = pose->model;
    if (pose->playback.layer_count > 0) {
        for (size_t i = 0; i < toon_blended_count(model); i++) {
            pose->blended[i] = 1;
        }
        play_layers(pose, true);
    }
    play_layers(pose, false);
    if (pose->playback.in_place) {
        hold_in_place(pose);
    }
}
