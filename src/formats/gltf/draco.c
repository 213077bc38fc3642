/* KHR_draco_mesh_compression, through the application's converter.
 *
 * A converter keeps only the parts of glTF that it knows, and reorders vertices. So it is sent a
 * parcel of nothing but the compressed primitives. Their attributes travel as colours and UVs,
 * which it leaves alone, and UV set 0 numbers the vertices. What comes back fills the accessors. */
#include "base/maths.h"
#include "base/memory.h"
#include "formats/gltf/accessor.h"
#include "formats/gltf/buffers.h"
#include "formats/gltf/fields.h"
#include "io/convert.h"

#include <math.h>
#include <stdio.h>

#define DRACO "KHR_draco_mesh_compression"

enum {
    MOST_SETS = 8,
    MOST_VERTICES = 1 << 24, /* A float holds every number up to this. */
    UNSIGNED_SHORT = 5123,
    UNSIGNED_INT = 5125,
    FLOAT = 5126,
};

typedef struct attribute {
    char alias[16]; /* Its name in the parcel. */
    size_t id;
    toon_accessor *accessor;
} attribute;

typedef struct packed_primitive {
    toon_bytes data;
    toon_accessor *indices;
    size_t vertex_count, attribute_count;
    attribute attributes[2 * MOST_SETS];
} packed_primitive;

typedef struct parcel {
    toon_gltf *g;
    packed_primitive *primitives;
    size_t count, most_vertices;
} parcel;

static void list_attributes(toon_gltf *g, const json_t *attributes, json_t *ids,
                            packed_primitive *p)
{
    int next_set[2] = {0, 1}; /* Of colours, and of UVs. */
    for (void *at = json_object_iter(ids); at; at = json_object_iter_next(ids, at)) {
        const char *name = json_object_iter_key(at);
        toon_accessor *accessor = name[0] == '_' ? NULL : toon_gltf_open(g, attributes, name);
        if (!accessor) {
            continue;
        }
        const bool is_uv = accessor->width == 2;
        if (accessor->width < 2 || accessor->width > 4 || next_set[is_uv] == MOST_SETS) {
            toon_gltf_warn(g, ids, name, "it cannot be unpacked, so it is taken as zero");
            continue;
        }
        attribute *a = &p->attributes[p->attribute_count++];
        *a = (attribute){"POSITION", toon_gltf_size(g, ids, name, 0), accessor};
        if (strcmp(name, "POSITION") == 0) {
            p->vertex_count = accessor->count;
        } else {
            snprintf(a->alias, sizeof a->alias, is_uv ? "TEXCOORD_%d" : "COLOR_%d",
                     next_set[is_uv]++);
        }
    }
}

/* One that has plain data too is left to that. */
static void add_primitive(parcel *to, const json_t *json)
{
    toon_gltf *g = to->g;
    const json_t *packing = toon_gltf_extension(g, json, DRACO);
    const json_t *attributes = toon_gltf_object(g, json, "attributes");
    const toon_accessor *positions = packing ? toon_gltf_open(g, attributes, "POSITION") : NULL;
    if (!positions || positions->data || positions->count == 0) {
        return;
    }
    packed_primitive p = {.indices = toon_gltf_open(g, json, "indices")};
    p.data = toon_gltf_view(g, toon_gltf_need_index(g, packing, "bufferView", "bufferViews"));
    list_attributes(g, attributes, toon_gltf_object(g, packing, "attributes"), &p);
    if (!p.indices || p.vertex_count == 0 || p.vertex_count > MOST_VERTICES) {
        toon_gltf_fail(g, packing, NULL, "it needs indices, and 1 to %d positions", MOST_VERTICES);
    } else if (toon_gltf_expect(g, 1, p.data.size) &&
               toon_gltf_expect(g, p.vertex_count, p.attribute_count * sizeof(float[8])) &&
               toon_gltf_expect(g, p.indices->count, sizeof(uint32_t[2]))) {
        if (TOON_RESERVE(&g->loader->allocator, to->primitives, to->count + 1)) {
            to->primitives[to->count++] = p;
            to->most_vertices =
                p.vertex_count > to->most_vertices ? p.vertex_count : to->most_vertices;
        } else {
            toon_gltf_check(g, toon_fail_memory(g->err));
        }
    }
}

/* Appends to one of the parcel's tables, and returns the index; NULL if memory runs out. */
static json_t *add_entry(json_t *root, const char *table, json_t *entry)
{
    json_t *list = json_object_get(root, table);
    return json_array_append_new(list, entry) == 0
               ? json_integer((json_int_t)json_array_size(list) - 1)
               : NULL;
}

static json_t *add_view(json_t *root, size_t offset, size_t size)
{
    return add_entry(root, "bufferViews",
                     json_pack("{si sI sI}", "buffer", 0, "byteOffset", (json_int_t)offset,
                               "byteLength", (json_int_t)size));
}

/* Takes `view`, which may be NULL. */
static json_t *add_accessor(json_t *root, int type, size_t count, size_t width, json_t *view)
{
    static const char *const types[] = {"SCALAR", "VEC2", "VEC3", "VEC4"};
    return add_entry(root, "accessors",
                     json_pack("{si sI ss so*}", "componentType", type, "count", (json_int_t)count,
                               "type", types[width - 1], "bufferView", view));
}

/* A node and a mesh for the primitive, whose data is at `offset`. The numbers are at 0. */
static bool describe(json_t *root, const packed_primitive *p, size_t offset)
{
    json_t *numbers = add_view(root, 0, p->vertex_count * sizeof(float[2]));
    json_t *accessors =
        json_pack("{so}", "TEXCOORD_0", add_accessor(root, FLOAT, p->vertex_count, 2, numbers));
    json_t *ids = json_object();
    int failed = 0;
    for (const attribute *a = p->attributes; a < p->attributes + p->attribute_count; a++) {
        failed |= json_object_set_new(
            accessors, a->alias,
            add_accessor(root, FLOAT, p->vertex_count, a->accessor->width, NULL));
        failed |= json_object_set_new(ids, a->alias, json_integer((json_int_t)a->id));
    }
    /* Assimp 5.2 fails on the wider type. */
    const int index_type = p->vertex_count <= UINT16_MAX + 1 ? UNSIGNED_SHORT : UNSIGNED_INT;
    json_t *mesh =
        json_pack("{s[{so so s{s{so so}}}]}", "primitives", "attributes", accessors, "indices",
                  add_accessor(root, index_type, p->indices->count, 1, NULL), "extensions", DRACO,
                  "bufferView", add_view(root, offset, p->data.size), "attributes", ids);
    json_t *node =
        add_entry(root, "nodes", json_pack("{so}", "mesh", add_entry(root, "meshes", mesh)));
    json_t *scene = json_array_get(json_object_get(root, "scenes"), 0);
    return json_array_append_new(json_object_get(scene, "nodes"), node) == 0 && !failed;
}

static size_t padded(size_t size)
{
    return 4 * toon_divide_up(size, 4);
}

static void put_word(uint8_t *at, size_t word)
{
    for (int i = 0; i < 4; i++) {
        at[i] = (uint8_t)(word >> 8 * i);
    }
}

/* Returns the parcel's JSON, or NULL. */
static json_t *describe_all(const parcel *from, size_t *binary_size)
{
    json_t *root =
        json_pack("{s{ss} s[s] s[s] si s[{s[]}] s[] s[] s[] s[] s[]}", "asset", "version", "2.0",
                  "extensionsUsed", DRACO, "extensionsRequired", DRACO, "scene", 0, "scenes",
                  "nodes", "nodes", "meshes", "accessors", "bufferViews", "buffers");
    *binary_size = from->most_vertices * sizeof(float[2]);
    bool whole = true;
    for (size_t i = 0; whole && i < from->count; i++) {
        whole = describe(root, &from->primitives[i], *binary_size);
        *binary_size += padded(from->primitives[i].data.size);
    }
    json_t *buffer = json_pack("{sI}", "byteLength", (json_int_t)*binary_size);
    if (json_array_append_new(json_object_get(root, "buffers"), buffer) != 0 || !whole) {
        json_decref(root);
        return NULL;
    }
    return root;
}

static void write_binary(const parcel *from, uint8_t *at)
{
    for (size_t i = 0; i < from->most_vertices; i++) {
        const float number[2] = {(float)i, 0};
        memcpy(at, number, sizeof number);
        at += sizeof number;
    }
    for (size_t i = 0; i < from->count; i++) {
        memcpy(at, from->primitives[i].data.data, from->primitives[i].data.size);
        at += padded(from->primitives[i].data.size);
    }
}

/* Returns a GLB in scratch memory. */
static toon_bytes wrap(const parcel *from)
{
    toon_gltf *g = from->g;
    size_t binary_size = 0;
    json_t *root = describe_all(from, &binary_size);
    const size_t json_size = padded(toon_json_dump(root, NULL, 0, JSON_COMPACT));
    const size_t size = 28 + json_size + binary_size;
    toon_gltf_check(g, json_size > 0 ? TOON_OK : toon_fail_memory(g->err));
    uint8_t *glb = toon_gltf_alloc(g, &g->scratch, size, 1);
    if (glb) {
        const size_t head[] = {0x46546C67 /* glTF */, 2, size, json_size, 0x4E4F534A /* JSON */};
        for (size_t i = 0; i < TOON_COUNT_OF(head); i++) {
            put_word(glb + 4 * i, head[i]);
        }
        memset(glb + 20, ' ', json_size);
        toon_json_dump(root, (char *)glb + 20, json_size, JSON_COMPACT);
        put_word(glb + 20 + json_size, binary_size);
        memcpy(glb + 24 + json_size, "BIN", 4);
        write_binary(from, glb + 28 + json_size);
    }
    json_decref(root);
    return (toon_bytes){glb, size};
}

/* A primitive as it came back. */
typedef struct reply {
    toon_gltf *g;
    const json_t *attributes;
    size_t vertex_count;
    uint32_t *numbers; /* Where each vertex was. */
} reply;

/* Returns four floats for each vertex. */
static const float *read_attribute(const reply *r, const char *alias, size_t width)
{
    const toon_accessor *accessor =
        toon_gltf_accessor(r->g, r->attributes, alias, r->vertex_count, width, 4);
    if (!accessor) {
        toon_gltf_fail(r->g, r->attributes, alias, "it is missing");
    }
    float *values = toon_gltf_alloc(r->g, &r->g->scratch, r->vertex_count, sizeof(float[4]));
    if (values) {
        toon_accessor_read(accessor, (toon_selection){r->vertex_count, NULL}, values, 4);
    }
    return values;
}

static void fill_attribute(toon_gltf *g, const reply *r, const attribute *a, size_t count)
{
    const size_t width = a->accessor->width;
    const float *values = read_attribute(r, a->alias, width);
    float *filled = values ? toon_gltf_alloc(g, &g->scratch, count, width * sizeof(float)) : NULL;
    if (!filled) {
        return;
    }
    /* Not every encoder tells Draco that its integers are normalised. */
    float one = 1;
    for (size_t i = 0; i < 4 * r->vertex_count; i++) {
        one = i % 4 < width && fabsf(values[i]) > 1.5f ? a->accessor->one : one;
    }
    for (size_t i = 0; i < r->vertex_count; i++) {
        for (size_t c = 0; c < width; c++) {
            filled[r->numbers[i] * width + c] = values[4 * i + c] / one;
        }
    }
    toon_accessor_hold(a->accessor, TOON_COMPONENT_FLOAT, filled, count, width);
}

static void fill_indices(toon_gltf *g, const reply *r, const json_t *json, toon_accessor *out)
{
    const toon_accessor *accessor = toon_gltf_accessor(r->g, json, "indices", 0, 1, 1);
    uint32_t *indices = NULL;
    if (!accessor || accessor->component != TOON_COMPONENT_UNSIGNED) {
        toon_gltf_fail(r->g, json, "indices", "they must be unsigned integers");
    } else if (TOON_GLTF_ARRAY(g, &g->scratch, indices, accessor->count)) {
        toon_accessor_read_indices(accessor, indices);
        for (size_t i = 0; i < accessor->count; i++) {
            indices[i] = indices[i] < r->vertex_count ? r->numbers[indices[i]] : UINT32_MAX;
        }
        toon_accessor_hold(out, TOON_COMPONENT_UNSIGNED, indices, accessor->count, 1);
    }
}

static void fill_primitive(toon_gltf *g, toon_gltf *from, size_t index, const packed_primitive *p)
{
    const json_t *mesh = toon_gltf_entry(from, "meshes", index);
    const json_t *json = toon_gltf_item(from, toon_gltf_list(from, mesh, "primitives"), 0);
    reply r = {.g = from, .attributes = toon_gltf_object(from, json, "attributes")};
    const toon_accessor *positions = toon_gltf_accessor(from, r.attributes, "POSITION", 0, 3, 3);
    r.vertex_count = positions ? positions->count : 0;
    const float *numbers = read_attribute(&r, "TEXCOORD_0", 2);
    if (!numbers || !TOON_GLTF_ARRAY(from, &from->scratch, r.numbers, r.vertex_count)) {
        return;
    }
    for (size_t i = 0; i < r.vertex_count; i++) {
        r.numbers[i] = (uint32_t)toon_clamp(numbers[4 * i], 0, (float)(p->vertex_count - 1));
    }
    fill_indices(g, &r, json, p->indices);
    for (size_t i = 0; i < p->attribute_count; i++) {
        fill_attribute(g, &r, &p->attributes[i], p->vertex_count);
    }
}

static toon_status unwrap(const parcel *sent, const toon_file *file, toon_error *err)
{
    toon_gltf from;
    toon_gltf_begin(&from, &toon_gltf_converted_layer, sent->g->loader, file, err);
    for (size_t i = 0; i < sent->count && toon_gltf_ok(&from); i++) {
        fill_primitive(sent->g, &from, i, &sent->primitives[i]);
    }
    return toon_gltf_end(&from);
}

static void convert(const parcel *sent, toon_bytes glb)
{
    toon_gltf *g = sent->g;
    toon_file file;
    toon_error fault = {0};
    toon_status status = toon_loader_convert(g->loader, ".glb", glb, &file, &fault);
    status = status == TOON_OK ? unwrap(sent, &file, &fault) : status;
    toon_loader_release(g->loader, &file);
    if (status != TOON_OK) {
        toon_gltf_check(g, toon_fail(g->err, status,
                                     "cannot unpack its Draco meshes (" DRACO
                                     "), as `gltf-transform copy IN OUT.glb` can: %s",
                                     fault.message));
    }
}

void toon_gltf_unpack_draco(toon_gltf *g)
{
    parcel sent = {.g = g};
    for (size_t i = 0; i < toon_gltf_count(g, "meshes"); i++) {
        const json_t *list = toon_gltf_list(g, toon_gltf_entry(g, "meshes", i), "primitives");
        for (size_t j = 0; j < json_array_size(list) && toon_gltf_ok(g); j++) {
            add_primitive(&sent, toon_gltf_item(g, list, j));
        }
    }
    const toon_bytes glb = sent.count > 0 ? wrap(&sent) : (toon_bytes){0};
    if (glb.data) {
        convert(&sent, glb);
    }
    toon_free(&g->loader->allocator, sent.primitives);
}
