/* What can be seen of a draw: not its triangles without area, nor those that are wholly clear. */
#ifndef TOON_SCENE_SEEN_H
#define TOON_SCENE_SEEN_H

#include "mesh/mesh.h"

#include <toonrast/renderer.h>

/* Set the allocator, and leave the rest zero. One serves any number of draws in turn. */
typedef struct toon_seen {
    toon_allocator allocator;
    toon_vec3 *points; /* Per vertex: where it is in the world. */
    bool *shows;       /* Per vertex: it is a corner of a triangle that can be seen. */
    double *areas;     /* Per triangle; 0 if it cannot be seen. */
    double area;       /* Their sum. */
} toon_seen;

/* For a valid draw. */
toon_status toon_seen_find(toon_seen *seen, const toon_draw *draw, toon_error *err);

void toon_seen_release(const toon_seen *seen);

/* Where a triangle's corner is. `corner` is a place in the mesh's indices. */
static inline toon_vec3 toon_seen_corner(const toon_seen *seen, const toon_mesh *mesh,
                                         size_t corner)
{
    return seen->points[mesh->indices[corner]];
}

#endif
