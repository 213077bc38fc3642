/* Counting the colours of pictures, and choosing a palette for them. */
#ifndef TOON_IMAGE_CENSUS_H
#define TOON_IMAGE_CENSUS_H

#include "image/palette.h"

enum {
    TOON_CENSUS_BITS = 17,
    TOON_CENSUS_EXACT = 1 << 16, /* New colours after so many are rounded to 5 bits a channel. */
    TOON_CENSUS_ROOM = TOON_CENSUS_EXACT + (1 << 15),
};

typedef struct toon_tallied_color {
    uint32_t color, count;
    toon_tone tone;
    float weight;
    int group;
} toon_tallied_color;

/* A few megabytes, whatever the pictures' size. It holds the counts of up to 2^32 pixels. */
typedef struct toon_census {
    toon_tallied_color colors[TOON_CENSUS_ROOM]; /* In the order in which they were first seen. */
    uint32_t places[1 << TOON_CENSUS_BITS];      /* A hash table of their indices, from 1. */
    uint32_t count;
    bool clear; /* A pixel was. */
} toon_census;

void toon_census_init(toon_census *census);

/* Counts an image's pixels, each as the nearest colour of `within` unless that is NULL. */
void toon_census_add(toon_census *census, const toon_image *image, toon_matcher *within);

/* Chooses at least one and at most `limit` of the colours, dark to light, and no two nearer than
 * `apart`. If a pixel was clear, that is one of the `limit`, unless that is 1. */
toon_palette toon_census_choose(toon_census *census, int limit, float apart);

#endif
