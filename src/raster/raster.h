/* What the rasterizer's stages hand each other: projected vertices, bins of triangles, and the
 * samples that a triangle covers. Nothing in this folder knows of toon shading. */
#ifndef TOON_RASTER_RASTER_H
#define TOON_RASTER_RASTER_H

#include <toonrast/base.h>

#include <stdatomic.h>

enum {
    TOON_SUBPIXEL_BITS = 8,
    TOON_PIXEL = 1 << TOON_SUBPIXEL_BITS,

    /* Triangles are clipped only this many pixels from the centre. Within it, edge functions fit
     * 32 bits across a tile. */
    TOON_GUARD_BAND = 12288,

    /* A tile is made of blocks of 4x4 pixels, each stored as one run of 16 values per sample. */
    TOON_BLOCK_PIXELS = 16,
    TOON_TILE_BITS = 6,
    TOON_TILE_SIZE = 1 << TOON_TILE_BITS,
    TOON_TILE_ACROSS = TOON_TILE_SIZE / 4,
    TOON_TILE_BLOCKS = TOON_TILE_ACROSS * TOON_TILE_ACROSS,
    TOON_SMALL_GRID = 3 * TOON_TILE_SIZE,
    TOON_MAX_SAMPLES = 4,

    TOON_BIN_TRIANGLES = 8192, /* The most in one binning job. */
    TOON_MAX_PIECES = 6,       /* The most that clipping makes of one triangle. */
};

/* A grid of pixels, and how view space falls on it. */
typedef struct toon_grid {
    int width, height;
    int samples;
    int tiles_across, tiles_down;
    int row_bits; /* A tile is 1 << row_bits pixels high. */
    bool perspective;
    float scale;      /* Pixels per view unit; in perspective, at a distance of 1. */
    float near_plane; /* A distance. */
    float far_depth;  /* A depth, as below. Clearing to it clips at the far plane. */
} toon_grid;

/* A vertex on the grid. Depth is linear on the screen and greater is nearer: 1 / distance in
 * perspective, where floats keep it precise at any range, and otherwise -distance. */
typedef struct toon_screen_vertex {
    int32_t x, y; /* Subpixels from the top left. */
    float depth;

    /* 1 / w. It is 0 for a vertex outside the guard band or the near plane, whose other fields hold
     * floats instead: x * w and y * w, in pixels from the centre, and its distance. */
    float q;
} toon_screen_vertex;

/* One part of a clipped triangle. */
typedef struct toon_piece {
    toon_screen_vertex corners[3];
    float weights[3][2]; /* Each corner's share of the triangle's second and third vertex. */
    uint32_t triangle;
} toon_piece;

/* A line drawn along a straight edge, on the side that is its right on the screen, with round ends.
 * Lengths are in pixels. */
typedef struct toon_stroke {
    float x, y;             /* Where the edge starts, from the top left. */
    float along_x, along_y; /* A unit vector. */
    float length, width;
    float overlap; /* How far it reaches to the left. */
    float depth, depth_along;
    float depth_out; /* Times the square of the pixels from the edge, it adds to depth; not above 0.
                      */
    uint32_t value;  /* What its samples get. */
} toon_stroke;

/* The triangles of one draw, seen in one view. */
typedef struct toon_triangles {
    toon_screen_vertex *vertices;
    const uint32_t *indices;
    bool draw_clockwise, draw_counter_clockwise;
    const uint32_t
        *one_sided;      /* If not NULL, those two hold only for the triangles whose bit is set. */
    float depth_bias;    /* The share of its depth by which each sample moves away. */
    float yielding_turn; /* Which lose a near tie in depth: 1 clockwise ones, -1 the others. */
} toon_triangles;

/* A bin's entry is a triangle's number, or this bit and where a toon_piece is among the words.
 * Among strokes, it is where a toon_stroke is. */
#define TOON_PIECE_BIT 0x80000000U

/* The entries that one job gave one tile, in triangle order. */
typedef struct toon_segment {
    uint32_t next; /* Where the tile's next segment is among the words, or 0. */
    uint32_t job;
    uint32_t count;
    uint32_t entries[];
} toon_segment;

typedef struct toon_bin {
    _Atomic uint32_t head; /* A tile's list of segments, in no order. */
} toon_bin;

/* All jobs take their segments and pieces from one array. When it runs out they go on counting, so
 * that the caller can enlarge it once and bin again; no worker ever allocates. */
typedef struct toon_bins {
    uint32_t *words;
    size_t capacity;
    toon_bin *tiles;
    atomic_size_t used;
} toon_bins;

/* The samples of one block that one triangle covered, and was nearest at when it was drawn. */
typedef struct toon_cover {
    uint64_t samples; /* 16 bits, one per pixel, for each sample. */
    uint32_t entry;
    uint32_t block;
} toon_cover;

/* Sets the size of a grid, and its tiles. A small one gets half tiles, which threads share more
 * evenly. */
static inline void toon_grid_resize(toon_grid *grid, int width, int height)
{
    grid->width = width;
    grid->height = height;
    grid->tiles_across = (width + TOON_TILE_SIZE - 1) / TOON_TILE_SIZE;
    grid->row_bits = TOON_TILE_BITS - (width <= TOON_SMALL_GRID && height <= TOON_SMALL_GRID);
    grid->tiles_down = ((height - 1) >> grid->row_bits) + 1;
}

static inline size_t toon_grid_tiles(const toon_grid *grid)
{
    return (size_t)grid->tiles_across * (size_t)grid->tiles_down;
}

#endif
