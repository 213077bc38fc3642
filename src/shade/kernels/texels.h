/* One bilinear read of a texture, in two steps: planning where and how much, then fetching. */
#ifndef TOON_SHADE_KERNELS_TEXELS_H
#define TOON_SHADE_KERNELS_TEXELS_H

#include "shade/kernels/srgb.h"
#include "shade/texture.h"

/* The weights of all the texels that make one colour sum to exactly this, so flat stays flat. */
enum {
    WHOLE_SHARE = 1 << 14
};

/* A level of a texture in each lane. */
typedef struct level {
    vi width, height, origin;
    vi pitch;
    vf2 ends; /* The width and the height, with 16 bits of fraction. */
} level;

INLINE level level_of(vi width, vi height, vi origin)
{
    return (level){
        .width = width,
        .height = height,
        .origin = origin,
        .pitch = width + TOON_ROW_PADDING,
        .ends = {vf_from_vi(width << 16), vf_from_vi(height << 16)},
    };
}

INLINE level full_size(const toon_texture *texture)
{
    return level_of(vi_broadcast(texture->widths), vi_broadcast(texture->heights),
                    vi_broadcast(texture->origins));
}

INLINE level level_numbered(const toon_texture *texture, const level *full, vi number)
{
    const vi one = vi_splat(1);
    return level_of(vi_max(full->width >> number, one), vi_max(full->height >> number, one),
                    vi_lookup16(texture->origins, number));
}

/* For the lower and the upper row: where its pair of texels is, and a weight for each. */
typedef struct texel_read {
    int32_t places[2][LANES];
    vu weights[2];
} texel_read;

/* The first of the two texels to blend, with the second's weight as 16 bits of fraction. */
INLINE vi texel_place(vf scaled, vi size, toon_wrap mode, uint32_t nearest)
{
    const vi end = size << 16;
    const vi place = vi_from_vf(scaled);
    vi first = place - 0x8000;
    if (mode == TOON_WRAP_CLAMP || mode == TOON_WRAP_MIRROR) {
        first = vi_min(vi_max(first, vi_splat(0)), end - 0x10000);
    }
    return nearest ? vi_select(vm_from_bits(nearest), vi_min(place, end - 1) & ~0xFFFF, first)
                   : first;
}

/* Bilinear, except in the lanes of `nearest`. The four weights sum to `share`. */
INLINE void plan_read(const toon_map *map, vf2 wrapped, const level *from, uint32_t nearest,
                      vu share, texel_read *out)
{
    const vi x = texel_place(wrapped.x * from->ends.x, from->width, map->wrap_u, nearest);
    const vi y = texel_place(wrapped.y * from->ends.y, from->height, map->wrap_v, nearest);

    const vi lower = from->origin + (y >> 16) * from->pitch + (x >> 16);
    vi_store(out->places[0], lower);
    vi_store(out->places[1], lower + from->pitch);

    const vu right = vu_mul_high16(share, (vu)x);
    const vu columns = share - right + (right << 16);
    out->weights[1] = vu_mul_high16(columns, ((vu)y & 0xFFFF) | (vu)y << 16);
    out->weights[0] = columns - out->weights[1];
}

typedef struct texel_format {
    bool decodes; /* From sRGB to light. */
    bool alpha;   /* Else it is taken to be 1. */
    bool alpha_only;
} texel_format;

/* Weighted sums of red, green, blue and alpha. */
typedef struct texel_sums {
    vi of[4];
} texel_sums;

INLINE void add_pairs(vu rg, vu ba, vu weights, texel_format format, texel_sums *sums)
{
    const vu channels[] = {rg & 0x00FF00FFU, vu_high_bytes(rg), ba & 0x00FF00FFU};
    UNROLL
    for (size_t c = 0; c < 3; c++) {
        sums->of[c] += vi_dot16(format.decodes ? decode_halves(channels[c]) : channels[c], weights);
    }
    if (format.alpha) {
        sums->of[3] += vi_dot16(vu_high_bytes(ba), weights);
    }
}

INLINE void add_read(const uint32_t *texels, const texel_read *read, texel_format format,
                     texel_sums *sums)
{
    UNROLL
    for (size_t row = 0; row < 2; row++) {
        vu rg;
        vu ba;
        vu_gather_halves(texels, read->places[row], &rg, &ba);
        add_pairs(rg, ba, read->weights[row], format, sums);
    }
}

INLINE vf4 color_of_sums(const texel_sums *sums, texel_format format)
{
    const float per_byte = 1.0f / (255 * WHOLE_SHARE);
    const vf unit = vf_splat(format.decodes ? 1.0f / (DECODED_ONE * WHOLE_SHARE) : per_byte);
    const vf3 rgb = {vf_from_vi(sums->of[0]), vf_from_vi(sums->of[1]), vf_from_vi(sums->of[2])};
    return (vf4){vf3_scale(rgb, unit),
                 format.alpha ? vf_from_vi(sums->of[3]) * per_byte : vf_splat(1)};
}

/* What any read gives where all its texels are opaque, and have this colour. */
INLINE vf4 color_of_flat(vu texel, bool decodes)
{
    const vu rb = decodes ? decode_halves(texel & 0x00FF00FFU) : texel & 0x00FF00FFU;
    const vu g = decodes ? decode_halves(texel >> 8 & 255) : texel >> 8 & 255;
    const texel_sums sums = {
        {(vi)(rb & 0xFFFF) * WHOLE_SHARE, (vi)g * WHOLE_SHARE, (vi)(rb >> 16) * WHOLE_SHARE}};
    return color_of_sums(&sums, (texel_format){.decodes = decodes});
}

#endif
