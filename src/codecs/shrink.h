/* Decoding an image at a fraction of its size. */
#ifndef TOON_CODECS_SHRINK_H
#define TOON_CODECS_SHRINK_H

#include "codecs/decoder.h"

/* Averages rows into a smaller picture as they come. */
typedef struct toon_shrinker toon_shrinker;

/* Takes the next row from the top, whose pixels are 3 bytes of RGB or 4 of RGBA. */
void toon_shrinker_add_row(toon_shrinker *shrinker, const uint8_t *row, size_t pixel_size);

/* Gives the shrinker every row in turn, by way of `row`, which holds one of RGBA. So the whole
 * image is never in memory. False if it cannot, as when the build lacks its library. */
typedef bool toon_stream_fn(const toon_encoded_image *image, const toon_limits *limits,
                            uint8_t *row, toon_shrinker *shrinker);
toon_stream_fn toon_png_stream, toon_jpeg_stream;

/* Like toon_decode_fn, for a result of `width` by `height`, which is no larger than the image.
 * `light` says that the colours are sRGB, to be averaged as light. */
toon_status toon_decode_shrunk(const toon_loader *loader, const toon_encoded_image *image,
                               size_t width, size_t height, bool light, uint8_t **out,
                               toon_error *err);

#endif
