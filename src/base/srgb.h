/* The sRGB curve as tables. */
#ifndef TOON_BASE_SRGB_H
#define TOON_BASE_SRGB_H

#include <stdint.h>

enum {
    TOON_TEXEL_ONE = 255 << 8, /* Full intensity in the 16 bits that textures are filtered in. */
    TOON_SRGB_STEPS = TOON_TEXEL_ONE / 8,
};

typedef struct toon_srgb {
    uint32_t decode[256];                /* From a byte to linear light, 0 to TOON_TEXEL_ONE. */
    uint8_t encode[TOON_SRGB_STEPS + 4]; /* Back, from 0 to TOON_SRGB_STEPS; a gather reads on. */
} toon_srgb;

void toon_srgb_init(toon_srgb *tables);

#endif
