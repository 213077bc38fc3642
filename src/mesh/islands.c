#include "mesh/islands.h"

#include "base/maths.h"
#include "base/sets.h"
#include "mesh/neighbours.h"

#include <stdatomic.h>

static bool same_uv(const toon_mesh *mesh, uint32_t a, uint32_t b)
{
    toon_float4 *uvs = mesh->streams[TOON_STREAM_UV];
    return uvs[a][0] == uvs[b][0] && uvs[a][1] == uvs[b][1];
}

/* Triangles that share no vertex are still joined by a smooth edge with one pair of UVs. */
static void join_vertices(const toon_mesh *mesh, const uint32_t *neighbours, uint32_t *sets)
{
    for (uint32_t corner = 0; corner < 3 * mesh->triangle_count; corner++) {
        const uint32_t from = mesh->indices[toon_next_corner(corner, 1)];
        const uint32_t to = mesh->indices[toon_next_corner(corner, 2)];
        const uint32_t across = neighbours[corner];
        toon_sets_join(sets, from, to);
        if (!(across & TOON_HARD_EDGE) &&
            same_uv(mesh, from, mesh->indices[toon_next_corner(across, 2)]) &&
            same_uv(mesh, to, mesh->indices[toon_next_corner(across, 1)])) {
            toon_sets_join(sets, from, mesh->indices[across]);
        }
    }
}

static void fill_boxes(const toon_mesh *mesh, uint32_t *sets, toon_float4 *boxes)
{
    for (uint32_t vertex = 0; vertex < mesh->vertex_count; vertex++) {
        const float *uv = mesh->streams[TOON_STREAM_UV][vertex];
        const uint32_t first = toon_sets_find(sets, vertex);
        float *box = boxes[first];
        for (size_t k = 0; k < 2; k++) {
            box[k] = first == vertex ? uv[k] : toon_min(uv[k], box[k]);
            box[2 + k] = first == vertex ? uv[k] : toon_max(uv[k], box[2 + k]);
        }
    }
    for (uint32_t vertex = 0; vertex < mesh->vertex_count; vertex++) {
        memmove(boxes[vertex], boxes[toon_sets_find(sets, vertex)], sizeof *boxes);
    }
}

static toon_float4 *find_islands(const toon_mesh *mesh)
{
    const size_t count = mesh->vertex_count;
    const uint32_t *neighbours = toon_mesh_neighbours(mesh);
    uint32_t *sets = neighbours ? toon_sets_create(&mesh->allocator, count) : NULL;
    toon_float4 *boxes =
        sets ? toon_alloc_zero(&mesh->allocator, count + TOON_MESH_PADDING, sizeof *boxes) : NULL;
    if (boxes) {
        join_vertices(mesh, neighbours, sets);
        fill_boxes(mesh, sets, boxes);
    }
    toon_free(&mesh->allocator, sets);
    return boxes;
}

toon_float4 *toon_mesh_islands(const toon_mesh *mesh)
{
    toon_float4 *known = *mesh->islands;
    toon_float4 *found = known ? NULL : find_islands(mesh);
    if (found && atomic_compare_exchange_strong(mesh->islands, &known, found)) {
        return found;
    }
    toon_free(&mesh->allocator, found); /* Another thread was quicker. */
    return known;
}

void toon_mesh_renew_islands(toon_mesh *mesh, uint32_t *room)
{
    for (uint32_t vertex = 0; vertex < mesh->vertex_count; vertex++) {
        room[vertex] = vertex;
    }
    join_vertices(mesh, *mesh->neighbours, room);
    fill_boxes(mesh, room, *mesh->islands);
}
