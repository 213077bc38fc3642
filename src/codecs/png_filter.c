#include "codecs/png_filter.h"

#include <string.h>

enum {
    FILTER_SUB = 1,
    FILTER_UP = 2,
    FILTER_AVERAGE = 3,
    FILTER_PAETH = 4,
    PIXEL = 4
};

/* Flat tones leave runs of zeros, so the filter that leaves fewer other bytes compresses better. */
static uint32_t count_differences(const uint8_t *a, const uint8_t *b, size_t size)
{
    uint32_t count = 0;
    for (size_t i = 0; i < size; i++) {
        count += a[i] != b[i];
    }
    return count;
}

static void subtract(const uint8_t *a, const uint8_t *b, size_t size, uint8_t *restrict out)
{
    for (size_t i = 0; i < size; i++) {
        out[i] = (uint8_t)(a[i] - b[i]);
    }
}

void toon_png_filter_row(const uint8_t *row, const uint8_t *above, size_t size, uint8_t *out)
{
    if (above &&
        count_differences(row, above, size) <= count_differences(row + PIXEL, row, size - PIXEL)) {
        out[0] = FILTER_UP;
        subtract(row, above, size, out + 1);
    } else {
        out[0] = FILTER_SUB;
        memcpy(out + 1, row, PIXEL);
        subtract(row + PIXEL, row, size - PIXEL, out + 1 + PIXEL);
    }
}

/* One pixel, with room for the sums. Its channels are worked on at once. */
typedef int16_t pixel __attribute__((vector_size(16)));
typedef uint8_t pixel_bytes __attribute__((vector_size(8)));

static inline pixel load_pixel(const uint8_t *bytes)
{
    uint32_t word = 0;
    memcpy(&word, bytes, sizeof word);
    return __builtin_convertvector((pixel_bytes)(uint64_t)word, pixel);
}

static inline pixel choose(pixel mask, pixel yes, pixel no)
{
    return (mask & yes) | (~mask & no);
}

static inline pixel magnitude(pixel x)
{
    return (x ^ (x >> 15)) - (x >> 15);
}

/* Whichever of the three is nearest to left + up - corner; of equals, the first. */
static inline pixel paeth(pixel left, pixel up, pixel corner)
{
    const pixel to_left = magnitude(up - corner);
    const pixel to_up = magnitude(left - corner);
    const pixel to_corner = magnitude(left + (up - corner - corner));
    return choose((to_left > to_up) | (to_left > to_corner), choose(to_up > to_corner, corner, up),
                  left);
}

static inline pixel predict(int filter, pixel left, pixel up, pixel corner)
{
    switch (filter) {
    case FILTER_SUB:
        return left;
    case FILTER_UP:
        return up;
    case FILTER_AVERAGE:
        return (left + up) >> 1;
    case FILTER_PAETH:
        return paeth(left, up, corner);
    default:
        return (pixel){0};
    }
}

bool toon_png_unfilter_row(const uint8_t *filtered, size_t pixel_size, const uint8_t *above,
                           size_t width, uint8_t *out)
{
    const int filter = *filtered++;
    const uint32_t opaque = pixel_size == PIXEL ? 0 : 0xFF000000;
    pixel left = {0};
    pixel corner = {0};
    for (size_t x = 0; x < width; x++) {
        const pixel up = above ? load_pixel(above + PIXEL * x) : (pixel){0};
        left = (load_pixel(filtered + pixel_size * x) + predict(filter, left, up, corner)) & 0xFF;
        corner = up;
        const uint32_t word =
            (uint32_t)(uint64_t) __builtin_convertvector(left, pixel_bytes) | opaque;
        memcpy(out + PIXEL * x, &word, sizeof word);
    }
    return filter <= FILTER_PAETH;
}
