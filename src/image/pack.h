/* Packing rectangles, unturned, into pages. */
#ifndef TOON_IMAGE_PACK_H
#define TOON_IMAGE_PACK_H

#include <toonrast/base.h>

typedef struct toon_rect {
    int width, height; /* Given. */
    int page, x, y;    /* Found. */
} toon_rect;

/* Places rectangles `gap` pixels apart, on pages of at most `limit` a side, which each must fit.
 * With a `gap` of 0 they are still a pixel apart where that leaves a page three quarters full, so
 * that a filtered read of one takes nothing of the next. */
toon_status toon_pack(toon_rect *rects, size_t count, int gap, int limit,
                      const toon_allocator *allocator, toon_error *err);

#endif
