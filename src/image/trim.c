#include "image/trim.h"

#include "base/maths.h"

#include <string.h>

static bool is_empty(const uint8_t *row, int x)
{
    uint32_t pixel = 0;
    memcpy(&pixel, row + 4 * (size_t)x, sizeof pixel);
    return pixel == 0;
}

toon_area toon_trim(const toon_image *image)
{
    int left = image->width;
    int top = image->height;
    int right = 0;
    int bottom = 0;
    for (int y = 0; y < image->height; y++) {
        const uint8_t *row = image->pixels + (size_t)y * image->stride;
        int first = 0;
        while (first < image->width && is_empty(row, first)) {
            first++;
        }
        if (first < image->width) {
            int end = image->width;
            while (end > right && is_empty(row, end - 1)) {
                end--;
            }
            left = toon_min_int(left, first);
            top = toon_min_int(top, y);
            right = end;
            bottom = y + 1;
        }
    }
    return bottom > 0 ? (toon_area){left, top, right - left, bottom - top}
                      : (toon_area){0, 0, 1, 1};
}

toon_image toon_image_part(const toon_image *image, toon_area area)
{
    return (toon_image){image->pixels + (size_t)area.top * image->stride + 4 * (size_t)area.left,
                        area.width, area.height, image->stride};
}

void toon_paste(const toon_image *image, uint8_t *pixels, int width, int left, int top)
{
    const size_t stride = 4 * (size_t)width;
    toon_copy_image(image, pixels + (size_t)top * stride + 4 * (size_t)left, stride);
}
