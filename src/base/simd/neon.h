/* Four lanes of AArch64 NEON. */
#ifndef TOON_BASE_SIMD_NEON_H
#define TOON_BASE_SIMD_NEON_H

#include <arm_neon.h>

#include "base/simd/quad.h"

/* NEON's own minimum and maximum treat NaN and -0 unlike x86's. */
INLINE vf vf_min(vf a, vf b)
{
    return vf_select(a < b, a, b);
}

INLINE vf vf_max(vf a, vf b)
{
    return vf_select(a > b, a, b);
}

INLINE vi vi_min(vi a, vi b)
{
    return vminq_s32(a, b);
}

INLINE vi vi_max(vi a, vi b)
{
    return vmaxq_s32(a, b);
}

INLINE vf vf_floor(vf v)
{
    return vrndmq_f32(v);
}

INLINE vf vf_sqrt(vf v)
{
    return vsqrtq_f32(v);
}

INLINE vi vi_select(vm mask, vi a, vi b)
{
    return vbslq_s32((vu)mask, a, b);
}

INLINE vm vm_unless_negative(vm mask, vi signs)
{
    return mask & (signs >= 0);
}

INLINE uint32_t vm_bits(vm mask)
{
    return vaddvq_u32((vu)mask & (vu){1, 2, 4, 8});
}

INLINE vu vu_mul_high16(vu a, vu b)
{
    const uint16x8_t a16 = (uint16x8_t)a;
    const uint16x8_t b16 = (uint16x8_t)b;
    const vu low = vmull_u16(vget_low_u16(a16), vget_low_u16(b16));
    return (vu)vuzp2q_u16((uint16x8_t)low, (uint16x8_t)vmull_high_u16(a16, b16));
}

INLINE vu vu_excess16(vu a, vu b)
{
    return (vu)vqsubq_u16((uint16x8_t)a, (uint16x8_t)b);
}

INLINE vi vi_dot16(vu a, vu b)
{
    const int16x8_t a16 = (int16x8_t)a;
    const int16x8_t b16 = (int16x8_t)b;
    return vpaddq_s32(vmull_s16(vget_low_s16(a16), vget_low_s16(b16)), vmull_high_s16(a16, b16));
}

INLINE void vu_swap_middle_pairs(vu a, vu b, vu *firsts, vu *seconds)
{
    *firsts = (vu)vzip1q_u64((uint64x2_t)a, (uint64x2_t)b);
    *seconds = (vu)vzip2q_u64((uint64x2_t)a, (uint64x2_t)b);
}

INLINE vu vu_shuffle_bytes(vu v, vu places)
{
    return (vu)vqtbl1q_u8((uint8x16_t)v, (uint8x16_t)places);
}

INLINE vu vu_pack_bytes(vf r, vf g, vf b, vf a)
{
    return vcvtnq_u32_f32(r) | vcvtnq_u32_f32(g) << 8 | vcvtnq_u32_f32(b) << 16 |
           vcvtnq_u32_f32(a) << 24;
}

INLINE void vf_transpose(const vf in[4], vf out[4])
{
    const vf low02 = vzip1q_f32(in[0], in[2]);
    const vf low13 = vzip1q_f32(in[1], in[3]);
    const vf high02 = vzip2q_f32(in[0], in[2]);
    const vf high13 = vzip2q_f32(in[1], in[3]);
    out[0] = vzip1q_f32(low02, low13);
    out[1] = vzip2q_f32(low02, low13);
    out[2] = vzip1q_f32(high02, high13);
    out[3] = vzip2q_f32(high02, high13);
}

#endif
