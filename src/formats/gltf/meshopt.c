/* EXT_meshopt_compression. meshoptimizer undoes the compression. The filters are undone here, as
 * its own round differently from one CPU to another. */
#include "base/maths.h"
#include "formats/gltf/buffers.h"
#include "formats/gltf/fields.h"

#if TOON_HAS_MESHOPTIMIZER
#include <math.h>
#include <meshoptimizer.h>

enum {
    ATTRIBUTES,
    TRIANGLES,
    INDICES,
};

enum {
    UNFILTERED,
    OCTAHEDRAL,
    QUATERNION,
    EXPONENTIAL,
};

/* A signed little-endian number of `size` bytes. */
static int32_t load(const uint8_t *at, size_t size)
{
    int32_t value = at[size - 1] - (at[size - 1] > INT8_MAX ? 256 : 0);
    for (size_t i = size - 1; i-- > 0;) {
        value = 256 * value + at[i];
    }
    return value;
}

/* Stores -1 to 1 as a signed number of one or two bytes. */
static void store_normalized(float value, uint8_t *at, size_t size)
{
    const float scaled = toon_clamp(value, -1, 1) * (size == 1 ? INT8_MAX : INT16_MAX);
    const uint32_t bits = (uint32_t)(int32_t)(scaled + copysignf(0.5f, scaled));
    for (size_t i = 0; i < size; i++) {
        at[i] = (uint8_t)(bits >> 8 * i);
    }
}

/* A point on an unfolded octahedron, and the value that stands for 1. */
static void unfold_direction(uint8_t *element, size_t stride)
{
    const size_t size = stride / 4;
    const float x = (float)load(element, size);
    const float y = (float)load(element + size, size);
    const float z = (float)load(element + 2 * size, size) - fabsf(x) - fabsf(y);
    const float fold = toon_min(z, 0);
    const toon_vec3 unit =
        toon_vec3_normalize((toon_vec3){x - copysignf(fold, x), y - copysignf(fold, y), z});
    store_normalized(unit.x, element, size);
    store_normalized(unit.y, element + size, size);
    store_normalized(unit.z, element + 2 * size, size);
}

/* The three smallest components, and a scale whose two low bits say where the largest goes. */
static void complete_quaternion(uint8_t *element)
{
    const size_t largest = element[6] & 3;
    const float scale = sqrtf(0.5f) / (float)(load(element + 6, 2) | 3);
    float parts[4] = {1};
    for (size_t i = 1; i < 4; i++) {
        parts[i] = (float)load(element + 2 * (i - 1), 2) * scale;
        parts[0] -= parts[i] * parts[i];
    }
    parts[0] = sqrtf(toon_max(parts[0], 0));
    for (size_t i = 0; i < 4; i++) {
        store_normalized(parts[i], element + 2 * ((largest + i) % 4), 2);
    }
}

static void expand_floats(uint8_t *element, size_t stride)
{
    for (uint8_t *at = element; at < element + stride; at += sizeof(float)) {
        const float value = ldexpf((float)load(at, 3), load(at + 3, 1));
        memcpy(at, &value, sizeof value);
    }
}

static void unfilter(size_t filter, uint8_t *data, size_t count, size_t stride)
{
    for (size_t i = 0; filter != UNFILTERED && i < count; i++) {
        if (filter == OCTAHEDRAL) {
            unfold_direction(data + i * stride, stride);
        } else if (filter == QUATERNION) {
            complete_quaternion(data + i * stride);
        } else {
            expand_floats(data + i * stride, stride);
        }
    }
}

/* meshoptimizer asserts these. */
static bool is_allowed(size_t mode, size_t filter, size_t count, size_t stride)
{
    if (mode != ATTRIBUTES) {
        return filter == UNFILTERED && (stride == 2 || stride == 4) &&
               (mode == INDICES || count % 3 == 0);
    }
    if (filter == OCTAHEDRAL || filter == QUATERNION) {
        return stride == 8 || (stride == 4 && filter == OCTAHEDRAL);
    }
    return stride > 0 && stride <= 256 && stride % 4 == 0;
}

static toon_bytes decode(toon_gltf *g, const json_t *packing)
{
    static const char *const modes[] = {"ATTRIBUTES", "TRIANGLES", "INDICES", NULL};
    static const char *const filters[] = {"NONE", "OCTAHEDRAL", "QUATERNION", "EXPONENTIAL", NULL};
    static int (*const decoders[])(void *, size_t, size_t, const unsigned char *, size_t) = {
        meshopt_decodeVertexBuffer, meshopt_decodeIndexBuffer, meshopt_decodeIndexSequence};
    const size_t mode = toon_gltf_choice(g, packing, "mode", modes);
    const size_t filter = toon_gltf_choice(g, packing, "filter", filters);
    const size_t count = toon_gltf_size(g, packing, "count", 0);
    const size_t stride = toon_gltf_size(g, packing, "byteStride", 0);
    if (!is_allowed(mode, filter, count, stride)) {
        toon_gltf_fail(g, packing, NULL, "its mode, filter, count and byteStride do not agree");
    }
    const toon_bytes packed = toon_gltf_slice(g, packing);
    toon_gltf_expect(g, count, stride);
    uint8_t *data = toon_gltf_alloc(g, &g->scratch, count, stride);
    if (!data) {
        return (toon_bytes){0};
    }
    if (decoders[mode](data, count, stride, packed.data, packed.size) != 0) {
        toon_gltf_fail(g, packing, NULL, "its compressed data is damaged");
        return (toon_bytes){0};
    }
    unfilter(filter, data, count, stride);
    return (toon_bytes){data, count * stride};
}
#endif

toon_bytes toon_gltf_unpack_view(toon_gltf *g, const json_t *view)
{
#if TOON_HAS_MESHOPTIMIZER
    const json_t *packing = toon_gltf_extension(g, view, "EXT_meshopt_compression");
    if (packing) {
        return decode(g, packing);
    }
#endif
    return toon_gltf_slice(g, view);
}
