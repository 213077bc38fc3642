/* A PNG's chunks, and the quick way to decode the usual kind. */
#ifndef TOON_CODECS_PNG_READ_H
#define TOON_CODECS_PNG_READ_H

#include "codecs/decoder.h"

#include <string.h>

typedef struct toon_png_chunk {
    const uint8_t *type, *body; /* The checksum follows the body. */
    size_t size;
} toon_png_chunk;

/* Steps on from `chunk`, which starts as zero. Returns false if no whole chunk is left. */
bool toon_png_next_chunk(const toon_encoded_image *image, toon_png_chunk *chunk);

static inline bool toon_png_chunk_is(toon_png_chunk chunk, const char *type)
{
    return memcmp(chunk.type, type, 4) == 0;
}

/* As toon_image_decode(), but *out is NULL with TOON_OK for any image that is not a flawless PNG of
 * 8-bit RGB or RGBA. */
toon_status toon_png_read_plain(const toon_allocator *allocator, const toon_encoded_image *image,
                                uint8_t **out, toon_error *err);

#endif
