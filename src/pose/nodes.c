/* Where a pose's nodes are. */
#include "base/transform.h"
#include "pose/stages.h"

void toon_stage_matrices(toon_pose *pose)
{
    const toon_model *model = pose->model;
    for (size_t i = 0; i < model->node_count; i++) {
        const size_t node = model->node_order[i];
        const size_t parent = model->nodes[node].parent;
        const bool is_root = parent == TOON_NO_INDEX;
        pose->matrices[node] = toon_transform_under(is_root ? &pose->root : &pose->matrices[parent],
                                                    &pose->locals[node]);
        pose->shown[node] =
            !pose->hidden[node] && !pose->invisible[node] && (is_root || pose->shown[parent]);
    }
}

toon_transform *toon_pose_node_transform(toon_pose *pose, size_t node)
{
    return node < pose->model->node_count ? &pose->locals[node] : NULL;
}

/* For TOON_NO_INDEX, that is the matrix above the roots. */
static toon_mat4 to_model_space(const toon_pose *pose, size_t node)
{
    toon_mat4 matrix = toon_mat4_identity();
    for (; node != TOON_NO_INDEX; node = pose->model->nodes[node].parent) {
        const toon_mat4 local = toon_transform_matrix(&pose->locals[node]);
        matrix = toon_mat4_multiply(&local, &matrix);
    }
    return toon_mat4_multiply(&pose->root, &matrix);
}

toon_mat4 toon_pose_node_matrix(const toon_pose *pose, size_t node)
{
    return node < pose->model->node_count ? to_model_space(pose, node) : toon_mat4_identity();
}

void toon_pose_turn_node(toon_pose *pose, size_t node, toon_vec3 degrees)
{
    toon_transform *local = toon_pose_node_transform(pose, node);
    if (!local) {
        return;
    }
    const toon_mat4 above = to_model_space(pose, pose->model->nodes[node].parent);
    const toon_transform parent = toon_transform_from_matrix(&above);
    toon_quat in_parent = toon_quat_product(toon_quat_conjugate(parent.rotation),
                                            toon_quat_from_degrees(degrees), parent.rotation);
    if (parent.scale.x < 0) { /* The same turn, as its mirror image in x. */
        in_parent.y = -in_parent.y;
        in_parent.z = -in_parent.z;
    }
    local->rotation = toon_quat_multiply(in_parent, local->rotation);
}

toon_camera toon_pose_camera(const toon_pose *pose, size_t camera, const toon_mat4 *transform)
{
    if (camera >= pose->model->camera_count) {
        return (toon_camera){0};
    }
    const toon_model_camera *found = &pose->model->cameras[camera];
    toon_mat4 matrix = to_model_space(pose, found->node);
    if (transform) {
        matrix = toon_mat4_multiply(transform, &matrix);
    }
    toon_camera result = found->lens;
    result.eye = toon_mat4_origin(&matrix);
    result.up = toon_vec3_normalize(toon_mat4_direction(&matrix, (toon_vec3){0, 1, 0}));

    /* A file gives no target. One as far off as the origin is a fair point to orbit, and loses
     * none of the direction to rounding. */
    const toon_vec3 ahead =
        toon_vec3_normalize(toon_mat4_direction(&matrix, (toon_vec3){0, 0, -1}));
    const float distance = toon_vec3_length(result.eye);
    result.target = toon_vec3_add(result.eye, toon_vec3_scale(ahead, distance > 0 ? distance : 1));
    return result;
}
