/* Typed arrays within a file's buffers. */
#ifndef TOON_FORMATS_GLTF_ACCESSOR_H
#define TOON_FORMATS_GLTF_ACCESSOR_H

#include "formats/gltf/reader.h"

typedef enum toon_component {
    TOON_COMPONENT_SIGNED,
    TOON_COMPONENT_UNSIGNED,
    TOON_COMPONENT_FLOAT,
} toon_component;

/* Once it is open its bounds are checked, so any thread can read it and nothing can go wrong. */
typedef struct toon_accessor {
    const json_t *json; /* NULL until it is opened. */
    size_t count, width;
    toon_component component;
    size_t component_size;
    float one; /* The stored value that stands for 1. */

    const uint8_t *data; /* NULL for zeros. */
    size_t stride;

    size_t sparse_count, sparse_index_size;
    const uint8_t *sparse_indices, *sparse_values;

    /* For animations, whose samplers share accessors. */
    bool planned, rising;
    const float *keys;
} toon_accessor;

/* Some of an accessor's elements. */
typedef struct toon_selection {
    size_t count;
    const uint32_t *picks; /* Their indices, rising; NULL for the first `count`. */
} toon_selection;

/* Opens the accessor that a field names, which needs at least `count` elements, each of `narrowest`
 * to `widest` components. NULL if the field is missing or the read has failed. */
toon_accessor *toon_gltf_accessor(toon_gltf *g, const json_t *from, const char *key, size_t count,
                                  size_t narrowest, size_t widest);

/* The same, whatever its shape. */
toon_accessor *toon_gltf_open(toon_gltf *g, const json_t *from, const char *key);

/* Points an open accessor at packed values of four bytes each. */
void toon_accessor_hold(toon_accessor *accessor, toon_component component, const void *values,
                        size_t count, size_t width);

/* Writes the selected elements `stride` floats apart. NaN and infinity become 0, and give false. */
bool toon_accessor_read(const toon_accessor *accessor, toon_selection selection, float *out,
                        size_t stride);

/* Writes every element of an accessor of unsigned scalars. */
void toon_accessor_read_indices(const toon_accessor *accessor, uint32_t *out);

/* Writes the first `count` elements, and fails the read unless they are finite. */
void toon_gltf_read_finite(toon_gltf *g, const toon_accessor *accessor, size_t count, float *out,
                           size_t stride);

#endif
