/* The sRGB curve as minimax polynomials, since a table would cost a gather for every channel. Each
 * is within an eighth of a level of the curve, so decoding and encoding keep a byte. */
#ifndef TOON_SHADE_KERNELS_SRGB_H
#define TOON_SHADE_KERNELS_SRGB_H

#include "base/simd_maths.h"

enum {
    DECODED_ONE = 32640
};

INLINE vu both_halves(uint32_t value)
{
    return vu_splat(value * 0x10001U);
}

/* From a byte in each 16-bit half to light, 0 to DECODED_ONE: the curve's straight toe, plus a
 * quartic in what lies above the toe. */
INLINE vu decode_halves(vu bytes)
{
    const vu x = bytes << 8;
    const vu z = vu_excess16(x, both_halves(2560));
    const vu slope = both_halves(17800) - vu_mul_high16(z, both_halves(4420));
    const vu bend = both_halves(19900) + vu_mul_high16(z, slope);
    return vu_mul_high16(x, both_halves(2530)) + vu_mul_high16(vu_mul_high16(z, z), bend);
}

/* From light, 0 to 1, to a level from 0 to 255. */
INLINE vf encode_level(vf light)
{
    const vf s = vf_sqrt(light);
    const vf even = (-414.03722f * light - 357.69967f) * light - 10.227972f;
    const vf odd = (131.91376f * light + 518.05585f) * light + 387.07781f;
    return vf_select(vf_less(light, vf_splat(0.0031308f)), light * (12.92f * 255), even + odd * s);
}

#endif
