#include "codecs/png_filter.h"

#include <string.h>

enum {
    FILTER_SUB = 1,
    FILTER_UP = 2,
    FILTER_AVERAGE = 3,
    FILTER_PAETH = 4,
    PIXEL = 4,
    RUN = 8, /* Pixels. */
};

/* Flat tones leave runs of zeros, so the filter that leaves fewer other pixels compresses better.
 */
static bool is_more_like_above(const uint8_t *row, const uint8_t *above, size_t size)
{
    int32_t lead = 0;
    for (size_t i = PIXEL; i < size; i += PIXEL) {
        uint32_t here = 0, up = 0, left = 0;
        memcpy(&here, row + i, PIXEL);
        memcpy(&up, above + i, PIXEL);
        memcpy(&left, row + i - PIXEL, PIXEL);
        lead += (here == up) - (here == left);
    }
    return lead >= 0;
}

static void subtract(const uint8_t *a, const uint8_t *b, size_t size, uint8_t *restrict out)
{
    for (size_t i = 0; i < size; i++) {
        out[i] = (uint8_t)(a[i] - b[i]);
    }
}

static void add(const uint8_t *a, const uint8_t *b, size_t size, uint8_t *out)
{
    for (size_t i = 0; i < size; i++) {
        out[i] = (uint8_t)(a[i] + b[i]);
    }
}

void toon_png_filter_row(const uint8_t *row, const uint8_t *above, size_t size, uint8_t *out)
{
    if (above && is_more_like_above(row, above, size)) {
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

/* Says whether the RUN pixels from x on all repeat the one on their left, as most do in flat art.
 * Under a level row, Paeth's predictor is that pixel. */
static inline bool repeats(int filter, const uint8_t *filtered, size_t pixel_size,
                           const uint8_t *above, size_t x)
{
    static const uint8_t zeros[RUN * PIXEL];
    return (filter == FILTER_SUB || (filter == FILTER_PAETH && above)) &&
           memcmp(filtered + pixel_size * x, zeros, RUN * pixel_size) == 0 &&
           (!above || memcmp(above + PIXEL * (x - 1), above + PIXEL * x, sizeof zeros) == 0);
}

static inline __attribute__((always_inline)) void unfilter(int filter, const uint8_t *filtered,
                                                           size_t pixel_size, const uint8_t *above,
                                                           size_t width, uint8_t *out)
{
    const uint32_t opaque = pixel_size == PIXEL ? 0 : 0xFF000000;
    pixel left = {0};
    pixel corner = {0};
    uint32_t word = 0;
    for (size_t x = 0; x < width;) {
        const size_t end = width - x < RUN ? width : x + RUN;
        if (x > 0 && end == x + RUN && repeats(filter, filtered, pixel_size, above, x)) {
            for (size_t i = 0; i < RUN; i++, x++) {
                memcpy(out + PIXEL * x, &word, sizeof word);
            }
        }
        for (; x < end; x++) {
            const pixel up = above ? load_pixel(above + PIXEL * x) : (pixel){0};
            left =
                (load_pixel(filtered + pixel_size * x) + predict(filter, left, up, corner)) & 0xFF;
            corner = up;
            word = (uint32_t)(uint64_t) __builtin_convertvector(left, pixel_bytes) | opaque;
            memcpy(out + PIXEL * x, &word, sizeof word);
        }
    }
}

/* Each filter gets a loop of its own. */
bool toon_png_unfilter_row(const uint8_t *filtered, size_t pixel_size, const uint8_t *above,
                           size_t width, uint8_t *out)
{
    const int filter = *filtered++;
    if (filter == FILTER_SUB) {
        unfilter(FILTER_SUB, filtered, pixel_size, NULL, width, out);
    } else if (filter == FILTER_UP && above && pixel_size == PIXEL) {
        add(filtered, above, PIXEL * width, out);
    } else if (filter == FILTER_UP) {
        unfilter(FILTER_UP, filtered, pixel_size, above, width, out);
    } else if (filter == FILTER_PAETH) {
        unfilter(FILTER_PAETH, filtered, pixel_size, above, width, out);
    } else {
        unfilter(filter, filtered, pixel_size, above, width, out);
    }
    return filter <= FILTER_PAETH;
}
