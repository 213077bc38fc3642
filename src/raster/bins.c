#include "raster/bins.h"

#include <string.h>

void toon_bins_reset(toon_bins *bins, size_t tile_count)
{
    bins->used = 1; /* Place 0 ends a list. */
    for (size_t i = 0; i < tile_count; i++) {
        atomic_init(&bins->tiles[i].head, 0);
    }
}

uint32_t toon_bins_take(toon_bins *bins, size_t count)
{
    const size_t place = atomic_fetch_add_explicit(&bins->used, count, memory_order_relaxed);
    return place + count <= bins->capacity ? (uint32_t)place : 0;
}

uint32_t toon_bins_store(toon_bins *bins, const void *data, size_t size)
{
    const uint32_t place = toon_bins_take(bins, size / 4);
    if (place) {
        memcpy(&bins->words[place], data, size);
    }
    return place;
}

void toon_bins_link(toon_bins *bins, size_t tile, uint32_t place, uint32_t job, size_t count)
{
    toon_segment *segment = toon_bins_segment(bins, place);
    segment->job = job;
    segment->count = (uint32_t)count;
    segment->next = atomic_exchange_explicit(&bins->tiles[tile].head, place, memory_order_relaxed);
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
