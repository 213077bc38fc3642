#include "mesh/rig.h"

#include "base/error.h"
#include "base/maths.h"
#include "base/memory.h"

enum {
    MAX_JOINTS_PER_VERTEX = 32
};

static toon_status check_skin(const toon_mesh_desc *desc, toon_error *err)
{
    if (desc->joints_per_vertex < 0 || desc->joints_per_vertex > MAX_JOINTS_PER_VERTEX) {
        return toon_fail(err, TOON_ERROR_ARGUMENT, "joints_per_vertex is %d; use 0 to %d",
                         desc->joints_per_vertex, MAX_JOINTS_PER_VERTEX);
    }
    if (desc->joints_per_vertex > 0 && (!desc->joints || !desc->weights)) {
        return toon_fail(err, TOON_ERROR_ARGUMENT, "joints_per_vertex: needs joints and weights");
    }
    if (!toon_all_finite(desc->weights, desc->vertex_count * (size_t)desc->joints_per_vertex)) {
        return toon_fail(err, TOON_ERROR_ARGUMENT, "weights: one is NaN or infinite");
    }
    return TOON_OK;
}

toon_status toon_rig_check(const toon_mesh_desc *desc, toon_error *err)
{
    if (desc->morph_target_count > 0 && !desc->morph_targets) {
        return toon_fail(err, TOON_ERROR_ARGUMENT, "morph_target_count: needs morph_targets");
    }
    for (size_t i = 0; i < desc->morph_target_count; i++) {
        const float *positions = desc->morph_targets[i].positions;
        if (positions && !toon_all_finite(positions, 3 * desc->vertex_count)) {
            return toon_fail(err, TOON_ERROR_ARGUMENT,
                             "morph_targets[%zu]: a position is NaN or infinite", i);
        }
    }
    return check_skin(desc, err);
}

/* A vertex with no positive weight keeps none, and stays where it is. */
static void copy_influences(toon_mesh *mesh, const toon_mesh_desc *desc, size_t first)
{
    const size_t end = first + mesh->joints_per_vertex;
    float sum = 0;
    for (size_t i = first; i < end; i++) {
        sum += toon_max(desc->weights[i], 0);
    }
    for (size_t i = first; i < end; i++) {
        const bool used = desc->weights[i] > 0;
        mesh->weights[i] = used ? desc->weights[i] / sum : 0;
        mesh->joints[i] = used ? desc->joints[i] : 0;
        if (mesh->joints[i] >= mesh->joint_count) {
            mesh->joint_count = (size_t)mesh->joints[i] + 1;
        }
    }
}

/* `places` has one more than each joint's place in used_joints, and starts as zeros. */
static bool list_used_joints(toon_mesh *mesh, size_t count, uint32_t *places)
{
    for (size_t i = 0; i < count; i++) {
        uint32_t *place = &places[mesh->joints[i]];
        if (*place == 0) {
            if (!TOON_RESERVE(&mesh->allocator, mesh->used_joints, mesh->used_joint_count + 1)) {
                return false;
            }
            mesh->used_joints[mesh->used_joint_count++] = (toon_joint_use){mesh->joints[i], 0};
            *place = (uint32_t)mesh->used_joint_count;
        }
        mesh->packed_joints[i] = (uint16_t)(*place - 1);
        mesh->used_joints[*place - 1].weight += mesh->weights[i];
    }
    return true;
}

static bool copy_skin(toon_mesh *mesh, const toon_mesh_desc *desc)
{
    mesh->joints_per_vertex = (size_t)desc->joints_per_vertex;
    const size_t count = mesh->vertex_count * mesh->joints_per_vertex;
    if (count == 0) {
        return true;
    }
    if (!TOON_RESERVE(&mesh->allocator, mesh->joints, count) ||
        !TOON_RESERVE(&mesh->allocator, mesh->packed_joints, count) ||
        !TOON_RESERVE(&mesh->allocator, mesh->weights, count)) {
        return false;
    }
    for (size_t first = 0; first < count; first += mesh->joints_per_vertex) {
        copy_influences(mesh, desc, first);
    }
    uint32_t *places = toon_alloc_zero(&mesh->allocator, mesh->joint_count, sizeof *places);
    const bool listed = places && list_used_joints(mesh, count, places);
    toon_free(&mesh->allocator, places);
    return listed;
}

static toon_vec3 offset_at(const float *offsets, size_t vertex)
{
    return offsets ? toon_vec3_load(&offsets[3 * vertex]) : (toon_vec3){0, 0, 0};
}

static bool is_zero(toon_vec3 v)
{
    return v.x == 0 && v.y == 0 && v.z == 0;
}

static bool copy_morphs(toon_mesh *mesh, const toon_mesh_desc *desc)
{
    mesh->morph_target_count = desc->morph_target_count;
    if (mesh->morph_target_count == 0) {
        return true;
    }
    if (!TOON_RESERVE(&mesh->allocator, mesh->morph_starts, mesh->morph_target_count + 1)) {
        return false;
    }
    size_t count = 0;
    for (size_t i = 0; i < mesh->morph_target_count; i++) {
        const toon_morph_target *target = &desc->morph_targets[i];
        mesh->morph_starts[i] = count;
        for (uint32_t v = 0; (target->positions || target->normals) && v < mesh->vertex_count;
             v++) {
            const toon_morph_delta delta = {v, offset_at(target->positions, v),
                                            offset_at(target->normals, v)};
            if (is_zero(delta.position) && is_zero(delta.normal)) {
                continue;
            }
            if (!TOON_RESERVE(&mesh->allocator, mesh->morph_deltas, count + 1)) {
                return false;
            }
            mesh->morph_deltas[count++] = delta;
        }
    }
    mesh->morph_starts[mesh->morph_target_count] = count;
    return true;
}

bool toon_rig_copy(toon_mesh *mesh, const toon_mesh_desc *desc)
{
    return copy_skin(mesh, desc) && copy_morphs(mesh, desc);
}
