/* Finding how far a texture stays one colour round each of its cells. */
#include "shade/texture.h"

#include "base/maths.h"

#include <string.h>

/* The cells are the texels of a mip level. Their counts have its layout, border included. */
typedef struct cells {
    const uint32_t *colors;
    uint8_t *rings;
    int width, height;
    ptrdiff_t pitch;
} cells;

/* Sets each cell of a row to 1 if all its texels are the same, else to 0. */
static void mark_flat_row(toon_texture *texture, const cells *c, int y)
{
    const uint32_t *first = toon_texture_row(texture, 0, y * TOON_FLAT_CELL);
    const ptrdiff_t pitch = texture->widths[0] + TOON_ROW_PADDING;
    for (ptrdiff_t x = 0; x < c->width; x++) {
        const uint32_t color = c->colors[y * c->pitch + x];
        uint32_t differences = 0;
        for (ptrdiff_t row = 0; row < TOON_FLAT_CELL; row++) {
            for (ptrdiff_t column = 0; column < TOON_FLAT_CELL; column++) {
                differences |= first[row * pitch + x * TOON_FLAT_CELL + column] ^ color;
            }
        }
        c->rings[y * c->pitch + x] = differences == 0;
    }
}

/* One sweep of a distance transform, forward for a `step` of 1 and backward for -1. A flat cell's
 * count becomes at most one more than that of each neighbour behind it; a neighbour of another
 * colour counts 0. */
static void sweep(const cells *c, ptrdiff_t step, int most)
{
    const ptrdiff_t behind[] = {-step, -step * (c->pitch - 1), -step * c->pitch,
                                -step * (c->pitch + 1)};
    const ptrdiff_t last = (c->height - 1) * c->pitch + c->width - 1;
    for (ptrdiff_t at = step > 0 ? 0 : last; at >= 0 && at <= last; at += step) {
        if (c->rings[at] == 0) {
            continue;
        }
        int least = step > 0 ? most : c->rings[at] - 1;
        for (size_t i = 0; i < 4; i++) {
            const ptrdiff_t other = at + behind[i];
            least = toon_min_int(least, c->colors[other] == c->colors[at] ? c->rings[other] : 0);
        }
        c->rings[at] = (uint8_t)(least + 1);
    }
}

void toon_texture_find_flats(toon_texture *texture, uint8_t *room)
{
    const int level = TOON_FLAT_LEVEL;
    const ptrdiff_t pitch = texture->widths[level] + TOON_ROW_PADDING;
    const cells c = {toon_texture_row(texture, level, 0), room + pitch + 1, texture->widths[level],
                     texture->heights[level], pitch};
    const size_t size = (size_t)(pitch * (c.height + 2));
    memset(room, 0, size);
    for (int y = 0; y < c.height; y++) {
        mark_flat_row(texture, &c, y);
    }
    /* A level with an odd size blurs further than its texels say, so no read of one may count. */
    const int sizes = c.width | c.height;
    const int most = toon_min_int(sizes & -sizes, UINT8_MAX - 1);
    sweep(&c, 1, most);
    sweep(&c, -1, most);

    size_t useful = 0;
    for (size_t i = 0; i < size; i++) {
        room[i] = (uint8_t)(room[i] - (room[i] > 0));
        useful += room[i] > 0;
    }
    texture->rings = useful >= size / 4 ? c.rings : NULL;
}
