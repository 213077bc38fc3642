/* Fitting one model's clip to another: by name on the same rig, and else through the bones. */
#include "base/error.h"
#include "base/maths.h"
#include "base/transform.h"
#include "pose/bake.h"
#include "pose/pose.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

static bool is_near(toon_vec3 a, toon_vec3 b, float limit)
{
    return toon_vec3_length(toon_vec3_sub(a, b)) <= limit;
}

static bool has_same_axes(const toon_mat4 *a, const toon_mat4 *b)
{
    bool same = true;
    for (size_t i = 0; i < 12; i += 4) {
        const toon_vec3 axis = toon_vec3_load(&a->m[i]);
        same &= is_near(axis, toon_vec3_load(&b->m[i]), toon_vec3_length(axis) / 50);
    }
    return same;
}

/* Exporters put their change of axes or units on one node or another above the hips. A track for
 * any of those means the same in both rigs only if it has the same axes above it. */
static bool has_same_roots(const toon_model *a, const toon_model *b)
{
    bool same = true;
    for (size_t i = a->bones[TOON_BONE_HIPS]; same && i != TOON_NO_INDEX; i = a->nodes[i].parent) {
        const size_t twin = toon_model_next_named(b, TOON_MODEL_NODES, a->nodes[i].name, 0);
        same = !*a->nodes[i].name || twin == TOON_NO_INDEX ||
               has_same_axes(toon_rest_above(a, &a->nodes[i]), toon_rest_above(b, &b->nodes[twin]));
    }
    return same;
}

/* A bone's place in its parent shows the rig's axes and proportions, whatever pose it rests in. */
static bool is_same_rig(const toon_model *a, const toon_model *b)
{
    const float slack = a->body.leg_length / 50;
    bool same = fabsf(a->body.leg_length - b->body.leg_length) <= slack && has_same_roots(a, b);
    for (size_t bone = 0; same && bone < TOON_BONE_COUNT; bone++) {
        if (a->bones[bone] == TOON_NO_INDEX || b->bones[bone] == TOON_NO_INDEX) {
            continue;
        }
        const toon_node *in_a = &a->nodes[a->bones[bone]];
        const toon_node *in_b = &b->nodes[b->bones[bone]];
        const toon_mat4 *above = toon_rest_above(a, in_a);
        same = *in_a->name && strcmp(in_a->name, in_b->name) == 0 &&
               (bone == TOON_BONE_HIPS ||
                is_near(toon_mat4_direction(above, in_a->rest.translation),
                        toon_mat4_direction(above, in_b->rest.translation), slack));
    }
    return same;
}

/* Adds the tracks whose nodes have a namesake. They share their keys with the source. */
static void bind_by_name(const toon_motion *source, toon_motion *motion, bool only_morphs)
{
    for (size_t i = 0; i < source->track_count; i++) {
        toon_track track = source->tracks[i];
        if (only_morphs ? track.type == TOON_TRACK_MORPHS : track.type <= TOON_TRACK_MORPHS) {
            const char *name = source->model->nodes[track.target].name;
            track.target = toon_model_next_named(motion->model, TOON_MODEL_NODES, name, 0);
            if (*name && track.target != TOON_NO_INDEX) {
                toon_motion_add_track(motion, &track);
            }
        }
    }
}

/* Writes the names of a model's first few joints, or of its nodes if it has no skin. */
static void list_bones(const toon_model *model, char text[256])
{
    int length = 0;
    for (size_t i = 0; i < model->node_count && length < 100; i++) {
        const toon_node *node = &model->nodes[model->node_order[i]];
        if (*node->name && (node->is_joint || model->info.joint_count == 0)) {
            length += snprintf(text + length, 64, "%s%.60s", length ? ", " : "", node->name);
        }
    }
    (void)snprintf(text + length, 64, "%s", length == 0 ? "no names" : length < 100 ? "" : "...");
}

static toon_status fail_to_bind(const toon_model *source, const toon_model *model, toon_error *err)
{
    char theirs[256];
    char ours[256];
    list_bones(source, theirs);
    list_bones(model, ours);
    return toon_fail(err, TOON_ERROR_ARGUMENT,
                     "the clip does not fit the model: its rig has %s, and the model has %s; "
                     "for two humanoids, name the bones with the scene key \"humanoid\"",
                     theirs, ours);
}

/* Unlike rigs often share a name or two, such as "root". */
static bool shares_skeleton(const toon_model *a, const toon_model *b)
{
    size_t shared = 0;
    for (size_t i = 0; i < b->node_count; i++) {
        const toon_node *node = &b->nodes[i];
        shared += node->is_joint &&
                  toon_model_next_named(a, TOON_MODEL_NODES, node->name, 0) != TOON_NO_INDEX;
    }
    const size_t joints = a->info.joint_count > 0 ? a->info.joint_count : a->node_count;
    return 4 * shared >= toon_min_size(joints, b->info.joint_count);
}

static toon_status fit(const toon_motion *source, toon_motion *motion, toon_error *err)
{
    const toon_model *from = source->model;
    const toon_model *to = motion->model;
    const size_t room = source->track_count + 2 * (size_t)TOON_BONE_COUNT;
    if (!TOON_ARENA_ARRAY(&motion->arena, motion->tracks, room)) {
        return toon_fail_memory(err);
    }
    const bool by_bones = from->body.whole && to->body.whole && !is_same_rig(from, to);
    if (by_bones) {
        TOON_TRY(toon_bake_bones(source, motion, err));
    }
    if (by_bones || shares_skeleton(from, to)) {
        bind_by_name(source, motion, by_bones);
    }
    return motion->track_count > 0 ? TOON_OK : fail_to_bind(from, to, err);
}

toon_status toon_motion_retarget(const toon_motion *motion, const toon_model *model,
                                 toon_motion **out, toon_error *err)
{
    *out = NULL;
    TOON_TRY(toon_check_humanoid_motion(motion, model, err));
    toon_arena arena = {.allocator = model->allocator};
    toon_motion *made = toon_arena_alloc(&arena, 1, sizeof *made);
    if (!made) {
        return toon_fail_memory(err);
    }
    const bool fits = !motion->model || motion->model == model;
    *made = fits ? *motion
                 : (toon_motion){.model = model, .name = motion->name, .seconds = motion->seconds};
    made->arena = arena;
    made->source = motion;
    made->file = NULL;
    const toon_status status = fits ? TOON_OK : fit(motion, made, err);
    if (status != TOON_OK) {
        toon_motion_destroy(made);
        return status;
    }
    *out = made;
    return TOON_OK;
}
