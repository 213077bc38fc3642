/* Sorting a job's survivors into tiles: a sieve for each row of tiles, then one for each column. */
#ifndef TOON_RASTER_KERNELS_BINNING_H
#define TOON_RASTER_KERNELS_BINNING_H

#include "base/maths.h"
#include "base/simd.h"
#include "raster/bins.h"

/* As toon_survivors has them, from the first and last pixels. */
INLINE vu tiles_between(const toon_grid *grid, vi left, vi top, vi right, vi bottom)
{
    return ((vu)left / TOON_TILE_SIZE | (vu)top >> grid->row_bits << 8 |
            (vu)right / TOON_TILE_SIZE << 16 | (vu)bottom >> grid->row_bits << 24) ^
           0xFFFF0000U;
}

/* A run of rows or columns is its first in the low half, and 255 less its last in the high half. So
 * one lies within another if neither half is less. */
INLINE vu columns_of(vu tiles)
{
    return tiles & 0x00FF00FFU;
}

INLINE vu rows_of(vu tiles)
{
    return vu_high_bytes(tiles);
}

INLINE uint32_t lanes_including(vu runs, int line)
{
    return vm_bits(
        vi_equal((vi)vu_excess16(runs, (vu)vi_splat(line | (255 - line) << 16)), vi_splat(0)));
}

INLINE vu run_round(vu a, vu b)
{
    return a - vu_excess16(a, b);
}

INLINE vu length_of(vu runs)
{
    return 256 - (vu)vi_dot16(runs, vu_splat(0x10001));
}

/* The tiles that any survivor touches, and the number of entries that they make. */
typedef struct tile_range {
    int left, top, right, bottom;
    size_t entries;
} tile_range;

INLINE tile_range range_of(toon_survivors *s)
{
    vu_store(&s->tiles[s->count], vu_splat(s->tiles[s->count - 1]));
    vu columns = vu_splat(UINT32_MAX);
    vu rows = columns;
    vu entries = vu_splat(0);
    for (size_t i = 0; i < s->count; i += LANES) {
        const vu tiles = vu_load(&s->tiles[i]);
        columns = run_round(columns, columns_of(tiles));
        rows = run_round(rows, rows_of(tiles));
        entries += (vu)vi_dot16(length_of(columns_of(tiles)), length_of(rows_of(tiles)));
    }
    int32_t lanes[2][LANES];
    uint32_t counts[LANES];
    vi_store(lanes[0], (vi)columns);
    vi_store(lanes[1], (vi)rows);
    vu_store(counts, entries);
    tile_range all = {.left = 255, .top = 255};
    for (size_t lane = 0; lane < LANES; lane++) {
        all.left = toon_min_int(all.left, lanes[0][lane] & 255);
        all.top = toon_min_int(all.top, lanes[1][lane] & 255);
        all.right = toon_max_int(all.right, 255 - (lanes[0][lane] >> 16));
        all.bottom = toon_max_int(all.bottom, 255 - (lanes[1][lane] >> 16));
        all.entries += counts[lane];
    }
    return all;
}

INLINE size_t sieve_row(toon_survivors *s, int row)
{
    size_t count = 0;
    for (size_t i = 0, end = s->count; i < end; i += LANES) {
        const vu tiles = vu_load(&s->tiles[i]);
        const uint32_t kept = lanes_including(rows_of(tiles), row) & first_lanes(end - i);
        vu_compress(&s->row_entries[count], kept, vu_load(&s->entries[i]));
        vu_compress(&s->row_columns[count], kept, columns_of(tiles));
        count += count_lanes(kept);
    }
    vu_store(&s->row_columns[count], vu_splat(UINT32_MAX));
    return count;
}

INLINE size_t sieve_column(const toon_survivors *s, size_t in_row, int column, uint32_t *out)
{
    size_t count = 0;
    for (size_t i = 0; i < in_row; i += LANES) {
        const uint32_t kept = lanes_including(vu_load(&s->row_columns[i]), column);
        vu_compress(&out[count], kept, vu_load(&s->row_entries[i]));
        count += count_lanes(kept);
    }
    return count;
}

/* Gives each tile its survivors as one segment, and empties the list. */
static void bin_survivors(toon_bins *bins, const toon_grid *grid, uint32_t job, toon_survivors *s)
{
    if (s->count == 0) {
        return;
    }
    const tile_range all = range_of(s);
    const size_t tiles = (size_t)(all.right - all.left + 1) * (size_t)(all.bottom - all.top + 1);
    const size_t segments = toon_min_size(tiles, all.entries) + 1;
    uint32_t place = toon_bins_take(bins, all.entries + segments * TOON_SEGMENT_WORDS + LANES);
    for (int row = all.top; place && row <= all.bottom; row++) {
        const size_t in_row = sieve_row(s, row);
        for (int column = all.left; in_row && column <= all.right; column++) {
            const size_t count =
                sieve_column(s, in_row, column, &bins->words[place + TOON_SEGMENT_WORDS]);
            if (count > 0) {
                const int tile_index = row * grid->tiles_across + column;
                toon_bins_link(bins, (size_t)tile_index, place, job, count);
                place += (uint32_t)count + TOON_SEGMENT_WORDS;
            }
        }
    }
    s->count = 0;
}

#endif
