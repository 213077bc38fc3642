/* Colours as words, red in the lowest byte, and how different two of them look. */
#ifndef TOON_IMAGE_COLOR_H
#define TOON_IMAGE_COLOR_H

#include <toonrast/texture.h>

#include <string.h>

#define TOON_OPAQUE 0xFF000000U

static inline int toon_byte_of(uint32_t color, int channel)
{
    return (int)(color >> 8 * channel & 255);
}

static inline uint32_t toon_opaque_color(int r, int g, int b)
{
    return (uint32_t)r | (uint32_t)g << 8 | (uint32_t)b << 16 | TOON_OPAQUE;
}

/* Turns an opaque colour into 0xRRGGBB, or that into the colour without its alpha. */
static inline uint32_t toon_swap_red_and_blue(uint32_t color)
{
    return (color & 255) << 16 | (color & 0xFF00) | (color >> 16 & 255);
}

/* Makes a colour wholly there, or else 0. */
static inline uint32_t toon_harden(uint32_t color)
{
    return color >> 31 ? color | TOON_OPAQUE : 0;
}

/* The image's stride must be set. */
static inline uint32_t toon_pixel_at(const toon_image *image, int x, int y)
{
    uint32_t color = 0;
    memcpy(&color, image->pixels + (size_t)y * image->stride + 4 * (size_t)x, sizeof color);
    return color;
}

/* Packed pixels that a filter may change. */
typedef struct toon_canvas {
    uint32_t *pixels;
    int width, height;
} toon_canvas;

static inline toon_image toon_canvas_image(const toon_canvas *canvas)
{
    return (toon_image){(const uint8_t *)canvas->pixels, canvas->width, canvas->height,
                        4 * (size_t)canvas->width};
}

static inline bool toon_canvas_has(const toon_canvas *canvas, int x, int y)
{
    return x >= 0 && y >= 0 && x < canvas->width && y < canvas->height;
}

/* Past the edges it is clear. */
static inline uint32_t toon_canvas_at(const toon_canvas *canvas, int x, int y)
{
    return toon_canvas_has(canvas, x, y) ? canvas->pixels[y * canvas->width + x] : 0;
}

/* A place in a space where distance is how different colours look. Black to white is about 1. */
typedef struct toon_tone {
    float axes[3];
} toon_tone;

enum {
    TOON_PLENTY_OF_COLORS = 128,
    TOON_FULL_PALETTE = 240, /* It stands in for true colour, as a GIF's does. */
};

typedef struct toon_tone_space {
    float light[256]; /* Of each sRGB byte. */
    float chroma;
    bool by_levels; /* The axes are the sRGB bytes themselves. */
} toon_tone_space;

/* For a palette of so many entries. */
void toon_tone_space_init(toon_tone_space *space, int entries);

toon_tone toon_tone_of(const toon_tone_space *space, uint32_t color);

/* The square of the distance. */
static inline float toon_tone_gap(toon_tone a, toon_tone b)
{
    const float x = a.axes[0] - b.axes[0];
    const float y = a.axes[1] - b.axes[1];
    const float z = a.axes[2] - b.axes[2];
    return x * x + y * y + z * z;
}

#endif
