#include "codecs/stb.h"

#include "base/memory.h"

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

toon_status toon_stb_decode(const toon_allocator *allocator, const toon_encoded_image *image,
                            uint8_t **out, toon_error *err)
{
    const size_t padded_pixels = (image->width + 32) * (image->height + 32);
    workspace space = {.allocator = allocator,
                       .largest = 16 * padded_pixels + 2 * image->size + (1U << 20)};
    int width = 0;
    int height = 0;
    current = &space;
    uint8_t *pixels =
        stbi_load_from_memory(image->data, (int)image->size, &width, &height, NULL, 4);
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
    return *out ? TOON_OK
                : toon_fail(err, TOON_ERROR_FORMAT,
                            "the %s is damaged or of a rare kind; export it again as a plain PNG",
                            image->decoder->name);
}

toon_status toon_stb_decode_padded(const toon_allocator *allocator, const toon_encoded_image *image,
                                   size_t full_size, void (*mend)(uint8_t *copy, size_t palette_at),
                                   uint8_t **out, toon_error *err)
{
    if (image->palette_size == 0 || image->palette_size >= full_size) {
        return toon_stb_decode(allocator, image, out, err);
    }
    toon_encoded_image padded = *image;
    padded.size += full_size - image->palette_size;
    uint8_t *copy = toon_alloc_zero(allocator, padded.size, 1);
    if (!copy) {
        return toon_fail_memory(err);
    }
    const size_t end = image->palette_at + image->palette_size;
    memcpy(copy, image->data, end);
    memcpy(copy + image->palette_at + full_size, image->data + end, image->size - end);
    mend(copy, image->palette_at);
    padded.data = copy;
    const toon_status status = toon_stb_decode(allocator, &padded, out, err);
    toon_free(allocator, copy);
    return status;
}
