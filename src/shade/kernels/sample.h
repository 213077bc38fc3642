/* Reading textures. */
#ifndef TOON_SHADE_KERNELS_SAMPLE_H
#define TOON_SHADE_KERNELS_SAMPLE_H

#include "shade/kernels/pixels.h"
#include "shade/texture.h"

/* How UV changes from a pixel to the one on its right, and to the one below. */
typedef struct uv_slopes {
    vf2 right, down;
} uv_slopes;

/* Where to read a map, for `count` vectors. */
typedef struct lookups {
    size_t count;
    const vf2 *uv;
    const uv_slopes *slopes; /* NULL reads the full-size level. */
    const bool *wanted;      /* The vectors that are not come out 0. NULL wants all. */
} lookups;

/* A level of a texture in each lane. */
typedef struct level {
    vi width, height, origin;
} level;

INLINE level full_size(const toon_texture *texture)
{
    return (level){vi_splat(texture->widths[0]), vi_splat(texture->heights[0]),
                   vi_splat(texture->origins[0])};
}

INLINE level level_numbered(const toon_texture *texture, vi number)
{
    return (level){vi_lookup16(texture->widths, number), vi_lookup16(texture->heights, number),
                   vi_lookup16(texture->origins, number)};
}

/* Brings a coordinate into 0..1, NaN and infinity included. */
INLINE vf wrap(vf u, toon_wrap mode)
{
    if (mode == TOON_WRAP_CLAMP) {
        return vf_sat(u);
    }
    const vf inside =
        mode == TOON_WRAP_MIRROR ? 1 - vf_abs(vf_fract(u * 0.5f) * 2 - 1) : vf_fract(u);
    return vf_max(inside, vf_splat(0));
}

/* The first of the two texels to blend, with the second's weight as 16 bits of fraction. */
INLINE vi texel_place(vf wrapped, vi size, toon_wrap mode, uint32_t nearest)
{
    const vi end = size << 16;
    const vi place = vi_from_vf(wrapped * vf_from_vi(end));
    vi first = place - 0x8000;
    if (mode == TOON_WRAP_CLAMP || mode == TOON_WRAP_MIRROR) {
        first = vi_min(vi_max(first, vi_splat(0)), end - 0x10000);
    }
    return nearest ? vi_select(vm_from_bits(nearest), vi_min(place, end - 1) & ~0xFFFF, first)
                   : first;
}

INLINE color16 decode_texel(vu texel, const toon_srgb *srgb)
{
    if (!srgb) {
        return widen(texel);
    }
    const vu red = vu_gather(srgb->decode, (vi)(texel & 255));
    const vu green = vu_gather(srgb->decode, (vi)(texel >> 8 & 255));
    const vu blue = vu_gather(srgb->decode, (vi)(texel >> 16 & 255));
    return (color16){red | blue << 16, green | (texel & OPAQUE_ALPHA)};
}

INLINE color16 read_pair(const uint32_t *texels, vi index, vu weight, const toon_srgb *srgb)
{
    vu left;
    vu right;
    vu_gather_pair(texels, index, &left, &right);
    return mix16(decode_texel(left, srgb), decode_texel(right, srgb), weight);
}

/* Bilinear, except in the lanes of `nearest`. */
INLINE color16 read_level(const toon_map *map, vf2 wrapped, level from, uint32_t nearest,
                          const toon_srgb *srgb)
{
    const vi x = texel_place(wrapped.x, from.width, map->wrap_u, nearest);
    const vi y = texel_place(wrapped.y, from.height, map->wrap_v, nearest);
    const vi stride = from.width + 2;
    const vi index = from.origin + (y >> 16) * stride + (x >> 16);
    const vu across = weight16((vu)x);
    return mix16(read_pair(map->texture->texels, index, across, srgb),
                 read_pair(map->texture->texels, index + stride, across, srgb), weight16((vu)y));
}

/* The square of the longer step in texels from a pixel to its neighbours. */
INLINE vf footprint_squared(const toon_texture *texture, const uv_slopes *slopes)
{
    const float width = (float)texture->widths[0];
    const float height = (float)texture->heights[0];
    return vf_max(vf2_square((vf2){slopes->right.x * width, slopes->right.y * height}),
                  vf2_square((vf2){slopes->down.x * width, slopes->down.y * height}));
}

/* Half its log2, with 16 bits of fraction. A float's bits are a log2 that is linear between powers
 * of two; a parabola brings the level to within 0.004. */
INLINE vi level_of_detail(const toon_texture *texture, vf footprint)
{
    const vu bits = vf_bits(vf_max(footprint, vf_splat(1))) - 0x3F800000U;
    const vu fraction = bits >> 7 & 0xFFFF;
    const vu bend = vu_mul_high16(vu_mul_high16(fraction, ~fraction), vu_splat(11357));
    return vi_min((vi)((bits >> 8) + bend), vi_splat((texture->level_count - 1) << 16));
}

INLINE color16 read_mips(const toon_map *map, vf2 wrapped, vf footprint, uint32_t nearest,
                         const toon_srgb *srgb)
{
    const toon_texture *texture = map->texture;
    vi detail = level_of_detail(texture, footprint);
    if (map->mip == TOON_MIP_NEAREST) {
        detail = (detail + 0x8000) & ~0xFFFF;
    }
    const color16 finer =
        read_level(map, wrapped, level_numbered(texture, detail >> 16), nearest, srgb);
    if (map->mip == TOON_MIP_NEAREST) {
        return finer;
    }
    const color16 coarser =
        read_level(map, wrapped, level_numbered(texture, (detail + 0xFFFF) >> 16), nearest, srgb);
    return mix16(finer, coarser, weight16((vu)detail));
}

INLINE color16 read_texture(const toon_map *map, vf2 uv, const uv_slopes *slopes,
                            const toon_srgb *srgb)
{
    const vf2 wrapped = {wrap(uv.x, map->wrap_u), wrap(uv.y, map->wrap_v)};
    const vf footprint = slopes ? footprint_squared(map->texture, slopes) : vf_splat(0);
    const uint32_t minified = vm_bits(vf_less(vf_splat(1), footprint));
    const uint32_t nearest = (map->minify == TOON_FILTER_NEAREST ? minified : 0) |
                             (map->magnify == TOON_FILTER_NEAREST ? ~minified & ALL_LANES : 0);
    if (minified && map->mip != TOON_MIP_OFF) {
        return read_mips(map, wrapped, footprint, nearest, srgb);
    }
    return read_level(map, wrapped, full_size(map->texture), nearest, srgb);
}

INLINE void read_vectors(const toon_map *map, lookups at, const toon_srgb *srgb, vf4 *restrict out)
{
    for (size_t i = 0; i < at.count; i++) {
        color16 color = {vu_splat(0), vu_splat(0)};
        if (!at.wanted || at.wanted[i]) {
            color = read_texture(map, at.uv[i], at.slopes ? &at.slopes[i] : NULL, srgb);
        }
        out[i] = color_from16(color);
    }
}

/* Reads a map that has a texture, ignoring its transform. `srgb` decodes, unless it is NULL. */
static void sample_texture(const toon_map *map, lookups at, const toon_srgb *srgb,
                           vf4 *restrict out)
{
    if (srgb) {
        read_vectors(map, at, srgb, out);
    } else {
        read_vectors(map, at, NULL, out);
    }
}

INLINE bool has_transform(const toon_map *map)
{
    const bool scales =
        (map->scale.x != 0 || map->scale.y != 0) && (map->scale.x != 1 || map->scale.y != 1);
    return scales || map->rotation != 0 || map->offset.x != 0 || map->offset.y != 0;
}

/* Scales and turns a step in UV. */
INLINE vf2 transform_step(const toon_map *map, vf2 step)
{
    if (map->scale.x != 0 || map->scale.y != 0) {
        step = (vf2){step.x * map->scale.x, step.y * map->scale.y};
    }
    return map->rotation != 0 ? vf2_rotate(step, vf2_from_degrees(vf_splat(map->rotation))) : step;
}

static void sample_transformed(const toon_map *map, lookups at, const toon_srgb *srgb,
                               vf4 *restrict out)
{
    for (size_t i = 0; i < at.count; i++) {
        const vf2 moved = transform_step(map, at.uv[i]);
        const vf2 uv = {moved.x + map->offset.x, moved.y + map->offset.y};
        lookups one = {1, &uv, NULL, at.wanted ? &at.wanted[i] : NULL};
        uv_slopes slopes;
        if (at.slopes) {
            slopes = (uv_slopes){transform_step(map, at.slopes[i].right),
                                 transform_step(map, at.slopes[i].down)};
            one.slopes = &slopes;
        }
        sample_texture(map, one, srgb, &out[i]);
    }
}

static void sample_map(const toon_map *map, lookups at, const toon_srgb *srgb, vf4 *restrict out)
{
    if (!map->texture) {
        for (size_t i = 0; i < at.count; i++) {
            out[i] = (vf4){vf3_grey(vf_splat(1)), vf_splat(1)};
        }
    } else if (has_transform(map)) {
        sample_transformed(map, at, srgb, out);
    } else {
        sample_texture(map, at, srgb, out);
    }
}

/* A control's value, from the colour that it reads. */
INLINE vf control_value(const toon_control *control, const vf4 *sample)
{
    return vf4_component(sample, control->channel) * (control->scale != 0 ? control->scale : 1) +
           control->value;
}

#endif
