/* The part of a pose or a scene that a crop shows. */
#include "base/error.h"
#include "base/maths.h"
#include "base/text.h"
#include "base/transform.h"
#include "mesh/deform.h"
#include "model/face.h"
#include "pose/draw.h"
#include "scene/framing.h"
#include "scene/scene.h"

#include <math.h>
#include <string.h>

/* A close crop in the making. Heights are measured from the head's joint. */
typedef struct close_crop {
    toon_framing *framing;
    toon_turns turns;
    const toon_model *model;
    size_t head;       /* A node. */
    toon_vec3 joint;   /* Where it is in the world. */
    toon_vec3 up;      /* The model's, in the world. */
    bool by_height;    /* The head's joint moves no vertex, so all above it counts as head. */
    float top, bottom; /* Of the head, and of the whole model. */
    float cut;         /* Nothing lower needs to be in the picture. */
    float reach;       /* Nor does anything farther to the side. */
    size_t node;       /* The one being visited. */
} close_crop;

static bool is_upper(char c)
{
    return c >= 'A' && c <= 'Z';
}

static bool is_letter(char c)
{
    return is_upper(c) || (c >= 'a' && c <= 'z');
}

/* Says whether a node's name is the lower-case `word`, alone or after a prefix: "rig:Head". */
static bool names_bone(const char *name, const char *word)
{
    if (!toon_text_ends_in(toon_text_of(name), word)) {
        return false;
    }
    const size_t start = strlen(name) - strlen(word);
    return start == 0 || !is_letter(name[start - 1]) || is_upper(name[start]);
}

/* An avatar says which node a bone is. Elsewhere its name does, and a joint beats a mesh. */
static size_t find_bone(const toon_model *model, size_t bone)
{
    if (model->bones[bone] != TOON_NO_INDEX) {
        return model->bones[bone];
    }
    size_t found = TOON_NO_INDEX;
    for (size_t i = 0; i < model->node_count; i++) {
        if (names_bone(model->nodes[i].name, toon_bone_name(bone))) {
            if (model->nodes[i].shape == TOON_NO_INDEX) {
                return i;
            }
            found = i;
        }
    }
    return found;
}

static bool crop_applies(toon_crop crop, const toon_model *model)
{
    return crop == TOON_CROP_FULL || find_bone(model, TOON_BONE_HEAD) != TOON_NO_INDEX;
}

static toon_vec3 node_position(const toon_pose *pose, size_t node, const toon_mat4 *transform)
{
    const toon_mat4 matrix = toon_pose_node_matrix(pose, node);
    return toon_mat4_point(transform, (toon_vec3){matrix.m[12], matrix.m[13], matrix.m[14]});
}

static float height_of(const close_crop *crop, toon_vec3 point)
{
    return toon_vec3_dot(toon_vec3_sub(point, crop->joint), crop->up);
}

static bool is_on_head(const close_crop *crop, const toon_draw *draw, size_t vertex)
{
    return crop->by_height ||
           toon_hangs_from(crop->model,
                           toon_vertex_mover(crop->model, crop->node, draw->mesh, vertex, NULL),
                           crop->head);
}

static toon_vec3 within_reach(const close_crop *crop, toon_vec3 point)
{
    const toon_vec3 middle =
        toon_vec3_add(crop->joint, toon_vec3_scale(crop->up, height_of(crop, point)));
    const toon_vec3 out = toon_vec3_sub(point, middle);
    const float distance = toon_vec3_length(out);
    return distance > crop->reach
               ? toon_vec3_add(middle, toon_vec3_scale(out, crop->reach / distance))
               : point;
}

/* Finds the top and the bottom, and keeps nothing. */
static size_t measure(void *context, const toon_draw *draw, size_t first, size_t count,
                      toon_vec3 *positions)
{
    close_crop *crop = context;
    for (size_t i = 0; i < count; i++) {
        const float height = height_of(crop, positions[i]);
        crop->bottom = toon_min(height, crop->bottom);
        if (height > crop->top && is_on_head(crop, draw, first + i)) {
            crop->top = height;
        }
    }
    return 0;
}

static size_t keep_head(void *context, const toon_draw *draw, size_t first, size_t count,
                        toon_vec3 *positions)
{
    const close_crop *crop = context;
    const float cut = crop->by_height ? 0 : crop->cut;
    size_t kept = 0;
    for (size_t i = 0; i < count; i++) {
        if (height_of(crop, positions[i]) >= cut && is_on_head(crop, draw, first + i)) {
            positions[kept++] = within_reach(crop, positions[i]);
        }
    }
    return kept;
}

/* One pass over the vertices of a pose. */
typedef struct crop_pass {
    close_crop *crop;
    toon_vertex_filter *filter;
} crop_pass;

static toon_status add_draw(void *context, const toon_draw *draw, size_t node, toon_error *err)
{
    const crop_pass *pass = context;
    TOON_TRY(toon_check_cancel(&toon_framing_settings(pass->crop->framing)->cancel, err));
    pass->crop->node = node;
    return toon_framing_add_filtered(pass->crop->framing, draw, pass->filter, pass->crop,
                                     pass->crop->turns, err);
}

static toon_status run_pass(close_crop *crop, toon_pose *pose, const toon_mat4 *transform,
                            toon_vertex_filter *filter, toon_error *err)
{
    crop_pass pass = {crop, filter};
    return toon_framing_visit(crop->framing, pose, transform, add_draw, &pass, err);
}

/* A bust ends two thirds of the way from the head to the hips, and is as wide as the shoulders. */
static void add_chest(close_crop *crop, const toon_pose *pose, const toon_mat4 *transform)
{
    const size_t hips = find_bone(crop->model, TOON_BONE_HIPS);
    const float waist = hips == TOON_NO_INDEX
                            ? 0.4f * crop->bottom
                            : height_of(crop, node_position(pose, hips, transform));
    crop->cut = toon_min(0.67f * waist, 2 * crop->cut);

    const size_t left = crop->model->bones[TOON_BONE_LEFT_UPPER_ARM];
    const size_t right = crop->model->bones[TOON_BONE_RIGHT_UPPER_ARM];
    if (left != TOON_NO_INDEX && right != TOON_NO_INDEX) {
        const toon_vec3 a = node_position(pose, left, transform);
        const toon_vec3 b = node_position(pose, right, transform);
        const toon_vec3 arm = toon_vec3_scale(toon_vec3_sub(a, b), 0.3f);
        toon_framing_add_point(crop->framing, toon_vec3_add(a, arm), crop->turns);
        toon_framing_add_point(crop->framing, toon_vec3_sub(b, arm), crop->turns);
    }
}

/* From the unit sphere to where the skull is in the world. Returns false if none was found. */
static bool place_skull(const close_crop *crop, const toon_pose *pose, const toon_mat4 *transform,
                        toon_mat4 *out)
{
    const toon_mat4 from_rest = toon_mat4_inverse(&crop->model->nodes[crop->head].rest_matrix);
    const toon_mat4 in_head = toon_transform_under(&from_rest, &crop->model->skull);
    const toon_mat4 head = toon_pose_node_matrix(pose, crop->head);
    const toon_mat4 in_model = toon_mat4_multiply(&head, &in_head);
    *out = toon_mat4_multiply(transform, &in_model);
    return crop->model->skull.scale.x > 0;
}

/* Some avatars have nodes for their eyes, and do not list them as bones. */
static size_t find_eye(const close_crop *crop)
{
    const toon_model *model = crop->model;
    size_t eye = model->bones[TOON_BONE_LEFT_EYE];
    for (size_t i = 0; eye == TOON_NO_INDEX && i < model->node_count; i++) {
        const toon_node *node = &model->nodes[i];
        const bool named = names_bone(node->name, "eye") || names_bone(node->name, "eye.l") ||
                           names_bone(node->name, "eye_l");
        eye = named && node->shape == TOON_NO_INDEX && node->parent == crop->head ? i : eye;
    }
    return eye;
}

/* How much of the skull's height is face. Eyes are half way up that, so low ones have hair above.
 */
static float find_face_share(const close_crop *crop)
{
    const size_t eye = find_eye(crop);
    if (eye == TOON_NO_INDEX) {
        return 1;
    }
    const toon_transform *skull = &crop->model->skull;
    const toon_vec3 offset =
        toon_vec3_sub(toon_mat4_origin(&crop->model->nodes[eye].rest_matrix), skull->translation);
    const float height =
        toon_quat_turn(toon_quat_conjugate(skull->rotation), offset).y / skull->scale.y;
    return height > -1 ? toon_clamp(1 + height, 0.75f, 1) : 1;
}

/* The face is the front of the skull, from just below the chin to the top of the brow. */
static void add_face(const close_crop *crop, const toon_mat4 *skull)
{
    const float share = find_face_share(crop);
    for (int latitude = -90; latitude <= 90; latitude += 30) {
        for (int longitude = 0; longitude < 360; longitude += 30) {
            const float ring = toon_cos_degrees(latitude);
            const toon_vec3 point = {share * 1.05f * ring * toon_sin_degrees(longitude),
                                     share * (1.15f * toon_sin_degrees(latitude) + 0.98f) - 1,
                                     1 + share * 0.65f * (ring * toon_cos_degrees(longitude) - 1)};
            toon_framing_add_point(crop->framing, toon_mat4_point(skull, point), crop->turns);
        }
    }
}

/* To fit wide hair, a tall picture would have to show the whole body. So the taller it is, the
 * less of that it makes room for. */
static float find_reach(const toon_framing_desc *desc, float skull_radius)
{
    const float tallness = toon_min(2 * ((float)desc->height / (float)desc->width - 1), 1);
    return tallness > 0 ? 1.4f * skull_radius / sqrtf(tallness) : INFINITY;
}

static toon_status add_close_crop(close_crop *crop, toon_pose *pose, const toon_mat4 *transform,
                                  toon_error *err)
{
    crop->head = find_bone(crop->model, TOON_BONE_HEAD);
    if (crop->head == TOON_NO_INDEX) {
        return toon_fail(
            err, TOON_ERROR_ARGUMENT,
            "framing the face, head or bust needs an avatar, or a node named \"head\", and the "
            "model is without either; frame it in full");
    }
    crop->joint = node_position(pose, crop->head, transform);
    crop->up = toon_vec3_normalize(toon_mat4_direction(transform, (toon_vec3){0, 1, 0}));
    TOON_TRY(run_pass(crop, pose, transform, measure, err));
    if (crop->top == 0) {
        crop->by_height = true;
        TOON_TRY(run_pass(crop, pose, transform, measure, err));
    }

    const toon_framing_desc *desc = toon_framing_settings(crop->framing);
    toon_mat4 skull;
    const bool has_face = place_skull(crop, pose, transform, &skull);
    if (has_face && desc->crop == TOON_CROP_FACE) {
        add_face(crop, &skull);
        return TOON_OK;
    }
    crop->reach =
        find_reach(desc, has_face ? toon_vec3_length(toon_vec3_load(skull.m)) : crop->top / 2);
    crop->cut = -0.25f * crop->top; /* Below the chin. */
    if (desc->crop == TOON_CROP_BUST) {
        add_chest(crop, pose, transform);
    }
    crop->cut = toon_max(crop->cut, crop->bottom);
    const toon_vec3 lowest = toon_vec3_add(crop->joint, toon_vec3_scale(crop->up, crop->cut));
    toon_framing_add_point(crop->framing, lowest, crop->turns);
    return run_pass(crop, pose, transform, keep_head, err);
}

toon_status toon_framing_add_pose(toon_framing *framing, toon_pose *pose,
                                  const toon_mat4 *transform, const float *turns, size_t turn_count,
                                  toon_error *err)
{
    const toon_mat4 matrix = transform ? *transform : toon_mat4_identity();
    close_crop crop = {.framing = framing, .turns = {turns, turn_count}, .model = pose->model};
    if (toon_framing_settings(framing)->crop == TOON_CROP_FULL) {
        return run_pass(&crop, pose, &matrix, NULL, err);
    }
    return add_close_crop(&crop, pose, &matrix, err);
}

toon_status toon_framing_add_objects(toon_framing *framing, const toon_scene *scene,
                                     const float *turns, size_t turn_count, toon_error *err)
{
    const toon_crop crop = toon_framing_settings(framing)->crop;
    bool any = false;
    for (size_t i = 0; i < scene->entry_count; i++) {
        any = any || crop_applies(crop, scene->entries[i].object.model);
    }
    for (size_t i = 0; i < scene->entry_count; i++) {
        const toon_object *object = &scene->entries[i].object;
        if (any && !crop_applies(crop, object->model)) {
            toon_framing_add_backdrop(framing, toon_pose_bounds(object->pose, &object->transform));
        } else {
            TOON_TRY(toon_framing_add_pose(framing, object->pose, &object->transform, turns,
                                           turn_count, err));
        }
    }
    return TOON_OK;
}

toon_status toon_framing_add_scene(toon_framing *framing, const toon_scene *scene,
                                   const float *turns, size_t turn_count, toon_error *err)
{
    TOON_TRY(toon_framing_add_objects(framing, scene, turns, turn_count, err));
    return toon_ground_frame(scene, &scene->frame, framing, (toon_turns){turns, turn_count}, err);
}
