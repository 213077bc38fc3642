/** Triangle meshes, with optional skinning weights and morph targets. */
#ifndef TOONRAST_MESH_H
#define TOONRAST_MESH_H

#include <toonrast/maths.h>

#ifdef __cplusplus
extern "C" {
#endif

/** The most vertices, and the most triangles, in one mesh. */
#define TOON_MAX_MESH_ELEMENTS (1U << 26)

/** A shape that a mesh can move toward: one offset per vertex, x y z. Either array may be NULL. */
typedef struct toon_morph_target {
    const float *positions; /**< Added to the positions, times the target's weight. */
    const float *normals;   /**< Added to the normals likewise. */
} toon_morph_target;

/** Zero-initialise, then set what you need. Each array is packed, with one element per vertex. */
typedef struct toon_mesh_desc {
    size_t vertex_count;     /**< 1 to TOON_MAX_MESH_ELEMENTS. Required. */
    const float *positions;  /**< x y z, finite. Required. */
    const float *normals;    /**< x y z. Where absent, zero or NaN, the face's own is used. */
    const float *uvs[2];     /**< u v for each set; v = 0 is an image's bottom. Default: (0, 0). */
    const float *colors;     /**< r g b a, used as they are in both colour spaces. Default: 1. */
    const float *tangents;   /**< x y z and the bitangent's sign. Default: derived from the UVs. */
    const uint32_t *indices; /**< Three per triangle, counter-clockwise from the front. Default:
                                  the vertices in order. */
    size_t index_count;      /**< A multiple of 3. Required with `indices`. */

    int joints_per_vertex;  /**< 0 to 32. Default: 0, a rigid mesh. */
    const uint16_t *joints; /**< That many indices into toon_draw.joints. */
    const float *weights;   /**< As many weights. They are scaled to sum to 1. */

    const toon_morph_target *morph_targets; /**< Default: none. */
    size_t morph_target_count;              /**< Default: 0. */

    toon_allocator allocator; /**< Default: malloc(). */
} toon_mesh_desc;

/** Geometry ready for drawing. Threads may share it while none updates it. */
typedef struct toon_mesh toon_mesh;

/** Creates a mesh from a copy of the arrays. Safe on untrusted values: an index out of range or a
 *  position that is not finite is TOON_ERROR_ARGUMENT. On failure *out is NULL. */
toon_status toon_mesh_create(const toon_mesh_desc *desc, toon_mesh **out, toon_error *err);

/** Replaces those of the positions, normals, UVs, colours and tangents that are not NULL in `desc`,
 *  whose vertex_count must be the mesh's; its other fields are ignored. The mesh must have been
 *  created with each array given, and no unfinished frame may use it. It then draws as a new
 *  mesh of those arrays would. Only the first update allocates. Failure changes nothing. */
toon_status toon_mesh_update(toon_mesh *mesh, const toon_mesh_desc *desc, toon_error *err);

/** Returns the box round the mesh's vertices, before any morph, skin or transform. */
toon_box toon_mesh_bounds(const toon_mesh *mesh);

/** Releases a mesh that no unfinished frame uses. NULL is ignored. */
void toon_mesh_destroy(toon_mesh *mesh);

#ifdef __cplusplus
}
#endif

#endif
