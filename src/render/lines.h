/* Screen-space lines: finding where surfaces break. line_ink.h inks those places. */
#ifndef TOON_RENDER_LINES_H
#define TOON_RENDER_LINES_H

#include "render/shot.h"

/* Zero is empty. */
typedef struct toon_line_finder {
    toon_lines style;
    int fineness; /* Pixels of `breaks` to one of the frame's. */
    bool hard;    /* Nothing else in the frame is anti-aliased, so neither are lines. */
    toon_breaks breaks;
    uint32_t *values;
    uint64_t *bits;
} toon_line_finder;

/* Finds the breaks in a frame of that size. */
toon_status toon_lines_trace(toon_line_finder *finder, toon_pipeline *pipeline,
                             const toon_frame *frame, int width, int height, toon_error *err);

void toon_lines_release(toon_line_finder *finder, const toon_allocator *allocator);

#endif
