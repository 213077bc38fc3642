/* Morphing and skinning. */
#ifndef TOON_MESH_DEFORM_H
#define TOON_MESH_DEFORM_H

#include "mesh/mesh.h"

#include <toonrast/renderer.h>

/* The streams that deforming changes are the first four. */
enum {
    TOON_DEFORMED_STREAMS = TOON_STREAM_TANGENT + 1
};

/* Says whether the draw's joints or morph weights move any vertex. */
bool toon_draw_deforms(const toon_draw *draw);

/* The draw's transform, with its default applied. */
toon_mat4 toon_draw_transform(const toon_draw *draw);

/* Writes `count` vertices of the streams `from`, starting at `first`, to out[stream][0...], morphed
 * and skinned but not transformed. Streams that are NULL in `out` are skipped; positions are
 * needed. If `packed`, the draw has only the mesh's used_joints. */
void toon_deform(const toon_draw *draw, bool packed, size_t first, size_t count,
                 toon_float4 *const from[TOON_DEFORMED_STREAMS],
                 toon_float4 *const out[TOON_DEFORMED_STREAMS]);

/* Writes where those vertices end up in the world. */
void toon_draw_positions(const toon_draw *draw, size_t first, size_t count, toon_vec3 *out);

#endif
