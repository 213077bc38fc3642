/* Arithmetic on RGBA8 pixels, two channels to a lane where it can. */
#ifndef TOON_SHADE_KERNELS_PIXELS_H
#define TOON_SHADE_KERNELS_PIXELS_H

#include "shade/kernels/srgb.h"

#include <toonrast/material.h>

#define OPAQUE_ALPHA 0xFF000000U

/* A colour in four 16-bit channels, 0 to 255 << 8: red and blue, then green and alpha. */
typedef struct color16 {
    vu rb, ga;
} color16;

INLINE color16 widen(vu pixel)
{
    return (color16){pixel << 8 & 0xFF00FF00U, pixel & 0xFF00FF00U};
}

INLINE vu narrow(color16 c)
{
    return ((c.rb + 0x00800080U) >> 8 & 0x00FF00FFU) | ((c.ga + 0x00800080U) & 0xFF00FF00U);
}

/* The low 16 bits of `fraction`, as a weight for mix16(). */
INLINE vu weight16(vu fraction)
{
    return (fraction & 0xFFFF) | fraction << 16;
}

/* In this form, mixing two equal colours gives exactly that colour. */
INLINE color16 mix16(color16 a, color16 b, vu weight)
{
    return (color16){a.rb - vu_mul_high16(a.rb, weight) + vu_mul_high16(b.rb, weight),
                     a.ga - vu_mul_high16(a.ga, weight) + vu_mul_high16(b.ga, weight)};
}

INLINE vf4 times_color(vf4 v, toon_rgba c)
{
    return (vf4){vf3_mul(v.xyz, vf3_splat((toon_vec3){c.r, c.g, c.b})), v.w * c.a};
}

INLINE vf3 tinted_ink(const toon_outline *outline, vf3 surface)
{
    const vf3 tint = vf3_mix(vf3_grey(vf_splat(1)), vf3_sat(surface), vf_splat(outline->light_mix));
    return vf3_mul(tint, vf3_from_rgb(outline->color));
}

/* For v of 0 or more. */
INLINE vu round_up_halves(vf v)
{
    return (vu)vi_from_vf(v + 0.5f);
}

/* `encodes` takes the colour as light. */
INLINE vf level_of_channel(vf v, bool encodes)
{
    return vf_min(encodes ? encode_level(vf_sat(v)) : v * 255, vf_splat(255));
}

INLINE vu pack_color(vf3 c, vf alpha, bool encodes)
{
    return vu_pack_bytes(level_of_channel(c.x, encodes), level_of_channel(c.y, encodes),
                         level_of_channel(c.z, encodes), level_of_channel(alpha, false));
}

INLINE vu pack_opaque(vf3 c, bool encodes)
{
    return vu_pack_bytes(level_of_channel(c.x, encodes), level_of_channel(c.y, encodes),
                         level_of_channel(c.z, encodes), vf_splat(255));
}

INLINE vf channel_of(vu pixel, int index)
{
    return vf_from_vi((vi)(pixel >> (8 * index) & 255));
}

/* A pixel with straight alpha over one that is opaque or premultiplied. */
INLINE vu over_premultiplied(vu top, vu bottom)
{
    return narrow(mix16(widen(bottom), widen(top | OPAQUE_ALPHA), weight16((top >> 24) * 257)));
}

/* Both have straight alpha, as has the result. */
INLINE vu over(vu top, vu bottom)
{
    const vu result = over_premultiplied(top, bottom);
    const vm opaque = vi_equal((vi)(bottom >> 24), vi_splat(255));
    if (vm_all(opaque)) {
        return result;
    }
    const vf top_alpha = channel_of(top, 3);
    const vf alpha = top_alpha + channel_of(bottom, 3) * (1 - top_alpha * (1.0f / 255));
    const vu share = round_up_halves(vf_sat(top_alpha / vf_max(alpha, vf_splat(1))) * 65535);
    const vu color = narrow(mix16(widen(bottom), widen(top), weight16(share)));
    return vu_select(opaque, result, (color & ~OPAQUE_ALPHA) | (result & OPAQUE_ALPHA));
}

/* The mean of `count` pixels, each colour weighted by its alpha, so that a clear one darkens
 * nothing. Where all are clear, they count alike. */
static vu weighted_mean(const vu *pixels, int count)
{
    vf alpha = vf_splat(0);
    for (int i = 0; i < count; i++) {
        alpha += channel_of(pixels[i], 3);
    }
    const vf clear = vf_one_if(vf_equal(alpha, vf_splat(0)));
    vu mean = round_up_halves(alpha / (float)count) << 24;
    for (int c = 0; c < 3; c++) {
        vf sum = vf_splat(0);
        for (int i = 0; i < count; i++) {
            sum += channel_of(pixels[i], c) * (channel_of(pixels[i], 3) + clear);
        }
        mean |= round_up_halves(sum / (alpha + clear * (float)count)) << (8 * c);
    }
    return mean;
}

/* The same for four, and quick where their alphas agree, which is all but a silhouette. */
INLINE vu mean_of_four(const vu pixels[4])
{
    const vu differences =
        (pixels[0] ^ pixels[1]) | (pixels[0] ^ pixels[2]) | (pixels[0] ^ pixels[3]);
    if (vm_all(vi_equal((vi)differences, vi_splat(0)))) {
        return pixels[0];
    }
    if (!vm_all(vi_equal((vi)(differences >> 24), vi_splat(0)))) {
        return weighted_mean((const vu[]){pixels[0], pixels[1], pixels[2], pixels[3]}, 4);
    }
    color16 sum = {vu_splat(0), vu_splat(0)};
    UNROLL
    for (int i = 0; i < 4; i++) {
        sum.rb += pixels[i] & 0x00FF00FFU;
        sum.ga += vu_high_bytes(pixels[i]);
    }
    return narrow((color16){sum.rb << 6, sum.ga << 6});
}

#endif
