/* Four lanes of WebAssembly's SIMD. */
#ifndef TOON_BASE_SIMD_WASM_H
#define TOON_BASE_SIMD_WASM_H

#include <wasm_simd128.h>

#include "base/simd/quad.h"

/* The "pseudo" forms are x86's, with the operands the other way round. */
INLINE vf vf_min(vf a, vf b)
{
    return (vf)wasm_f32x4_pmin((v128_t)b, (v128_t)a);
}

INLINE vf vf_max(vf a, vf b)
{
    return (vf)wasm_f32x4_pmax((v128_t)b, (v128_t)a);
}

INLINE vi vi_min(vi a, vi b)
{
    return wasm_i32x4_min(a, b);
}

INLINE vi vi_max(vi a, vi b)
{
    return wasm_i32x4_max(a, b);
}

INLINE vf vf_floor(vf v)
{
    return (vf)wasm_f32x4_floor((v128_t)v);
}

INLINE vf vf_sqrt(vf v)
{
    return (vf)wasm_f32x4_sqrt((v128_t)v);
}

INLINE vi vi_select(vm mask, vi a, vi b)
{
    return wasm_v128_bitselect(a, b, mask);
}

INLINE vm vm_unless_negative(vm mask, vi signs)
{
    return mask & (signs >= 0);
}

INLINE uint32_t vm_bits(vm mask)
{
    return (uint32_t)wasm_i32x4_bitmask(mask);
}

INLINE vu vu_mul_high16(vu a, vu b)
{
    const v128_t low = wasm_u32x4_extmul_low_u16x8((v128_t)a, (v128_t)b);
    const v128_t high = wasm_u32x4_extmul_high_u16x8((v128_t)a, (v128_t)b);
    return (vu)wasm_i16x8_shuffle(low, high, 1, 3, 5, 7, 9, 11, 13, 15);
}

INLINE vu vu_excess16(vu a, vu b)
{
    return (vu)wasm_u16x8_sub_sat((v128_t)a, (v128_t)b);
}

INLINE vi vi_dot16(vu a, vu b)
{
    return wasm_i32x4_dot_i16x8((v128_t)a, (v128_t)b);
}

INLINE void vu_swap_middle_pairs(vu a, vu b, vu *firsts, vu *seconds)
{
    *firsts = __builtin_shufflevector(a, b, 0, 1, 4, 5);
    *seconds = __builtin_shufflevector(a, b, 2, 3, 6, 7);
}

INLINE vu vu_shuffle_bytes(vu v, vu places)
{
    return (vu)wasm_i8x16_swizzle((v128_t)v, (v128_t)places);
}

/* Adding 2^23 rounds to even and leaves the integer in the low bits, at less cost than the
 * saturating conversion, which is the only one there is. */
INLINE vu rounded_byte(vf v)
{
    return (vu)(vf_max(v, (vf){0}) + 0x1p23f);
}

INLINE vu vu_pack_bytes(vf r, vf g, vf b, vf a)
{
    return (rounded_byte(r) & 255) | rounded_byte(g) << 8 | rounded_byte(b) << 16 |
           rounded_byte(a) << 24;
}

INLINE void vf_transpose(const vf in[4], vf out[4])
{
    const vf low01 = __builtin_shufflevector(in[0], in[1], 0, 4, 1, 5);
    const vf low23 = __builtin_shufflevector(in[2], in[3], 0, 4, 1, 5);
    const vf high01 = __builtin_shufflevector(in[0], in[1], 2, 6, 3, 7);
    const vf high23 = __builtin_shufflevector(in[2], in[3], 2, 6, 3, 7);
    out[0] = __builtin_shufflevector(low01, low23, 0, 1, 4, 5);
    out[1] = __builtin_shufflevector(low01, low23, 2, 3, 6, 7);
    out[2] = __builtin_shufflevector(high01, high23, 0, 1, 4, 5);
    out[3] = __builtin_shufflevector(high01, high23, 2, 3, 6, 7);
}

#endif
