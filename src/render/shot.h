/* A shot is the frame's draws, seen once through one camera. A frame takes one for each shadow map,
 * one for its colours, and one each for lines and for the caller's depth, normals and ids. */
#ifndef TOON_RENDER_SHOT_H
#define TOON_RENDER_SHOT_H

#include "raster/bins.h"
#include "shade/shader.h"

typedef enum toon_shot_kind {
    TOON_SHOT_COLOR,
    TOON_SHOT_SHADOW,     /* The depth of the casters. */
    TOON_SHOT_SURFACES,   /* Depth, normals and ids. */
    TOON_SHOT_SILHOUETTE, /* The same, outlines included. */
} toon_shot_kind;

/* Rows of 32-bit values for a shot to fill. The options apply to colours. */
typedef struct toon_output {
    uint8_t *rows; /* NULL if unwanted. */
    size_t stride;
    bool bgra, premultiplied, draw_over;
} toon_output;

/* A draw's surface or outline, as one shot sees it. */
typedef struct toon_pass {
    toon_surface surface;
    toon_triangles triangles;
    const toon_mesh *mesh;
    uint32_t id;
    bool cuts;   /* It takes the alpha test. */
    bool blends; /* It goes over what is there. */
    bool writes_depth;
} toon_pass;

/* Some of a pass's vertices or triangles. */
typedef struct toon_job {
    uint32_t pass, first, count;
} toon_job;

typedef struct toon_shot {
    toon_shot_kind kind;
    toon_grid grid;
    toon_mat4 view;
    float pixel; /* The grid's pixels to one of the frame's. */
    uint32_t background;
    toon_output color, depth, ids; /* `color` takes the normals where the shot has those. */

    /* Filled in as it is taken. Passes, and so jobs, are in the order that they are drawn. */
    const toon_lighting *lighting;
    const toon_pass *passes;
    const toon_job *triangle_jobs;
    toon_bins *bins;
} toon_shot;

/* The last step of a frame that is supersampled or has lines: from a canvas to the target. */
typedef struct toon_finish {
    const uint32_t *canvas;
    int width, height; /* The target's; the canvas is `supersample` times as large. */
    int supersample;
    uint32_t ink;
    toon_output output;
} toon_finish;

/* The kernels of one back end. */
typedef struct toon_kernels {
    size_t tile_scratch_size;

    void (*place_vertices)(const toon_shot *shot, const toon_job *job);
    void (*cull_triangles)(const toon_shot *shot, const toon_job *job, toon_survivors *out);
    void (*draw_tile)(const toon_shot *shot, size_t tile, void *scratch);

    /* `ink` is NULL, or the lines' alpha at each pixel of the tile that starts at (x, y). */
    void (*finish_tile)(const toon_finish *finish, int x, int y, const uint32_t *ink);
} toon_kernels;

/* Each is defined by kernels.c, in a build that has that back end. */
toon_kernels toon_kernels_scalar(void);
toon_kernels toon_kernels_sse(void);
toon_kernels toon_kernels_avx2(void);
toon_kernels toon_kernels_avx512(void);
toon_kernels toon_kernels_neon(void);

#endif
