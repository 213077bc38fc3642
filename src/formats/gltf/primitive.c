/* Decoding a primitive into the arrays of a mesh. */
#include "base/maths.h"
#include "base/memory.h"
#include "formats/gltf/meshes.h"

#include <string.h>

typedef struct decoder {
    const toon_gltf_primitive *primitive;
    toon_arena *arena;
    toon_selection vertices;
    bool out_of_memory;
} decoder;

static void *allocate(decoder *d, size_t count, size_t size)
{
    void *block = d->out_of_memory ? NULL : toon_arena_alloc(d->arena, count, size);
    d->out_of_memory = !block;
    return block;
}

/* Turns a strip or a fan into a list. It goes backward, so as to work in place. */
static void unroll(uint32_t *indices, toon_gltf_mode mode, size_t triangle_count)
{
    for (size_t i = triangle_count; i-- > 0;) {
        const uint32_t strip[] = {indices[i], indices[i + 1 + i % 2], indices[i + 2 - i % 2]};
        const uint32_t fan[] = {indices[i + 1], indices[i + 2], indices[0]};
        memcpy(&indices[3 * i], mode == TOON_GLTF_FAN ? fan : strip, sizeof strip);
    }
}

static uint32_t *decode_triangles(decoder *d)
{
    const toon_gltf_primitive *p = d->primitive;
    uint32_t *indices = allocate(d, 3 * p->triangle_count + 2, sizeof *indices); /* 2 may be odd. */
    if (!indices) {
        return NULL;
    }
    if (p->indices) {
        toon_accessor_read_indices(p->indices, indices);
    }
    for (size_t i = 0; !p->indices && i < p->positions->count; i++) {
        indices[i] = (uint32_t)i;
    }
    if (p->mode != TOON_GLTF_TRIANGLES) {
        unroll(indices, p->mode, p->triangle_count);
    }
    return indices;
}

/* 32 vertices: a bit for each that is in use, and how many are in use before them. */
typedef struct vertex_run {
    uint32_t used, before;
} vertex_run;

static uint32_t count_bits(uint32_t bits)
{
    bits -= bits >> 1 & 0x55555555;
    bits = (bits & 0x33333333) + (bits >> 2 & 0x33333333);
    return ((bits + (bits >> 4)) & 0x0F0F0F0F) * 0x01010101 >> 24;
}

/* Lists the vertices in use, and renumbers the indices to match. The runs start at `first`. */
static void renumber(decoder *d, const vertex_run *runs, uint32_t first, uint32_t *indices,
                     size_t count)
{
    uint32_t *picks = allocate(d, d->vertices.count, sizeof *picks);
    for (size_t i = 0; picks && i < count; i++) {
        const uint32_t vertex = indices[i];
        const vertex_run *run = &runs[vertex / 32 - first];
        indices[i] = run->before + count_bits(run->used & ((1U << vertex % 32) - 1));
        picks[indices[i]] = vertex;
    }
    d->vertices.picks = picks;
}

/* Primitives often share a whole mesh's vertices, and each use a few. */
static toon_status select_vertices(decoder *d, uint32_t *indices, size_t count, toon_error *err)
{
    const size_t all = d->primitive->positions->count;
    uint32_t lowest = UINT32_MAX;
    uint32_t highest = 0;
    for (size_t i = 0; i < count; i++) {
        lowest = indices[i] < lowest ? indices[i] : lowest;
        highest = indices[i] > highest ? indices[i] : highest;
    }
    if (highest >= all) {
        return toon_fail(err, TOON_ERROR_FORMAT,
                         "it uses vertex %lu, but has %zu, numbered from 0; export the file again",
                         (unsigned long)highest, all);
    }
    const uint32_t first = lowest / 32;
    const size_t run_count = highest / 32 - first + 1;
    vertex_run *runs = toon_alloc_zero(&d->arena->allocator, run_count, sizeof *runs);
    if (!runs) {
        return toon_fail_memory(err);
    }
    for (size_t i = 0; i < count; i++) {
        runs[indices[i] / 32 - first].used |= 1U << indices[i] % 32;
    }
    for (size_t i = 0; i < run_count; i++) {
        runs[i].before = (uint32_t)d->vertices.count;
        d->vertices.count += count_bits(runs[i].used);
    }
    if (d->vertices.count < all) {
        renumber(d, runs, first, indices, count);
    }
    toon_free(&d->arena->allocator, runs);
    return TOON_OK;
}

/* Returns `width` floats for each vertex; NULL without an accessor. */
static float *decode(decoder *d, const toon_accessor *accessor, size_t width)
{
    float *values = accessor ? allocate(d, d->vertices.count, width * sizeof *values) : NULL;
    if (values) {
        toon_accessor_read(accessor, d->vertices, values, width);
    }
    return values;
}

static float *decode_colors(decoder *d)
{
    float *colors = decode(d, d->primitive->colors, 4);
    for (size_t i = 0; colors && d->primitive->colors->width == 3 && i < d->vertices.count; i++) {
        colors[4 * i + 3] = 1;
    }
    return colors;
}

/* In the file, v points down. */
static float *decode_uvs(decoder *d, size_t set)
{
    static const toon_accessor zeros = {.width = 2};
    const toon_accessor *accessor = d->primitive->uvs[set] ? d->primitive->uvs[set] : &zeros;
    float *uvs = d->primitive->has_uvs[set] ? decode(d, accessor, 2) : NULL;
    for (size_t i = 0; uvs && i < d->vertices.count; i++) {
        uvs[2 * i + 1] = 1 - uvs[2 * i + 1];
    }
    return uvs;
}

static void decode_skin(decoder *d, toon_mesh_desc *out)
{
    const toon_gltf_primitive *p = d->primitive;
    const size_t width = 4 * p->joint_set_count;
    float *values = allocate(d, d->vertices.count, width * sizeof *values);
    uint16_t *joints = allocate(d, d->vertices.count, width * sizeof *joints);
    if (!values || !joints) {
        return;
    }
    for (size_t set = 0; set < p->joint_set_count; set++) {
        toon_accessor_read(p->joints[set], d->vertices, &values[4 * set], width);
    }
    for (size_t i = 0; i < d->vertices.count * width; i++) {
        joints[i] = (uint16_t)toon_clamp(values[i], 0, UINT16_MAX);
    }
    for (size_t set = 0; set < p->joint_set_count; set++) {
        toon_accessor_read(p->weights[set], d->vertices, &values[4 * set], width);
    }
    out->joints_per_vertex = (int)width;
    out->joints = joints;
    out->weights = values;
}

/* Most of an avatar's targets leave most of its primitives alone. Those give NULL, and their array
 * stays in `spare` for the next. */
static const float *decode_offsets(decoder *d, const toon_accessor *accessor, float **spare)
{
    if (accessor && !*spare) {
        *spare = allocate(d, d->vertices.count, sizeof(float[3]));
    }
    float *offsets = *spare;
    if (!accessor || !offsets) {
        return NULL;
    }
    toon_accessor_read(accessor, d->vertices, offsets, 3);
    for (size_t i = 0; i < 3 * d->vertices.count; i++) {
        if (offsets[i] != 0) {
            *spare = NULL;
            return offsets;
        }
    }
    return NULL;
}

static void decode_targets(decoder *d, toon_mesh_desc *out)
{
    const toon_gltf_primitive *p = d->primitive;
    toon_morph_target *targets = allocate(d, p->target_count, sizeof *targets);
    float *spare = NULL;
    for (size_t i = 0; targets && i < p->target_count; i++) {
        targets[i].positions = decode_offsets(d, p->targets[i].positions, &spare);
        targets[i].normals = decode_offsets(d, p->targets[i].normals, &spare);
    }
    out->morph_targets = targets;
    out->morph_target_count = p->target_count;
}

toon_status toon_gltf_decode_primitive(const toon_gltf_primitive *primitive, toon_arena *arena,
                                       toon_mesh_desc *out, toon_error *err)
{
    decoder d = {.primitive = primitive, .arena = arena};
    uint32_t *indices = decode_triangles(&d);
    if (!indices) {
        return toon_fail_memory(err);
    }
    TOON_TRY(select_vertices(&d, indices, 3 * primitive->triangle_count, err));
    float *positions = allocate(&d, d.vertices.count, sizeof(float[3]));
    if (positions && !toon_accessor_read(primitive->positions, d.vertices, positions, 3)) {
        return toon_fail(err, TOON_ERROR_FORMAT,
                         "a position is NaN or infinite; repair the mesh and export it again");
    }
    *out = (toon_mesh_desc){
        .vertex_count = d.vertices.count,
        .positions = positions,
        .indices = indices,
        .index_count = 3 * primitive->triangle_count,
        .allocator = arena->allocator,
    };
    out->normals = decode(&d, primitive->normals, 3);
    out->tangents = decode(&d, primitive->tangents, 4);
    out->colors = decode_colors(&d);
    out->uvs[0] = decode_uvs(&d, 0);
    out->uvs[1] = decode_uvs(&d, 1);
    if (primitive->joint_set_count > 0) {
        decode_skin(&d, out);
    }
    if (primitive->target_count > 0) {
        decode_targets(&d, out);
    }
    return d.out_of_memory ? toon_fail_memory(err) : TOON_OK;
}
