/* Palettes, and keeping a picture to one. */
#ifndef TOON_IMAGE_PALETTE_H
#define TOON_IMAGE_PALETTE_H

#include "image/color.h"

#include <toonrast/pixel_art.h>

enum {
    TOON_MATCH_BITS = 12
};

typedef struct toon_palette {
    uint32_t colors[TOON_MAX_COLORS]; /* Opaque. */
    int count;
    bool clear; /* One more entry, the last, is the clear pixel. */
} toon_palette;

/* Adds a colour unless it is there. Returns false if there is no room. */
bool toon_palette_add(toon_palette *palette, uint32_t color);

/* Finds entries of a palette, and remembers the latest. */
typedef struct toon_matcher {
    toon_palette palette;
    toon_tone_space space;
    toon_tone tones[TOON_MAX_COLORS];
    uint32_t asked[1 << TOON_MATCH_BITS];
    uint8_t found[1 << TOON_MATCH_BITS];
} toon_matcher;

void toon_matcher_init(toon_matcher *matcher, const toon_palette *palette);

/* Returns the index of the nearest of the tones; of equals, the first. */
int toon_nearest_tone(const toon_tone *tones, int count, toon_tone tone);

/* Returns the entry that looks most like the colour. Under half of full alpha is clear. */
uint8_t toon_match(toon_matcher *matcher, uint32_t color);

/* Writes the entry of each pixel in one row. */
void toon_match_row(toon_matcher *matcher, const toon_image *image, int y, uint8_t *entries);

/* Fills a canvas of the image's size, which may be the image, with the nearest colours. */
void toon_recolor(toon_matcher *matcher, const toon_image *image, const toon_canvas *out);

/* Gives each pixel that differs from all eight neighbours the colour of the one most like it,
 * unless it stands out from them all, as an eye does. The canvas holds the palette's colours. */
void toon_remove_specks(toon_matcher *matcher, const toon_canvas *canvas);

#endif
