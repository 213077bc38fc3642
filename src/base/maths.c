#include "base/maths.h"

#include "base/cglm.h"

float toon_sin_degrees(double degrees)
{
    const double turn = fmod(degrees, 360);
    return fmod(turn, 180) == 0 ? 0 : (float)sin(turn * (TOON_PI / 180));
}

float toon_cos_degrees(double degrees)
{
    return toon_sin_degrees(fmod(degrees, 360) + 90);
}

float toon_srgb_decode(float encoded)
{
    const double x = encoded;
    return (float)(x <= 0.04045 ? x / 12.92 : pow((x + 0.055) / 1.055, 2.4));
}

float toon_srgb_encode(float linear)
{
    const double x = linear;
    return (float)(x <= 0.0031308 ? x * 12.92 : 1.055 * pow(x, 1 / 2.4) - 0.055);
}

static double length_of(toon_vec3 v)
{
    const double x = v.x;
    const double y = v.y;
    const double z = v.z;
    return sqrt(x * x + y * y + z * z);
}

float toon_vec3_length(toon_vec3 v)
{
    return (float)length_of(v);
}

toon_vec3 toon_vec3_normalize(toon_vec3 v)
{
    const double length = length_of(v);
    if (!isfinite(length) || length == 0) {
        return (toon_vec3){0, 0, 0};
    }
    const double factor = 1 / length;
    return (toon_vec3){(float)((double)v.x * factor), (float)((double)v.y * factor),
                       (float)((double)v.z * factor)};
}

bool toon_all_finite(const float *values, size_t count)
{
    bool finite = true;
    for (size_t i = 0; i < count; i++) {
        finite &= fabsf(values[i]) <= FLT_MAX;
    }
    return finite;
}

/* cglm takes its inputs without const, so it gets copies. */
typedef union either_mat4 {
    toon_mat4 ours;
    mat4 cglm;
} either_mat4;

toon_mat4 toon_mat4_identity(void)
{
    return (either_mat4){.cglm = GLM_MAT4_IDENTITY_INIT}.ours;
}

toon_mat4 toon_mat4_multiply(const toon_mat4 *a, const toon_mat4 *b)
{
    either_mat4 left = {*a};
    either_mat4 right = {*b};
    glm_mat4_mul(left.cglm, right.cglm, left.cglm);
    return left.ours;
}

/* The signed determinant of what is left without one column and one row. */
static float cofactor(const toon_mat4 *matrix, size_t column, size_t row)
{
    float m[3][3];
    for (size_t i = 0; i < 9; i++) {
        m[i / 3][i % 3] = matrix->m[4 * (i / 3 + (i / 3 >= column)) + i % 3 + (i % 3 >= row)];
    }
    const float minor = m[0][0] * (m[1][1] * m[2][2] - m[2][1] * m[1][2]) -
                        m[0][1] * (m[1][0] * m[2][2] - m[2][0] * m[1][2]) +
                        m[0][2] * (m[1][0] * m[2][1] - m[2][0] * m[1][1]);
    return (column + row) % 2 ? -minor : minor;
}

/* Not cglm's, which rounds one way up to its version 0.9.4 and another way after. */
toon_mat4 toon_mat4_inverse(const toon_mat4 *matrix)
{
    toon_mat4 inverse;
    for (size_t i = 0; i < 16; i++) {
        inverse.m[i] = cofactor(matrix, i % 4, i / 4);
    }
    const float *m = matrix->m;
    const float factor = 1 / (m[0] * inverse.m[0] + m[1] * inverse.m[4] + m[2] * inverse.m[8] +
                              m[3] * inverse.m[12]);
    for (size_t i = 0; i < 16; i++) {
        inverse.m[i] *= factor;
    }
    return inverse;
}

static toon_vec3 column(const toon_mat4 *matrix, size_t index)
{
    const float *m = &matrix->m[4 * index];
    return (toon_vec3){m[0], m[1], m[2]};
}

static toon_mat4 from_columns(toon_vec3 x, toon_vec3 y, toon_vec3 z)
{
    return (toon_mat4){{x.x, x.y, x.z, 0, y.x, y.y, y.z, 0, z.x, z.y, z.z, 0, 0, 0, 0, 1}};
}

/* Scaled so that the longest axis is 1, where cross products neither overflow nor vanish. */
static void scaled_axes(const toon_mat4 *matrix, toon_vec3 axes[3])
{
    float longest = FLT_MIN;
    for (size_t i = 0; i < 3; i++) {
        longest = toon_max(longest, toon_vec3_length(column(matrix, i)));
    }
    for (size_t i = 0; i < 3; i++) {
        axes[i] = toon_vec3_scale(column(matrix, i), 1 / longest);
    }
}

bool toon_mat4_mirrors(const toon_mat4 *matrix)
{
    toon_vec3 axes[3];
    scaled_axes(matrix, axes);
    return toon_vec3_dot(toon_vec3_cross(axes[0], axes[1]), axes[2]) < 0;
}

/* The cofactors, which exist even where a flattening scale leaves no inverse. */
toon_mat4 toon_mat4_for_normals(const toon_mat4 *matrix)
{
    toon_vec3 axes[3];
    scaled_axes(matrix, axes);
    const float sign = toon_mat4_mirrors(matrix) ? -1 : 1;
    return from_columns(toon_vec3_scale(toon_vec3_cross(axes[1], axes[2]), sign),
                        toon_vec3_scale(toon_vec3_cross(axes[2], axes[0]), sign),
                        toon_vec3_scale(toon_vec3_cross(axes[0], axes[1]), sign));
}

toon_mat4 toon_mat4_view(toon_vec3 eye, toon_vec3 back, toon_vec3 up)
{
    const toon_vec3 z = toon_vec3_normalize(back);
    const toon_vec3 y_axis = {0, 1, 0};
    const toon_vec3 ups[] = {
        toon_vec3_length(up) > 0 ? toon_vec3_normalize(up) : y_axis, {0, 0, -1}, y_axis};
    toon_vec3 x = {0, 0, 0};
    for (size_t i = 0; i < 3 && toon_vec3_length(x) < 1e-6f; i++) {
        x = toon_vec3_cross(ups[i], z);
    }
    x = toon_vec3_normalize(x);
    either_mat4 view = {from_columns(x, toon_vec3_cross(z, x), z)};
    glm_mat4_transpose(view.cglm);
    glm_translate(view.cglm, (vec3){-eye.x, -eye.y, -eye.z});
    return view.ours;
}

/* A turn about axis 0, 1 or 2. */
static toon_mat4 rotation(int axis, float degrees)
{
    const int a = (axis + 1) % 3;
    const int b = (axis + 2) % 3;
    either_mat4 turn = {.cglm = GLM_MAT4_IDENTITY_INIT};
    turn.cglm[a][a] = turn.cglm[b][b] = toon_cos_degrees(degrees);
    turn.cglm[a][b] = toon_sin_degrees(degrees);
    turn.cglm[b][a] = -turn.cglm[a][b];
    return turn.ours;
}

toon_mat4 toon_mat4_compose(toon_vec3 translation, toon_vec3 degrees, toon_vec3 scale)
{
    const float angles[] = {degrees.x, degrees.y, degrees.z};
    either_mat4 result;
    glm_translate_make(result.cglm, (vec3){translation.x, translation.y, translation.z});
    for (int axis = 2; axis >= 0; axis--) {
        const toon_mat4 turn = rotation(axis, angles[axis]);
        result.ours = toon_mat4_multiply(&result.ours, &turn);
    }
    glm_scale(result.cglm, (vec3){scale.x, scale.y, scale.z});
    return result.ours;
}

toon_box toon_box_empty(void)
{
    return (toon_box){{FLT_MAX, FLT_MAX, FLT_MAX}, {-FLT_MAX, -FLT_MAX, -FLT_MAX}};
}

bool toon_box_is_empty(toon_box box)
{
    return !(box.min.x <= box.max.x && box.min.y <= box.max.y && box.min.z <= box.max.z);
}

toon_box toon_box_transform(toon_box box, const toon_mat4 *matrix)
{
    if (toon_box_is_empty(box)) {
        return box;
    }
    either_mat4 transform = {*matrix};
    vec3 ends[2] = {{box.min.x, box.min.y, box.min.z}, {box.max.x, box.max.y, box.max.z}};
    glm_aabb_transform(ends, transform.cglm, ends);
    return (toon_box){{ends[0][0], ends[0][1], ends[0][2]}, {ends[1][0], ends[1][1], ends[1][2]}};
}
