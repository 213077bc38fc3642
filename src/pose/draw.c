#include "pose/draw.h"

#include "base/error.h"
#include "base/maths.h"
#include "base/transform.h"
#include "mesh/deform.h"
#include "render/renderer.h"

#include <math.h>

typedef struct visit {
    toon_pose *pose;
    toon_mat4 transform; /* From model space to the world. */
    toon_draw_visitor *call;
    void *context;
} visit;

/* Sets those of pose->joints that the mesh uses, and returns the matrix from them to model space.
 * The renderer tells a mirror by the draw's transform alone, so if most of the mesh hangs from
 * mirrored joints, they hand their mirror on to that. */
static toon_mat4 load_joints(toon_pose *pose, const toon_skin *skin, const toon_mesh *mesh)
{
    float mirrored = 0;
    for (size_t i = 0; i < mesh->used_joint_count; i++) {
        const toon_joint_use use = mesh->used_joints[i];
        toon_mat4 *joint = &pose->joints[use.joint];
        *joint = toon_mat4_multiply(&pose->matrices[skin->nodes[use.joint]],
                                    &skin->inverse_binds[use.joint]);
        mirrored += toon_mat4_mirrors(joint) ? use.weight : -use.weight;
    }
    toon_mat4 after = toon_mat4_identity();
    after.m[0] = mirrored > 0 ? -1 : 1;
    for (size_t i = 0; mirrored > 0 && i < mesh->used_joint_count; i++) {
        toon_mat4 *joint = &pose->joints[mesh->used_joints[i].joint];
        *joint = toon_mat4_multiply(&after, joint);
    }
    return after;
}

/* Fills in a draw, and returns the matrix from its deformed mesh to model space. */
static toon_mat4 prepare_draw(visit *v, const toon_queued_part *item, toon_draw *draw)
{
    const toon_pose *pose = v->pose;
    const toon_node *node = &pose->model->nodes[item->node];
    const toon_part *part = &pose->model->parts[item->part];
    *draw = (toon_draw){
        .mesh = part->mesh,
        .material = &pose->shown_materials[part->material],
        .morph_weights = node->morph_count ? &pose->shown_morphs[node->first_morph] : NULL,
        .time = pose->playback.time,
    };
    toon_mat4 placed = pose->matrices[item->node];
    if (node->skin != TOON_NO_INDEX && part->mesh->joint_count > 0) {
        draw->joints = pose->joints;
        draw->joint_count = part->mesh->joint_count;
        placed = load_joints(v->pose, &pose->model->skins[node->skin], part->mesh);
    }
    if (node->instances) {
        const toon_mat4 *instance = &node->instances[item->instance];
        placed = draw->joints ? toon_mat4_multiply(instance, &placed)
                              : toon_mat4_multiply(&placed, instance);
    }
    draw->transform = toon_mat4_multiply(&v->transform, &placed);
    return placed;
}

/* The box round at most `most` of a draw's vertices, evenly picked, in the world. */
static toon_box sample_bounds(const toon_draw *draw, size_t most)
{
    toon_vec3 points[256];
    const size_t count = draw->mesh->vertex_count;
    const size_t step = toon_divide_up(count, toon_min_size(most, count));
    const size_t run = step == 1 ? sizeof points / sizeof points[0] : 1;
    toon_box box = toon_box_empty();
    for (size_t first = 0; first < count; first += run * step) {
        const size_t taken = toon_min_size(run, count - first);
        toon_draw_positions(draw, first, taken, points);
        for (size_t i = 0; i < taken; i++) {
            box = toon_box_include(box, points[i]);
        }
    }
    return box;
}

/* How far the middle of a part lies along the view, in no particular unit; 0 with no camera. */
static float depth_of(visit *v, const toon_queued_part *item, const toon_camera *camera)
{
    if (!camera) {
        return 0;
    }
    toon_draw draw;
    (void)prepare_draw(v, item, &draw);
    const toon_box box = toon_draw_deforms(&draw)
                             ? sample_bounds(&draw, 64)
                             : toon_box_transform(draw.mesh->bounds, &draw.transform);
    const float depth =
        toon_vec3_dot(toon_vec3_add(box.min, box.max), toon_vec3_sub(camera->target, camera->eye));
    return isnan(depth) ? 0 : depth;
}

/* Appends every instance of a node's parts to the queue, and returns its new length. */
static size_t queue_node(visit *v, size_t index, const toon_camera *camera, size_t count)
{
    const toon_model *model = v->pose->model;
    const toon_node *node = &model->nodes[index];
    const toon_shape *shape = &model->shapes[node->shape];
    for (size_t part = shape->first_part; part < shape->first_part + shape->part_count; part++) {
        const toon_alpha alpha = v->pose->shown_materials[model->parts[part].material].alpha;
        for (size_t instance = 0; instance < node->instance_count; instance++) {
            const toon_queued_part item = {index, instance, part};
            /* Opaque parts come first, then cutouts, then blended ones from far to near. */
            const uint32_t key = alpha == TOON_ALPHA_BLEND
                                     ? toon_sort_key(-depth_of(v, &item, camera))
                                     : alpha == TOON_ALPHA_MASK;
            v->pose->order[count] = (toon_sort_item){key, (uint32_t)count};
            v->pose->queue[count++] = item;
        }
    }
    return count;
}

/* Takes a face's axis from model space at rest into a draw's space, turning it with `mover`. */
static void turn_axis(const toon_pose *pose, size_t mover, const toon_mat4 *placed, toon_vec3 *axis)
{
    toon_vec3 turned = *axis;
    toon_vec3 local;
    if (mover != TOON_NO_INDEX &&
        toon_mat4_undo_direction(&pose->model->nodes[mover].rest_matrix, *axis, &local)) {
        turned = toon_mat4_direction(&pose->matrices[mover], local);
    }
    if (toon_mat4_undo_direction(placed, turned, &local) && toon_vec3_length(local) > 0) {
        *axis = toon_vec3_normalize(local);
    }
}

static toon_status turn_face(const toon_pose *pose, size_t mover, const toon_mat4 *placed,
                             toon_face *face, toon_error *err)
{
    if (face->bone) {
        const toon_status status =
            toon_model_find(pose->model, TOON_MODEL_NODES, face->bone, &mover, err);
        TOON_TRY(toon_error_at(err, status, "face.bone"));
    }
    turn_axis(pose, mover, placed, &face->forward);
    turn_axis(pose, mover, placed, &face->up);
    return TOON_OK;
}

/* Two-sided and blended, with nothing to put its triangles in order. */
static bool is_glass(const toon_material *material)
{
    return material->alpha == TOON_ALPHA_BLEND && material->cull == TOON_CULL_NONE &&
           !material->sort_triangles;
}

static toon_status visit_part(visit *v, const toon_queued_part *item, bool in_frame,
                              toon_error *err)
{
    const toon_model *model = v->pose->model;
    toon_draw draw;
    const toon_mat4 placed = prepare_draw(v, item, &draw);
    if (!in_frame) {
        return v->call(v->context, &draw, item->node, err);
    }
    toon_material material = *draw.material;
    draw.material = &material;
    if (material.face.map.texture) {
        const size_t mover = draw.joints ? TOON_NO_INDEX : item->node;
        TOON_TRY(turn_face(v->pose, mover, &placed, &material.face, err));
    }
    const toon_model_material *in_file = &model->materials[model->parts[item->part].material];
    /* A file's glass shows its far wall through its near one. MToon's authors order their own
     * triangles, as does a caller who makes a material so. */
    if (is_glass(&material) && is_glass(&in_file->settings) &&
        in_file->origin != TOON_ORIGIN_MTOON) {
        const toon_control outline = material.outline.width;
        material.cull = TOON_CULL_FRONT;
        material.outline.width = (toon_control){0};
        TOON_TRY(v->call(v->context, &draw, item->node, err));
        material.cull = TOON_CULL_BACK;
        material.outline.width = outline;
    }
    return v->call(v->context, &draw, item->node, err);
}

toon_status toon_pose_visit(toon_pose *pose, const toon_mat4 *transform, const toon_camera *camera,
                            toon_draw_visitor *visitor, void *context, toon_error *err)
{
    const toon_model *model = pose->model;
    visit v = {
        .pose = pose,
        .transform = transform ? *transform : toon_mat4_identity(),
        .call = visitor,
        .context = context,
    };
    toon_sight_place(&pose->sight, &v.transform, camera);
    toon_pose_run(pose, TOON_POSE_SHOW);
    size_t count = 0;
    for (size_t i = 0; i < model->node_count; i++) {
        if (pose->shown[i] && model->nodes[i].shape != TOON_NO_INDEX) {
            count = queue_node(&v, i, camera, count);
        }
    }
    toon_sort(pose->order, count);
    for (size_t i = 0; i < count; i++) {
        const toon_queued_part *item = &pose->queue[pose->order[i].index];
        const toon_status status = visit_part(&v, item, camera != NULL, err);
        const size_t material = model->parts[item->part].material;
        if (status != TOON_OK) {
            return toon_error_at(err, status, "material \"%s\"", model->materials[material].name);
        }
    }
    return TOON_OK;
}

static toon_status include_draw(void *box, const toon_draw *draw, size_t node, toon_error *err)
{
    (void)node;
    (void)err;
    *(toon_box *)box = toon_box_union(*(toon_box *)box, sample_bounds(draw, SIZE_MAX));
    return TOON_OK;
}

toon_box toon_pose_bounds(toon_pose *pose, const toon_mat4 *transform)
{
    toon_box box = toon_box_empty();
    (void)toon_pose_visit(pose, transform, NULL, include_draw, &box, NULL);
    return toon_box_is_empty(box) ? (toon_box){0} : box;
}

typedef struct submission {
    toon_renderer *renderer;
    uint32_t id;
    bool by_node;
} submission;

static toon_status submit_draw(void *context, const toon_draw *draw, size_t node, toon_error *err)
{
    const submission *to = context;
    toon_draw marked = *draw;
    marked.id = to->id + (to->by_node ? (uint32_t)node : 0);
    return toon_renderer_draw(to->renderer, &marked, err);
}

static toon_status submit(toon_pose *pose, const toon_mat4 *transform, submission to,
                          toon_error *err)
{
    const toon_frame *frame = toon_renderer_frame(to.renderer);
    if (!frame) {
        return toon_fail(err, TOON_ERROR_ARGUMENT,
                         "no frame is open; call toon_renderer_begin() before toon_pose_draw()");
    }
    return toon_pose_visit(pose, transform, &frame->camera, submit_draw, &to, err);
}

toon_status toon_pose_draw(toon_pose *pose, toon_renderer *renderer, const toon_mat4 *transform,
                           uint32_t id, toon_error *err)
{
    return submit(pose, transform, (submission){renderer, id, false}, err);
}

toon_status toon_pose_draw_nodes(toon_pose *pose, toon_renderer *renderer,
                                 const toon_mat4 *transform, uint32_t first_id, toon_error *err)
{
    if (first_id == 0 || pose->model->node_count > (size_t)(UINT32_MAX - first_id) + 1) {
        return toon_fail(err, TOON_ERROR_ARGUMENT,
                         "first_id must be at least 1, and leave an id for every node");
    }
    return submit(pose, transform, (submission){renderer, first_id, true}, err);
}
