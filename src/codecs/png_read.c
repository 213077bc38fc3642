/* Nearly every texture is a PNG of 8-bit RGB or RGBA. libdeflate and one pass in place decode those
 * several times faster than stb_image does, in half the memory. */
#include "base/memory.h"
#include "codecs/png_filter.h"
#include "codecs/shrink.h"
#include "codecs/stb.h"

#include <libdeflate.h>
#include <string.h>

enum {
    SIGNATURE_SIZE = 8,
    FRAMING_SIZE = 12, /* A chunk's length, type and checksum. */
    SLACK = 4,         /* The last pixel of three bytes is read as four. */
};

typedef struct png_chunk {
    const uint8_t *type, *body; /* The checksum follows the body. */
    size_t size;
} png_chunk;

/* Steps on from `chunk`, which starts as zero. Returns false if no whole chunk is left. */
static bool next_chunk(const toon_encoded_image *image, png_chunk *chunk)
{
    const size_t at =
        chunk->body ? (size_t)(chunk->body - image->data) + chunk->size + 4 : SIGNATURE_SIZE;
    if (image->size - at < FRAMING_SIZE) {
        return false;
    }
    const size_t size = toon_big_endian(image->data + at, 4);
    *chunk = (png_chunk){image->data + at + 4, image->data + at + 8, size};
    return size <= image->size - at - FRAMING_SIZE;
}

static bool chunk_is(png_chunk chunk, const char *type)
{
    return memcmp(chunk.type, type, 4) == 0;
}

/* Deflate makes at most 1032 bytes of one. */
static size_t pixels_per_byte(size_t depth, size_t color_type)
{
    static const uint8_t channels[] = {1, 1, 3, 1, 2, 1, 4, 1};
    return depth > 0 ? 1032 * 8 / (depth * channels[color_type % 8]) : 1;
}

/* stb_image skips the checksums. */
static toon_status probe(toon_encoded_image *image, toon_error *err)
{
    for (png_chunk chunk = {0}; next_chunk(image, &chunk);) {
        const bool critical = (chunk.type[0] & 0x20) == 0;
        if (critical && libdeflate_crc32(0, chunk.type, 4 + chunk.size) !=
                            toon_big_endian(chunk.body + chunk.size, 4)) {
            return toon_image_damaged("a PNG checksum is wrong, so the file", err);
        }
        if (chunk_is(chunk, "IHDR") && chunk.size == 13 && image->width == 0) {
            image->width = toon_big_endian(chunk.body, 4);
            image->height = toon_big_endian(chunk.body + 4, 4);
            image->pixels_per_byte = pixels_per_byte(chunk.body[8], chunk.body[9]);
        } else if (chunk_is(chunk, "PLTE")) {
            image->palette_at = (size_t)(chunk.body - image->data);
            image->palette_size = chunk.size;
        } else if (chunk_is(chunk, "IEND")) {
            image->size = (size_t)(chunk.body - image->data) + chunk.size + 4;
            return TOON_OK;
        }
    }
    return toon_image_cut_short(image, err);
}

/* Returns the bytes in a pixel, or 0 if the image is of another kind. */
static size_t plain_pixel_size(const toon_encoded_image *image)
{
    png_chunk chunk = {0};
    if (!next_chunk(image, &chunk) || !chunk_is(chunk, "IHDR") || chunk.size != 13) {
        return 0;
    }
    /* Depth, colour type, compression, filtering and interlacing. */
    const bool rgb = memcmp(chunk.body + 8, "\x08\x02\0\0\0", 5) == 0;
    const bool rgba = memcmp(chunk.body + 8, "\x08\x06\0\0\0", 5) == 0;
    while (next_chunk(image, &chunk)) {
        if (chunk_is(chunk, "tRNS")) {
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
    for (png_chunk chunk = {0}; next_chunk(image, &chunk);) {
        if (chunk_is(chunk, "IDAT")) {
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

/* Leaves *out NULL, with TOON_OK, for all but a flawless image of 8-bit RGB or RGBA. */
static toon_status decode_plain(const toon_allocator *allocator, const toon_encoded_image *image,
                                uint8_t **out, toon_error *err)
{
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

static void set_palette_length(uint8_t *copy, size_t palette_at)
{
    memcpy(copy + palette_at - 8, (const uint8_t[]){0, 0, 3, 0}, 4); /* 768. */
}

static toon_status decode(const toon_allocator *allocator, const toon_encoded_image *image,
                          uint8_t **out, toon_error *err)
{
    TOON_TRY(decode_plain(allocator, image, out, err));
    return *out ? TOON_OK
                : toon_stb_decode_padded(allocator, image, 768, set_palette_length, out, err);
}

const toon_image_decoder toon_png_decoder = {"PNG",  "\x89PNG\r\n\x1A\n", NULL, probe,
                                             decode, toon_png_stream};
