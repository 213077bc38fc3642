/* A mesh as the kernels read it. */
#ifndef TOON_MESH_MESH_H
#define TOON_MESH_MESH_H

#include "base/pool.h"

#include <toonrast/mesh.h>

#include <string.h>

/* Every stream has four floats per vertex, so one 16-byte load fetches a corner. */
typedef float toon_float4[4];

static inline void toon_float4_store(toon_float4 to, toon_vec3 v)
{
    to[0] = v.x;
    to[1] = v.y;
    to[2] = v.z;
}

/* It starts from 1, so that the origin does not give 0. */
static inline uint64_t toon_position_hash(const float position[3])
{
    uint64_t hash = 1;
    for (size_t i = 0; i < 3; i++) {
        const float value = position[i] + 0.0f; /* -0 is 0. */
        uint32_t bits = 0;
        memcpy(&bits, &value, sizeof bits);
        hash = (hash ^ bits) * 0x9E3779B97F4A7C15U;
        hash ^= hash >> 29;
    }
    return hash;
}

typedef enum toon_stream {
    TOON_STREAM_POSITION, /* x y z 0 */
    TOON_STREAM_NORMAL,   /* x y z 0: unit length, or zero for "use the face's" */
    TOON_STREAM_HULL,     /* x y z 0: the direction that an outline grows in */
    TOON_STREAM_TANGENT,  /* x y z sign */
    TOON_STREAM_UV,       /* u0 v0 u1 v1 */
    TOON_STREAM_COLOR,    /* r g b a */
    TOON_STREAM_ISLAND,   /* Least u v, greatest u v. Only a draw has it; see islands.h. */
    TOON_STREAM_COUNT,
} toon_stream;

/* Streams and indices may be read this many elements past their end, which hold zeros. */
enum {
    TOON_MESH_PADDING = 16
};

/* What one morph target adds to one vertex. */
typedef struct toon_morph_delta {
    uint32_t vertex;
    toon_vec3 position, normal;
} toon_morph_delta;

/* A joint that moves a mesh, and the sum of its weights there. */
typedef struct toon_joint_use {
    size_t joint;
    float weight;
} toon_joint_use;

struct toon_mesh {
    toon_allocator allocator;
    size_t vertex_count, triangle_count;
    toon_float4 *streams[TOON_STREAM_COUNT]; /* Tangents, UVs and colours may be NULL. */
    bool has_uv_set[2];
    uint32_t *indices;
    toon_box bounds;

    /* For toon_mesh_neighbours(), which fills the room through the pointer of a const mesh. */
    _Atomic(uint32_t *) *neighbours, room_for_neighbours;
    _Atomic(uint32_t *) *solids, room_for_solids;      /* Likewise. */
    _Atomic(toon_float4 *) *islands, room_for_islands; /* Likewise. */
    void *update_room;                                 /* NULL until its shape is first updated. */

    /* What toon_face.smooth puts in place of the normals; may be NULL. The fourth value is how much
     * of a vertex is face, 0 to 1. */
    toon_float4 *face_normals;

    size_t joints_per_vertex;
    size_t joint_count; /* One more than the highest joint that has a weight. */
    uint16_t *joints;
    float *weights;

    /* A mesh may use a few joints of a large skin, and a draw copies only those. */
    toon_joint_use *used_joints;
    size_t used_joint_count;
    uint16_t *packed_joints; /* As `joints`, but places in used_joints. */

    /* Most targets move few vertices, so only those are kept: target i has the deltas from
     * morph_starts[i] up to morph_starts[i + 1], in rising vertex order. */
    size_t morph_target_count;
    size_t *morph_starts;
    toon_morph_delta *morph_deltas;
};

/* Creates the `count` parts of one shape, such as those with different materials. Their outlines
 * close where they meet. `pool` may be NULL. On failure every out[i] is NULL. */
toon_status toon_mesh_create_parts(const toon_mesh_desc *descs, size_t count, toon_pool *pool,
                                   toon_mesh **out, toon_error *err);

#endif
