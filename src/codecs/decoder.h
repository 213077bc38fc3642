/* Decoding PNG, JPEG, TGA and BMP. Any thread may call these. */
#ifndef TOON_CODECS_DECODER_H
#define TOON_CODECS_DECODER_H

#include "io/loader.h"

typedef enum toon_image_format {
    TOON_IMAGE_PNG,
    TOON_IMAGE_JPEG,
    TOON_IMAGE_BMP,
    TOON_IMAGE_TGA,
} toon_image_format;

/* An image file whose structure has been checked. */
typedef struct toon_encoded_image {
    const uint8_t *data;
    size_t size;
    toon_image_format format;
    size_t width, height;
    size_t pixels_per_byte; /* The most that its compression can give; 0 if all were counted. */
    size_t palette_at, palette_size; /* Bytes, in a PNG or BMP; 0 without a palette. */
} toon_encoded_image;

static inline size_t toon_big_endian(const uint8_t *bytes, int size)
{
    size_t value = 0;
    for (int i = 0; i < size; i++) {
        value = value << 8 | bytes[i];
    }
    return value;
}

/* Reads the size, and refuses what is past the limits or would lead stb_image astray. */
toon_status toon_image_probe(const toon_limits *limits, const uint8_t *data, size_t size,
                             toon_encoded_image *out, toon_error *err);

/* Gives a block of packed RGBA8. */
toon_status toon_image_decode(const toon_allocator *allocator, const toon_encoded_image *image,
                              uint8_t **out, toon_error *err);

#endif
