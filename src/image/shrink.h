/* Choosing each pixel from a larger drawing, and drawing a line round the result. */
#ifndef TOON_IMAGE_SHRINK_H
#define TOON_IMAGE_SHRINK_H

#include "image/color.h"

enum {
    TOON_MOST_DETAIL = 8
};

/* A picture whose pixels are opaque or 0, and where each came from. */
typedef struct toon_sprite {
    toon_canvas canvas;
    int32_t *sources; /* The index of a pixel in the drawing; negative for a clear one. */
} toon_sprite;

/* Fills one row of a sprite from a drawing whose sides are 1 to TOON_MOST_DETAIL times as long. A
 * pixel takes the colour that most of its block has, never a mixture. What is thinner than a pixel,
 * and would lose every vote, gets the pixels that hold most of it. */
void toon_shrink_row(const toon_canvas *drawing, const toon_sprite *sprite, int y);

/* How far away each pixel of the drawing is. */
typedef struct toon_relief {
    const float *depth;
    int width;
    float pixel;      /* The width of one of the sprite's, in the units of `depth`, */
    bool perspective; /* or so much of the depth. */
} toon_relief;

/* Inks the clear pixels beside the figure, and darkens those that lie just behind a nearer part of
 * it, in lines that are one pixel thick and step diagonally. `tint`, 0 to 1, moves the ink toward a
 * dark tone of what it borders. */
void toon_outline_sprite(const toon_sprite *sprite, const toon_relief *relief, uint32_t ink,
                         float tint);

#endif
