/* A texture as the kernels read it. */
#ifndef TOON_SHADE_TEXTURE_H
#define TOON_SHADE_TEXTURE_H

#include <toonrast/texture.h>

enum {
    TOON_MAX_LEVELS = 16,
    TOON_ROW_PADDING = 2, /* Rows lie this many texels more than a width apart. */
    TOON_CELL_SIZE = 4,
};

/* A texel is r | g << 8 | b << 16 | a << 24, and a level's bottom row comes first. Each level has a
 * border of one texel, copied from its far side, so that the four texels of a bilinear read are
 * always two adjacent pairs and need no wrapping of their own. */
struct toon_texture {
    toon_allocator allocator;
    toon_mips mips;
    size_t texel_count; /* The room for `flats` follows them. */
    int level_count;
    bool opaque; /* Every alpha is 255. */
    int32_t widths[TOON_MAX_LEVELS], heights[TOON_MAX_LEVELS];
    int32_t origins[TOON_MAX_LEVELS]; /* Where texel (0, 0) is. */

    /* Most of a toon texture is flat, and there filtering changes nothing. Each square cell of the
     * full-size level has its colour here, and in place of alpha the number of rings of cells round
     * it that are all that colour and opaque. Rows have a border of one cell, with no rings. NULL
     * if too few cells have any. */
    const uint32_t *flats;

    uint32_t texels[];
};

static inline uint32_t *toon_texture_row(toon_texture *texture, int level, int y)
{
    return &texture->texels[texture->origins[level] +
                            (ptrdiff_t)y * (texture->widths[level] + TOON_ROW_PADDING)];
}

static inline uint32_t toon_texture_alpha(const toon_texture *texture, int x, int y)
{
    const ptrdiff_t row = (ptrdiff_t)y * (texture->widths[0] + TOON_ROW_PADDING);
    return texture->texels[texture->origins[0] + row + x] >> 24;
}

/* Fills the inside of every level but the first, each from the one before. */
void toon_texture_build_mips(toon_texture *texture, toon_mips mips);

/* The cells that `flats` needs, border included; 0 if a texture of this layout cannot have them. */
size_t toon_texture_cell_count(const toon_texture *layout);

/* Sets `flats`. `room` is for that many cells, which is not 0. */
void toon_texture_find_flats(toon_texture *texture, uint32_t *room);

/* The memory that a texture takes. */
size_t toon_texture_bytes(const toon_texture *texture);

/* Returns NULL if memory runs out. */
toon_texture *toon_texture_copy(const toon_texture *texture, const toon_allocator *allocator);

/* Checks the size and stride of a block of pixels. */
toon_status toon_check_image(const toon_image *image, toon_error *err);

#endif
