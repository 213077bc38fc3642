/* Giving a mesh's description normals, and a vertex for each side of a hard edge. */
#include "mesh/normals.h"

#include "base/maths.h"
#include "base/memory.h"
#include "mesh/neighbours.h"

#include <math.h>

typedef struct splitter {
    toon_arena *arena;
    uint32_t *indices;
    uint32_t *picks; /* The old vertex that each new one copies. */
    size_t count;    /* Of new vertices. */
    bool out_of_memory;
} splitter;

static void *allocate(splitter *s, size_t count, size_t size)
{
    void *block = s->out_of_memory ? NULL : toon_arena_alloc(s->arena, count, size);
    s->out_of_memory = !block;
    return block;
}

/* Returns a triangle's unit normal, and writes its three angles. */
static toon_vec3 measure(const float *positions, const uint32_t corners[3], float angles[3])
{
    toon_vec3 edges[3];
    for (size_t k = 0; k < 3; k++) {
        edges[k] = toon_vec3_normalize(
            toon_vec3_sub(toon_vec3_load(&positions[3 * (size_t)corners[(k + 1) % 3]]),
                          toon_vec3_load(&positions[3 * (size_t)corners[k]])));
    }
    for (size_t k = 0; k < 3; k++) {
        const double cosine = toon_clamp(-toon_vec3_dot(edges[k], edges[(k + 2) % 3]), -1, 1);
        angles[k] = (float)acos(cosine);
    }
    return toon_vec3_normalize(toon_vec3_cross(edges[0], edges[1]));
}

static bool smooth(const toon_allocator *allocator, const toon_triangle_soup *soup,
                   toon_vec3 **normals, size_t *normal_count, uint32_t *corner_normals)
{
    const size_t count = soup->triangle_count;
    splitter work = {.arena = &(toon_arena){.allocator = *allocator}};
    uint32_t *starts = allocate(&work, count + 1, sizeof *starts);
    uint32_t *places = allocate(&work, 3 * count, sizeof *places);
    float *angles = allocate(&work, 3 * count, sizeof *angles);
    toon_vec3 *flat = allocate(&work, count, sizeof *flat);
    uint32_t *welded = flat ? toon_weld(allocator, soup) : NULL;
    for (size_t i = 0; welded && i < count; i++) {
        starts[i + 1] = (uint32_t)(3 * i + 3);
        flat[i] = measure(soup->positions, &soup->indices[3 * i], &angles[3 * i]);
        for (size_t k = 3 * i; k < 3 * i + 3; k++) {
            places[k] = welded[soup->indices[k]];
        }
    }
    const toon_faces faces = {.count = count,
                              .place_count = soup->vertex_count,
                              .starts = starts,
                              .normals = flat,
                              .places = places,
                              .stride = 1,
                              .angles = angles,
                              .crease_cosine = TOON_CREASE_COSINE};
    const bool ok =
        welded && toon_smooth_faces(allocator, &faces, normals, normal_count, corner_normals);
    toon_free(allocator, welded);
    toon_arena_clear(work.arena);
    return ok;
}

/* A corner shares the newest vertex with its normal, if that is a copy of its own. On the way in,
 * `numbers` has each corner's normal; on the way out, each vertex's. */
static void number_vertices(splitter *s, size_t corners, uint32_t *numbers, size_t normal_count)
{
    uint32_t *newest = allocate(s, normal_count, sizeof *newest); /* Plus 1; or 0. */
    for (size_t i = 0; newest && i < corners; i++) {
        uint32_t *vertex = &newest[numbers[i]];
        if (*vertex == 0 || s->picks[*vertex - 1] != s->indices[i]) {
            numbers[s->count] = numbers[i];
            s->picks[s->count++] = s->indices[i];
            *vertex = (uint32_t)s->count;
        }
        s->indices[i] = *vertex - 1;
    }
}

static const void *pick(splitter *s, const uint32_t *picks, const void *from, size_t size)
{
    char *to = from ? allocate(s, s->count, size) : NULL;
    for (size_t i = 0; to && i < s->count; i++) {
        memcpy(&to[i * size], (const char *)from + picks[i] * size, size);
    }
    return to;
}

static void copy_vertices(splitter *s, toon_mesh_desc *desc)
{
    const size_t joints = (size_t)desc->joints_per_vertex;
    desc->vertex_count = s->count;
    desc->positions = pick(s, s->picks, desc->positions, sizeof(float[3]));
    desc->uvs[0] = pick(s, s->picks, desc->uvs[0], sizeof(float[2]));
    desc->uvs[1] = pick(s, s->picks, desc->uvs[1], sizeof(float[2]));
    desc->colors = pick(s, s->picks, desc->colors, sizeof(float[4]));
    desc->tangents = NULL;
    desc->joints = pick(s, s->picks, desc->joints, joints * sizeof(uint16_t));
    desc->weights = pick(s, s->picks, desc->weights, joints * sizeof(float));
    toon_morph_target *targets = allocate(s, desc->morph_target_count, sizeof *targets);
    for (size_t i = 0; targets && i < desc->morph_target_count; i++) {
        targets[i].positions =
            pick(s, s->picks, desc->morph_targets[i].positions, sizeof(float[3]));
    }
    desc->morph_targets = targets;
}

bool toon_add_normals(toon_arena *arena, toon_mesh_desc *desc)
{
    const size_t corners = desc->indices ? desc->index_count : desc->vertex_count;
    splitter s = {.arena = arena};
    s.indices = allocate(&s, corners, sizeof *s.indices);
    s.picks = allocate(&s, corners, sizeof *s.picks);
    uint32_t *numbers = allocate(&s, corners, sizeof *numbers);
    if (s.out_of_memory) {
        return false;
    }
    for (size_t i = 0; i < corners; i++) {
        s.indices[i] = desc->indices ? desc->indices[i] : (uint32_t)i;
    }
    const toon_triangle_soup soup = {desc->positions, 3, desc->vertex_count, s.indices,
                                     corners / 3};
    toon_vec3 *normals = NULL;
    size_t normal_count = 0;
    s.out_of_memory = !smooth(&arena->allocator, &soup, &normals, &normal_count, numbers);
    number_vertices(&s, corners, numbers, normal_count);
    copy_vertices(&s, desc);
    desc->normals = pick(&s, numbers, normals, sizeof *normals);
    desc->indices = s.indices;
    desc->index_count = corners;
    toon_free(&arena->allocator, normals);
    return !s.out_of_memory;
}
