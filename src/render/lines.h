/* Screen-space lines: finding where surfaces break, and stroking those places with ink. */
#ifndef TOON_RENDER_LINES_H
#define TOON_RENDER_LINES_H

#include "render/shot.h"

/* Zero is empty. */
typedef struct toon_tracing {
    toon_lines style;
    int fineness; /* Pixels of `breaks` to one of the frame's. */
    bool hard;    /* Nothing else in the frame is anti-aliased, so neither are lines. */
    toon_breaks breaks;
    uint32_t *values;
    uint64_t *bits;
} toon_tracing;

/* Finds the breaks in a frame of that size. */
toon_status toon_lines_trace(toon_tracing *tracing, toon_studio *studio, const toon_frame *frame,
                             int width, int height, toon_error *err);

/* Writes the ink's alpha, 0 to 255, at each pixel of the tile that starts at (x, y). Returns false
 * if it has none. */
bool toon_lines_stroke(const toon_tracing *tracing, int x, int y,
                       uint32_t ink[TOON_TILE_SIZE * TOON_TILE_SIZE]);

void toon_lines_release(toon_tracing *tracing, const toon_allocator *allocator);

#endif
