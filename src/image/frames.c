#include "image/frames.h"

#include <string.h>

static toon_status get_image(void *source, int index, toon_image *out, toon_error *err)
{
    (void)index, (void)err;
    *out = *(const toon_image *)source;
    out->stride = out->stride != 0 ? out->stride : 4 * (size_t)out->width;
    return TOON_OK;
}

toon_frames toon_frames_of_image(toon_image *image)
{
    return (toon_frames){image->width, image->height,    .count = 1,
                         .end = 1,     .get = get_image, .source = image};
}

void toon_copy_image(const toon_image *image, uint8_t *corner, size_t stride)
{
    for (size_t y = 0; y < (size_t)image->height; y++) {
        memcpy(corner + y * stride, image->pixels + y * image->stride, 4 * (size_t)image->width);
    }
}
