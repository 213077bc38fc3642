/* Maths on the public value types, with the same bits on every CPU. */
#ifndef TOON_BASE_MATHS_H
#define TOON_BASE_MATHS_H

#include <toonrast/maths.h>

#define TOON_PI 3.14159265358979323846

/* Taken in double and rounded once. Multiples of 90 degrees are exact. */
float toon_sin_degrees(double degrees);
float toon_cos_degrees(double degrees);

/* The sRGB curve, extended above 1. */
float toon_srgb_decode(float encoded);
float toon_srgb_encode(float linear);

static inline float toon_min(float a, float b)
{
    return a < b ? a : b;
}

static inline float toon_max(float a, float b)
{
    return a > b ? a : b;
}

/* NaN gives `low`. */
static inline float toon_clamp(float x, float low, float high)
{
    return toon_min(toon_max(x, low), high);
}

static inline int toon_min_int(int a, int b)
{
    return a < b ? a : b;
}

static inline int toon_max_int(int a, int b)
{
    return a > b ? a : b;
}

static inline size_t toon_min_size(size_t a, size_t b)
{
    return a < b ? a : b;
}

static inline size_t toon_divide_up(size_t count, size_t size)
{
    return (count + size - 1) / size;
}

static inline toon_vec3 toon_vec3_load(const float *xyz)
{
    return (toon_vec3){xyz[0], xyz[1], xyz[2]};
}

static inline toon_vec3 toon_vec3_add(toon_vec3 a, toon_vec3 b)
{
    return (toon_vec3){a.x + b.x, a.y + b.y, a.z + b.z};
}

static inline toon_vec3 toon_vec3_sub(toon_vec3 a, toon_vec3 b)
{
    return (toon_vec3){a.x - b.x, a.y - b.y, a.z - b.z};
}

static inline toon_vec3 toon_vec3_scale(toon_vec3 v, float factor)
{
    return (toon_vec3){v.x * factor, v.y * factor, v.z * factor};
}

static inline float toon_vec3_dot(toon_vec3 a, toon_vec3 b)
{
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

static inline toon_vec3 toon_vec3_cross(toon_vec3 a, toon_vec3 b)
{
    return (toon_vec3){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

/* Both work at any scale that a float holds. A zero or non-finite vector normalises to zero. */
float toon_vec3_length(toon_vec3 v);
toon_vec3 toon_vec3_normalize(toon_vec3 v);

bool toon_all_finite(const float *values, size_t count);

toon_mat4 toon_mat4_identity(void);
toon_mat4 toon_mat4_inverse(const toon_mat4 *matrix);

static inline toon_vec3 toon_mat4_direction(const toon_mat4 *matrix, toon_vec3 direction)
{
    const toon_vec3 xy = toon_vec3_add(toon_vec3_scale(toon_vec3_load(&matrix->m[0]), direction.x),
                                       toon_vec3_scale(toon_vec3_load(&matrix->m[4]), direction.y));
    return toon_vec3_add(xy, toon_vec3_scale(toon_vec3_load(&matrix->m[8]), direction.z));
}

static inline toon_vec3 toon_mat4_point(const toon_mat4 *matrix, toon_vec3 point)
{
    return toon_vec3_add(toon_mat4_direction(matrix, point), toon_vec3_load(&matrix->m[12]));
}
bool toon_mat4_mirrors(const toon_mat4 *matrix);

/* The inverse transpose of the upper 3x3, up to a positive factor that keeps it near 1. */
toon_mat4 toon_mat4_for_normals(const toon_mat4 *matrix);

/* The view matrix of an eye that looks along -`back`. An `up` that is zero means +Y; one that lies
 * along the view gives way to -Z, or else to +Y. */
toon_mat4 toon_mat4_view(toon_vec3 eye, toon_vec3 back, toon_vec3 up);

/* The box that holds nothing, from which toon_box_include() starts. */
toon_box toon_box_empty(void);
bool toon_box_is_empty(toon_box box);

static inline toon_box toon_box_union(toon_box a, toon_box b)
{
    return (toon_box){
        {toon_min(b.min.x, a.min.x), toon_min(b.min.y, a.min.y), toon_min(b.min.z, a.min.z)},
        {toon_max(b.max.x, a.max.x), toon_max(b.max.y, a.max.y), toon_max(b.max.z, a.max.z)}};
}

static inline toon_box toon_box_include(toon_box box, toon_vec3 point)
{
    return toon_box_union(box, (toon_box){point, point});
}
toon_box toon_box_transform(toon_box box, const toon_mat4 *matrix);

#endif
