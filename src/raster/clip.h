/* Clipping at the near plane and the guard band. Few triangles need it, so it is scalar. */
#ifndef TOON_RASTER_CLIP_H
#define TOON_RASTER_CLIP_H

#include "raster/raster.h"

/* A vertex in homogeneous pixels from the grid's centre. */
typedef struct toon_unclipped {
    double x, y, distance;
} toon_unclipped;

toon_unclipped toon_unclip(const toon_grid *grid, const toon_screen_vertex *vertex);

/* Returns how many pieces the triangle leaves. They keep its winding. */
size_t toon_clip(const toon_grid *grid, const toon_triangles *triangles, uint32_t triangle,
                 toon_piece out[TOON_MAX_PIECES]);

#endif
