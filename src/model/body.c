/* A humanoid's body: which way it faces, and how its bones would lie in a T-pose. */
#include "base/error.h"
#include "base/memory.h"
#include "base/transform.h"
#include "model/model.h"

#include <math.h>

static const toon_quat NO_TURN = {0, 0, 0, 1};

/* The bones' places and rotations in some pose. */
typedef struct skeleton {
    toon_vec3 at[TOON_BONE_COUNT];
    toon_quat turned[TOON_BONE_COUNT];
} skeleton;

/* The left side's long bones, and where they point in a T-pose. All but the last are required. */
static const struct {
    size_t bone, tip;
    toon_vec3 along;
} limbs[] = {
    {TOON_BONE_LEFT_UPPER_LEG, TOON_BONE_LEFT_LOWER_LEG, {0, -1, 0}},
    {TOON_BONE_LEFT_LOWER_LEG, TOON_BONE_LEFT_FOOT, {0, -1, 0}},
    {TOON_BONE_LEFT_UPPER_ARM, TOON_BONE_LEFT_LOWER_ARM, {1, 0, 0}},
    {TOON_BONE_LEFT_LOWER_ARM, TOON_BONE_LEFT_HAND, {1, 0, 0}},
    {TOON_BONE_LEFT_HAND, TOON_BONE_LEFT_FINGERS + 6, {1, 0, 0}},
};

/* One of those, on either side. */
typedef struct limb {
    size_t bone;
    toon_vec3 lies, along; /* `lies` is zero if the model lacks it. */
} limb;

enum {
    LIMBS = 2 * TOON_COUNT_OF(limbs),
    REQUIRED_LIMBS = LIMBS - 2,
};

static limb limb_of(const toon_model *model, const skeleton *s, size_t index)
{
    const bool right = index % 2;
    const size_t tip = toon_bone_on(limbs[index / 2].tip, right);
    limb found = {toon_bone_on(limbs[index / 2].bone, right), .along = limbs[index / 2].along};
    found.along.x *= right ? -1 : 1;
    if (model->bones[found.bone] != TOON_NO_INDEX && model->bones[tip] != TOON_NO_INDEX) {
        found.lies = toon_vec3_sub(s->at[tip], s->at[found.bone]);
    }
    return found;
}

/* Knees and elbows are modelled a little bent, which is a body's shape and no pose. */
static bool is_straight(toon_vec3 lies, toon_vec3 along)
{
    return toon_vec3_dot(toon_vec3_normalize(lies), along) > toon_cos_degrees(12);
}

static void place_bone(skeleton *s, size_t bone, const toon_mat4 *matrix)
{
    s->at[bone] = toon_mat4_origin(matrix);
    s->turned[bone] = toon_mat4_rotation(matrix);
}

/* A file may be saved in any pose, but its skin tells the one that it was modelled in. A skin that
 * gives the limbs other lengths tells nothing. */
static void take_bind_pose(const toon_model *model, const toon_skin *skin, skeleton *s)
{
    const size_t hips = model->bones[TOON_BONE_HIPS];
    size_t joint = 0;
    while (joint < skin->joint_count && skin->nodes[joint] != hips) {
        joint++;
    }
    if (joint == skin->joint_count) {
        return;
    }
    const toon_mat4 from_mesh =
        toon_mat4_multiply(&model->nodes[hips].rest_matrix, &skin->inverse_binds[joint]);
    skeleton bound = *s;
    for (size_t i = 0; i < skin->joint_count; i++) {
        const size_t bone = toon_bone_of_node(model, skin->nodes[i]);
        if (bone != TOON_NO_INDEX) {
            const toon_mat4 in_mesh = toon_mat4_inverse(&skin->inverse_binds[i]);
            const toon_mat4 matrix = toon_mat4_multiply(&from_mesh, &in_mesh);
            place_bone(&bound, bone, &matrix);
        }
    }
    for (size_t i = 0; i < REQUIRED_LIMBS; i++) {
        const float length = toon_vec3_length(limb_of(model, s, i).lies);
        if (!(fabsf(toon_vec3_length(limb_of(model, &bound, i).lies) - length) < length / 8)) {
            return;
        }
    }
    *s = bound;
}

static toon_vec3 nearest_axis(toon_vec3 v)
{
    const float most = toon_max(fabsf(v.x), toon_max(fabsf(v.y), fabsf(v.z)));
    const bool x = fabsf(v.x) == most;
    const bool y = !x && fabsf(v.y) == most;
    return toon_vec3_normalize((toon_vec3){x ? v.x : 0, y ? v.y : 0, x || y ? 0 : v.z});
}

/* From the right hip to the left one. */
static toon_vec3 across_hips(const skeleton *s)
{
    return toon_vec3_sub(s->at[TOON_BONE_LEFT_UPPER_LEG],
                         s->at[toon_bone_on(TOON_BONE_LEFT_UPPER_LEG, true)]);
}

static toon_vec3 up_spine(const skeleton *s)
{
    return toon_vec3_normalize(toon_vec3_sub(s->at[TOON_BONE_HEAD], s->at[TOON_BONE_HIPS]));
}

static toon_quat find_facing(const skeleton *s)
{
    const toon_vec3 y = nearest_axis(up_spine(s));
    const toon_vec3 z = nearest_axis(toon_vec3_cross(across_hips(s), y));
    const toon_vec3 x = toon_vec3_cross(y, z);
    const toon_mat4 axes = {{x.x, x.y, x.z, 0, y.x, y.y, y.z, 0, z.x, z.y, z.z, 0, 0, 0, 0, 1}};
    return toon_mat4_rotation(&axes);
}

/* Turns a bone about its joint, with all that it carries. */
static void turn_branch(skeleton *s, size_t root, toon_vec3 pivot, toon_quat turn)
{
    for (size_t bone = 0; bone < TOON_BONE_COUNT; bone++) {
        size_t above = bone;
        while (above != root && above != TOON_NO_INDEX) {
            above = toon_bone_parent(above);
        }
        if (above == root) {
            const toon_vec3 arm = toon_quat_turn(turn, toon_vec3_sub(s->at[bone], pivot));
            s->at[bone] = toon_vec3_add(pivot, arm);
            s->turned[bone] = toon_quat_multiply(turn, s->turned[bone]);
        }
    }
}

/* Bones that have no axes of their own are in a T-pose when none of them is turned. */
static bool shares_body_axes(const toon_model *model, const skeleton *s)
{
    bool all = true;
    for (size_t i = 0; all && i < REQUIRED_LIMBS; i++) {
        const limb l = limb_of(model, s, i);
        all = is_straight(toon_quat_turn(toon_quat_conjugate(s->turned[l.bone]), l.lies), l.along);
    }
    return all;
}

static void straighten(const toon_model *model, skeleton *s)
{
    if (shares_body_axes(model, s)) {
        for (size_t bone = 0; bone < TOON_BONE_COUNT; bone++) {
            s->turned[bone] = NO_TURN;
        }
        return;
    }
    const toon_vec3 hips = s->at[TOON_BONE_HIPS];
    turn_branch(s, TOON_BONE_HIPS, hips, toon_quat_arc(across_hips(s), (toon_vec3){1, 0, 0}));
    for (size_t i = 0; i < LIMBS; i++) {
        const limb l = limb_of(model, s, i);
        if (toon_vec3_length(l.lies) > 0 && !is_straight(l.lies, l.along)) {
            turn_branch(s, l.bone, s->at[l.bone], toon_quat_arc(l.lies, l.along));
        }
    }
}

/* Says whether it has a head, hips and limbs. With `upright`, a beast on four legs has not. */
static bool is_whole(const toon_model *model, const skeleton *s, bool upright)
{
    bool whole = model->bones[TOON_BONE_HIPS] != TOON_NO_INDEX &&
                 model->bones[TOON_BONE_HEAD] != TOON_NO_INDEX &&
                 toon_vec3_length(toon_vec3_cross(across_hips(s), up_spine(s))) > 0;
    for (size_t i = 0; i < REQUIRED_LIMBS; i++) {
        whole = whole && isnormal(toon_vec3_length(limb_of(model, s, i).lies));
    }
    const toon_vec3 leg =
        toon_vec3_sub(s->at[TOON_BONE_LEFT_UPPER_LEG], s->at[TOON_BONE_LEFT_FOOT]);
    return whole && (!upright || toon_vec3_dot(toon_vec3_normalize(leg), up_spine(s)) > 0.6f);
}

static skeleton load_skeleton(const toon_model *model)
{
    skeleton s = {0};
    for (size_t bone = 0; bone < TOON_BONE_COUNT; bone++) {
        if (model->bones[bone] != TOON_NO_INDEX) {
            place_bone(&s, bone, &model->nodes[model->bones[bone]].rest_matrix);
        }
    }
    for (size_t i = 0; model->body.guessed && i < model->skin_count; i++) {
        take_bind_pose(model, &model->skins[i], &s);
    }
    return s;
}

/* A figure stands on its origin, unless its feet are far from there. */
static void measure_legs(toon_model *model, const skeleton *s)
{
    toon_body *body = &model->body;
    body->leg_length = 0;
    for (size_t i = 0; i < 4; i++) {
        body->leg_length += toon_vec3_length(limb_of(model, s, i).lies) / 2;
    }
    const float ankle =
        toon_min(s->at[TOON_BONE_LEFT_FOOT].y, s->at[toon_bone_on(TOON_BONE_LEFT_FOOT, true)].y);
    const bool stands = ankle > -body->leg_length / 8 && ankle < body->leg_length;
    body->ground = stands || !body->guessed ? 0 : ankle - body->leg_length / 10;
}

/* Any other node lies as it does at rest, under its parent. An avatar rests in its T-pose. */
static void spread_t_pose(toon_model *model, const skeleton *s)
{
    for (size_t i = 0; i < model->node_count; i++) {
        const size_t index = model->node_order[i];
        toon_node *node = &model->nodes[index];
        node->t_pose = toon_mat4_rotation(&node->rest_matrix);
        if (model->body.whole && model->body.guessed) {
            const size_t bone = toon_bone_of_node(model, index);
            const toon_quat undo =
                toon_quat_conjugate(toon_mat4_rotation(toon_rest_above(model, node)));
            node->t_pose = bone != TOON_NO_INDEX ? s->turned[bone]
                                                 : toon_quat_product(toon_t_pose_above(model, node),
                                                                     undo, node->t_pose);
        }
    }
}

static void clear_bones(toon_model *model)
{
    for (size_t bone = 0; bone < TOON_BONE_COUNT; bone++) {
        model->bones[bone] = TOON_NO_INDEX;
    }
}

void toon_model_find_body(toon_model *model)
{
    toon_body *body = &model->body;
    const bool named = toon_model_count(model, TOON_MODEL_BONES) > 0;
    body->guessed = body->guessed || !named;
    if (body->guessed) {
        toon_recognise_bones(model);
    }
    skeleton s = load_skeleton(model);
    *body = (toon_body){body->guessed, is_whole(model, &s, !named), .facing = NO_TURN};
    if (body->whole && body->guessed) {
        body->facing = find_facing(&s);
        turn_branch(&s, TOON_BONE_HIPS, (toon_vec3){0, 0, 0}, toon_quat_conjugate(body->facing));
    } else if (!named) {
        clear_bones(model);
    }
    measure_legs(model, &s);
    if (body->whole && body->guessed) {
        straighten(model, &s);
    }
    spread_t_pose(model, &s);
}

toon_status toon_model_name_bones(toon_model *model, const toon_bone_alias *aliases, size_t count,
                                  toon_error *err)
{
    for (size_t i = 0; i < count; i++) {
        if (toon_bone_named(aliases[i].bone) == TOON_NO_INDEX) {
            return toon_fail(err, TOON_ERROR_ARGUMENT,
                             "\"%.80s\" is no humanoid bone; use VRM 1.0's names, such as hips, "
                             "head or leftUpperArm",
                             aliases[i].bone);
        }
    }
    bool any = false;
    for (size_t i = 0; i < count; i++) {
        const size_t node = toon_model_next_named(model, TOON_MODEL_NODES, aliases[i].node, 0);
        if (node == TOON_NO_INDEX) {
            continue;
        }
        if (!any && model->body.guessed) {
            clear_bones(model);
        }
        any = true;
        const size_t was = toon_bone_of_node(model, node);
        if (was != TOON_NO_INDEX) {
            model->bones[was] = TOON_NO_INDEX;
        }
        model->bones[toon_bone_named(aliases[i].bone)] = node;
    }
    if (!any) {
        return TOON_OK;
    }
    toon_model_find_body(model);
    if (model->bones[TOON_BONE_HIPS] != TOON_NO_INDEX) {
        model->nodes[model->bones[TOON_BONE_HIPS]].carries_body = true;
    }
    return toon_model_sort_names(model, err);
}

toon_quat toon_t_pose_above(const toon_model *model, const toon_node *node)
{
    if (node->parent != TOON_NO_INDEX) {
        return model->nodes[node->parent].t_pose;
    }
    return toon_quat_multiply(toon_quat_conjugate(model->body.facing),
                              toon_mat4_rotation(&model->root));
}

toon_quat toon_turn_under_parent(const toon_model *model, const toon_node *node, toon_quat turn,
                                 toon_quat from)
{
    toon_quat local =
        toon_quat_product(toon_quat_conjugate(toon_t_pose_above(model, node)), turn, from);
    if (toon_mat4_mirrors(toon_rest_above(model, node))) { /* Its mirror image in x. */
        local.y = -local.y;
        local.z = -local.z;
    }
    return local;
}
