/** Models, their motions, and poses of them. load.h reads models and motions from files. */
#ifndef TOONRAST_MODEL_H
#define TOONRAST_MODEL_H

#include <toonrast/output.h>
#include <toonrast/renderer.h>

#ifdef __cplusplus
extern "C" {
#endif

/** The index of nothing, such as a root's parent. */
#define TOON_NO_INDEX SIZE_MAX

/** Meshes, textures, materials, a tree of nodes, and what moves them. It never changes, so any
 *  number of threads and poses may share it. The strings and clips that it hands out last as long
 *  as it does. In model space +Y is up, and an avatar faces +Z. */
typedef struct toon_model toon_model;

/** An animation: one of a model's clips, or a .vrma file, which plays on any avatar. It never
 *  changes. */
typedef struct toon_motion toon_motion;

/** One instance of a model, with its own joints, expressions and materials. Only its creation
 *  allocates. One thread uses a pose at a time. */
typedef struct toon_pose toon_pose;

/** Releases a model that no pose and no unfinished frame uses. NULL is ignored. */
void toon_model_destroy(toon_model *model);

/** What a model is, and how much it holds. toon_pose_bounds() gives its size. */
typedef struct toon_model_info {
    const char *format;           /**< "OBJ", "glTF", "VRM 0.x" or "VRM 1.0". */
    toon_color_space color_space; /**< The one that its materials are meant for. */
    size_t draw_count;            /**< The parts that a pose draws, every instance counted. */
    size_t vertex_count;          /**< In those draws. */
    size_t triangle_count;        /**< In those draws. */
    size_t texture_count;         /**< The images that its materials use. */
    size_t joint_count;           /**< The nodes that move a skin. */
    size_t morph_target_count;    /**< Over all its meshes. */
} toon_model_info;

/** Returns a model's format and counts. */
toon_model_info toon_model_describe(const toon_model *model);

/** Writes a model's size, counts and lists as one JSON object, whose keys docs/command-line.md
 *  gives under "info". It is UTF-8, and safe to print. The caller commits the output. */
toon_status toon_model_write_json(const toon_model *model, toon_output *output, toon_error *err);

/** The lists of named things in a model. Nodes, materials, clips and cameras keep their file's
 *  indices; a last material, "default", stands in where a mesh has none. */
typedef enum toon_model_list {
    TOON_MODEL_NODES,
    TOON_MODEL_MATERIALS,
    TOON_MODEL_CLIPS,
    TOON_MODEL_EXPRESSIONS, /**< An avatar's, by their VRM 1.0 names; else named morph targets. */
    TOON_MODEL_CAMERAS,
    TOON_MODEL_BONES, /**< A humanoid's bones, by their VRM 1.0 names, such as "head". */
    TOON_MODEL_TERMS, /**< Its title, authors and licence terms, by their file's keys. */
} toon_model_list;

/** Returns the length of a list. */
size_t toon_model_count(const toon_model *model, toon_model_list list);

/** Returns a name as the file gives it: "" if there is none, NULL past the end of the list. Names
 *  may repeat, and may hold control characters. */
const char *toon_model_name(const toon_model *model, toon_model_list list, size_t index);

/** Finds the first entry called `name`; failing that, in another letter case; failing that, `name`
 *  may be an index in digits. Among the nodes, a humanoid bone's name stands for its node. If there
 *  is none, the result is TOON_ERROR_ARGUMENT and the message lists the names there are; *index
 *  is then TOON_NO_INDEX. */
toon_status toon_model_find(const toon_model *model, toon_model_list list, const char *name,
                            size_t *index, toon_error *err);

/** A node's place in the tree. */
typedef struct toon_node_info {
    size_t parent;         /**< TOON_NO_INDEX for a root. */
    size_t triangle_count; /**< What the node itself draws, without its children. */
} toon_node_info;

/** Describes a node. Past the end of the list, that is an empty root. */
toon_node_info toon_model_describe_node(const toon_model *model, size_t node);

/** Returns the node of an entry in TOON_MODEL_BONES; TOON_NO_INDEX past the end. */
size_t toon_model_bone_node(const toon_model *model, size_t bone);

/** Says which humanoid bone a node is. */
typedef struct toon_bone_alias {
    const char *node; /**< Its name in the file. */
    const char *bone; /**< As VRM 1.0 names it, such as "leftUpperArm". */
} toon_bone_alias;

/** Names the bones of a rig whose own names are not recognised, or only in part. A node that the
 *  model lacks is passed over, so one list may serve several rigs; an unknown bone is
 *  TOON_ERROR_ARGUMENT. It changes the model, so call it before anything else uses that. */
toon_status toon_model_name_bones(toon_model *model, const toon_bone_alias *aliases, size_t count,
                                  toon_error *err);

/** Says whether a material is MToon, and so has a toon look of its author's making. */
bool toon_model_material_is_mtoon(const toon_model *model, size_t material);

/** Says whether an expression moves no vertex and changes no material, as exporters leave those
 *  that an author never filled in. */
bool toon_model_expression_is_empty(const toon_model *model, size_t expression);

/** Returns the text of an entry in TOON_MODEL_TERMS; NULL past the end. */
const char *toon_model_term(const toon_model *model, size_t term);

/** Returns one of the model's clips; NULL past the end. */
const toon_motion *toon_model_clip(const toon_model *model, size_t clip);

/** Returns the time of a motion's last key, in seconds. */
float toon_motion_duration(const toon_motion *motion);

/** Makes a motion that plays `motion` on `model`; both must outlive it. On the same rig, tracks
 *  bind by the names of their nodes. Between different humanoids, it allows for each bone's axes,
 *  units, facing, rest pose and leg length. If nothing binds, the result is TOON_ERROR_ARGUMENT and
 *  the message names nodes of both. On failure *out is NULL. */
toon_status toon_motion_retarget(const toon_motion *motion, const toon_model *model,
                                 toon_motion **out, toon_error *err);

/** Releases a motion that was loaded or retargeted. NULL is ignored. */
void toon_motion_destroy(toon_motion *motion);

/** Creates a pose at rest, from the model's allocator. The model must outlive it. On failure *out
 *  is NULL. */
toon_status toon_pose_create(const toon_model *model, toon_pose **out, toon_error *err);

/** Releases a pose. NULL is ignored. */
void toon_pose_destroy(toon_pose *pose);

/** Returns the pose's own copy of a material, to read or change; NULL past the end. */
toon_material *toon_pose_material(toon_pose *pose, size_t material);

/** Leaves a node and all below it undrawn, or brings them back. Past the end it does nothing. */
void toon_pose_set_hidden(toon_pose *pose, size_t node, bool hidden);

/** Sets an expression's weight, 0 to 1, until it is set again. Where a motion plays the same
 *  expression, the larger weight counts. A named morph target's replaces the file's default.
 *  Past the end it does nothing. */
void toon_pose_set_expression(toon_pose *pose, size_t expression, float weight);

/** Returns a node's morph weights, to read or change until the next play, and their number in
 *  *count. Expressions are laid over them. With none, or past the end, it is NULL and 0. */
float *toon_pose_morph_weights(toon_pose *pose, size_t node, size_t *count);

/** Has every later play turn a node by `degrees` about X, Y and Z in that order, on top of any
 *  motion; zero takes it back. The axes are those of a figure in a T-pose that faces +Z, as the
 *  node's parent carries them, so the same degrees do the same on every humanoid. Past the end it
 *  does nothing. */
void toon_pose_set_turn(toon_pose *pose, size_t node, toon_vec3 degrees);

/** How a humanoid stands wherever no motion moves it. Other models stay at rest. */
typedef enum toon_stance {
    TOON_STANCE_REST,          /**< As its file has it. */
    TOON_STANCE_RELAXED,       /**< Arms down; the same as toon_playback.relaxed. */
    TOON_STANCE_T_POSE,        /**< Arms out, legs straight. */
    TOON_STANCE_WAVE,          /**< The right hand raised. */
    TOON_STANCE_HANDS_ON_HIPS, /**< Elbows out. */
    TOON_STANCE_CHEER,         /**< Both arms up. */
} toon_stance;

/** One motion of a blend. Each value that they move becomes their weighted mean; where the weights
 *  of those that move it come to less than 1, the stance has the rest. So motions that move
 *  separate things play together, at a weight of 1 each. */
typedef struct toon_layer {
    const toon_motion *motion; /**< As in toon_playback. NULL is passed over. */
    float time;                /**< Seconds that it is ahead of the playback's time. */
    float weight;              /**< 0 or more. */
} toon_layer;

/** A moment of an animation. Zero is the rest pose. */
typedef struct toon_playback {
    const toon_motion *motion; /**< A clip of this model, or a .vrma. Default: none. */
    float time;                /**< Seconds, for the motion and for UV animation. Default: 0. */
    bool loop;                 /**< Repeat the motion from its first key to its last. Default: hold
                                    those keys. */
    bool in_place;             /**< Take out the body's travel over the ground. Default: false. */
    bool relaxed;              /**< Lower an avatar's arms from the T-pose, unless the motion moves
                                    them. Other models are left as they are. Default: false. */
    toon_stance stance;        /**< Default: rest. */
    const toon_layer *layers;  /**< A blend to play in place of `motion`. Default: none. */
    size_t layer_count;        /**< Default: 0. */
} toon_playback;

/** Puts every node and morph target where `playback` says, whatever came before. Another model's
 *  clip that has not been retargeted, or a .vrma on a model with no humanoid bones, is
 *  TOON_ERROR_ARGUMENT. */
toon_status toon_pose_play(toon_pose *pose, const toon_playback *playback, toon_error *err);

/** Returns a node's transform, to read or change until the next play; NULL past the end. */
toon_transform *toon_pose_node_transform(toon_pose *pose, size_t node);

/** Turns a node on the spot, by `degrees` about the model's X, Y and Z in that order, whichever way
 *  the node's own axes point. Past the end it does nothing. */
void toon_pose_turn_node(toon_pose *pose, size_t node, toon_vec3 degrees);

/** Returns the matrix from a node's space to model space, as for a prop held in a hand. Past the
 *  end it is the identity. */
toon_mat4 toon_pose_node_matrix(const toon_pose *pose, size_t node);

/** Returns one of the file's cameras, where the pose has it. Past the end it is all zero.
 *  `transform` takes model space to the world; NULL is the identity. */
toon_camera toon_pose_camera(const toon_pose *pose, size_t camera, const toon_mat4 *transform);

/** Returns the tight box round every vertex that the pose draws; all zero if it draws none.
 *  `transform` is as for toon_pose_camera(). It works in the pose's own memory, hence no const. */
toon_box toon_pose_bounds(toon_pose *pose, const toon_mat4 *transform);

/** Adds the pose's parts to the renderer's frame, the blended ones far to near. They all get `id`;
 *  with 0, each gets its own. The pose may then change and be drawn again in the same frame. On
 *  failure the frame keeps the parts added so far. `transform` is as for toon_pose_camera(). */
toon_status toon_pose_draw(toon_pose *pose, toon_renderer *renderer, const toon_mat4 *transform,
                           uint32_t id, toon_error *err);

/** The same, but the parts of node n get the id `first_id` + n, which is at least 1. So a pixel's
 *  id leads back to its node, whatever is hidden or sorted. */
toon_status toon_pose_draw_nodes(toon_pose *pose, toon_renderer *renderer,
                                 const toon_mat4 *transform, uint32_t first_id, toon_error *err);

#ifdef __cplusplus
}
#endif

#endif
