/* How a tile's samples are laid out: in blocks of 4x4 pixels, each a few whole vectors. */
#ifndef TOON_RASTER_KERNELS_BLOCKS_H
#define TOON_RASTER_KERNELS_BLOCKS_H

#include "base/simd.h"
#include "raster/raster.h"

enum {
    PARTS = TOON_BLOCK_PIXELS / LANES, /* Vectors in a block. */
    WHOLE_BLOCK = (1 << TOON_BLOCK_PIXELS) - 1,
};

/* The part of the grid that a tile covers, in pixels. A lower half keeps the whole tile's corner,
 * which planes are rounded from, so that halving changes no pixel. */
typedef struct tile_area {
    int x, y, width, height;
    int top; /* The rows above this one are left out. */
} tile_area;

typedef struct depth_tile {
    _Alignas(64) float depth[TOON_TILE_BLOCKS * TOON_MAX_SAMPLES * TOON_BLOCK_PIXELS];
    /* No sample of a block lies behind. Any 4x4 of them may be read. */
    float farthest[TOON_TILE_BLOCKS + 4 * TOON_TILE_ACROSS];
    bool knows_farthest;
    tile_area area;
} depth_tile;

/* A lane's place in a block of pixels. */
INLINE vi lane_x(size_t part)
{
    return vi_load(&lane_numbers[part * LANES]) & 3;
}

INLINE vi lane_y(size_t part)
{
    return vi_load(&lane_numbers[part * LANES]) >> 2;
}

/* The block that starts at a pixel of the tile. */
INLINE size_t block_at(int x, int y)
{
    return (size_t)y * (TOON_TILE_ACROSS / 4) + (size_t)x / 4;
}

/* Where a vector of a block's samples lies in a tile's buffers. */
INLINE size_t sample_place(size_t block, int samples, int sample, size_t part)
{
    return (block * (size_t)samples + (size_t)sample) * TOON_BLOCK_PIXELS + part * LANES;
}

/* Where the same vector's bits lie in a cover's `samples`. */
INLINE int sample_shift(int sample, size_t part)
{
    return sample * TOON_BLOCK_PIXELS + (int)part * LANES;
}

INLINE uint32_t sample_lanes(uint64_t samples, int sample, size_t part)
{
    return (uint32_t)(samples >> sample_shift(sample, part)) & ALL_LANES;
}

/* The pixels that have any sample. */
INLINE uint32_t covered_pixels(uint64_t samples)
{
    const uint64_t folded = samples | samples >> 32;
    return (uint32_t)(folded | folded >> 16) & 0xFFFF;
}

INLINE vm sample_mask(uint64_t samples, int sample, size_t part)
{
    const int shift = sample_shift(sample, part);
    return vm_from_bits_at((uint32_t)(samples >> (shift & 32)), shift & 31);
}

/* The samples of a block that is wholly covered. */
INLINE uint64_t all_samples(int samples)
{
    return samples > 1 ? UINT64_MAX : WHOLE_BLOCK;
}

#endif
