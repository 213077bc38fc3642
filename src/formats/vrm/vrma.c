/* A .vrma file, freed from the skeleton that it was recorded on. */
#include "base/memory.h"
#include "base/transform.h"
#include "formats/vrm/vrm.h"

#include <string.h>

/* Playing looks each one up by name. */
enum {
    MOST_EXPRESSIONS = 1024
};

/* The tracks that move one node. One that is missing has no keys. */
typedef struct node_tracks {
    toon_track rotation, translation;
} node_tracks;

static node_tracks *read_tracks(toon_gltf *g)
{
    const json_t *animation = toon_gltf_entry(g, "animations", 0);
    const json_t *channels = toon_gltf_list(g, animation, "channels");
    node_tracks *tracks = toon_gltf_alloc(g, &g->scratch, g->model->node_count, sizeof *tracks);
    for (size_t i = 0; tracks && i < json_array_size(channels); i++) {
        toon_track track;
        if (!toon_gltf_read_track(g, 0, i, &track)) {
            continue;
        }
        if (track.type == TOON_TRACK_ROTATION) {
            tracks[track.target].rotation = track;
        } else if (track.type == TOON_TRACK_TRANSLATION) {
            tracks[track.target].translation = track;
        }
    }
    return tracks;
}

static size_t row_count(const toon_track *track)
{
    return track->key_count * (track->interpolation == TOON_INTERPOLATE_CUBIC ? 3 : 1);
}

/* Adds a copy of a track for a bone, and returns its values for the caller to fill in. */
static float *add_bone_track(toon_gltf *g, toon_motion *motion, toon_track track, size_t bone)
{
    float *values = NULL;
    if (track.key_count > 0 &&
        TOON_GLTF_ARRAY(g, g->keys, values, row_count(&track) * track.width)) {
        track.target = bone;
        track.values = values;
        toon_motion_add_track(motion, &track);
    }
    return values;
}

/* The product is linear in the rotation, so it serves for tangents too. */
static void add_rotation(toon_gltf *g, toon_motion *motion, const toon_track *track, size_t bone)
{
    const toon_node *node = &g->model->nodes[g->model->bones[bone]];
    const toon_quat above = toon_transform_from_matrix(toon_rest_above(g->model, node)).rotation;
    const toon_quat undo =
        toon_quat_conjugate(toon_transform_from_matrix(&node->rest_matrix).rotation);
    float *values = add_bone_track(g, motion, *track, bone);
    for (size_t i = 0; values && i < row_count(track); i++) {
        const toon_quat turn =
            toon_quat_product(above, toon_quat_load(&track->values[4 * i]), undo);
        memcpy(&values[4 * i], &turn, sizeof turn);
    }
}

static void add_hips_translation(toon_gltf *g, toon_motion *motion, const toon_track *track)
{
    const toon_node *hips = &g->model->nodes[g->model->bones[TOON_BONE_HIPS]];
    const toon_mat4 *above = toon_rest_above(g->model, hips);
    const float height = toon_mat4_origin(&hips->rest_matrix).y;
    if (track->key_count > 0 && height < 1e-6f) {
        toon_gltf_warn(g, NULL, NULL,
                       "its hips rest no higher than the ground, so their travel has "
                       "no scale and is skipped");
        return;
    }
    float *values = add_bone_track(g, motion, *track, TOON_BONE_HIPS);
    for (size_t i = 0; values && i < row_count(track); i++) {
        const bool tangent = track->interpolation == TOON_INTERPOLATE_CUBIC && i % 3 != 1;
        const toon_vec3 local = toon_vec3_load(&track->values[3 * i]);
        const toon_vec3 moved =
            tangent ? toon_mat4_direction(above, local) : toon_mat4_point(above, local);
        const toon_vec3 in_heights = toon_vec3_scale(moved, 1 / height);
        memcpy(&values[3 * i], &in_heights, sizeof in_heights);
    }
}

static void add_expressions(toon_gltf *g, toon_motion *motion, json_t *set,
                            const node_tracks *tracks)
{
    for (void *at = json_object_iter(set); at; at = json_object_iter_next(set, at)) {
        const char *name = json_object_iter_key(at);
        const size_t node =
            toon_gltf_loose_index(g, toon_gltf_object(g, set, name), "node", "nodes");
        if (node != TOON_NO_INDEX && tracks[node].translation.key_count > 0) {
            toon_track track = tracks[node].translation;
            track.type = TOON_TRACK_EXPRESSION;
            toon_gltf_check(g, toon_arena_string(g->keys, name, &track.expression, g->err));
            toon_motion_add_track(motion, &track);
        }
    }
}

static void add_gaze(toon_gltf *g, toon_motion *motion, const json_t *look_at,
                     const node_tracks *tracks)
{
    const size_t node = toon_gltf_loose_index(g, look_at, "node", "nodes");
    if (node != TOON_NO_INDEX && tracks[node].rotation.key_count > 0) {
        motion->gaze = tracks[node].rotation;
        motion->seconds = toon_max(motion->seconds, motion->gaze.times[motion->gaze.key_count - 1]);
    }
}

static void fill_motion(toon_gltf *g, const json_t *extension, toon_motion *motion)
{
    const json_t *expressions = toon_gltf_object(g, extension, "expressions");
    json_t *preset = toon_gltf_object(g, expressions, "preset");
    json_t *custom = toon_gltf_object(g, expressions, "custom");
    const size_t expression_count = json_object_size(preset) + json_object_size(custom);
    if (expression_count > MOST_EXPRESSIONS) {
        toon_gltf_check(g, toon_fail(g->err, TOON_ERROR_LIMIT,
                                     "it has more than %d expressions; leave some out",
                                     MOST_EXPRESSIONS));
    }
    const node_tracks *tracks = read_tracks(g);
    if (!tracks ||
        !TOON_GLTF_ARRAY(g, g->keys, motion->tracks, TOON_BONE_COUNT + 1 + expression_count)) {
        return;
    }
    const size_t *bones = g->model->bones;
    for (size_t bone = 0; bone < TOON_BONE_COUNT; bone++) {
        if (bones[bone] != TOON_NO_INDEX) {
            add_rotation(g, motion, &tracks[bones[bone]].rotation, bone);
        }
    }
    if (bones[TOON_BONE_HIPS] != TOON_NO_INDEX) {
        add_hips_translation(g, motion, &tracks[bones[TOON_BONE_HIPS]].translation);
    }
    add_expressions(g, motion, preset, tracks);
    add_expressions(g, motion, custom, tracks);
    add_gaze(g, motion, toon_gltf_object(g, extension, "lookAt"), tracks);
}

/* Telling it from the bytes spares a large file from being parsed twice. */
bool toon_is_vrma(toon_text content)
{
    for (; !toon_text_is_empty(content); content.at++) {
        if (*content.at == '"' && toon_text_starts(content, "\"VRMC_vrm_animation\"")) {
            return true;
        }
    }
    return false;
}

static void read_humanoid(toon_gltf *g)
{
    const json_t *extension = toon_gltf_extension(g, g->root, "VRMC_vrm_animation");
    if (!extension || toon_gltf_count(g, "animations") == 0) {
        toon_gltf_check(g, toon_fail(g->err, TOON_ERROR_FORMAT,
                                     "it is not a .vrma motion, which has the extension "
                                     "VRMC_vrm_animation and an animation; export one, or play a "
                                     "clip of the model's own"));
    }
    toon_vrm_read_bones(g, extension);
}

toon_status toon_vrma_read(toon_loader *loader, const toon_file *file, toon_motion **out,
                           toon_error *err)
{
    static toon_gltf_step *const steps[] = {read_humanoid, toon_gltf_read_nodes,
                                            toon_gltf_finish_tree, toon_gltf_plan_clips};
    toon_gltf g;
    toon_gltf_begin(&g, &toon_vrm_layer, loader, file, err);
    toon_gltf_run(&g, steps, TOON_COUNT_OF(steps));

    toon_arena arena = {.allocator = loader->allocator};
    toon_motion *motion = toon_gltf_alloc(&g, &arena, 1, sizeof *motion);
    if (motion) {
        *motion = (toon_motion){.arena = arena, .name = ""};
        g.keys = &motion->arena;
        fill_motion(&g, toon_gltf_extension(&g, g.root, "VRMC_vrm_animation"), motion);
    }
    if (!toon_gltf_ok(&g)) {
        toon_motion_destroy(motion);
        motion = NULL;
    }
    *out = motion;
    return toon_gltf_end(&g);
}
