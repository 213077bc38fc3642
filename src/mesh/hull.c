#include "mesh/hull.h"

#include "base/maths.h"

#include <assert.h>
#include <stdlib.h>
#include <string.h>

enum {
    NORMAL_ONE = 32767,
    SAME_NORMAL = 8,      /* Normals this close differ by rounding alone. */
    LONGEST_SEARCH = 512, /* Bounds the work where a great many normals share a place. */
    VERTICES_PER_JOB = 8192,
};

/* One distinct normal at one position. Those of a position all lie in the run of used entries that
 * starts at its hash. */
typedef struct place {
    const float *position;
    int16_t normal[3];
    uint16_t tag; /* More bits of the hash, which spare most reads of `position`. */
} place;
static_assert(sizeof(place) <= TOON_HULL_UNIT, "the room is large enough");

/* A hash table of positions. */
typedef struct toon_hull {
    place *places;
    size_t place_count;
} toon_hull;

static place *first_place(const toon_hull *hull, uint64_t hash)
{
    return &hull->places[(hash >> 32) * hull->place_count >> 32];
}

/* The table is far larger than the cache, so each lookup asks ahead for a later one's entry. */
static const place *later_place(const toon_hull *hull, const toon_mesh *mesh, size_t vertex)
{
    const float *later = mesh->streams[TOON_STREAM_POSITION][vertex + TOON_MESH_PADDING];
    return first_place(hull, toon_position_hash(later));
}

static bool is_at(const place *entry, const float *position, uint64_t hash)
{
    return entry->tag == (uint16_t)hash && entry->position[0] == position[0] &&
           entry->position[1] == position[1] && entry->position[2] == position[2];
}

static bool same_normal(const place *a, const place *b)
{
    return abs(a->normal[0] - b->normal[0]) + abs(a->normal[1] - b->normal[1]) +
               abs(a->normal[2] - b->normal[2]) <=
           SAME_NORMAL;
}

static void insert(const toon_hull *hull, const float *position, toon_vec3 normal)
{
    const uint64_t hash = toon_position_hash(position);
    const toon_vec3 n = toon_vec3_scale(normal, NORMAL_ONE);
    const place added = {position, {(int16_t)n.x, (int16_t)n.y, (int16_t)n.z}, (uint16_t)hash};
    place *entry = first_place(hull, hash);
    for (size_t i = 0; i < LONGEST_SEARCH; i++, entry++) {
        if (!entry->position) {
            *entry = added;
            return;
        }
        if (is_at(entry, position, hash) && same_normal(entry, &added)) {
            return;
        }
    }
}

/* Sums the faces round each vertex, in the hull stream until it gets its real values. */
static void sum_faces(const toon_mesh *mesh)
{
    toon_float4 *positions = mesh->streams[TOON_STREAM_POSITION];
    toon_float4 *sums = mesh->streams[TOON_STREAM_HULL];
    memset(sums, 0, mesh->vertex_count * sizeof *sums);
    for (size_t i = 0; i < mesh->triangle_count; i++) {
        const uint32_t *corners = &mesh->indices[3 * i];
        const toon_vec3 origin = toon_vec3_load(positions[corners[0]]);
        const toon_vec3 edge1 = toon_vec3_sub(toon_vec3_load(positions[corners[1]]), origin);
        const toon_vec3 edge2 = toon_vec3_sub(toon_vec3_load(positions[corners[2]]), origin);
        const toon_vec3 normal = toon_vec3_normalize(toon_vec3_cross(edge1, edge2));
        for (size_t k = 0; k < 3; k++) {
            float *sum = sums[corners[k]];
            toon_float4_store(sum, toon_vec3_add(toon_vec3_load(sum), normal));
        }
    }
}

/* A vertex without a normal is drawn with its faces', so it adds theirs. */
static void insert_mesh(const toon_hull *hull, const toon_mesh *mesh)
{
    bool summed = false;
    for (size_t i = 0; i < mesh->vertex_count; i++) {
        toon_vec3 normal = toon_vec3_load(mesh->streams[TOON_STREAM_NORMAL][i]);
        if (toon_vec3_dot(normal, normal) == 0) {
            if (!summed) {
                sum_faces(mesh);
                summed = true;
            }
            normal = toon_vec3_normalize(toon_vec3_load(mesh->streams[TOON_STREAM_HULL][i]));
        }
        __builtin_prefetch(later_place(hull, mesh, i));
        insert(hull, mesh->streams[TOON_STREAM_POSITION][i], normal);
    }
}

static toon_vec3 sum_at(const toon_hull *hull, const float *position)
{
    const uint64_t hash = toon_position_hash(position);
    const place *entry = first_place(hull, hash);
    toon_vec3 sum = {0, 0, 0};
    for (size_t i = 0; i < LONGEST_SEARCH && entry->position; i++, entry++) {
        if (is_at(entry, position, hash)) {
            sum = toon_vec3_add(sum,
                                (toon_vec3){entry->normal[0], entry->normal[1], entry->normal[2]});
        }
    }
    return sum;
}

typedef struct fill_job {
    const toon_hull *hull;
    const toon_mesh *mesh;
} fill_job;

static void fill_directions(void *context, size_t job, int worker)
{
    (void)worker;
    const fill_job *work = context;
    toon_float4 *const *streams = work->mesh->streams;
    const size_t end = toon_min_size((job + 1) * VERTICES_PER_JOB, work->mesh->vertex_count);
    for (size_t i = job * VERTICES_PER_JOB; i < end; i++) {
        __builtin_prefetch(later_place(work->hull, work->mesh, i));
        const toon_vec3 sum = sum_at(work->hull, streams[TOON_STREAM_POSITION][i]);
        /* The two sides of a sheet cancel; each then keeps its own normal. */
        const bool cancels = toon_vec3_dot(sum, sum) <= SAME_NORMAL * SAME_NORMAL;
        toon_float4_store(streams[TOON_STREAM_HULL][i],
                          cancels ? toon_vec3_load(streams[TOON_STREAM_NORMAL][i])
                                  : toon_vec3_normalize(sum));
    }
}

static size_t count_places(toon_mesh *const *meshes, size_t count)
{
    size_t vertices = 0;
    for (size_t i = 0; i < count; i++) {
        vertices += meshes[i]->vertex_count;
    }
    return toon_min_size(2 * vertices, UINT32_MAX / 2);
}

/* A search never wraps round; it runs on into spare entries at the end. */
size_t toon_hull_room(toon_mesh *const *meshes, size_t count)
{
    const size_t places = count_places(meshes, count);
    return places + toon_min_size(places / 2 + 1, LONGEST_SEARCH);
}

void toon_hull_fill(toon_mesh *const *meshes, size_t count, toon_pool *pool, void *room)
{
    const toon_hull hull = {room, count_places(meshes, count)};
    memset(room, 0, toon_hull_room(meshes, count) * sizeof(place));
    for (size_t i = 0; i < count; i++) {
        insert_mesh(&hull, meshes[i]);
    }
    for (size_t i = 0; i < count; i++) {
        toon_pool_run(pool, toon_divide_up(meshes[i]->vertex_count, VERTICES_PER_JOB),
                      fill_directions, &(fill_job){&hull, meshes[i]});
    }
}
