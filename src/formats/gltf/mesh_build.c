/* Making the planned meshes, on all the threads. */
#include "base/maths.h"
#include "formats/gltf/fields.h"
#include "formats/gltf/meshes.h"
#include "mesh/normals.h"

/* A mesh with more triangles than this has the threads to itself. */
enum {
    LARGE_MESH = 1 << 16
};

/* False if memory runs out. */
static bool complete_converted(toon_arena *arena, toon_mesh_desc *desc)
{
    float *linear = NULL;
    if (desc->colors && !TOON_ARENA_ARRAY(arena, linear, 4 * desc->vertex_count)) {
        return false;
    }
    for (size_t i = 0; linear && i < 4 * desc->vertex_count; i++) {
        linear[i] =
            i % 4 == 3 ? desc->colors[i] : toon_srgb_decode(toon_clamp(desc->colors[i], 0, 1));
    }
    desc->colors = linear;
    return desc->normals || toon_add_normals(arena, desc);
}

static toon_status decode_and_build(const toon_gltf *g, size_t index, toon_arena *arena,
                                    toon_pool *pool, toon_error *err)
{
    const toon_gltf_mesh *mesh = &g->meshes[index];
    toon_mesh_desc *descs = NULL;
    size_t *materials = NULL;
    if (!TOON_ARENA_ARRAY(arena, descs, mesh->primitive_count) ||
        !TOON_ARENA_ARRAY(arena, materials, mesh->primitive_count)) {
        return toon_fail_memory(err);
    }
    for (size_t i = 0; i < mesh->primitive_count; i++) {
        const toon_gltf_primitive *primitive = &mesh->primitives[i];
        TOON_TRY(toon_loader_check_cancel(g->loader, err));
        const toon_status status = toon_gltf_decode_primitive(primitive, arena, &descs[i], err);
        TOON_TRY(
            toon_error_at(err, status, "meshes[%zu].primitives[%zu]", index, primitive->number));
        if (g->layer == &toon_gltf_converted_layer && !complete_converted(arena, &descs[i])) {
            return toon_fail_memory(err);
        }
        materials[i] = primitive->material;
    }
    return toon_model_fill_shape(g->model, index, descs, materials, pool, err);
}

static toon_status build(const toon_gltf *g, size_t index, toon_pool *pool, toon_error *err)
{
    toon_arena arena = {.allocator = g->loader->allocator};
    const toon_status status = decode_and_build(g, index, &arena, pool, err);
    toon_arena_clear(&arena);
    return status;
}

static toon_status build_if_small(void *context, size_t index, toon_error *err)
{
    const toon_gltf *g = context;
    const size_t triangles = g->meshes[index].triangle_count;
    return triangles > 0 && triangles <= LARGE_MESH ? build(g, index, NULL, err) : TOON_OK;
}

static toon_status build_all(toon_gltf *g, size_t count, toon_error *err)
{
    for (size_t i = 0; i < count; i++) {
        TOON_TRY(toon_model_add_empty_shape(g->model, g->meshes[i].primitive_count, err));
    }
    TOON_TRY(toon_loader_run(g->loader, count, build_if_small, g, err));
    for (size_t i = 0; i < count; i++) {
        if (g->meshes[i].triangle_count > LARGE_MESH) {
            toon_pool *pool = NULL;
            TOON_TRY(toon_loader_pool(g->loader, &pool, err));
            TOON_TRY(build(g, i, pool, err));
        }
    }
    return TOON_OK;
}

static void check_joints(toon_gltf *g, size_t index)
{
    const toon_model *model = g->model;
    const toon_node *node = &model->nodes[index];
    if (node->shape == TOON_NO_INDEX || node->skin == TOON_NO_INDEX) {
        return;
    }
    const size_t used = model->shapes[node->shape].joint_count;
    if (used > model->skins[node->skin].joint_count) {
        toon_gltf_fail(g, toon_gltf_entry(g, "nodes", index), NULL,
                       "its mesh uses joint %zu, but its skin has %zu, numbered from 0", used - 1,
                       model->skins[node->skin].joint_count);
    }
}

void toon_gltf_build_meshes(toon_gltf *g)
{
    toon_gltf_check(g, build_all(g, toon_gltf_count(g, "meshes"), g->err));
    for (size_t i = 0; i < g->model->node_count && toon_gltf_ok(g); i++) {
        check_joints(g, i);
    }
}
