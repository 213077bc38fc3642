/* Image decoders, each a file that defines a toon_image_decoder. Any thread may call them. */
#ifndef TOON_CODECS_DECODER_H
#define TOON_CODECS_DECODER_H

#include "base/text.h"
#include "io/file.h"

/* An image file whose structure has been checked. */
typedef struct toon_encoded_image {
    const uint8_t *data;
    size_t size;
    const struct toon_image_decoder *decoder;
    size_t width, height;
    size_t pixels_per_byte; /* The most that its compression can give; 0 if all were counted. */
    bool progressive;       /* A JPEG of which no row is known until all of it has been read. */
    size_t palette_at, palette_size; /* Bytes, in a PNG or BMP; 0 without a palette. */
} toon_encoded_image;

/* Gives a block of packed RGBA8. *out starts as NULL, and is still so after a failure. */
typedef toon_status toon_decode_fn(const toon_allocator *allocator, const toon_encoded_image *image,
                                   uint8_t **out, toon_error *err);

/* Fills the shrinker without ever holding the whole image. False if it cannot, as when the build
 * lacks its library. */
typedef struct toon_shrinker toon_shrinker;
typedef bool toon_stream_fn(toon_shrinker *shrinker);

typedef struct toon_image_decoder {
    const char *name;
    const char *signature; /* What its files start with. If it is NULL, `recognise` decides. */
    bool (*recognise)(const uint8_t *data, size_t size);
    /* Sets the width and height, and refuses what would lead `decode` astray. */
    toon_status (*probe)(toon_encoded_image *image, toon_error *err);
    toon_decode_fn *decode;
    toon_stream_fn *stream; /* May be NULL. */
} toon_image_decoder;

extern const toon_image_decoder toon_png_decoder, toon_jpeg_decoder, toon_webp_decoder,
    toon_bmp_decoder, toon_tga_decoder;

/* Finds the decoder and the size, and refuses what is past the limits. */
toon_status toon_image_probe(const toon_limits *limits, const uint8_t *data, size_t size,
                             toon_encoded_image *out, toon_error *err);

/* The decoders' ways to fail. */
#define toon_image_cut_short(image, err)                                                           \
    toon_fail(err, TOON_ERROR_FORMAT, "the %s is cut short; copy or export it again",              \
              (image)->decoder->name)
#define toon_image_damaged(part, err)                                                              \
    toon_fail(err, TOON_ERROR_FORMAT, "%s is damaged; copy or export the image again", part)
#define toon_image_unsupported(kind, err)                                                          \
    toon_fail(err, TOON_ERROR_UNSUPPORTED, "%s images are not supported; convert it to PNG", kind)

#endif
