#include "raster/bins.h"

#include <string.h>

enum {
    SEGMENT_WORDS = sizeof(toon_segment) / 4
};

void toon_bins_reset(toon_bins *bins, size_t tile_count)
{
    bins->used = 1; /* Place 0 ends a list. */
    for (size_t i = 0; i < tile_count; i++) {
        atomic_init(&bins->tiles[i].head, 0);
    }
}

/* Returns where `count` words start, or 0 if the array has run out. */
static uint32_t take_words(toon_bins *bins, size_t count)
{
    const size_t place = atomic_fetch_add_explicit(&bins->used, count, memory_order_relaxed);
    return place + count <= bins->capacity ? (uint32_t)place : 0;
}

uint32_t toon_bins_store(toon_bins *bins, const void *data, size_t size)
{
    const uint32_t place = take_words(bins, size / 4);
    if (place) {
        memcpy(&bins->words[place], data, size);
    }
    return place;
}

/* A survivor's tiles: rows of `columns`, which start at `first` and stop before `end`. */
typedef struct rectangle {
    uint32_t first, columns, end;
} rectangle;

static rectangle rectangle_of(uint32_t tiles, uint32_t across)
{
    const uint32_t first = tiles & 0xFFFF;
    return (rectangle){first, (tiles >> 16 & 255) + 1, first + ((tiles >> 24) + 1) * across};
}

/* Returns the number of tiles that get entries, which it lists in `touched`. */
static size_t count_entries(const toon_survivors *survivors, uint32_t across,
                            uint32_t *restrict counts, uint32_t *restrict touched)
{
    uint32_t *next = touched;
    for (size_t i = 0; i < survivors->count; i++) {
        const uint32_t tiles = survivors->tiles[i];
        if (tiles <= 0xFFFF) {
            *next = tiles;
            next += counts[tiles]++ == 0;
            continue;
        }
        const rectangle r = rectangle_of(tiles, across);
        for (uint32_t row = r.first; row < r.end; row += across) {
            for (uint32_t tile = row; tile < row + r.columns; tile++) {
                *next = tile;
                next += counts[tile]++ == 0;
            }
        }
    }
    return (size_t)(next - touched);
}

/* Lays out the segments from `place` on, and turns each count into its segment's first entry. */
static void start_segments(toon_bins *bins, uint32_t job, uint32_t place, uint32_t *counts,
                           const uint32_t *touched, size_t touched_count)
{
    for (size_t i = 0; i < touched_count; i++) {
        toon_segment *segment = toon_bins_segment(bins, place);
        segment->job = job;
        segment->count = counts[touched[i]];
        segment->next =
            atomic_exchange_explicit(&bins->tiles[touched[i]].head, place, memory_order_relaxed);
        counts[touched[i]] = place + SEGMENT_WORDS;
        place += SEGMENT_WORDS + segment->count;
    }
}

static void fill_segments(uint32_t *restrict words, const toon_survivors *survivors,
                          uint32_t across, uint32_t *restrict cursors)
{
    for (size_t i = 0; i < survivors->count; i++) {
        const uint32_t tiles = survivors->tiles[i];
        if (tiles <= 0xFFFF) {
            words[cursors[tiles]++] = survivors->entries[i];
            continue;
        }
        const rectangle r = rectangle_of(tiles, across);
        for (uint32_t row = r.first; row < r.end; row += across) {
            for (uint32_t tile = row; tile < row + r.columns; tile++) {
                words[cursors[tile]++] = survivors->entries[i];
            }
        }
    }
}

void toon_bins_add(toon_bins *bins, const toon_grid *grid, uint32_t job,
                   const toon_survivors *survivors, uint32_t *tally)
{
    const uint32_t across = (uint32_t)grid->tiles_across;
    uint32_t *touched = tally + toon_grid_tiles(grid);
    const size_t touched_count = count_entries(survivors, across, tally, touched);
    size_t words = 0;
    for (size_t i = 0; i < touched_count; i++) {
        words += SEGMENT_WORDS + tally[touched[i]];
    }
    const uint32_t place = take_words(bins, words);
    if (place) {
        start_segments(bins, job, place, tally, touched, touched_count);
        fill_segments(bins->words, survivors, across, tally);
    }
    for (size_t i = 0; i < touched_count; i++) {
        tally[touched[i]] = 0;
    }
}

/* Jobs finish nearly in order and each goes on the front of the list, so this insertion sort seldom
 * looks past the first segment. */
const toon_segment *toon_bins_sort(const toon_bins *bins, size_t tile)
{
    uint32_t sorted = 0;
    for (uint32_t place = atomic_load_explicit(&bins->tiles[tile].head, memory_order_relaxed);
         place;) {
        toon_segment *segment = toon_bins_segment(bins, place);
        uint32_t *link = &sorted;
        while (*link && toon_bins_segment(bins, *link)->job < segment->job) {
            link = &toon_bins_segment(bins, *link)->next;
        }
        const uint32_t rest = segment->next;
        segment->next = *link;
        *link = place;
        place = rest;
    }
    return toon_bins_segment(bins, sorted);
}
