/* The one private copy of stb_image. */
#include "codecs/decoder.h"

#include "base/memory.h"
#include "codecs/png_read.h"

#include <string.h>

/* stb_image declares functions that it never defines, which is reported at the end of the file. */
#pragma GCC diagnostic ignored "-Wunused-function"

/* stb_image's memory for one image. */
typedef struct workspace {
    const toon_allocator *allocator;
    size_t largest; /* A block beyond this means data that inflates far past the image's size. */
    bool ran_out;
    void *blocks[32]; /* It leaks on some of its error paths, so they are tracked. */
} workspace;

/* Its allocation hooks take no context. This is set only during a call on this thread. */
static _Thread_local workspace *current;

static void **find_block(const void *block)
{
    for (size_t i = 0; i < TOON_COUNT_OF(current->blocks); i++) {
        if (current->blocks[i] == block) {
            return &current->blocks[i];
        }
    }
    return NULL;
}

/* Zeroed, so that what a damaged file leaves unwritten is the same every time. */
static void *take_block(size_t size)
{
    void **place = find_block(NULL);
    if (!place || size > current->largest) {
        return NULL;
    }
    *place = toon_alloc_zero(current->allocator, size, 1);
    current->ran_out |= !*place;
    return *place;
}

static void drop_block(void *block)
{
    void **place = find_block(block);
    if (place) {
        toon_free(current->allocator, block);
        *place = NULL;
    }
}

static void *grow_block(void *block, size_t old_size, size_t size)
{
    void *grown = take_block(size);
    if (grown && block) {
        memcpy(grown, block, old_size);
        drop_block(block);
    }
    return grown;
}

#define STB_IMAGE_IMPLEMENTATION
#define STB_IMAGE_STATIC
#define STBI_ONLY_PNG
#define STBI_ONLY_JPEG
#define STBI_ONLY_TGA
#define STBI_ONLY_BMP
#define STBI_NO_STDIO
#define STBI_NO_LINEAR
#define STBI_NO_FAILURE_STRINGS /* One of them is written to a shared buffer. */
#define STBI_MAX_DIMENSIONS TOON_MAX_SIZE
#define STBI_ASSERT(condition) ((void)0)
#define STBI_MALLOC take_block
#define STBI_REALLOC_SIZED grow_block
#define STBI_FREE drop_block

/* The analyser gets its declarations alone. */
#ifndef __clang_analyzer__
#ifdef __clang__
/* Its JPEG arithmetic wraps on damaged coefficients, which spoils only those pixels. */
#pragma clang attribute push(__attribute__((no_sanitize("signed-integer-overflow", "shift"))),     \
                             apply_to = function)
#else
/* GCC cannot see that reading from memory never reaches the fields of its callbacks. */
#pragma GCC diagnostic ignored "-Wmaybe-uninitialized"
#endif
#include <stb_image.h>
#ifdef __clang__
#pragma clang attribute pop
#endif
#else
#undef STB_IMAGE_IMPLEMENTATION
#undef STB_IMAGE_STATIC
#include <stb_image.h>
#endif

/* stb_image takes a colour past the end of a short palette from uninitialised memory. This gives a
 * copy of the file whose palette has all 256, or NULL. */
static uint8_t *fill_palette(const toon_allocator *allocator, const toon_encoded_image *image,
                             size_t missing)
{
    uint8_t *copy = toon_alloc_zero(allocator, image->size + missing, 1);
    if (!copy) {
        return NULL;
    }
    const size_t end = image->palette_at + image->palette_size;
    memcpy(copy, image->data, end);
    memcpy(copy + end + missing, image->data + end, image->size - end);
    if (image->format == TOON_IMAGE_PNG) { /* The chunk's length, 768. */
        memcpy(copy + image->palette_at - 8, (const uint8_t[]){0, 0, 3, 0}, 4);
    } else { /* Where the pixels start. */
        copy[10] = (uint8_t)(end + missing);
        copy[11] = (uint8_t)((end + missing) >> 8);
    }
    return copy;
}

/* Many programs write a TGA's fourth byte as 0 when they have no alpha to put there. */
static void fill_unused_alpha(uint8_t *pixels, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        if (pixels[4 * i + 3] != 0) {
            return;
        }
    }
    for (size_t i = 0; i < count; i++) {
        pixels[4 * i + 3] = 255;
    }
}

static toon_status run_stb(const toon_allocator *allocator, const toon_encoded_image *image,
                           const uint8_t *data, size_t size, uint8_t **out, toon_error *err)
{
    const size_t padded_pixels = (image->width + 32) * (image->height + 32);
    workspace space = {.allocator = allocator,
                       .largest = 16 * padded_pixels + 2 * size + (1U << 20)};
    int width = 0;
    int height = 0;
    current = &space;
    uint8_t *pixels = stbi_load_from_memory(data, (int)size, &width, &height, NULL, 4);
    current = NULL;

    const bool sound =
        !space.ran_out && (size_t)width == image->width && (size_t)height == image->height;
    *out = sound ? pixels : NULL;
    for (size_t i = 0; i < TOON_COUNT_OF(space.blocks); i++) {
        if (space.blocks[i] != *out) {
            toon_free(allocator, space.blocks[i]);
        }
    }
    if (space.ran_out) {
        return toon_fail_memory(err);
    }
    if (*out && image->format == TOON_IMAGE_TGA) {
        fill_unused_alpha(*out, image->width * image->height);
    }
    static const char names[][5] = {"PNG", "JPEG", "BMP", "TGA"};
    return *out ? TOON_OK
                : toon_fail(err, TOON_ERROR_FORMAT,
                            "the %s is damaged or of a rare kind; export it again as a plain PNG",
                            names[image->format]);
}

toon_status toon_image_decode(const toon_allocator *allocator, const toon_encoded_image *image,
                              uint8_t **out, toon_error *err)
{
    *out = NULL;
    if (image->format == TOON_IMAGE_PNG) {
        TOON_TRY(toon_png_read_plain(allocator, image, out, err));
    }
    if (*out) {
        return TOON_OK;
    }
    const size_t full_palette = image->format == TOON_IMAGE_PNG ? 3 * 256 : 4 * 256;
    if (image->palette_size == 0 || image->palette_size >= full_palette) {
        return run_stb(allocator, image, image->data, image->size, out, err);
    }
    const size_t missing = full_palette - image->palette_size;
    uint8_t *copy = fill_palette(allocator, image, missing);
    const toon_status status =
        copy ? run_stb(allocator, image, copy, image->size + missing, out, err)
             : toon_fail_memory(err);
    toon_free(allocator, copy);
    return status;
}
