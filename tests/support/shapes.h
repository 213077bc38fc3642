/* Meshes within -1..1, with normals, both UV sets and colours. The second UV set is (v, u), and the
 * colour is (u, v, 0.25, 1). */
#ifndef TOON_TESTS_SHAPES_H
#define TOON_TESTS_SHAPES_H

#include <toonrast/mesh.h>

typedef enum shape_kind {
    SHAPE_QUAD,   /* At z = 0, facing +Z; u runs along +X and v along +Y. */
    SHAPE_CUBE,   /* Each face is a quad with its own normal. */
    SHAPE_SPHERE, /* Smooth, of radius 1. */
    SHAPE_TORUS,  /* Smooth, round the Y axis. */
} shape_kind;

typedef struct shape {
    toon_mesh_desc desc;
    float *positions, *normals; /* The desc's, to change. free(positions) releases every array. */
} shape;

/* `detail` is the number of cells along each side of a face. */
shape shape_make(shape_kind kind, int detail);

#endif
