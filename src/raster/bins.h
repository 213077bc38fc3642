/* Sorting triangles into tiles. */
#ifndef TOON_RASTER_BINS_H
#define TOON_RASTER_BINS_H

#include "raster/raster.h"

enum {
    TOON_BIN_PADDING = 16, /* Words that a vector may read or write past the last entry. */
    TOON_SEGMENT_WORDS = sizeof(toon_segment) / 4,
    TOON_MAX_SURVIVORS = TOON_BIN_TRIANGLES * TOON_MAX_PIECES + TOON_BIN_PADDING,
};

/* The triangles of one job that may cover a sample. */
typedef struct toon_survivors {
    size_t count;
    uint32_t entries[TOON_MAX_SURVIVORS];

    /* A byte each: its first column and row of tiles, then 255 less its last. */
    uint32_t tiles[TOON_MAX_SURVIVORS];

    uint32_t row_entries[TOON_MAX_SURVIVORS],
        row_columns[TOON_MAX_SURVIVORS]; /* Those of one row. */
} toon_survivors;

/* Empties the bins of `tile_count` tiles. */
void toon_bins_reset(toon_bins *bins, size_t tile_count);

/* Stores pieces or strokes, and returns where they start among the words. */
uint32_t toon_bins_store(toon_bins *bins, const void *data, size_t size);

/* Returns where `count` words start, or 0 if the array has run out. */
uint32_t toon_bins_take(toon_bins *bins, size_t count);

/* Gives a tile the segment at `place`, whose entries are there already. */
void toon_bins_link(toon_bins *bins, size_t tile, uint32_t place, uint32_t job, size_t count);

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
