#include "mesh/solids.h"

#include "base/maths.h"
#include "base/sets.h"
#include "mesh/neighbours.h"

#include <stdatomic.h>

/* A piece is closed if it runs along each edge as often one way as the other. Then a sum that adds
 * a hash for one way, and takes it away for the other, comes to 0. */
typedef struct piece {
    uint64_t edges;
    double volume;
} piece;

static uint64_t mixed(uint64_t hash, uint64_t value)
{
    hash = (hash ^ value) * 0x9E3779B97F4A7C15U;
    return hash ^ hash >> 29;
}

/* Equal for vertices that no skinning can part. */
static uint64_t vertex_hash(const toon_mesh *mesh, size_t vertex)
{
    uint64_t hash = toon_position_hash(mesh->streams[TOON_STREAM_POSITION][vertex]);
    for (size_t i = vertex * mesh->joints_per_vertex; i < (vertex + 1) * mesh->joints_per_vertex;
         i++) {
        uint32_t weight = 0;
        memcpy(&weight, &mesh->weights[i], sizeof weight);
        hash = weight ? mixed(hash, (uint64_t)mesh->joints[i] << 32 | weight) : hash;
    }
    return hash;
}

static void add_triangle(const toon_mesh *mesh, const uint32_t corners[3], piece *to)
{
    toon_vec3 points[3];
    uint64_t hashes[3];
    for (size_t k = 0; k < 3; k++) {
        points[k] = toon_vec3_sub(toon_vec3_load(mesh->streams[TOON_STREAM_POSITION][corners[k]]),
                                  mesh->bounds.min);
        hashes[k] = vertex_hash(mesh, corners[k]);
    }
    for (size_t k = 0; k < 3; k++) {
        const uint64_t from = hashes[k];
        const uint64_t next = hashes[(k + 1) % 3];
        to->edges += mixed(mixed(1, from), next) - mixed(mixed(1, next), from);
    }
    to->volume += (double)toon_vec3_dot(points[0], toon_vec3_cross(points[1], points[2]));
}

/* `sets` starts with the vertices at each position joined. */
static void mark_solids(const toon_mesh *mesh, uint32_t *sets, piece *pieces, uint32_t *bits)
{
    const uint32_t *indices = mesh->indices;
    for (size_t i = 0; i < 3 * mesh->triangle_count; i += 3) {
        toon_sets_join(sets, indices[i], indices[i + 1]);
        toon_sets_join(sets, indices[i], indices[i + 2]);
    }
    for (size_t i = 0; i < mesh->triangle_count; i++) {
        add_triangle(mesh, &indices[3 * i], &pieces[toon_sets_find(sets, indices[3 * i])]);
    }
    for (size_t i = 0; i < mesh->triangle_count; i++) {
        const piece *own = &pieces[toon_sets_find(sets, indices[3 * i])];
        bits[i / 32] |= (uint32_t)(own->edges == 0 && own->volume > 0) << i % 32;
    }
}

static size_t word_count(const toon_mesh *mesh)
{
    return mesh->triangle_count / 32 + 1;
}

static uint32_t *find_solids(const toon_mesh *mesh)
{
    const toon_allocator *allocator = &mesh->allocator;
    uint32_t *bits = toon_alloc_zero(allocator, word_count(mesh), sizeof *bits);
    if (!bits || mesh->morph_target_count > 0) {
        return bits;
    }
    const toon_triangle_soup soup = toon_mesh_soup(mesh);
    uint32_t *sets = toon_weld(allocator, &soup);
    piece *pieces = sets ? toon_alloc_zero(allocator, mesh->vertex_count, sizeof *pieces) : NULL;
    if (pieces) {
        mark_solids(mesh, sets, pieces, bits);
    } else {
        toon_free(allocator, bits);
        bits = NULL;
    }
    toon_free(allocator, pieces);
    toon_free(allocator, sets);
    return bits;
}

const uint32_t *toon_mesh_solids(const toon_mesh *mesh)
{
    uint32_t *known = *mesh->solids;
    if (known) {
        return known;
    }
    uint32_t *found = find_solids(mesh);
    if (!found || atomic_compare_exchange_strong(mesh->solids, &known, found)) {
        return found;
    }
    toon_free(&mesh->allocator, found); /* Another thread was quicker. */
    return known;
}

void toon_mesh_forget_solids(toon_mesh *mesh)
{
    if (*mesh->solids) {
        memset(*mesh->solids, 0, word_count(mesh) * sizeof(uint32_t));
    }
}
