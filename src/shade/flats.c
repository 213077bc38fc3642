/* Finding how far a texture stays one colour round each of its cells. */
#include "shade/texture.h"

#include "base/maths.h"

#include <string.h>

enum {
    ONE_RING = 1 << 24
};

static int count_of(uint32_t cell)
{
    return (int)(cell / ONE_RING);
}

/* Gives each cell of a row its colour, and a count of 1 if all its texels are that and opaque. */
static void start_row(toon_texture *texture, int y, uint32_t *cells)
{
    const ptrdiff_t pitch = texture->widths[0] + TOON_ROW_PADDING;
    const uint32_t *texels = toon_texture_row(texture, 0, y * TOON_CELL_SIZE);
    for (int x = 0; x < texture->widths[0] / TOON_CELL_SIZE; x++, texels += TOON_CELL_SIZE) {
        const uint32_t opaque = texels[0] | 0xFF000000;
        uint32_t differences = 0;
        for (ptrdiff_t row = 0; row < TOON_CELL_SIZE; row++) {
            for (ptrdiff_t column = 0; column < TOON_CELL_SIZE; column++) {
                differences |= texels[row * pitch + column] ^ opaque;
            }
        }
        cells[x] = differences ? 0 : opaque % ONE_RING + ONE_RING;
    }
}

/* One sweep of a distance transform, forward for a `step` of 1 and backward for -1. A flat cell's
 * count becomes at most one more than that of each neighbour behind it; a neighbour of another
 * colour counts 0. */
static void sweep(uint32_t *cells, ptrdiff_t size, ptrdiff_t pitch, ptrdiff_t step, int most)
{
    const ptrdiff_t behind[] = {-step, -step * (pitch - 1), -step * pitch, -step * (pitch + 1)};
    for (ptrdiff_t at = step > 0 ? 0 : size - 1; at >= 0 && at < size; at += step) {
        if (cells[at] == 0) {
            continue;
        }
        const uint32_t color = cells[at] % ONE_RING;
        int least = step > 0 ? most : count_of(cells[at]) - 1;
        for (size_t i = 0; i < 4; i++) {
            const uint32_t other = cells[at + behind[i]];
            least = toon_min_int(least, other % ONE_RING == color ? count_of(other) : 0);
        }
        cells[at] = color + (uint32_t)(least + 1) * ONE_RING;
    }
}

size_t toon_texture_cell_count(const toon_texture *layout)
{
    const size_t width = (size_t)layout->widths[0];
    const size_t height = (size_t)layout->heights[0];
    const bool fits = layout->level_count > 1 && (width | height) % TOON_CELL_SIZE == 0;
    return fits ? (width / TOON_CELL_SIZE + 2) * (height / TOON_CELL_SIZE + 2) : 0;
}

void toon_texture_find_flats(toon_texture *texture, uint32_t *room)
{
    const size_t size = toon_texture_cell_count(texture);
    const int across = texture->widths[0] / TOON_CELL_SIZE;
    const int down = texture->heights[0] / TOON_CELL_SIZE;
    const ptrdiff_t pitch = across + 2;
    memset(room, 0, size * sizeof *room);
    for (int y = 0; y < down; y++) {
        start_row(texture, y, &room[(y + 1) * pitch + 1]);
    }
    /* A level with an odd size blurs further than its texels say, so no read of one may count. */
    const int most = toon_min_int((across | down) & -(across | down), INT8_MAX - 1);
    sweep(room, (ptrdiff_t)size, pitch, 1, most);
    sweep(room, (ptrdiff_t)size, pitch, -1, most);

    size_t useful = 0;
    for (size_t i = 0; i < size; i++) {
        room[i] -= room[i] ? ONE_RING : 0;
        useful += count_of(room[i]) > 0;
    }
    texture->flats = useful >= size / 4 ? &room[pitch + 1] : NULL;
}
