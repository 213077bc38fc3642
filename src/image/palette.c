#include "image/palette.h"

#include <math.h>

/* A lone pixel this far from every neighbour is a feature. Nearer, it is where a gradient happened
 * to cross from one entry to the next. */
static const float STANDS_OUT = 0.17f;

bool toon_palette_add(toon_palette *palette, uint32_t color)
{
    for (int i = 0; i < palette->count; i++) {
        if (palette->colors[i] == color) {
            return true;
        }
    }
    if (palette->count == TOON_MAX_COLORS) {
        return false;
    }
    palette->colors[palette->count++] = color;
    return true;
}

void toon_matcher_init(toon_matcher *matcher, const toon_palette *palette)
{
    matcher->palette = *palette;
    toon_tone_space_init(&matcher->space, palette->count);
    for (int i = 0; i < palette->count; i++) {
        matcher->tones[i] = toon_tone_of(&matcher->space, palette->colors[i]);
    }
    memset(matcher->asked, 0, sizeof matcher->asked);
}

int toon_nearest_tone(const toon_tone *tones, int count, toon_tone tone)
{
    int nearest = 0;
    float least = INFINITY;
    for (int i = 0; i < count; i++) {
        const float gap = toon_tone_gap(tones[i], tone);
        if (gap < least) {
            least = gap;
            nearest = i;
        }
    }
    return nearest;
}

uint8_t toon_match(toon_matcher *matcher, uint32_t color)
{
    const toon_palette *palette = &matcher->palette;
    if (palette->clear && !toon_harden(color)) {
        return (uint8_t)palette->count;
    }
    color |= TOON_OPAQUE;
    const uint32_t slot = color * 0x9E3779B1U >> (32 - TOON_MATCH_BITS);
    if (matcher->asked[slot] != color) {
        matcher->asked[slot] = color;
        matcher->found[slot] = (uint8_t)toon_nearest_tone(matcher->tones, palette->count,
                                                          toon_tone_of(&matcher->space, color));
    }
    return matcher->found[slot];
}

void toon_match_row(toon_matcher *matcher, const toon_image *image, int y, uint8_t *entries)
{
    for (int x = 0; x < image->width; x++) {
        entries[x] = toon_match(matcher, toon_pixel_at(image, x, y));
    }
}

void toon_recolor(toon_matcher *matcher, const toon_image *image, const toon_canvas *out)
{
    const toon_palette *palette = &matcher->palette;
    for (int y = 0; y < image->height; y++) {
        for (int x = 0; x < image->width; x++) {
            const int entry = toon_match(matcher, toon_pixel_at(image, x, y));
            out->pixels[y * out->width + x] = entry < palette->count ? palette->colors[entry] : 0;
        }
    }
}

static uint32_t without_speck(toon_matcher *matcher, const toon_canvas *canvas, int x, int y)
{
    static const int steps[8][2] = {{-1, 0},  {1, 0},  {0, -1}, {0, 1},
                                    {-1, -1}, {1, -1}, {-1, 1}, {1, 1}};
    const uint32_t own = toon_canvas_at(canvas, x, y);
    const toon_tone tone = matcher->tones[toon_match(matcher, own)];
    uint32_t best = own;
    float least = STANDS_OUT * STANDS_OUT;
    for (int i = 0; i < 8 && least > 0; i++) {
        const uint32_t other = toon_canvas_at(canvas, x + steps[i][0], y + steps[i][1]);
        const float gap =
            other ? toon_tone_gap(tone, matcher->tones[toon_match(matcher, other)]) : INFINITY;
        if (gap < least) {
            least = gap;
            best = other;
        }
    }
    return best;
}

/* A pixel that changes had no neighbour of its colour, so it leaves none alone. */
void toon_remove_specks(toon_matcher *matcher, const toon_canvas *canvas)
{
    for (int y = 0; y < canvas->height; y++) {
        for (int x = 0; x < canvas->width; x++) {
            uint32_t *pixel = &canvas->pixels[y * canvas->width + x];
            *pixel = *pixel ? without_speck(matcher, canvas, x, y) : 0;
        }
    }
}
