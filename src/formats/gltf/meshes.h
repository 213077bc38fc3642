/* Meshes: planned on the loading thread, then decoded on any. */
#ifndef TOON_FORMATS_GLTF_MESHES_H
#define TOON_FORMATS_GLTF_MESHES_H

#include "formats/gltf/accessor.h"

enum {
    TOON_GLTF_JOINT_SETS = 8
};

typedef enum toon_gltf_mode {
    TOON_GLTF_TRIANGLES = 4,
    TOON_GLTF_STRIP,
    TOON_GLTF_FAN,
} toon_gltf_mode;

typedef struct toon_gltf_target {
    const toon_accessor *positions, *normals;
} toon_gltf_target;

/* Any accessor but `positions` may be NULL. */
typedef struct toon_gltf_primitive {
    size_t number; /* Within its mesh in the file. */
    toon_gltf_mode mode;
    size_t triangle_count;
    size_t material;
    const toon_accessor *indices, *positions, *normals, *tangents, *colors, *uvs[2];
    bool has_uvs[2]; /* Zeros stand in for a set that the material reads and the file lacks. */
    const toon_accessor *joints[TOON_GLTF_JOINT_SETS], *weights[TOON_GLTF_JOINT_SETS];
    size_t joint_set_count;
    toon_gltf_target *targets;
    size_t target_count;
} toon_gltf_primitive;

/* It becomes the model's shape of the same index, which is empty unless a node draws it. */
typedef struct toon_gltf_mesh {
    toon_gltf_primitive *primitives; /* Those with triangles; NULL until it is planned. */
    size_t primitive_count;
    size_t triangle_count, morph_count;
    size_t first_user, user_count; /* The nodes that draw it, linked by next_users. */
} toon_gltf_mesh;

/* Opens the accessors of a mesh, and counts what it will take against the limits. */
void toon_gltf_plan_mesh(toon_gltf *g, size_t index);

/* Fills in a desc with arrays from `arena`, keeping only the vertices that its triangles use. */
toon_status toon_gltf_decode_primitive(const toon_gltf_primitive *primitive, toon_arena *arena,
                                       toon_mesh_desc *out, toon_error *err);

#endif
