#include "mesh/deform.h"

#include "base/maths.h"

#include <string.h>

static bool is_skinned(const toon_draw *draw)
{
    return draw->joints && draw->mesh->joints_per_vertex > 0;
}

bool toon_draw_deforms(const toon_draw *draw)
{
    for (size_t i = 0; draw->morph_weights && i < draw->mesh->morph_target_count; i++) {
        if (draw->morph_weights[i] != 0) {
            return true;
        }
    }
    return is_skinned(draw);
}

toon_mat4 toon_draw_transform(const toon_draw *draw)
{
    for (size_t i = 0; i < 16; i++) {
        if (draw->transform.m[i] != 0) {
            return draw->transform;
        }
    }
    return toon_mat4_identity();
}

/* The first of a target's deltas whose vertex is at least `vertex`. */
static size_t find_delta(const toon_mesh *mesh, size_t target, size_t vertex)
{
    size_t low = mesh->morph_starts[target];
    size_t high = mesh->morph_starts[target + 1];
    while (low < high) {
        const size_t middle = low + (high - low) / 2;
        if (mesh->morph_deltas[middle].vertex < vertex) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

static void add_scaled(toon_float4 to, toon_vec3 offset, float weight)
{
    toon_float4_store(to, toon_vec3_add(toon_vec3_load(to), toon_vec3_scale(offset, weight)));
}

/* The hull direction takes no normal offset: those differ across a hard edge, and would open it.
 * Nor does a smooth face. */
static void morph(const toon_draw *draw, size_t target, size_t first, size_t count,
                  toon_float4 *const out[TOON_DEFORMED_STREAMS])
{
    const toon_mesh *mesh = draw->mesh;
    const float weight = draw->morph_weights[target];
    const size_t end = find_delta(mesh, target, first + count);
    for (size_t i = find_delta(mesh, target, first); i < end; i++) {
        const toon_morph_delta *delta = &mesh->morph_deltas[i];
        add_scaled(out[TOON_STREAM_POSITION][delta->vertex - first], delta->position, weight);
        if (out[TOON_STREAM_NORMAL]) {
            float *normal = out[TOON_STREAM_NORMAL][delta->vertex - first];
            add_scaled(normal, delta->normal, weight * (1 - normal[3]));
        }
    }
}

/* False for a vertex that has no weight. */
static bool blend_joints(const toon_draw *draw, const uint16_t *joints, size_t vertex,
                         toon_mat4 *out)
{
    const toon_mesh *mesh = draw->mesh;
    toon_mat4 sum = {{0}};
    bool weighted = false;
    for (size_t i = vertex * mesh->joints_per_vertex; i < (vertex + 1) * mesh->joints_per_vertex;
         i++) {
        const float weight = mesh->weights[i];
        if (weight != 0) {
            const toon_mat4 *joint = &draw->joints[joints[i]];
            for (size_t k = 0; k < 16; k++) {
                sum.m[k] += joint->m[k] * weight;
            }
            weighted = true;
        }
    }
    *out = sum;
    return weighted;
}

static void skin(const toon_mat4 *matrix, size_t index,
                 toon_float4 *const out[TOON_DEFORMED_STREAMS])
{
    float *position = out[TOON_STREAM_POSITION][index];
    toon_float4_store(position, toon_mat4_point(matrix, toon_vec3_load(position)));
    /* As in game engines, directions take the joints' own matrix, not its inverse transpose. */
    for (size_t stream = TOON_STREAM_NORMAL; stream < TOON_DEFORMED_STREAMS; stream++) {
        if (out[stream]) {
            float *direction = out[stream][index];
            toon_float4_store(direction, toon_mat4_direction(matrix, toon_vec3_load(direction)));
        }
    }
}

void toon_deform(const toon_draw *draw, bool packed, size_t first, size_t count,
                 toon_float4 *const from[TOON_DEFORMED_STREAMS],
                 toon_float4 *const out[TOON_DEFORMED_STREAMS])
{
    const toon_mesh *mesh = draw->mesh;
    for (size_t stream = 0; stream < TOON_DEFORMED_STREAMS; stream++) {
        if (out[stream]) {
            memcpy(out[stream], &from[stream][first], count * sizeof(toon_float4));
        }
    }
    for (size_t target = 0; draw->morph_weights && target < mesh->morph_target_count; target++) {
        if (draw->morph_weights[target] != 0) {
            morph(draw, target, first, count, out);
        }
    }
    for (size_t i = 0; is_skinned(draw) && i < count; i++) {
        toon_mat4 matrix;
        if (blend_joints(draw, packed ? mesh->packed_joints : mesh->joints, first + i, &matrix)) {
            skin(&matrix, i, out);
        }
    }
}

void toon_draw_positions(const toon_draw *draw, size_t first, size_t count, toon_vec3 *out)
{
    enum {
        CHUNK = 256
    };
    toon_float4 positions[CHUNK];
    toon_float4 *const streams[TOON_DEFORMED_STREAMS] = {[TOON_STREAM_POSITION] = positions};
    const toon_mat4 transform = toon_draw_transform(draw);
    for (size_t done = 0; done < count; done += CHUNK) {
        const size_t size = toon_min_size(CHUNK, count - done);
        toon_deform(draw, false, first + done, size, draw->mesh->streams, streams);
        for (size_t i = 0; i < size; i++) {
            out[done + i] = toon_mat4_point(&transform, toon_vec3_load(positions[i]));
        }
    }
}
