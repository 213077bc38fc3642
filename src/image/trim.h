/* Parts of an image. */
#ifndef TOON_IMAGE_TRIM_H
#define TOON_IMAGE_TRIM_H

#include "image/frames.h"

typedef struct toon_area {
    int left, top, width, height;
} toon_area;

/* Returns the least area outside which every byte is zero; the first pixel, if all are. */
toon_area toon_trim(const toon_image *image);

/* Returns a view of an area. The image's stride is set. */
toon_image toon_image_part(const toon_image *image, toon_area area);

/* Copies an image into packed pixels that are `width` wide. */
void toon_paste(const toon_image *image, uint8_t *pixels, int width, int left, int top);

#endif
