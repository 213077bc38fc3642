/* Maths on vectors, built from operations that are exact on every back end. */
#ifndef TOON_BASE_SIMD_MATHS_H
#define TOON_BASE_SIMD_MATHS_H

#include "base/simd.h"

#include <toonrast/maths.h>

#include <float.h>

typedef struct vf2 {
    vf x, y;
} vf2;

/* A point, a direction or a colour in each lane. */
typedef struct vf3 {
    vf x, y, z;
} vf3;

typedef struct vf4 {
    vf3 xyz;
    vf w;
} vf4;

INLINE vf vf_abs(vf v)
{
    return vf_from_bits(vf_bits(v) & 0x7FFFFFFFU);
}

/* NaN gives `low`. */
INLINE vf vf_clamp(vf v, float low, float high)
{
    return vf_min(vf_max(v, vf_splat(low)), vf_splat(high));
}

INLINE vf vf_sat(vf v)
{
    return vf_clamp(v, 0, 1);
}

INLINE vf vf_fract(vf v)
{
    return v - vf_floor(v);
}

/* Exactly `a` at 0 and `b` at 1. */
INLINE vf vf_mix(vf a, vf b, vf t)
{
    return a * (1 - t) + b * t;
}

INLINE vf vf_one_if(vm mask)
{
    return vf_select(mask, vf_splat(1), vf_splat(0));
}

INLINE vm vf_negative(vf v)
{
    return vf_less(v, vf_splat(0));
}

INLINE vm vf_positive(vf v)
{
    return vf_less(vf_splat(0), v);
}

/* For v > 0. The series of atanh((m - 1) / (m + 1)), with the mantissa m within a factor of sqrt(2)
 * of 1; good to 1e-7. */
INLINE vf vf_log2(vf v)
{
    const vi exponent = (vi)(vf_bits(v) - 0x3F3504F3U) >> 23;
    const vf m = vf_from_bits(vf_bits(v) - ((vu)exponent << 23));
    const vf s = (m - 1) / (m + 1);
    const vf s2 = s * s;
    return vf_from_vi(exponent) +
           s * 2.88539008f * (1 + s2 * (1.0f / 3 + s2 * (1.0f / 5 + s2 * (1.0f / 7))));
}

/* Taylor's series round the nearest whole number; good to 3e-6. */
INLINE vf vf_exp2(vf v)
{
    const vf x = vf_clamp(v, -60, 60);
    const vf whole = vf_floor(x + 0.5f);
    const vf r = (x - whole) * 0.69314718f;
    const vf series =
        1 + r * (1 + r * (1.0f / 2 + r * (1.0f / 6 + r * (1.0f / 24 + r * (1.0f / 120)))));
    return series * vf_from_bits((vu)(vi_from_vf(whole) + 127) << 23);
}

/* Taylor's series, after folding the angle into a quarter turn each side of 0; good to 4e-6. */
INLINE vf vf_sin_turns(vf turns)
{
    const vf x = (vf_abs(vf_fract(turns - 0.25f) - 0.5f) - 0.25f) * 6.28318531f;
    const vf x2 = x * x;
    return x *
           (1 - x2 * (1.0f / 6 - x2 * (1.0f / 120 - x2 * (1.0f / 5040 - x2 * (1.0f / 362880)))));
}

/* The unit vector at an angle from +X. */
INLINE vf2 vf2_from_degrees(vf degrees)
{
    const vf turns = degrees * (1.0f / 360);
    return (vf2){vf_sin_turns(turns + 0.25f), vf_sin_turns(turns)};
}

/* Turns `v` by the angle of the unit vector `turn`. */
INLINE vf2 vf2_rotate(vf2 v, vf2 turn)
{
    return (vf2){v.x * turn.x - v.y * turn.y, v.x * turn.y + v.y * turn.x};
}

INLINE vf vf2_square(vf2 v)
{
    return v.x * v.x + v.y * v.y;
}

INLINE vf3 vf3_splat(toon_vec3 v)
{
    return (vf3){vf_splat(v.x), vf_splat(v.y), vf_splat(v.z)};
}

INLINE vf3 vf3_from_rgb(toon_rgb c)
{
    return (vf3){vf_splat(c.r), vf_splat(c.g), vf_splat(c.b)};
}

INLINE vf3 vf3_grey(vf v)
{
    return (vf3){v, v, v};
}

INLINE vf3 vf3_add(vf3 a, vf3 b)
{
    return (vf3){a.x + b.x, a.y + b.y, a.z + b.z};
}

INLINE vf3 vf3_sub(vf3 a, vf3 b)
{
    return (vf3){a.x - b.x, a.y - b.y, a.z - b.z};
}

INLINE vf3 vf3_mul(vf3 a, vf3 b)
{
    return (vf3){a.x * b.x, a.y * b.y, a.z * b.z};
}

INLINE vf3 vf3_scale(vf3 v, vf factor)
{
    return (vf3){v.x * factor, v.y * factor, v.z * factor};
}

INLINE vf3 vf3_mix(vf3 a, vf3 b, vf t)
{
    return (vf3){vf_mix(a.x, b.x, t), vf_mix(a.y, b.y, t), vf_mix(a.z, b.z, t)};
}

INLINE vf3 vf3_sat(vf3 v)
{
    return (vf3){vf_sat(v.x), vf_sat(v.y), vf_sat(v.z)};
}

INLINE vf3 vf3_select(vm mask, vf3 a, vf3 b)
{
    return (vf3){vf_select(mask, a.x, b.x), vf_select(mask, a.y, b.y), vf_select(mask, a.z, b.z)};
}

INLINE vm vf3_equal(vf3 a, vf3 b)
{
    return vf_equal(a.x, b.x) & vf_equal(a.y, b.y) & vf_equal(a.z, b.z);
}

INLINE vf vf3_dot(vf3 a, vf3 b)
{
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

INLINE vf3 vf3_cross(vf3 a, vf3 b)
{
    return (vf3){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

/* Stays finite at 0, so that a zero vector normalises to zero. */
INLINE vf vf_inverse_sqrt(vf square)
{
    return 1 / vf_sqrt(vf_max(square, vf_splat(FLT_MIN)));
}

INLINE vf3 vf3_normalize(vf3 v)
{
    return vf3_scale(v, vf_inverse_sqrt(vf3_dot(v, v)));
}

INLINE vf3 vf3_direction(const toon_mat4 *matrix, vf3 v)
{
    const float *m = matrix->m;
    return (vf3){m[0] * v.x + m[4] * v.y + m[8] * v.z, m[1] * v.x + m[5] * v.y + m[9] * v.z,
                 m[2] * v.x + m[6] * v.y + m[10] * v.z};
}

INLINE vf3 vf3_point(const toon_mat4 *matrix, vf3 v)
{
    const vf3 turned = vf3_direction(matrix, v);
    return (vf3){turned.x + matrix->m[12], turned.y + matrix->m[13], turned.z + matrix->m[14]};
}

INLINE vf4 vf4_gather(const void *base, const int32_t *index, int index_step)
{
    vf v[4];
    vf_gather4(base, 16, index, index_step, v);
    return (vf4){{v[0], v[1], v[2]}, v[3]};
}

INLINE vf vf4_component(const vf4 *v, size_t index)
{
    const vf *const components[] = {&v->xyz.x, &v->xyz.y, &v->xyz.z, &v->w};
    return *components[index];
}

#endif
