/* The space is Oklab, with two changes that suit a small palette. */
#include "image/color.h"

#include "base/maths.h"

/* Light that a screen reflects, without which the darkest bytes would lie far apart. */
static const float FLARE = 0.01f;

void toon_tone_space_init(toon_tone_space *space, int entries)
{
    /* Among few, a wrong hue makes one material look like another, which is worse than a wrong
     * tone. */
    space->chroma = entries < TOON_PLENTY_OF_COLORS ? 2.25f : 1.25f;
    /* Among very many, every error is slight, and the eye's bias only makes the worst ones worse.
     */
    space->by_levels = entries >= TOON_FULL_PALETTE;
    for (int i = 0; i < 256; i++) {
        space->light[i] = toon_srgb_decode((float)i / 255) + FLARE;
    }
}

/* By Newton's method, as libm's last bit differs between systems. For FLARE to a little over 1. */
static float cube_root(float x)
{
    float root = 0.3f + 0.7f * x;
    for (int i = 0; i < 4; i++) {
        root = (2 * root + x / (root * root)) / 3;
    }
    return root;
}

toon_tone toon_tone_of(const toon_tone_space *space, uint32_t color)
{
    if (space->by_levels) {
        const float level = 1 / 441.7f; /* Black to white is 255 times the root of 3. */
        return (toon_tone){{level * (float)toon_byte_of(color, 0),
                            level * (float)toon_byte_of(color, 1),
                            level * (float)toon_byte_of(color, 2)}};
    }
    const float r = space->light[toon_byte_of(color, 0)];
    const float g = space->light[toon_byte_of(color, 1)];
    const float b = space->light[toon_byte_of(color, 2)];
    const float l = cube_root(0.4122215f * r + 0.5363325f * g + 0.0514460f * b);
    const float m = cube_root(0.2119035f * r + 0.6806995f * g + 0.1073970f * b);
    const float s = cube_root(0.0883025f * r + 0.2817188f * g + 0.6299787f * b);
    return (toon_tone){{0.2104543f * l + 0.7936178f * m - 0.0040720f * s,
                        space->chroma * (1.9779985f * l - 2.4285922f * m + 0.4505937f * s),
                        space->chroma * (0.0259040f * l + 0.7827718f * m - 0.8086758f * s)}};
}
