/* Stands in for the compiler's header, so that the AVX-512 kernels run on a CPU without AVX-512.
 * SIMDe has most of the intrinsics; those that its version 0.7.4 lacks follow Intel's definitions.
 */
#ifndef TOON_TESTS_AVX512_IMMINTRIN_H
#define TOON_TESTS_AVX512_IMMINTRIN_H

#define SIMDE_NO_NATIVE
#define SIMDE_ENABLE_NATIVE_ALIASES
#include <simde/x86/avx512.h>

#include <math.h>
#include <stdint.h>
#include <string.h>

typedef simde__mmask16 __mmask16;

typedef uint16_t stand_in_u16 __attribute__((vector_size(64)));
typedef int32_t stand_in_i32 __attribute__((vector_size(64)));

#undef _mm512_madd_epi16 /* Its alias has the wrong parameters. */
#define _mm512_madd_epi16(a, b) simde_mm512_madd_epi16(a, b)
#undef _mm512_stream_ps
#define _mm512_stream_ps(to, v) _mm512_storeu_ps(to, v)
#define _mm512_cmplt_epi32_mask(a, b) _mm512_cmpgt_epi32_mask(b, a)

static inline __m512i _mm512_mulhi_epu16(__m512i a, __m512i b)
{
    stand_in_u16 out = {0};
    for (int i = 0; i < 32; i++) {
        out[i] = (uint16_t)((uint32_t)((stand_in_u16)a)[i] * ((stand_in_u16)b)[i] >> 16);
    }
    return (__m512i)out;
}

static inline __m512i _mm512_cvtps_epi32(__m512 v)
{
    stand_in_i32 out = {0};
    for (int i = 0; i < 16; i++) {
        out[i] = fabsf(v[i]) < 0x1p31f ? (int32_t)rintf(v[i]) : INT32_MIN;
    }
    return (__m512i)out;
}

static inline void _mm512_mask_storeu_epi32(void *to, __mmask16 mask, __m512i v)
{
    for (int i = 0; i < 16; i++) {
        if (mask >> i & 1) {
            memcpy((char *)to + 4 * i, (const char *)&v + 4 * i, 4);
        }
    }
}

static inline __m512i _mm512_maskz_expand_epi32(__mmask16 mask, __m512i v)
{
    stand_in_i32 out = {0};
    for (int i = 0, next = 0; i < 16; i++) {
        if (mask >> i & 1) {
            out[i] = ((stand_in_i32)v)[next++];
        }
    }
    return (__m512i)out;
}

#endif
