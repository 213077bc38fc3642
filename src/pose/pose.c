#include "pose/pose.h"

#include "base/error.h"
#include "base/maths.h"
#include "base/memory.h"
#include "pose/stages.h"

#include <math.h>

void toon_pose_run(toon_pose *pose, toon_pose_phase phase)
{
    static const struct {
        toon_pose_phase phase;
        toon_stage *run;
    } stages[] = {
        {TOON_POSE_PLAY, toon_stage_rest},
        {TOON_POSE_PLAY, toon_stage_stance},
        {TOON_POSE_PLAY, toon_stage_clips},
        {TOON_POSE_PLAY, toon_stage_turns},
        {TOON_POSE_PLAY, toon_stage_constraints},
        /* Here the caller sets bones by hand, and steps the springs. */
        {TOON_POSE_SHOW, toon_stage_gaze},
        {TOON_POSE_SHOW, toon_stage_dials},
        {TOON_POSE_SHOW, toon_stage_expressions},
        {TOON_POSE_SHOW, toon_stage_constraints},
        {TOON_POSE_SHOW, toon_stage_matrices},
    };
    for (size_t i = 0; i < TOON_COUNT_OF(stages); i++) {
        if (stages[i].phase == phase) {
            stages[i].run(pose);
        }
    }
}

static toon_status check_layer(const toon_model *model, toon_layer layer, float time,
                               toon_error *err)
{
    const toon_motion *motion = layer.motion;
    if (!isfinite(time + layer.time)) {
        return toon_fail(err, TOON_ERROR_ARGUMENT, "time: it must be a finite number of seconds");
    }
    if (!(layer.weight >= 0 && layer.weight <= 1e6f)) {
        return toon_fail(err, TOON_ERROR_ARGUMENT, "weight: it must be 0 to 1e6");
    }
    if (motion && motion->model && motion->model != model) {
        return toon_fail(err, TOON_ERROR_ARGUMENT,
                         "motion: it is a clip of another model; fit it to this one with "
                         "toon_motion_retarget()");
    }
    return motion ? toon_check_humanoid_motion(motion, model, err) : TOON_OK;
}

toon_status toon_check_humanoid_motion(const toon_motion *motion, const toon_model *model,
                                       toon_error *err)
{
    if (!motion->model && model->bones[TOON_BONE_HIPS] == TOON_NO_INDEX) {
        return toon_fail(
            err, TOON_ERROR_ARGUMENT,
            "a .vrma motion moves a humanoid, and this model has no humanoid bones; name them "
            "under \"humanoid\", or play one of the model's own clips");
    }
    return TOON_OK;
}

toon_status toon_pose_play(toon_pose *pose, const toon_playback *playback, toon_error *err)
{
    if (playback->layer_count > 0 && !playback->layers) {
        return toon_fail(err, TOON_ERROR_ARGUMENT, "layers is NULL, but layer_count is not 0");
    }
    if ((unsigned)playback->stance > TOON_STANCE_CHEER) {
        return toon_fail(err, TOON_ERROR_ARGUMENT, "stance: it must be a toon_stance");
    }
    for (size_t i = 0; i < toon_layer_count(playback); i++) {
        TOON_TRY(check_layer(pose->model, toon_layer_of(playback, i), playback->time, err));
    }
    pose->playback = *playback;
    toon_pose_run(pose, TOON_POSE_PLAY);
    return TOON_OK;
}

static bool allocate_arrays(toon_pose *pose)
{
    const toon_model *model = pose->model;
    toon_arena *arena = &pose->arena;
    return TOON_ARENA_ARRAY(arena, pose->locals, model->node_count) &&
           TOON_ARENA_ARRAY(arena, pose->hidden, model->node_count) &&
           TOON_ARENA_ARRAY(arena, pose->turns, model->node_count) &&
           TOON_ARENA_ARRAY(arena, pose->blended, toon_blended_count(model)) &&
           TOON_ARENA_ARRAY(arena, pose->morphs, model->morph_count) &&
           TOON_ARENA_ARRAY(arena, pose->invisible, model->node_count) &&
           TOON_ARENA_ARRAY(arena, pose->dials, model->dial_count) &&
           TOON_ARENA_ARRAY(arena, pose->morphs_played, model->node_count) &&
           TOON_ARENA_ARRAY(arena, pose->is_set, model->expression_count) &&
           TOON_ARENA_ARRAY(arena, pose->set_expressions, model->expression_count) &&
           TOON_ARENA_ARRAY(arena, pose->played_expressions, model->expression_count) &&
           TOON_ARENA_ARRAY(arena, pose->materials, model->material_count) &&
           TOON_ARENA_ARRAY(arena, pose->springs.swings,
                            model->rig.springs ? model->node_count : 0) &&
           TOON_ARENA_ARRAY(arena, pose->springs.colliders, model->rig.collider_count) &&
           TOON_ARENA_ARRAY(arena, pose->matrices, model->node_count) &&
           TOON_ARENA_ARRAY(arena, pose->shown, model->node_count) &&
           TOON_ARENA_ARRAY(arena, pose->shown_morphs, model->morph_count) &&
           TOON_ARENA_ARRAY(arena, pose->shown_materials, model->material_count) &&
           TOON_ARENA_ARRAY(arena, pose->joints, model->most_skin_joints) &&
           TOON_ARENA_ARRAY(arena, pose->queue, model->info.draw_count) &&
           TOON_ARENA_ARRAY(arena, pose->order, 2 * model->info.draw_count);
}

toon_status toon_pose_create(const toon_model *model, toon_pose **out, toon_error *err)
{
    *out = NULL;
    toon_arena arena = {.allocator = model->allocator};
    toon_pose *pose = toon_arena_alloc(&arena, 1, sizeof *pose);
    if (!pose) {
        return toon_fail_memory(err);
    }
    *pose = (toon_pose){.model = model, .arena = arena};
    if (!allocate_arrays(pose)) {
        toon_pose_destroy(pose);
        return toon_fail_memory(err);
    }
    for (size_t i = 0; i < model->material_count; i++) {
        pose->materials[i] = model->materials[i].settings;
    }
    toon_pose_run(pose, TOON_POSE_PLAY);
    *out = pose;
    return TOON_OK;
}

void toon_pose_destroy(toon_pose *pose)
{
    if (pose) {
        toon_arena_clear(&pose->arena);
    }
}

toon_material *toon_pose_material(toon_pose *pose, size_t material)
{
    return material < pose->model->material_count ? &pose->materials[material] : NULL;
}

void toon_pose_set_hidden(toon_pose *pose, size_t node, bool hidden)
{
    if (node < pose->model->node_count) {
        pose->hidden[node] = hidden;
    }
}

void toon_pose_set_expression(toon_pose *pose, size_t expression, float weight)
{
    if (expression < pose->model->expression_count) {
        pose->is_set[expression] = true;
        pose->set_expressions[expression] = toon_clamp(weight, 0, 1);
    }
}

float *toon_pose_morph_weights(toon_pose *pose, size_t node, size_t *count)
{
    *count = node < pose->model->node_count ? pose->model->nodes[node].morph_count : 0;
    return *count > 0 ? &pose->morphs[pose->model->nodes[node].first_morph] : NULL;
}
