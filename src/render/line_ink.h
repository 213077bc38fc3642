/* Stroking traced lines with ink, a tile at a time. */
#ifndef TOON_RENDER_LINE_INK_H
#define TOON_RENDER_LINE_INK_H

#include "render/lines.h"

/* Writes the ink's alpha, 0 to 255, at each pixel of the tile that starts at (x, y). Returns false
 * if it has none. */
bool toon_ink_lines(const toon_line_finder *finder, int x, int y,
                    uint32_t ink[TOON_TILE_SIZE * TOON_TILE_SIZE]);

#endif
