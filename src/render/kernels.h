/* The kernels that each back end has, and what they are given. */
#ifndef TOON_RENDER_KERNELS_H
#define TOON_RENDER_KERNELS_H

#include "raster/bins.h"
#include "shade/shader.h"

/* A caller's wish to stop, which holds once any worker has seen it. */
typedef struct toon_stop {
    toon_cancel cancel;
    atomic_bool stopped;
} toon_stop;

static inline bool toon_stop_poll(toon_stop *stop)
{
    if (stop->cancel.requested && !stop->stopped && stop->cancel.requested(stop->cancel.user)) {
        stop->stopped = true;
    }
    return stop->stopped;
}

typedef enum toon_shot_kind {
    TOON_SHOT_COLOR,
    TOON_SHOT_SHADOW,     /* The depth of the casters, as a toon_shadow_map has it. */
    TOON_SHOT_SURFACES,   /* Depth, normals and ids. */
    TOON_SHOT_SILHOUETTE, /* The same, outlines included. */
} toon_shot_kind;

/* Rows of 32-bit values for a shot to fill. The options apply to colours. */
typedef struct toon_rows {
    uint8_t *rows; /* NULL if unwanted. */
    size_t stride;
    bool bgra, premultiplied, draw_over;
    bool streamed; /* They start on cache lines, and are too many to stay in the cache. */
} toon_rows;

/* A draw's surface or outline, as one shot sees it. */
typedef struct toon_pass {
    toon_surface surface;
    toon_triangles triangles;
    const toon_mesh *mesh;
    const uint32_t *neighbours;     /* Not NULL if it draws a surface's contours, ... */
    const struct toon_pass *traced; /* ... whose vertices it then shares. */
    uint32_t id;
    bool cuts;   /* It takes the alpha test. */
    bool blends; /* It goes over what is there. */
    bool sorted; /* Its triangles go from far to near. */
    bool writes_depth;
    bool holdout;  /* It is not shaded, but paints ... */
    uint32_t flat; /* ... this. */
} toon_pass;

/* Some of a pass's vertices or triangles. */
typedef struct toon_job {
    uint32_t pass, first, count;
} toon_job;

/* A shot is the frame's draws, seen once through one camera. A frame takes one for each shadow map,
 * one for its colours, and one each for lines and for the caller's depth, normals and ids. */
typedef struct toon_shot {
    toon_shot_kind kind;
    toon_grid grid;
    toon_mat4 view;
    float pixel; /* The grid's pixels to one of the frame's. */
    uint32_t background;
    bool shades_holdouts;
    toon_rows color, depth, ids; /* `color` takes the normals where the shot has those. */

    /* Filled in as it is taken. Passes, and so jobs, are in the order that they are drawn. */
    const toon_lighting *lighting;
    const toon_pass *passes;
    const toon_job *triangle_jobs;
    toon_bins *bins;
    toon_stop *stop;
} toon_shot;

/* The last step of a frame that is supersampled or has lines: from a canvas to the target. */
typedef struct toon_finish {
    const uint32_t *canvas;
    int width, height; /* The target's; the canvas is `supersample` times as large. */
    int supersample;
    uint32_t ink;
    toon_rows output;
} toon_finish;

/* The result of a TOON_SHOT_SURFACES, in packed rows, and the breaks in it that get a line. */
typedef struct toon_breaks {
    toon_grid grid;
    const float *depth; /* These three may be read TOON_BREAK_PADDING values past either end. */
    const uint32_t *normals, *ids;
    float crease_cosine;
    float jump; /* The least step in depth that counts, in widths of one of the grid's pixels. */

    /* A bit for each pixel that breaks from the one on its right [0], or from the one below [1]. */
    uint64_t *bits[2];
    size_t words_per_row;
} toon_breaks;

enum {
    TOON_BREAK_PADDING = 32
};

/* The kernels of one back end. */
typedef struct toon_kernels {
    size_t scratch_size; /* Enough for draw_tile(), and for a toon_survivors. */

    void (*place_vertices)(const toon_shot *shot, const toon_job *job);
    void (*bin_triangles)(const toon_shot *shot, const toon_job *job, toon_survivors *room);
    void (*draw_tile)(const toon_shot *shot, size_t tile, void *scratch);
    void (*find_breaks)(const toon_breaks *breaks, int y);

    /* `ink` is NULL, or the lines' alpha at each pixel of the tile that starts at (x, y). */
    void (*finish_tile)(const toon_finish *finish, int x, int y, const uint32_t *ink);
} toon_kernels;

#endif
