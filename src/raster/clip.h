/* Clipping at the near plane and the guard band. Few triangles need it, so it is scalar. */
#ifndef TOON_RASTER_CLIP_H
#define TOON_RASTER_CLIP_H

#include "raster/raster.h"

#include <string.h>

/* A vertex in homogeneous pixels from the grid's centre. */
typedef struct toon_unclipped {
    double x, y, distance;
} toon_unclipped;

static inline toon_unclipped toon_unclip(const toon_grid *grid, const toon_screen_vertex *vertex)
{
    if (vertex->q == 0) {
        float xy[2];
        memcpy(xy, vertex, sizeof xy);
        return (toon_unclipped){xy[0], xy[1], vertex->depth};
    }
    const double w = 1 / (double)vertex->q;
    return (toon_unclipped){
        .x = ((double)vertex->x / TOON_PIXEL - grid->width / 2.0) * w,
        .y = ((double)vertex->y / TOON_PIXEL - grid->height / 2.0) * w,
        .distance = grid->perspective ? w : -(double)vertex->depth,
    };
}

/* Returns how many pieces the triangle leaves. They keep its winding. */
size_t toon_clip(const toon_grid *grid, const toon_triangles *triangles, uint32_t triangle,
                 toon_piece out[TOON_MAX_PIECES]);

#endif
