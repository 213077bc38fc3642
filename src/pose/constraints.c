/* Nodes that follow other nodes. */
#include "base/transform.h"
#include "pose/stages.h"

/* Each returns the turn that takes the node from its rest to its goal, in its own space. */

static toon_quat roll(toon_quat rest, toon_quat source_rest, toon_quat source, toon_vec3 axis)
{
    const toon_quat in_parent = toon_quat_multiply(source, toon_quat_conjugate(source_rest));
    const toon_quat turn = toon_quat_product(toon_quat_conjugate(rest), in_parent, rest);
    const toon_quat swing = toon_quat_arc(axis, toon_quat_turn(turn, axis));
    return toon_quat_multiply(toon_quat_conjugate(swing), turn);
}

static toon_quat aim(toon_pose *pose, const toon_constraint *constraint, toon_quat rest)
{
    pose->locals[constraint->node].rotation = rest;
    const toon_mat4 own = toon_pose_node_matrix(pose, constraint->node);
    const toon_mat4 source = toon_pose_node_matrix(pose, constraint->source);
    const toon_vec3 scale = pose->locals[constraint->node].scale;
    const toon_vec3 to = toon_mat4_local_point(&own, toon_mat4_origin(&source));
    return toon_quat_arc(constraint->axis,
                         (toon_vec3){to.x * scale.x, to.y * scale.y, to.z * scale.z});
}

static toon_quat find_turn(toon_pose *pose, const toon_constraint *constraint, toon_quat rest)
{
    const toon_quat source_rest = pose->model->nodes[constraint->source].rest.rotation;
    const toon_quat source = pose->locals[constraint->source].rotation;
    if (constraint->type == TOON_CONSTRAINT_ROTATION) {
        return toon_quat_multiply(toon_quat_conjugate(source_rest), source);
    }
    return constraint->type == TOON_CONSTRAINT_ROLL
               ? roll(rest, source_rest, source, constraint->axis)
               : aim(pose, constraint, rest);
}

void toon_stage_constraints(toon_pose *pose)
{
    const toon_rig *rig = &pose->model->rig;
    for (size_t i = 0; i < rig->constraint_count; i++) {
        const toon_constraint *constraint = &rig->constraints[i];
        const toon_quat rest = pose->model->nodes[constraint->node].rest.rotation;
        const toon_quat goal = toon_quat_multiply(rest, find_turn(pose, constraint, rest));
        pose->locals[constraint->node].rotation = toon_quat_slerp(rest, goal, constraint->weight);
    }
}
