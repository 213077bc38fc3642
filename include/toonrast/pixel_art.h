/** Pixel art: hard pixels, a one-pixel outline, few colours. docs/pixel-art.md is the guide. */
#ifndef TOONRAST_PIXEL_ART_H
#define TOONRAST_PIXEL_ART_H

#include <toonrast/base.h>

#ifdef __cplusplus
extern "C" {
#endif

/** The most colours in a palette. */
#define TOON_MAX_COLORS 256

/** Zero-initialise, then set what you need. Each step is off by default.
 *
 *  With `detail`, `colors` or a `palette`, a pixel is opaque or else clear. A frame drawn by itself
 *  gets `colors` of its own; all the frames of an animation or a sheet share theirs. */
typedef struct toon_pixel_art {
    int detail;              /**< 1 to 8: draw this many times larger, as far as TOON_MAX_SIZE
                                  allows, and choose each pixel from that. */
    bool outline;            /**< With `detail`, the frame's lines, if it has any, are one pixel
                                  round the figure, and a dark tone behind its nearer parts. */
    float ink_tint;          /**< 0 to 1: how far that outline goes from the lines' colour to a dark
                                  tone of what it borders. */
    int colors;              /**< Up to TOON_MAX_COLORS: the most to use, of which clear is one.
                                  1 gives a silhouette. */
    const uint32_t *palette; /**< The only colours that may be used, as 0xRRGGBB. It must last as
                                  long as the frame, animation or call that it is given to. */
    int palette_count;       /**< 0 to TOON_MAX_COLORS. */
    int scale;               /**< 1 to 64: saved pictures, and sheets, are this many times larger.
                                  Default: 1. */
} toon_pixel_art;

#ifdef __cplusplus
}
#endif

#endif
