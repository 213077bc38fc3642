/* Decoding an image at a fraction of its size. */
#ifndef TOON_CODECS_SHRINK_H
#define TOON_CODECS_SHRINK_H

#include "codecs/decoder.h"

/* Averages rows into a smaller picture as they come. */
struct toon_shrinker {
    const toon_loader *loader;
    const toon_encoded_image *image;
    size_t width, height;
    bool light;
    uint8_t *pixels;
    uint8_t *row;   /* Room for one of the image's, in RGBA. */
    uint64_t *sums; /* Of the row in the making. */
    size_t rows_in, rows_out;
};

/* Takes the next row from the top, whose pixels are 3 bytes of RGB or 4 of RGBA. */
void toon_shrinker_add_row(toon_shrinker *shrinker, const uint8_t *row, size_t pixel_size);

/* A format whose rows stand alone, after a head that holds the little-endian height. */
typedef struct toon_row_format {
    size_t head_size, height_at, height_size;
    toon_decode_fn *decode;
} toon_row_format;

/* Takes the row that lies from `at` to `end` in the file, by decoding it as a file of its own. */
bool toon_shrinker_add_stored_row(toon_shrinker *shrinker, const toon_row_format *format, size_t at,
                                  size_t end);

toon_stream_fn toon_png_stream, toon_jpeg_stream;

/* Like toon_decode_fn, for a result of `width` by `height`, which is no larger than the image.
 * `light` says that the colours are sRGB, to be averaged as light. */
toon_status toon_decode_shrunk(const toon_loader *loader, const toon_encoded_image *image,
                               size_t width, size_t height, bool light, uint8_t **out,
                               toon_error *err);

#endif
