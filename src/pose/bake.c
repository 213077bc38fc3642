/* The actor plays its clip, and at each key its twin copies it: every bone takes the same turn
 * from the T-pose, in body space. So neither rig's axes, extra nodes or missing bones matter. */
#include "pose/bake.h"

#include "base/error.h"
#include "base/transform.h"
#include "pose/stages.h"

#include <math.h>
#include <string.h>

enum {
    KEYS_PER_SECOND = 60,
    MOST_NODE_POSES = 1 << 26, /* Keys times nodes: some seconds of work. */
};

typedef struct baking {
    toon_pose *actor, *twin;
    float scale; /* Of the twin's legs to the actor's. */
    float floor; /* How far the clip has the ground above where the actor rests on it. */
    toon_quat turns[TOON_BONE_COUNT];
    float *rotations[TOON_BONE_COUNT], *translations[TOON_BONE_COUNT]; /* Keys, or NULL. */
} baking;

static bool has_bone(const toon_pose *pose, size_t bone)
{
    return pose->model->bones[bone] != TOON_NO_INDEX;
}

/* Returns the nearest bone above this one that the model has. */
static size_t carrier_of(const toon_pose *pose, size_t bone)
{
    do {
        bone = toon_bone_parent(bone);
    } while (!has_bone(pose, bone));
    return bone;
}

/* Where a bone is in body space. */
static toon_vec3 place_of(const toon_pose *pose, size_t bone, bool at_rest)
{
    const toon_model *model = pose->model;
    const size_t node = model->bones[bone];
    return toon_quat_turn(
        toon_quat_conjugate(model->body.facing),
        toon_mat4_origin(at_rest ? &model->nodes[node].rest_matrix : &pose->matrices[node]));
}

/* How far the lowest ankle or toe is above where it stands at rest. */
static float lift_of(const baking *b, const toon_pose *pose)
{
    float lift = INFINITY;
    for (size_t left = TOON_BONE_LEFT_FOOT; left <= TOON_BONE_LEFT_TOES; left++) {
        const size_t right = toon_bone_on(left, true);
        if (has_bone(b->actor, left) && has_bone(b->actor, right) && has_bone(b->twin, left) &&
            has_bone(b->twin, right)) {
            const float now =
                toon_min(place_of(pose, left, false).y, place_of(pose, right, false).y);
            const float rest =
                toon_min(place_of(pose, left, true).y, place_of(pose, right, true).y);
            lift = toon_min(lift, now - rest);
        }
    }
    return lift;
}

static void read_turns(baking *b)
{
    const toon_model *model = b->actor->model;
    for (size_t bone = 0; bone < TOON_BONE_COUNT; bone++) {
        const size_t node = model->bones[bone];
        if (node != TOON_NO_INDEX) {
            b->turns[bone] = toon_quat_product(toon_quat_conjugate(model->body.facing),
                                               toon_mat4_rotation(&b->actor->matrices[node]),
                                               toon_quat_conjugate(model->nodes[node].t_pose));
        }
    }
}

/* Some rigs hang a foot or a limb from the root, and leave it to every clip to carry it along. */
static bool is_loose(const toon_pose *pose, size_t bone)
{
    const toon_model *model = pose->model;
    return bone == TOON_BONE_HIPS ||
           !toon_hangs_from(model, model->bones[bone], model->bones[carrier_of(pose, bone)]);
}

static const toon_mat4 *matrix_above(const toon_pose *pose, const toon_node *node)
{
    return node->parent == TOON_NO_INDEX ? &pose->root : &pose->matrices[node->parent];
}

/* Bones that the actor lacks turn with the one above, so that they too are in the T-pose. */
static void turn_bones(baking *b)
{
    toon_pose *twin = b->twin;
    const toon_model *model = twin->model;
    for (size_t i = 0; i < model->node_count; i++) {
        const size_t index = model->node_order[i];
        const toon_node *node = &model->nodes[index];
        const toon_mat4 *above = matrix_above(twin, node);
        const size_t bone = toon_bone_of_node(model, index);
        if (bone != TOON_NO_INDEX) {
            const toon_quat turn =
                b->turns[has_bone(b->actor, bone) ? bone : carrier_of(b->actor, bone)];
            const toon_quat parent = toon_quat_product(
                toon_t_pose_above(model, node), toon_quat_conjugate(toon_mat4_rotation(above)),
                model->body.facing);
            twin->locals[index].rotation = toon_quat_normalize(toon_turn_under_parent(
                model, node, toon_quat_multiply(parent, turn), node->t_pose));
        }
        twin->matrices[index] = toon_transform_under(above, &twin->locals[index]);
    }
}

/* Puts the hips at `hips` in body space, and each loose bone where its carrier would hold it. */
static void place_bones(baking *b, toon_vec3 hips)
{
    toon_pose *twin = b->twin;
    const toon_model *model = twin->model;
    for (size_t bone = 0; bone < TOON_BONE_COUNT; bone++) {
        if (!b->translations[bone]) {
            continue;
        }
        const toon_node *node = &model->nodes[model->bones[bone]];
        toon_vec3 place = toon_quat_turn(model->body.facing, hips);
        if (bone != TOON_BONE_HIPS) {
            const size_t carrier = model->bones[carrier_of(twin, bone)];
            const toon_vec3 held = toon_translation_to(node, &model->nodes[carrier].rest_matrix,
                                                       toon_mat4_origin(&node->rest_matrix));
            place = toon_mat4_point(&twin->matrices[carrier], held);
        }
        twin->locals[model->bones[bone]].translation =
            toon_translation_to(node, matrix_above(twin, node), place);
        toon_stage_matrices(twin);
    }
}

/* The hips travel in proportion to the legs, at the height that lifts the feet in proportion. */
static void copy_pose(baking *b)
{
    read_turns(b);
    turn_bones(b);
    const toon_vec3 travel = toon_vec3_sub(place_of(b->actor, TOON_BONE_HIPS, false),
                                           place_of(b->actor, TOON_BONE_HIPS, true));
    toon_vec3 hips =
        toon_vec3_add(place_of(b->twin, TOON_BONE_HIPS, true), toon_vec3_scale(travel, b->scale));
    place_bones(b, hips);
    hips.y += (lift_of(b, b->actor) - b->floor) * b->scale - lift_of(b, b->twin);
    place_bones(b, hips);
}

static void record_key(baking *b, const toon_motion *source, float time, size_t key)
{
    (void)toon_pose_play(b->actor, &(toon_playback){.motion = source, .time = time}, NULL);
    toon_stage_matrices(b->actor);
    if (key == 0) { /* Motion capture rests with its hips at the origin, but plays on a floor. */
        const float sunk = -b->actor->model->body.ground;
        const float lift = lift_of(b, b->actor);
        b->floor = fabsf(lift - sunk) < fabsf(lift) ? sunk : 0;
    }
    copy_pose(b);
    for (size_t bone = 0; bone < TOON_BONE_COUNT; bone++) {
        if (b->rotations[bone]) {
            const toon_transform *local = &b->twin->locals[b->twin->model->bones[bone]];
            memcpy(&b->rotations[bone][4 * key], &local->rotation, sizeof local->rotation);
            if (b->translations[bone]) {
                memcpy(&b->translations[bone][3 * key], &local->translation, sizeof(toon_vec3));
            }
        }
    }
}

/* Adds a track whose values go to *values, for the caller to fill in. */
static bool add_track(toon_motion *motion, toon_track track, toon_track_type type, float **values)
{
    track.type = type;
    track.width = type == TOON_TRACK_ROTATION ? 4 : 3;
    track.values = *values =
        toon_arena_alloc(&motion->arena, track.key_count * track.width, sizeof(float));
    toon_motion_add_track(motion, &track);
    return *values != NULL;
}

static toon_status record(baking *b, const toon_motion *source, toon_motion *motion,
                          toon_error *err)
{
    const double start = toon_motion_start(source);
    const double length = source->seconds - start;
    const double steps = ceil(length * KEYS_PER_SECOND - 0.01);
    const size_t nodes = source->model->node_count + motion->model->node_count;
    if ((steps + 1) * (double)(nodes + source->track_count) > MOST_NODE_POSES) {
        return toon_fail(err, TOON_ERROR_LIMIT,
                         "a clip of %g seconds is too long to retarget; cut it shorter", length);
    }
    const size_t count = (size_t)fmax(steps, length > 0) + 1;
    float *times = NULL;
    bool ok = TOON_ARENA_ARRAY(&motion->arena, times, count);
    for (size_t key = 0; ok && key < count; key++) {
        times[key] = key + 1 < count ? (float)(start + length * (double)key / (double)(count - 1))
                                     : source->seconds;
    }
    for (size_t bone = 0; ok && bone < TOON_BONE_COUNT; bone++) {
        const toon_track track = {
            .target = motion->model->bones[bone], .key_count = count, .times = times};
        if (has_bone(b->twin, bone)) {
            ok = add_track(motion, track, TOON_TRACK_ROTATION, &b->rotations[bone]) &&
                 (!is_loose(b->twin, bone) ||
                  add_track(motion, track, TOON_TRACK_TRANSLATION, &b->translations[bone]));
        }
    }
    for (size_t key = 0; ok && key < count; key++) {
        record_key(b, source, times[key], key);
    }
    return ok ? TOON_OK : toon_fail_memory(err);
}

toon_status toon_bake_bones(const toon_motion *source, toon_motion *motion, toon_error *err)
{
    baking b = {.scale = motion->model->body.leg_length / source->model->body.leg_length};
    toon_status status = toon_pose_create(source->model, &b.actor, err);
    status = status == TOON_OK ? toon_pose_create(motion->model, &b.twin, err) : status;
    status = status == TOON_OK ? record(&b, source, motion, err) : status;
    toon_pose_destroy(b.actor);
    toon_pose_destroy(b.twin);
    return status;
}
