#include "io/image/png_filter.h"

#include <string.h>

enum {
    FILTER_SUB = 1,
    FILTER_UP = 2,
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
