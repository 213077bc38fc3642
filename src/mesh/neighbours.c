#include "mesh/neighbours.h"

#include "base/maths.h"
#include "base/memory.h"

#include <stdatomic.h>

enum {
    LONGEST_SEARCH = 512 /* Bounds the work where a great many things share a place. */
};

#define NONE UINT32_MAX

/* A corner in a list, whose edges all have one end in common. */
typedef struct edge_link {
    uint32_t next;
    uint32_t ends; /* Their exclusive or, which so tells the other end. */
} edge_link;

typedef struct edge_finder {
    const toon_triangle_soup *soup;
    uint32_t *welded; /* For each vertex, the first at its position. */
    uint32_t *heads;  /* Each vertex's list of corners. */
    edge_link *links; /* Per corner. */
} edge_finder;

static const float *position_of(const toon_triangle_soup *soup, size_t vertex)
{
    return &soup->positions[vertex * soup->stride];
}

static bool same_position(const float *a, const float *b)
{
    return a[0] == b[0] && a[1] == b[1] && a[2] == b[2];
}

/* `table` is a hash table of the vertices so far. */
static uint32_t weld(const toon_triangle_soup *soup, uint32_t *table, uint32_t vertex)
{
    const float *position = position_of(soup, vertex);
    uint32_t *entry = &table[(toon_position_hash(position) >> 32) * 2 * soup->vertex_count >> 32];
    for (size_t i = 0; i < LONGEST_SEARCH; i++, entry++) {
        *entry = *entry == NONE ? vertex : *entry;
        if (same_position(position_of(soup, *entry), position)) {
            return *entry;
        }
    }
    return vertex;
}

static void weld_all(const toon_triangle_soup *soup, uint32_t *table, uint32_t *welded)
{
    memset(table, 0xFF, (2 * soup->vertex_count + LONGEST_SEARCH) * sizeof *table);
    for (uint32_t vertex = 0; vertex < soup->vertex_count; vertex++) {
        welded[vertex] = weld(soup, table, vertex);
    }
}

uint32_t *toon_weld(const toon_allocator *allocator, const toon_triangle_soup *soup)
{
    const size_t entries = 2 * soup->vertex_count + LONGEST_SEARCH;
    uint32_t *table = toon_alloc(allocator, entries, sizeof *table);
    uint32_t *welded = table ? toon_alloc(allocator, soup->vertex_count, sizeof *welded) : NULL;
    if (welded) {
        weld_all(soup, table, welded);
    }
    toon_free(allocator, table);
    return welded;
}

/* A corner's vertex, and the ends of its edge. */
typedef struct corner_view {
    uint32_t own, from, to;
} corner_view;

static inline corner_view view_from(const edge_finder *f, size_t triangle, size_t k)
{
    const uint32_t *at = &f->soup->indices[3 * triangle];
    return (corner_view){f->welded[at[k]], f->welded[at[k == 2 ? 0 : k + 1]],
                         f->welded[at[k == 0 ? 2 : k - 1]]};
}

/* The list that a corner is in. The higher end is seldom the hub of a fan. */
static uint32_t *list_of(const edge_finder *f, corner_view view)
{
    return &f->heads[view.from > view.to ? view.from : view.to];
}

/* Where several faces meet, the one that is wound like this one continues its surface. */
static uint32_t find_across(const edge_finder *f, uint32_t corner, corner_view view)
{
    uint32_t found = corner;
    uint32_t other = *list_of(f, view);
    for (size_t i = 0; other != NONE && i < LONGEST_SEARCH; i++, other = f->links[other].next) {
        if (f->links[other].ends != (view.from ^ view.to) || other == corner) {
            continue;
        }
        const corner_view theirs = view_from(f, other / 3, other % 3);
        if (theirs.own != view.own && theirs.from == view.to) {
            return other;
        }
        found = theirs.own != view.own ? other : found;
    }
    return found;
}

/* The welds, then their hash table, whose place the lists take. */
size_t toon_neighbours_room(size_t vertices, size_t triangles)
{
    return 2 * vertices + (vertices > 6 * triangles ? vertices : 6 * triangles) + LONGEST_SEARCH;
}

static void fill_neighbours(const toon_triangle_soup *soup, uint32_t *room, uint32_t *across)
{
    const size_t vertices = soup->vertex_count;
    const size_t triangles = soup->triangle_count;
    const edge_finder f = {soup, room, room + vertices, (edge_link *)(room + 2 * vertices)};
    weld_all(soup, room + vertices, room);
    memset(f.heads, 0xFF, vertices * sizeof *f.heads);
    for (uint32_t i = 0; i < triangles; i++) {
        for (uint32_t k = 0; k < 3; k++) {
            const corner_view view = view_from(&f, i, k);
            if (view.own != view.from && view.own != view.to && view.from != view.to) {
                f.links[3 * i + k] = (edge_link){*list_of(&f, view), view.from ^ view.to};
                *list_of(&f, view) = 3 * i + k;
            }
        }
    }
    for (uint32_t i = 0; i < triangles; i++) {
        for (uint32_t k = 0; k < 3; k++) {
            across[3 * i + k] = find_across(&f, 3 * i + k, view_from(&f, i, k));
        }
    }
    memset(&across[3 * triangles], 0, sizeof *across * 3 * TOON_MESH_PADDING);
}

uint32_t *toon_find_neighbours(const toon_allocator *allocator, const toon_triangle_soup *soup)
{
    const size_t words = toon_neighbours_room(soup->vertex_count, soup->triangle_count);
    uint32_t *room = toon_alloc(allocator, words, sizeof *room);
    uint32_t *across =
        room ? toon_alloc(allocator, soup->triangle_count + TOON_MESH_PADDING, 3 * sizeof *across)
             : NULL;
    if (across) {
        fill_neighbours(soup, room, across);
    }
    toon_free(allocator, room);
    return across;
}

static toon_vec3 value_at(const toon_mesh *mesh, toon_stream stream, uint32_t corner,
                          uint32_t steps)
{
    return toon_vec3_load(mesh->streams[stream][mesh->indices[toon_next_corner(corner, steps)]]);
}

/* The normal half way along a corner's edge. */
static toon_vec3 normal_across(const toon_mesh *mesh, uint32_t corner)
{
    const toon_vec3 sum = toon_vec3_add(value_at(mesh, TOON_STREAM_NORMAL, corner, 1),
                                        value_at(mesh, TOON_STREAM_NORMAL, corner, 2));
    if (toon_vec3_dot(sum, sum) > 0) {
        return toon_vec3_normalize(sum);
    }
    const toon_vec3 origin = value_at(mesh, TOON_STREAM_POSITION, corner, 0);
    return toon_vec3_normalize(
        toon_vec3_cross(toon_vec3_sub(value_at(mesh, TOON_STREAM_POSITION, corner, 1), origin),
                        toon_vec3_sub(value_at(mesh, TOON_STREAM_POSITION, corner, 2), origin)));
}

float toon_edge_cosine(const toon_mesh *mesh, uint32_t corner, uint32_t across)
{
    return toon_vec3_dot(normal_across(mesh, corner), normal_across(mesh, across));
}

static void mark_hard_edges(const toon_mesh *mesh, uint32_t *neighbours)
{
    const uint32_t *indices = mesh->indices;
    for (uint32_t corner = 0; corner < 3 * mesh->triangle_count; corner++) {
        const uint32_t across = neighbours[corner];
        const bool shared =
            indices[toon_next_corner(corner, 1)] == indices[toon_next_corner(across, 2)];
        const toon_vec3 normal = value_at(mesh, TOON_STREAM_NORMAL, corner, 1);
        if ((!shared || toon_vec3_dot(normal, normal) == 0) &&
            toon_edge_cosine(mesh, corner, across) < TOON_SMOOTH_COSINE) {
            neighbours[corner] |= TOON_HARD_EDGE;
        }
    }
}

void toon_mesh_renew_neighbours(toon_mesh *mesh, uint32_t *room)
{
    uint32_t *known = *mesh->neighbours;
    if (known) {
        const toon_triangle_soup soup = toon_mesh_soup(mesh);
        fill_neighbours(&soup, room, known);
        mark_hard_edges(mesh, known);
    }
}

const uint32_t *toon_mesh_neighbours(const toon_mesh *mesh)
{
    uint32_t *known = *mesh->neighbours;
    if (known) {
        return known;
    }
    const toon_triangle_soup soup = toon_mesh_soup(mesh);
    uint32_t *found = toon_find_neighbours(&mesh->allocator, &soup);
    if (!found) {
        return NULL;
    }
    mark_hard_edges(mesh, found);
    if (atomic_compare_exchange_strong(mesh->neighbours, &known, found)) {
        return found;
    }
    toon_free(&mesh->allocator, found); /* Another thread was quicker. */
    return known;
}
