/* While the line is worked out, its pixels hold the colour that they border, with an alpha that no
 * other pixel has. */
#include "image/shrink.h"

enum {
    CLEAR = 0,
    LINE = 1,
    FIGURE = 255,
};

static const float DARK_TONE = 0.4f;

static const int sides[4][2] = {{-1, 0}, {1, 0}, {0, 1}, {0, -1}};

static int kind_beside(const toon_canvas *canvas, int x, int y, int side)
{
    return toon_byte_of(toon_canvas_at(canvas, x + sides[side][0], y + sides[side][1]), 3);
}

static void mark(const toon_sprite *sprite, int x, int y)
{
    const toon_canvas *canvas = &sprite->canvas;
    const int at = y * canvas->width + x;
    for (int side = 0; side < 4 && !canvas->pixels[at]; side++) {
        if (kind_beside(canvas, x, y, side) == FIGURE) {
            const int from = at + sides[side][1] * canvas->width + sides[side][0];
            canvas->pixels[at] = (canvas->pixels[from] & ~TOON_OPAQUE) | (uint32_t)LINE << 24;
            sprite->sources[at] = sprite->sources[from];
        }
    }
}

/* The line doubles in a hollow of the figure, and in a gap two pixels wide. A pixel there that
 * touches nothing clear is not needed to keep the figure closed, so the figure takes it. */
static void thin(const toon_sprite *sprite, int x, int y)
{
    const toon_canvas *canvas = &sprite->canvas;
    uint32_t *pixel = &canvas->pixels[y * canvas->width + x];
    if (toon_byte_of(*pixel, 3) != LINE) {
        return;
    }
    bool goes_on[2] = {false, false}; /* Along the row, and along the column. */
    for (int side = 0; side < 4; side++) {
        const int kind = kind_beside(canvas, x, y, side);
        if (kind == CLEAR) {
            return;
        }
        goes_on[side / 2] = goes_on[side / 2] || kind == LINE;
    }
    *pixel |= goes_on[0] && goes_on[1] ? TOON_OPAQUE : 0;
}

static void for_each_pixel(const toon_sprite *sprite, void (*step)(const toon_sprite *, int, int))
{
    for (int y = 0; y < sprite->canvas.height; y++) {
        for (int x = 0; x < sprite->canvas.width; x++) {
            step(sprite, x, y);
        }
    }
}

static uint32_t tint_ink(uint32_t ink, uint32_t bordered, float tint)
{
    int mixed[3];
    for (int i = 0; i < 3; i++) {
        const float dark = DARK_TONE * (float)toon_byte_of(bordered, i);
        mixed[i] = (int)((1 - tint) * (float)toon_byte_of(ink, i) + tint * dark + 0.5f);
    }
    return toon_opaque_color(mixed[0], mixed[1], mixed[2]);
}

void toon_outline_sprite(const toon_sprite *sprite, uint32_t ink, float tint)
{
    for_each_pixel(sprite, mark);
    for_each_pixel(sprite, thin);
    const toon_canvas *canvas = &sprite->canvas;
    for (int i = 0; i < canvas->width * canvas->height; i++) {
        if (toon_byte_of(canvas->pixels[i], 3) == LINE) {
            canvas->pixels[i] = tint_ink(ink, canvas->pixels[i], tint);
        }
    }
}
