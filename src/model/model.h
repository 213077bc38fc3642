/* A model as every file reader leaves it, and the calls that build one:
 *
 *     toon_model_create(), toon_model_add_*() in any order, toon_model_finish()
 *
 * A reader checks the indices that it stores, and calls toon_model_destroy() on any failure. */
#ifndef TOON_MODEL_MODEL_H
#define TOON_MODEL_MODEL_H

#include "base/pool.h"
#include "model/dial.h"
#include "model/expression.h"
#include "model/humanoid.h"
#include "model/motion.h"
#include "model/rig.h"

#include <toonrast/model.h>

/* Where a material came from, which decides how much of it a style may change. */
typedef enum toon_origin {
    TOON_ORIGIN_FILE,     /* The file's, and not made for toon shading. */
    TOON_ORIGIN_MTOON,    /* A toon look of its author's making. */
    TOON_ORIGIN_STAND_IN, /* The reader's or the exporter's, for meshes that had none. */
} toon_origin;

typedef struct toon_model_material {
    const char *name;
    toon_material settings;
    toon_origin origin;
    bool is_hair;              /* Its name says so. */
    toon_alpha plainest_alpha; /* If it blends: the simplest mode that would look the same. */
    bool is_shell; /* Some of it is inside out on purpose, so its backs must not be drawn. */
} toon_model_material;

/* The triangles of a shape that share one material. */
typedef struct toon_part {
    toon_mesh *mesh;
    size_t material;
} toon_part;

/* What a node draws: a run of the model's parts. */
typedef struct toon_shape {
    size_t first_part, part_count;
    size_t vertex_count, triangle_count;
    size_t morph_count, joint_count; /* The most that any part has. */
} toon_shape;

typedef struct toon_skin {
    size_t joint_count;
    const size_t *nodes;
    const toon_mat4 *inverse_binds;
} toon_skin;

typedef struct toon_node {
    const char *name;
    size_t parent, shape, skin; /* Each may be TOON_NO_INDEX. */
    toon_transform rest;
    bool invisible;             /* With its children, unless a clip says otherwise. */
    float *rest_morphs;         /* One weight per morph target of the shape; NULL for zeros. */
    const toon_mat4 *instances; /* If not NULL, the shape is drawn once at each of these. */
    size_t instance_count;      /* 1 without them. */

    /* Set by toon_model_finish(). */
    toon_mat4 rest_matrix;           /* To model space. */
    size_t first_morph, morph_count; /* Its run of a pose's morph weights. */
    size_t depth;                    /* 1 for a root. */
    bool carries_body;               /* It is the hips, or over half of the model hangs from it. */
    bool is_joint;                   /* It moves a skin. */
    toon_quat t_pose; /* Its rotation in body space, in the T-pose if there is one, else at rest. */
} toon_node;

/* It looks along its node's -Z; only the lens is set in `lens`. */
typedef struct toon_model_camera {
    const char *name;
    size_t node; /* May be TOON_NO_INDEX. */
    toon_camera lens;
} toon_model_camera;

/* A distant one shines along its node's -Z. */
typedef struct toon_model_light {
    size_t node;
    bool distant, has_cone;
    toon_vec3 power; /* Linear red, green and blue: lux if it is distant, else candela. */
    float range;     /* 0 for none. */
} toon_model_light;

typedef struct toon_term {
    const char *name, *text;
} toon_term;

typedef struct toon_named {
    const char *name;
    size_t index;
} toon_named;

struct toon_model {
    toon_allocator allocator;
    toon_arena arena;     /* Names, and the arrays below that no toon_model_add_*() grows. */
    toon_model_info info; /* toon_model_finish() sets the counts. */
    toon_mat4 root;       /* The parent of every root node. Starts as the identity. */
    bool front_unknown;   /* Its format has no agreed front. */
    bool sides_unknown;   /* Its format cannot ask for both sides of a surface to be drawn. */
    bool filters_unknown; /* Nor for a texture's filter. */

    toon_texture **textures;
    toon_model_material *materials;
    toon_part *parts;
    toon_shape *shapes;
    toon_node *nodes;
    size_t texture_count, material_count, part_count, shape_count, node_count;

    toon_rig rig;
    toon_skin *skins;
    toon_motion *clips;
    toon_expression *expressions;
    toon_model_camera *cameras;
    toon_term *terms;
    size_t skin_count, clip_count, expression_count, camera_count, term_count;
    toon_model_light *lights;
    toon_dial *dials;
    size_t light_count, dial_count;
    size_t bones[TOON_BONE_COUNT]; /* Each one's node, or TOON_NO_INDEX. */

    /* Set by toon_model_finish(). */
    toon_body body;
    size_t *node_order;      /* Parents before their children. */
    size_t morph_count;      /* Weights in a pose. */
    size_t most_skin_joints; /* In any one skin. */

    /* Set by toon_model_find_face(): from a unit sphere to model space at rest; zero if none. */
    toon_transform skull;

    toon_named *by_name[TOON_MODEL_TERMS + 1]; /* Each list by name in any case, then by index. */
};

/* The matrix from the space of a node's parent to model space, at rest. */
static inline const toon_mat4 *toon_rest_above(const toon_model *model, const toon_node *node)
{
    return node->parent == TOON_NO_INDEX ? &model->root : &model->nodes[node->parent].rest_matrix;
}

/* `format` is a literal for toon_model_info. On failure *out is NULL. */
toon_status toon_model_create(const toon_allocator *allocator, const char *format,
                              toon_color_space color_space, toon_model **out, toon_error *err);

/* Each of these appends one element, whose index is the count before the call. Names are copied. */

/* Takes the texture, and destroys it on failure. */
toon_status toon_model_add_texture(toon_model *model, toon_texture *texture, toon_error *err);

toon_status toon_model_add_material(toon_model *model, const char *name,
                                    const toon_material *settings, toon_origin origin,
                                    toon_error *err);

/* Makes `count` parts, perhaps none, whose outlines close where they meet. Part i is descs[i] in
 * materials[i]. `pool` may be NULL. */
toon_status toon_model_add_shape(toon_model *model, const toon_mesh_desc *descs,
                                 const size_t *materials, size_t count, toon_pool *pool,
                                 toon_error *err);

/* The same in two steps, so that threads can each fill a different shape while none is added. */
toon_status toon_model_add_empty_shape(toon_model *model, size_t part_count, toon_error *err);
toon_status toon_model_fill_shape(toon_model *model, size_t index, const toon_mesh_desc *descs,
                                  const size_t *materials, toon_pool *pool, toon_error *err);

/* Adds a root at the origin that draws `shape`, which may be TOON_NO_INDEX. The reader may then
 * change its other fields. */
toon_status toon_model_add_node(toon_model *model, const char *name, size_t shape, toon_error *err);

/* Works out all that follows from the nodes. A cycle is TOON_ERROR_FORMAT. */
toon_status toon_model_finish(toon_model *model, toon_error *err);

/* Turns a finished model whose up is +Z, and whose front is -Y, to stand as others do. */
void toon_model_stand_up(toon_model *model);

/* Returns the translation that puts a node at `place` when its parent is at `above`, or its own if
 * that matrix is flat. */
toon_vec3 toon_translation_to(const toon_node *node, const toon_mat4 *above, toon_vec3 place);

/* Says whether a node is `ancestor`, or below it. */
bool toon_hangs_from(const toon_model *model, size_t node, size_t ancestor);

/* Returns the bone that a node is, or TOON_NO_INDEX. */
size_t toon_bone_of_node(const toon_model *model, size_t node);

/* Fills in each missing bone that a node's name suggests. */
void toon_recognise_bones(toon_model *model);

/* Works out `body` and each node's `t_pose`. Where the file names no bones they are recognised,
 * and forgotten again unless they make a whole body. */
void toon_model_find_body(toon_model *model);

/* The `t_pose` of a node's parent. */
toon_quat toon_t_pose_above(const toon_model *model, const toon_node *node);

/* Returns turn * from, which are in the body space of the T-pose, in that of the node's parent. */
toon_quat toon_turn_under_parent(const toon_model *model, const toon_node *node, toon_quat turn,
                                 toon_quat from);

/* Fills in by_name, once the model is whole. Nothing can be found by name before. */
toon_status toon_model_sort_names(toon_model *model, toon_error *err);

/* Returns the first index, `from` or later, with exactly this name, or TOON_NO_INDEX. */
size_t toon_model_next_named(const toon_model *model, toon_model_list list, const char *name,
                             size_t from);

/* Gives a file's material, which has no shadow colour, one that follows from its base map and base
 * colour, and a narrow band. */
void toon_material_derive_shade(toon_material *material);

/* Returns the shadow colour over the base colour. */
toon_rgb toon_material_shade_tint(const toon_material *material);

#endif
