/* glTF files from a few lines of text.
 *
 * The text is JSON with single quotes. Where it needs the index of an accessor or a buffer view, a
 * string may give the data itself:
 *
 *     '@VEC3 f32 0 0 0  1 0 0'      an accessor, of i8, u8, i16, u16, u32 or f32
 *     '@VEC2 u8n 0 255'             a normalised one
 *     '@VIEW u16 1 2 3'             a buffer view
 *     '@TGA 1 2  0 0 0 255  ...'    a buffer view of an image: width, height, RGBA from the top */
#ifndef TOON_TESTS_GLTF_SHORTHAND_H
#define TOON_TESTS_GLTF_SHORTHAND_H

#include <jansson.h>

#include <stdint.h>

typedef struct document {
    json_t *root;
    uint8_t binary[8192];
    size_t binary_size;
} document;

typedef struct blob {
    uint8_t *data; /* From malloc(), and no longer than `size`, so that a sanitizer sees its end. */
    size_t size;
} blob;

/* Lays each text over those before it, up to a NULL. Objects merge key by key, and lists of objects
 * entry by entry; null removes a key. Release it with json_decref(root). */
document document_make(const char *const *layers);

blob document_glb(const document *d);

/* A .gltf whose one buffer has that URI. */
blob document_gltf(const document *d, const char *uri);

/* Writes the data URI of the binary part, which `size` must have room for. */
void document_data_uri(const document *d, char *out, size_t size);

#endif
