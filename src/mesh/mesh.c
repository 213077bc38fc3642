#include "mesh/mesh.h"

#include "base/error.h"
#include "base/maths.h"
#include "base/memory.h"
#include "mesh/hull.h"
#include "mesh/islands.h"
#include "mesh/neighbours.h"
#include "mesh/rig.h"
#include "mesh/solids.h"

#include <string.h>

static size_t triangle_count(const toon_mesh_desc *desc)
{
    return (desc->indices ? desc->index_count : desc->vertex_count) / 3;
}

static toon_status check_positions(const toon_mesh_desc *desc, toon_error *err)
{
    if (desc->positions && !toon_all_finite(desc->positions, 3 * desc->vertex_count)) {
        return toon_fail(err, TOON_ERROR_ARGUMENT, "positions: one is NaN or infinite");
    }
    return TOON_OK;
}

static toon_status check_indices(const toon_mesh_desc *desc, toon_error *err)
{
    if (!desc->indices && desc->index_count != 0) {
        return toon_fail(err, TOON_ERROR_ARGUMENT, "indices: missing, though index_count is set");
    }
    const size_t corners = desc->indices ? desc->index_count : desc->vertex_count;
    if (corners % 3 != 0 || corners == 0 || corners / 3 > TOON_MAX_MESH_ELEMENTS) {
        return toon_fail(err, TOON_ERROR_ARGUMENT, "%s is %zu; use 3 for each of 1 to %u triangles",
                         desc->indices ? "index_count" : "vertex_count", corners,
                         TOON_MAX_MESH_ELEMENTS);
    }
    for (size_t i = 0; i < desc->index_count; i++) {
        if (desc->indices[i] >= desc->vertex_count) {
            return toon_fail(err, TOON_ERROR_ARGUMENT,
                             "indices[%zu] is %u, but there are %zu vertices", i,
                             (unsigned)desc->indices[i], desc->vertex_count);
        }
    }
    return TOON_OK;
}

static toon_status check_desc(const toon_mesh_desc *desc, toon_error *err)
{
    if (!desc || !desc->positions) {
        return toon_fail(err, TOON_ERROR_ARGUMENT, "positions: a mesh needs them");
    }
    if (desc->vertex_count < 1 || desc->vertex_count > TOON_MAX_MESH_ELEMENTS) {
        return toon_fail(err, TOON_ERROR_ARGUMENT, "vertex_count is %zu; use 1 to %u",
                         desc->vertex_count, TOON_MAX_MESH_ELEMENTS);
    }
    TOON_TRY(check_positions(desc, err));
    TOON_TRY(check_indices(desc, err));
    return toon_rig_check(desc, err);
}

/* Copies `width` floats per vertex into a stream, from component `first` on. */
static inline void copy_components(toon_float4 *stream, size_t first, const float *from,
                                   size_t width, size_t count)
{
    for (size_t i = 0; from && i < count; i++) {
        memcpy(&stream[i][first], &from[i * width], width * sizeof(float));
    }
}

static void copy_vertices(toon_mesh *mesh, const toon_mesh_desc *desc)
{
    const size_t count = mesh->vertex_count;
    if (desc->positions) {
        toon_box bounds = toon_box_empty();
        for (size_t i = 0; i < count; i++) {
            const toon_vec3 position = toon_vec3_load(&desc->positions[3 * i]);
            toon_float4_store(mesh->streams[TOON_STREAM_POSITION][i], position);
            bounds = toon_box_include(bounds, position);
        }
        mesh->bounds = bounds;
    }
    for (size_t i = 0; desc->normals && i < count; i++) {
        toon_float4_store(mesh->streams[TOON_STREAM_NORMAL][i],
                          toon_vec3_normalize(toon_vec3_load(&desc->normals[3 * i])));
    }
    copy_components(mesh->streams[TOON_STREAM_TANGENT], 0, desc->tangents, 4, count);
    copy_components(mesh->streams[TOON_STREAM_UV], 0, desc->uvs[0], 2, count);
    copy_components(mesh->streams[TOON_STREAM_UV], 2, desc->uvs[1], 2, count);
    copy_components(mesh->streams[TOON_STREAM_COLOR], 0, desc->colors, 4, count);
}

static bool allocate_streams(toon_mesh *mesh, const toon_mesh_desc *desc)
{
    const bool wanted[TOON_STREAM_COUNT] = {
        [TOON_STREAM_POSITION] = true,
        [TOON_STREAM_NORMAL] = true,
        [TOON_STREAM_HULL] = true,
        [TOON_STREAM_TANGENT] = desc->tangents != NULL,
        [TOON_STREAM_UV] = desc->uvs[0] || desc->uvs[1],
        [TOON_STREAM_COLOR] = desc->colors != NULL,
    };
    for (size_t i = 0; i < TOON_STREAM_COUNT; i++) {
        if (wanted[i]) {
            mesh->streams[i] = toon_alloc_zero(
                &mesh->allocator, mesh->vertex_count + TOON_MESH_PADDING, sizeof(toon_float4));
            if (!mesh->streams[i]) {
                return false;
            }
        }
    }
    return true;
}

static bool copy_indices(toon_mesh *mesh, const toon_mesh_desc *desc)
{
    const size_t count = 3 * mesh->triangle_count;
    const size_t padded = 3 * (mesh->triangle_count + TOON_MESH_PADDING);
    mesh->indices = toon_alloc(&mesh->allocator, padded, sizeof(uint32_t));
    if (!mesh->indices) {
        return false;
    }
    for (size_t i = 0; i < count; i++) {
        mesh->indices[i] = desc->indices ? desc->indices[i] : (uint32_t)i;
    }
    memset(&mesh->indices[count], 0, (padded - count) * sizeof(uint32_t));
    return true;
}

/* Returns NULL when memory runs out. */
static toon_mesh *copy_mesh(const toon_mesh_desc *desc)
{
    toon_mesh *mesh = toon_alloc(&desc->allocator, 1, sizeof *mesh);
    if (!mesh) {
        return NULL;
    }
    *mesh = (toon_mesh){
        .allocator = desc->allocator,
        .vertex_count = desc->vertex_count,
        .triangle_count = triangle_count(desc),
        .has_uv_set = {desc->uvs[0] != NULL, desc->uvs[1] != NULL},
        .neighbours = &mesh->room_for_neighbours,
        .solids = &mesh->room_for_solids,
        .islands = &mesh->room_for_islands,
    };
    if (!allocate_streams(mesh, desc) || !copy_indices(mesh, desc) || !toon_rig_copy(mesh, desc)) {
        toon_mesh_destroy(mesh);
        return NULL;
    }
    copy_vertices(mesh, desc);
    return mesh;
}

typedef struct parts {
    const toon_mesh_desc *descs;
    toon_mesh **meshes;
} parts;

static void copy_part(void *context, size_t job, int worker)
{
    (void)worker;
    const parts *all = context;
    all->meshes[job] = copy_mesh(&all->descs[job]);
}

static bool build_parts(const toon_mesh_desc *descs, size_t count, toon_pool *pool, toon_mesh **out)
{
    toon_pool_run(pool, count, copy_part, &(parts){descs, out});
    for (size_t i = 0; i < count; i++) {
        if (!out[i]) {
            return false;
        }
    }
    void *room = toon_alloc(&descs->allocator, toon_hull_room(out, count), TOON_HULL_UNIT);
    if (!room) {
        return false;
    }
    toon_hull_fill(out, count, pool, room);
    toon_free(&descs->allocator, room);
    return true;
}

toon_status toon_mesh_create_parts(const toon_mesh_desc *descs, size_t count, toon_pool *pool,
                                   toon_mesh **out, toon_error *err)
{
    for (size_t i = 0; i < count; i++) {
        out[i] = NULL;
    }
    for (size_t i = 0; i < count; i++) {
        TOON_TRY(check_desc(descs ? &descs[i] : NULL, err));
    }
    if (count == 0 || build_parts(descs, count, pool, out)) {
        return TOON_OK;
    }
    for (size_t i = 0; i < count; i++) {
        toon_mesh_destroy(out[i]);
        out[i] = NULL;
    }
    return toon_fail_memory(err);
}

toon_status toon_mesh_create(const toon_mesh_desc *desc, toon_mesh **out, toon_error *err)
{
    return toon_mesh_create_parts(desc, 1, NULL, out, err);
}

static const char *array_without_a_stream(const toon_mesh *mesh, const toon_mesh_desc *desc)
{
    if (desc->colors && !mesh->streams[TOON_STREAM_COLOR]) {
        return "colors";
    }
    if (desc->tangents && !mesh->streams[TOON_STREAM_TANGENT]) {
        return "tangents";
    }
    if ((desc->uvs[0] && !mesh->has_uv_set[0]) || (desc->uvs[1] && !mesh->has_uv_set[1])) {
        return "uvs";
    }
    return NULL;
}

/* A mesh that is updated once will be again, so it keeps the working memory. */
static bool reserve_update_room(toon_mesh *mesh)
{
    const size_t for_hull = toon_hull_room(&mesh, 1) * (TOON_HULL_UNIT / sizeof(uint32_t));
    const size_t for_edges = toon_neighbours_room(mesh->vertex_count, mesh->triangle_count);
    if (!mesh->update_room) {
        mesh->update_room = toon_alloc(
            &mesh->allocator, for_hull > for_edges ? for_hull : for_edges, sizeof(uint32_t));
    }
    return mesh->update_room != NULL;
}

toon_status toon_mesh_update(toon_mesh *mesh, const toon_mesh_desc *desc, toon_error *err)
{
    if (desc->vertex_count != mesh->vertex_count) {
        return toon_fail(err, TOON_ERROR_ARGUMENT, "vertex_count is %zu, but the mesh has %zu",
                         desc->vertex_count, mesh->vertex_count);
    }
    const char *extra = array_without_a_stream(mesh, desc);
    if (extra) {
        return toon_fail(err, TOON_ERROR_ARGUMENT, "%s: the mesh was created without them", extra);
    }
    TOON_TRY(check_positions(desc, err));
    const bool reshapes = desc->positions || desc->normals;
    const bool has_islands = (reshapes || desc->uvs[0]) && *mesh->islands;
    if ((reshapes || has_islands) && !reserve_update_room(mesh)) {
        return toon_fail_memory(err);
    }
    copy_vertices(mesh, desc);
    if (reshapes) {
        toon_hull_fill(&mesh, 1, NULL, mesh->update_room);
        toon_mesh_renew_neighbours(mesh, mesh->update_room);
        toon_mesh_forget_solids(mesh);
    }
    if (has_islands) {
        toon_mesh_renew_islands(mesh, mesh->update_room);
    }
    return TOON_OK;
}

toon_box toon_mesh_bounds(const toon_mesh *mesh)
{
    return mesh->bounds;
}

void toon_mesh_destroy(toon_mesh *mesh)
{
    if (!mesh) {
        return;
    }
    for (size_t i = 0; i < TOON_STREAM_COUNT; i++) {
        toon_free(&mesh->allocator, mesh->streams[i]);
    }
    toon_free(&mesh->allocator, mesh->face_normals);
    toon_free(&mesh->allocator, mesh->update_room);
    void *const blocks[] = {mesh->indices,
                            mesh->used_joints,
                            mesh->packed_joints,
                            mesh->joints,
                            mesh->weights,
                            mesh->morph_starts,
                            mesh->morph_deltas,
                            *mesh->neighbours,
                            *mesh->islands,
                            *mesh->solids,
                            mesh};
    for (size_t i = 0; i < TOON_COUNT_OF(blocks); i++) {
        toon_free(&mesh->allocator, blocks[i]);
    }
}
