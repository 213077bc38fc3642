/* The operations whose intrinsics differ between SSE, AVX2 and AVX-512 in width alone. Define X86()
 * to give an intrinsic its prefix, and `native` as the integer vector type. */
#ifndef TOON_BASE_SIMD_X86_H
#define TOON_BASE_SIMD_X86_H

INLINE vf vf_min(vf a, vf b)
{
    return X86(min_ps)(a, b);
}

INLINE vf vf_max(vf a, vf b)
{
    return X86(max_ps)(a, b);
}

INLINE vi vi_min(vi a, vi b)
{
    return (vi)X86(min_epi32)((native)a, (native)b);
}

INLINE vi vi_max(vi a, vi b)
{
    return (vi)X86(max_epi32)((native)a, (native)b);
}

INLINE vf vf_sqrt(vf v)
{
    return X86(sqrt_ps)(v);
}

INLINE vu vu_mul_high16(vu a, vu b)
{
    return (vu)X86(mulhi_epu16)((native)a, (native)b);
}

INLINE vu vu_excess16(vu a, vu b)
{
    return (vu)X86(subs_epu16)((native)a, (native)b);
}

INLINE vi vi_dot16(vu a, vu b)
{
    return (vi)X86(madd_epi16)((native)a, (native)b);
}

INLINE vu vu_shuffle_bytes(vu v, vu places)
{
    return (vu)X86(shuffle_epi8)((native)v, (native)places);
}

INLINE void vu_swap_middle_pairs(vu a, vu b, vu *firsts, vu *seconds)
{
    *firsts = (vu)X86(unpacklo_epi64)((native)a, (native)b);
    *seconds = (vu)X86(unpackhi_epi64)((native)a, (native)b);
}

INLINE vu vu_pack_bytes(vf r, vf g, vf b, vf a)
{
    static const uint32_t by_lane[4] = {0x0C080400, 0x0D090501, 0x0E0A0602, 0x0F0B0703};
    const native rg = X86(packs_epi32)(X86(cvtps_epi32)(r), X86(cvtps_epi32)(g));
    const native ba = X86(packs_epi32)(X86(cvtps_epi32)(b), X86(cvtps_epi32)(a));
    return vu_shuffle_bytes((vu)X86(packus_epi16)(rg, ba), vu_load_quads(by_lane, 0));
}

#define HAS_STREAMS

INLINE void vu_stream(void *to, vu v)
{
    X86(stream_ps)(to, (vf)v);
}

INLINE void end_streams(void)
{
    _mm_sfence();
}

INLINE void vf_transpose(const vf in[4], vf out[4])
{
    const vf low01 = X86(unpacklo_ps)(in[0], in[1]);
    const vf low23 = X86(unpacklo_ps)(in[2], in[3]);
    const vf high01 = X86(unpackhi_ps)(in[0], in[1]);
    const vf high23 = X86(unpackhi_ps)(in[2], in[3]);
    out[0] = X86(shuffle_ps)(low01, low23, 0x44);
    out[1] = X86(shuffle_ps)(low01, low23, 0xEE);
    out[2] = X86(shuffle_ps)(high01, high23, 0x44);
    out[3] = X86(shuffle_ps)(high01, high23, 0xEE);
}

#endif
