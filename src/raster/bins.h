/* Sorting triangles into tiles. */
#ifndef TOON_RASTER_BINS_H
#define TOON_RASTER_BINS_H

#include "raster/raster.h"

enum {
    TOON_BIN_PADDING = 16, /* Words that a vector may read or write past the last entry. */
    TOON_MAX_SURVIVORS = TOON_BIN_TRIANGLES * TOON_MAX_PIECES + TOON_BIN_PADDING,
};

/* The triangles of one job that may cover a sample. */
typedef struct toon_survivors {
    size_t count;
    uint32_t entries[TOON_MAX_SURVIVORS];

    /* The number of its first tile in the low half; above that, a byte each for how many more
     * columns and rows it reaches. Most reach none. */
    uint32_t tiles[TOON_MAX_SURVIVORS];
} toon_survivors;

/* Empties the bins of `tile_count` tiles. */
void toon_bins_reset(toon_bins *bins, size_t tile_count);

/* Stores pieces or strokes, and returns where they start among the words. */
uint32_t toon_bins_store(toon_bins *bins, const void *data, size_t size);

/* Gives each tile its survivors as one segment. `tally` has room for two numbers per tile and one
 * more; the first half is zero before and after. */
void toon_bins_add(toon_bins *bins, const toon_grid *grid, uint32_t job,
                   const toon_survivors *survivors, uint32_t *tally);

/* Puts a tile's segments in job order and returns the first, or NULL. Call it once per tile. */
const toon_segment *toon_bins_sort(const toon_bins *bins, size_t tile);

static inline bool toon_bins_is_empty(const toon_bins *bins, size_t tile)
{
    return atomic_load_explicit(&bins->tiles[tile].head, memory_order_relaxed) == 0;
}

static inline toon_segment *toon_bins_segment(const toon_bins *bins, uint32_t place)
{
    return place ? (toon_segment *)&bins->words[place] : NULL;
}

static inline const toon_piece *toon_bins_piece(const toon_bins *bins, uint32_t entry)
{
    return (const toon_piece *)&bins->words[entry & ~TOON_PIECE_BIT];
}

static inline const toon_stroke *toon_bins_stroke(const toon_bins *bins, uint32_t entry)
{
    return (const toon_stroke *)&bins->words[entry];
}

#endif
