/* From faces, whose corners index positions, UVs and normals apart, to indexed triangle meshes. */
#include "base/maths.h"
#include "base/memory.h"
#include "formats/obj/polygon.h"
#include "model/model.h"

#include <math.h>
#include <stdlib.h>

enum {
    LONGEST_SEARCH = 8, /* For an equal vertex at one position. Missing one only costs a copy. */
    VERTICES_PER_TASK = 32768,
    FAR_OFF = 4096, /* In its own sizes, where floats are left with 11 bits for a model's detail. */
};

typedef struct vertex {
    uint32_t corner;  /* The first that uses it. */
    uint32_t earlier; /* The vertex before it at the same position, plus 1; or 0. */
} vertex;

/* Where a part or a run starts, in arrays that all parts share. */
typedef struct start {
    size_t vertex, index;
} start;

typedef struct builder {
    toon_obj_reader *reader;
    start *part_starts, *run_starts; /* Each has one more, for the end. */
    uint32_t *newest;                /* Per position, the newest vertex there, plus 1; or 0. */
    uint32_t *corner_vertices;       /* Numbered within their part. */
    vertex *vertices;
    size_t vertex_count;
    toon_obj_point origin;

    uint32_t *indices;
    toon_vec3 *positions, *normals;
    toon_vec2 *uvs;
    toon_rgba *colors;
} builder;

static int compare_parts(const void *first, const void *second)
{
    const toon_obj_run *a = first;
    const toon_obj_run *b = second;
    return toon_obj_order(a->part, b->part, a->first_face, b->first_face);
}

static size_t find_vertex(builder *b, uint32_t index, size_t part_start)
{
    const toon_obj_corner *corners = b->reader->corners;
    const toon_obj_corner corner = corners[index];
    uint32_t *newest = &b->newest[corner.position];
    uint32_t next = *newest;
    for (int i = 0; i < LONGEST_SEARCH && next > part_start; i++) {
        const vertex candidate = b->vertices[next - 1];
        if (corners[candidate.corner].uv == corner.uv &&
            corners[candidate.corner].normal == corner.normal) {
            return next - 1;
        }
        next = candidate.earlier;
    }
    b->vertices[b->vertex_count++] = (vertex){index, *newest};
    *newest = (uint32_t)b->vertex_count;
    return b->vertex_count - 1;
}

static toon_status number_vertices(builder *b, toon_error *err)
{
    const toon_obj_reader *r = b->reader;
    qsort(r->runs, r->run_count, sizeof *r->runs, compare_parts);
    for (size_t i = 0; i < r->run_count; i++) {
        TOON_TRY(toon_loader_check_cancel(r->loader, err));
        const toon_obj_run run = r->runs[i];
        const uint32_t first = r->faces[run.first_face];
        const uint32_t end = r->faces[run.end_face];
        if (!TOON_RESERVE(&r->loader->allocator, b->vertices, b->vertex_count + (end - first))) {
            return toon_fail_memory(err);
        }
        const size_t part_start = b->part_starts[run.part].vertex;
        for (uint32_t corner = first; corner < end; corner++) {
            b->corner_vertices[corner] =
                (uint32_t)(find_vertex(b, corner, part_start) - part_start);
        }
        const size_t triangles = end - first - 2 * (run.end_face - run.first_face);
        b->run_starts[i + 1] = (start){b->vertex_count, b->run_starts[i].index + 3 * triangles};
        b->part_starts[run.part + 1] = b->run_starts[i + 1];
    }
    return toon_loader_tally(r->loader, TOON_TALLY_VERTICES, b->vertex_count, err);
}

/* The centre of a model that is so far off that floats would crush it; otherwise zero. */
static toon_obj_point find_origin(const builder *b)
{
    double low[3] = {INFINITY, INFINITY, INFINITY};
    double high[3] = {-INFINITY, -INFINITY, -INFINITY};
    for (size_t i = 0; i < b->reader->position_count; i++) {
        const toon_obj_point p = b->reader->positions[i];
        const double place[3] = {p.x, p.y, p.z};
        for (size_t k = 0; k < 3 && b->newest[i] != 0; k++) {
            low[k] = place[k] < low[k] ? place[k] : low[k];
            high[k] = place[k] > high[k] ? place[k] : high[k];
        }
    }
    const toon_obj_point centre = {(low[0] + high[0]) / 2, (low[1] + high[1]) / 2,
                                   (low[2] + high[2]) / 2};
    const double size = fmax(high[0] - low[0], fmax(high[1] - low[1], high[2] - low[2]));
    const double distance = fmax(fabs(centre.x), fmax(fabs(centre.y), fabs(centre.z)));
    return size > 0 && distance > FAR_OFF * size ? centre : (toon_obj_point){0, 0, 0};
}

static toon_status fill_vertices(void *context, size_t task, toon_error *err)
{
    (void)err;
    const builder *b = context;
    const toon_obj_reader *r = b->reader;
    const size_t end = toon_min_size((task + 1) * VERTICES_PER_TASK, b->vertex_count);
    for (size_t i = task * VERTICES_PER_TASK; i < end; i++) {
        const toon_obj_corner corner = r->corners[b->vertices[i].corner];
        const toon_obj_point p = r->positions[corner.position];
        b->positions[i] = (toon_vec3){(float)(p.x - b->origin.x), (float)(p.y - b->origin.y),
                                      (float)(p.z - b->origin.z)};
        b->normals[i] = r->normals[corner.normal];
        if (b->uvs) {
            b->uvs[i] = corner.uv != TOON_OBJ_NONE ? r->uvs[corner.uv] : (toon_vec2){0, 0};
        }
        if (b->colors) {
            b->colors[i] = r->colors[corner.position];
        }
    }
    return TOON_OK;
}

static toon_status fill_indices(void *context, size_t task, toon_error *err)
{
    const builder *b = context;
    const toon_obj_reader *r = b->reader;
    uint32_t *out = &b->indices[b->run_starts[task].index];
    for (size_t face = r->runs[task].first_face; face < r->runs[task].end_face; face++) {
        const toon_polygon polygon = toon_obj_face(r, face);
        TOON_TRY(toon_polygon_triangulate(r->loader, polygon, &b->corner_vertices[r->faces[face]],
                                          out, err));
        out += 3 * (polygon.count - 2);
    }
    return TOON_OK;
}

static toon_status fill_arrays(builder *b, toon_error *err)
{
    toon_obj_reader *r = b->reader;
    const toon_allocator *allocator = &r->loader->allocator;
    b->newest = toon_alloc_zero(allocator, r->position_count, sizeof *b->newest);
    if (!b->newest || !TOON_RESERVE(allocator, b->corner_vertices, r->corner_count) ||
        !TOON_RESERVE(allocator, b->vertices, r->position_count) ||
        !TOON_ARENA_ARRAY(&r->arena, b->part_starts, r->part_count + 1) ||
        !TOON_ARENA_ARRAY(&r->arena, b->run_starts, r->run_count + 1)) {
        return toon_fail_memory(err);
    }
    TOON_TRY(number_vertices(b, err));
    b->origin = find_origin(b);
    if (!TOON_RESERVE(allocator, b->indices, b->run_starts[r->run_count].index) ||
        !TOON_RESERVE(allocator, b->positions, b->vertex_count) ||
        !TOON_RESERVE(allocator, b->normals, b->vertex_count) ||
        (r->uv_count > 0 && !TOON_RESERVE(allocator, b->uvs, b->vertex_count)) ||
        (r->colors && !TOON_RESERVE(allocator, b->colors, b->vertex_count))) {
        return toon_fail_memory(err);
    }
    TOON_TRY(toon_loader_run(r->loader, toon_divide_up(b->vertex_count, VERTICES_PER_TASK),
                             fill_vertices, b, err));
    return toon_loader_run(r->loader, r->run_count, fill_indices, b, err);
}

static toon_mesh_desc describe_part(const builder *b, size_t part)
{
    const start first = b->part_starts[part];
    const start end = b->part_starts[part + 1];
    return (toon_mesh_desc){
        .vertex_count = end.vertex - first.vertex,
        .positions = (const float *)&b->positions[first.vertex],
        .normals = (const float *)&b->normals[first.vertex],
        .uvs = {b->uvs ? (const float *)&b->uvs[first.vertex] : NULL},
        .colors = b->colors ? (const float *)&b->colors[first.vertex] : NULL,
        .indices = &b->indices[first.index],
        .index_count = end.index - first.index,
        .allocator = b->reader->loader->allocator,
    };
}

/* All parts are made as one shape, so that outlines close where two groups meet. */
static toon_status add_parts(const builder *b, toon_model *model, toon_error *err)
{
    toon_obj_reader *r = b->reader;
    toon_mesh_desc *descs = NULL;
    size_t *materials = NULL;
    if (!TOON_ARENA_ARRAY(&r->arena, descs, r->part_count) ||
        !TOON_ARENA_ARRAY(&r->arena, materials, r->part_count)) {
        return toon_fail_memory(err);
    }
    for (size_t i = 0; i < r->part_count; i++) {
        descs[i] = describe_part(b, i);
        materials[i] = r->parts[i].material;
    }
    toon_pool *pool = NULL;
    if (b->vertex_count > VERTICES_PER_TASK) {
        TOON_TRY(toon_loader_pool(r->loader, &pool, err));
    }
    return toon_model_add_shape(model, descs, materials, r->part_count, pool, err);
}

/* Replaces that shape with one for each node. */
static toon_status add_nodes(const builder *b, toon_model *model, toon_error *err)
{
    toon_obj_reader *r = b->reader;
    if (!TOON_RESERVE(&model->allocator, model->shapes, r->node_count)) {
        return toon_fail_memory(err);
    }
    model->shape_count = 0;
    size_t part = 0;
    for (size_t i = 0; i < r->node_count; i++) {
        const size_t first = part;
        while (part < r->part_count && r->parts[part].node == i) {
            part++;
        }
        model->shapes[model->shape_count++] = (toon_shape){
            .first_part = first,
            .part_count = part - first,
            .vertex_count = b->part_starts[part].vertex - b->part_starts[first].vertex,
            .triangle_count = (b->part_starts[part].index - b->part_starts[first].index) / 3,
        };
        char *name = NULL;
        TOON_TRY(toon_obj_string(r, r->nodes[i].name, &name, err));
        TOON_TRY(toon_model_add_node(model, name, part > first ? i : TOON_NO_INDEX, err));
        model->nodes[i].parent =
            r->nodes[i].parent == TOON_OBJ_NONE ? TOON_NO_INDEX : r->nodes[i].parent;
    }
    return TOON_OK;
}

toon_status toon_obj_add_meshes(toon_obj_reader *reader, toon_model *model, toon_error *err)
{
    const toon_allocator *allocator = &reader->loader->allocator;
    builder b = {.reader = reader};
    toon_status status = fill_arrays(&b, err);

    /* What the meshes are not copied from goes first, which lowers the peak. */
    toon_obj_release_geometry(reader);
    toon_free(allocator, b.newest);
    toon_free(allocator, b.corner_vertices);
    toon_free(allocator, b.vertices);
    if (status == TOON_OK) {
        status = add_parts(&b, model, err);
    }
    void *const arrays[] = {b.indices, b.positions, b.normals, b.uvs, b.colors};
    for (size_t i = 0; i < TOON_COUNT_OF(arrays); i++) {
        toon_free(allocator, arrays[i]);
    }
    return status == TOON_OK ? add_nodes(&b, model, err) : status;
}
