#include "formats/gltf/accessor.h"

#include "base/maths.h"
#include "base/memory.h"
#include "formats/gltf/buffers.h"
#include "formats/gltf/fields.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

/* Zeros cost a file nothing. Only data that it does store can call for more of them than this. */
enum {
    MOST_ZEROS = 1 << 20
};

typedef struct component_type {
    size_t code;
    toon_component component;
    size_t size;
    float largest;
} component_type;

static component_type read_component_type(toon_gltf *g, const json_t *from)
{
    static const component_type types[] = {
        {5120, TOON_COMPONENT_SIGNED, 1, 127},   {5121, TOON_COMPONENT_UNSIGNED, 1, 255},
        {5122, TOON_COMPONENT_SIGNED, 2, 32767}, {5123, TOON_COMPONENT_UNSIGNED, 2, 65535},
        {5125, TOON_COMPONENT_UNSIGNED, 4, 1},   {5126, TOON_COMPONENT_FLOAT, 4, 1},
    };
    const size_t code = toon_gltf_size(g, from, "componentType", 0);
    for (size_t i = 0; i < TOON_COUNT_OF(types); i++) {
        if (types[i].code == code) {
            return types[i];
        }
    }
    toon_gltf_fail(g, from, "componentType", "it must be 5120 to 5123, 5125 or 5126");
    return types[0];
}

/* Nothing that we read is a smaller matrix. */
static size_t read_width(toon_gltf *g, const json_t *accessor)
{
    static const char *const types[] = {"SCALAR", "VEC2", "VEC3", "VEC4", "MAT4"};
    static const size_t widths[] = {1, 2, 3, 4, 16};
    const char *type = toon_gltf_text(g, accessor, "type", "");
    for (size_t i = 0; i < TOON_COUNT_OF(types); i++) {
        if (strcmp(types[i], type) == 0) {
            return widths[i];
        }
    }
    toon_gltf_fail(g, accessor, "type", "it must be SCALAR, VEC2, VEC3, VEC4 or MAT4");
    return 1;
}

/* Finds `count` elements of `size` bytes, `stride` apart, where `from` says they are. */
static const uint8_t *locate(toon_gltf *g, const json_t *from, size_t count, size_t size,
                             size_t stride)
{
    const toon_bytes view =
        toon_gltf_view(g, toon_gltf_need_index(g, from, "bufferView", "bufferViews"));
    const size_t offset = toon_gltf_size(g, from, "byteOffset", 0);
    if (count > 0 &&
        (offset + size > view.size || count - 1 > (view.size - offset - size) / stride)) {
        toon_gltf_fail(g, from, NULL, "its %zu elements run past the %zu bytes of its buffer view",
                       count, view.size);
    }
    return toon_gltf_ok(g) && count > 0 ? view.data + offset : NULL;
}

static size_t sparse_index(const toon_accessor *a, size_t entry)
{
    return toon_little_endian(&a->sparse_indices[entry * a->sparse_index_size],
                              a->sparse_index_size);
}

static void open_sparse(toon_gltf *g, const json_t *sparse, toon_accessor *a)
{
    const json_t *indices = toon_gltf_object(g, sparse, "indices");
    const json_t *values = toon_gltf_object(g, sparse, "values");
    if (!indices || !values) {
        toon_gltf_fail(g, sparse, NULL, "it needs indices and values");
    }
    const size_t size = a->width * a->component_size;
    const size_t index_size = read_component_type(g, indices).size;
    a->sparse_count = toon_gltf_size(g, sparse, "count", 0);
    a->sparse_index_size = index_size;
    a->sparse_indices = locate(g, indices, a->sparse_count, index_size, index_size);
    a->sparse_values = locate(g, values, a->sparse_count, size, size);
    toon_gltf_expect(g, a->sparse_count, sizeof(float[4]));
    for (size_t i = 0; i < a->sparse_count && toon_gltf_ok(g); i++) {
        if (sparse_index(a, i) >= a->count) {
            toon_gltf_fail(g, indices, NULL, "one is %zu, but the accessor has %zu elements",
                           sparse_index(a, i), a->count);
        }
    }
}

static void open_accessor(toon_gltf *g, const json_t *json, toon_accessor *a)
{
    const component_type type = read_component_type(g, json);
    *a = (toon_accessor){
        .json = json,
        .count = toon_gltf_size(g, json, "count", 0),
        .width = read_width(g, json),
        .component = type.component,
        .component_size = type.size,
        .one = toon_gltf_flag(g, json, "normalized") ? type.largest : 1,
    };
    const size_t view = toon_gltf_index(g, json, "bufferView", "bufferViews");
    if (view != TOON_NO_INDEX) {
        const size_t size = a->width * a->component_size;
        const size_t stride =
            toon_gltf_size(g, toon_gltf_entry(g, "bufferViews", view), "byteStride", 0);
        a->stride = stride ? stride : size;
        a->data = locate(g, json, a->count, size, a->stride);
    }
    const json_t *sparse = toon_gltf_object(g, json, "sparse");
    if (sparse) {
        open_sparse(g, sparse, a);
    }
}

toon_accessor *toon_gltf_open(toon_gltf *g, const json_t *from, const char *key)
{
    const size_t index = toon_gltf_index(g, from, key, "accessors");
    if (index == TOON_NO_INDEX) {
        return NULL;
    }
    toon_accessor *a = &g->accessors[index];
    if (!a->json) {
        open_accessor(g, toon_gltf_entry(g, "accessors", index), a);
    }
    return a;
}

void toon_accessor_hold(toon_accessor *accessor, toon_component component, const void *values,
                        size_t count, size_t width)
{
    *accessor = (toon_accessor){.json = accessor->json,
                                .count = count,
                                .width = width,
                                .component = component,
                                .component_size = 4,
                                .one = 1,
                                .data = values,
                                .stride = 4 * width};
}

toon_accessor *toon_gltf_accessor(toon_gltf *g, const json_t *from, const char *key, size_t count,
                                  size_t narrowest, size_t widest)
{
    toon_accessor *a = toon_gltf_open(g, from, key);
    if (!a) {
        return NULL;
    }
    const size_t index = (size_t)(a - g->accessors);
    if (a->width < narrowest || a->width > widest) {
        toon_gltf_fail(g, from, key, "accessors[%zu] has %zu components, but this needs %zu", index,
                       a->width, widest);
    } else if (a->count < count) {
        toon_gltf_fail(g, from, key, "accessors[%zu] has %zu elements, but this needs %zu", index,
                       a->count, count);
    } else if (!a->data && a->count > count && a->count > MOST_ZEROS) {
        toon_gltf_check(g, toon_fail(g->err, TOON_ERROR_LIMIT,
                                     "accessors[%zu]: it has no buffer view, and more than the "
                                     "limit of %d elements for that; store its data in the file",
                                     index, MOST_ZEROS));
    }
    /* Each use goes through all the sparse entries. */
    return toon_gltf_expect(g, a->sparse_count, sizeof(uint32_t)) ? a : NULL;
}

static float read_component(const toon_accessor *a, const uint8_t *bytes)
{
    const uint32_t bits = toon_little_endian(bytes, a->component_size);
    if (a->component == TOON_COMPONENT_FLOAT) {
        float value = 0;
        memcpy(&value, &bits, sizeof value);
        return value;
    }
    if (a->component == TOON_COMPONENT_UNSIGNED) {
        return (float)bits / a->one;
    }
    const int32_t sign = a->component_size == 1 ? 0x80 : 0x8000;
    const float value = (float)(((int32_t)bits ^ sign) - sign) / a->one;
    return a->one == 1 ? value : toon_max(value, -1);
}

static bool read_element(const toon_accessor *a, const uint8_t *bytes, float *out)
{
    bool finite = true;
    for (size_t i = 0; i < a->width; i++) {
        out[i] = bytes ? read_component(a, &bytes[i * a->component_size]) : 0;
        if (!isfinite(out[i])) {
            out[i] = 0;
            finite = false;
        }
    }
    return finite;
}

static int compare_picks(const void *a, const void *b)
{
    const uint32_t first = *(const uint32_t *)a;
    const uint32_t second = *(const uint32_t *)b;
    return (first > second) - (first < second);
}

/* Returns an element's place in a selection, or one past its end. */
static size_t place_in(toon_selection selection, uint32_t element)
{
    if (!selection.picks) {
        return element;
    }
    const uint32_t *found =
        bsearch(&element, selection.picks, selection.count, sizeof element, compare_picks);
    return found ? (size_t)(found - selection.picks) : selection.count;
}

bool toon_accessor_read(const toon_accessor *accessor, toon_selection selection, float *out,
                        size_t stride)
{
    const toon_accessor a = *accessor; /* A copy, which no write to `out` can alias. */
    bool finite = true;
    for (size_t i = 0; i < selection.count; i++) {
        const size_t element = selection.picks ? selection.picks[i] : i;
        finite &= read_element(&a, a.data ? &a.data[element * a.stride] : NULL, &out[i * stride]);
    }
    for (size_t i = 0; i < a.sparse_count; i++) {
        const size_t place = place_in(selection, (uint32_t)sparse_index(&a, i));
        if (place < selection.count) {
            const uint8_t *value = &a.sparse_values[i * a.width * a.component_size];
            finite &= read_element(&a, value, &out[place * stride]);
        }
    }
    return finite;
}

void toon_accessor_read_indices(const toon_accessor *accessor, uint32_t *out)
{
    const toon_accessor a = *accessor;
    for (size_t i = 0; i < a.count; i++) {
        out[i] = a.data ? toon_little_endian(&a.data[i * a.stride], a.component_size) : 0;
    }
    for (size_t i = 0; i < a.sparse_count; i++) {
        out[sparse_index(&a, i)] =
            toon_little_endian(&a.sparse_values[i * a.component_size], a.component_size);
    }
}

void toon_gltf_read_finite(toon_gltf *g, const toon_accessor *accessor, size_t count, float *out,
                           size_t stride)
{
    if (!toon_accessor_read(accessor, (toon_selection){count, NULL}, out, stride)) {
        toon_gltf_fail(g, accessor->json, NULL, "it holds NaN or infinity");
    }
}
