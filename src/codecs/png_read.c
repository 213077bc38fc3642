/* Nearly every texture is a PNG of 8-bit RGB or RGBA. libdeflate and one pass in place decode those
 * several times faster than stb_image does, in half the memory. */
#include "codecs/png_read.h"

#include "base/memory.h"
#include "codecs/png_filter.h"

#include <libdeflate.h>
#include <string.h>

enum {
    SIGNATURE_SIZE = 8,
    FRAMING_SIZE = 12, /* A chunk's length, type and checksum. */
    SLACK = 4,         /* The last pixel of three bytes is read as four. */
};

bool toon_png_next_chunk(const toon_encoded_image *image, toon_png_chunk *chunk)
{
    const size_t at =
        chunk->body ? (size_t)(chunk->body - image->data) + chunk->size + 4 : SIGNATURE_SIZE;
    if (image->size - at < FRAMING_SIZE) {
        return false;
    }
    const size_t size = toon_big_endian(image->data + at, 4);
    *chunk = (toon_png_chunk){image->data + at + 4, image->data + at + 8, size};
    return size <= image->size - at - FRAMING_SIZE;
}

/* Returns the bytes in a pixel, or 0 if the image is of another kind. */
static size_t plain_pixel_size(const toon_encoded_image *image)
{
    toon_png_chunk chunk = {0};
    if (!toon_png_next_chunk(image, &chunk) || !toon_png_chunk_is(chunk, "IHDR") ||
        chunk.size != 13) {
        return 0;
    }
    /* Depth, colour type, compression, filtering and interlacing. */
    const bool rgb = memcmp(chunk.body + 8, "\x08\x02\0\0\0", 5) == 0;
    const bool rgba = memcmp(chunk.body + 8, "\x08\x06\0\0\0", 5) == 0;
    while (toon_png_next_chunk(image, &chunk)) {
        if (toon_png_chunk_is(chunk, "tRNS")) {
            return 0;
        }
    }
    return (rgb ? 3U : 0) + (rgba ? 4U : 0);
}

/* `stream` has room for the whole file. */
static bool inflate(struct libdeflate_decompressor *inflater, const toon_encoded_image *image,
                    uint8_t *stream, uint8_t *out, size_t out_size)
{
    size_t size = 0;
    for (toon_png_chunk chunk = {0}; toon_png_next_chunk(image, &chunk);) {
        if (toon_png_chunk_is(chunk, "IDAT")) {
            memcpy(stream + size, chunk.body, chunk.size);
            size += chunk.size;
        }
    }
    return libdeflate_zlib_decompress(inflater, stream, size, out, out_size, NULL) ==
           LIBDEFLATE_SUCCESS;
}

/* The filtered rows lie at the end of `pixels`, and what is written never catches up with them. */
static bool unfilter(const toon_encoded_image *image, size_t pixel_size, const uint8_t *filtered,
                     uint8_t *pixels)
{
    const size_t stride = 4 * image->width;
    for (size_t y = 0; y < image->height; y++) {
        uint8_t *row = pixels + y * stride;
        if (!toon_png_unfilter_row(filtered, pixel_size, y > 0 ? row - stride : NULL, image->width,
                                   row)) {
            return false;
        }
        filtered += 1 + pixel_size * image->width;
    }
    return true;
}

toon_status toon_png_read_plain(const toon_allocator *allocator, const toon_encoded_image *image,
                                uint8_t **out, toon_error *err)
{
    *out = NULL;
    const size_t pixel_size = plain_pixel_size(image);
    if (pixel_size == 0) {
        return TOON_OK;
    }
    const size_t room = (4 * image->width + 1) * image->height + SLACK;
    const size_t filtered_size = (pixel_size * image->width + 1) * image->height;
    struct libdeflate_decompressor *inflater = libdeflate_alloc_decompressor();
    uint8_t *stream = toon_alloc(allocator, image->size, 1);
    uint8_t *pixels = toon_alloc(allocator, room + SLACK, 1);
    const bool ready = inflater && stream && pixels;
    if (ready) {
        uint8_t *filtered = pixels + room - filtered_size;
        memset(pixels + room, 0, SLACK);
        if (inflate(inflater, image, stream, filtered, filtered_size) &&
            unfilter(image, pixel_size, filtered, pixels)) {
            *out = pixels;
        }
    }
    libdeflate_free_decompressor(inflater);
    toon_free(allocator, stream);
    toon_free(allocator, *out ? NULL : pixels);
    return ready ? TOON_OK : toon_fail_memory(err);
}
