#include "base/transform.h"

#include "base/cglm.h"
#include "base/maths.h"

toon_quat toon_quat_multiply(toon_quat a, toon_quat b)
{
    versor product;
    glm_quat_mul((versor){a.x, a.y, a.z, a.w}, (versor){b.x, b.y, b.z, b.w}, product);
    return toon_quat_load(product);
}

toon_quat toon_quat_product(toon_quat a, toon_quat b, toon_quat c)
{
    return toon_quat_multiply(toon_quat_multiply(a, b), c);
}

toon_vec3 toon_quat_turn(toon_quat q, toon_vec3 v)
{
    const toon_vec3 axis = {q.x, q.y, q.z};
    const toon_vec3 across = toon_vec3_scale(toon_vec3_cross(axis, v), 2);
    return toon_vec3_add(toon_vec3_add(v, toon_vec3_scale(across, q.w)),
                         toon_vec3_cross(axis, across));
}

toon_quat toon_quat_arc(toon_vec3 from, toon_vec3 to)
{
    const toon_vec3 a = toon_vec3_normalize(from);
    const toon_vec3 b = toon_vec3_normalize(to);
    const float w = 1 + toon_vec3_dot(a, b);
    /* Between opposites, any axis across them will do. */
    const toon_vec3 other = fabsf(a.x) > fabsf(a.z) ? (toon_vec3){0, 0, 1} : (toon_vec3){1, 0, 0};
    const toon_vec3 axis = toon_vec3_cross(a, w < 1e-6f ? other : b);
    return toon_quat_normalize((toon_quat){axis.x, axis.y, axis.z, w < 1e-6f ? 0 : w});
}

toon_quat toon_quat_from_degrees(toon_vec3 degrees)
{
    const toon_mat4 turn = toon_mat4_compose((toon_vec3){0, 0, 0}, degrees, (toon_vec3){1, 1, 1});
    return toon_mat4_rotation(&turn);
}

static double dot(toon_quat a, toon_quat b)
{
    return (double)a.x * (double)b.x + (double)a.y * (double)b.y + (double)a.z * (double)b.z +
           (double)a.w * (double)b.w;
}

toon_quat toon_quat_normalize(toon_quat q)
{
    const float length = (float)sqrt(dot(q, q));
    if (!isnormal(length)) {
        return (toon_quat){0, 0, 0, 1};
    }
    return (toon_quat){q.x / length, q.y / length, q.z / length, q.w / length};
}

/* cglm's own goes through libm's float functions, and loses the sign of nearly opposite ends. */
toon_quat toon_quat_slerp(toon_quat from, toon_quat to, float share)
{
    const toon_quat a = toon_quat_normalize(from);
    const toon_quat b = toon_quat_normalize(to);
    const double cosine = dot(a, b);
    float of_a = 1 - share;
    float of_b = share;
    if (fabs(cosine) < 0.99999) {
        const double angle = acos(fabs(cosine));
        of_a = (float)sin((double)of_a * angle);
        of_b = (float)sin((double)of_b * angle);
    }
    of_b = cosine < 0 ? -of_b : of_b;
    return toon_quat_normalize((toon_quat){a.x * of_a + b.x * of_b, a.y * of_a + b.y * of_b,
                                           a.z * of_a + b.z * of_b, a.w * of_a + b.w * of_b});
}

toon_transform toon_transform_identity(void)
{
    return (toon_transform){.rotation = {0, 0, 0, 1}, .scale = {1, 1, 1}};
}

toon_mat4 toon_transform_matrix(const toon_transform *transform)
{
    const toon_quat q = toon_quat_normalize(transform->rotation);
    const toon_vec3 scale = transform->scale;
    const toon_vec3 move = transform->translation;
    mat4 matrix;
    glm_quat_mat4((versor){q.x, q.y, q.z, q.w}, matrix);
    glm_scale(matrix, (vec3){scale.x, scale.y, scale.z});
    glm_vec3_copy((vec3){move.x, move.y, move.z}, matrix[3]);
    toon_mat4 result;
    memcpy(result.m, matrix, sizeof result.m);
    return result;
}

toon_mat4 toon_transform_under(const toon_mat4 *parent, const toon_transform *transform)
{
    const toon_mat4 local = toon_transform_matrix(transform);
    return toon_mat4_multiply(parent, &local);
}

toon_transform toon_transform_from_matrix(const toon_mat4 *matrix)
{
    float scale[3];
    toon_vec3 axes[3];
    for (size_t i = 0; i < 3; i++) {
        const float sign = i == 0 && toon_mat4_mirrors(matrix) ? -1 : 1;
        const toon_vec3 column = toon_vec3_load(&matrix->m[4 * i]);
        scale[i] = sign * toon_vec3_length(column);
        axes[i] = toon_vec3_scale(toon_vec3_normalize(column), sign);
    }
    mat4 turn = GLM_MAT4_IDENTITY_INIT;
    for (size_t i = 0; i < 3; i++) {
        /* An axis that is scaled to nothing follows from the other two. */
        const toon_vec3 axis =
            scale[i] != 0 ? axes[i] : toon_vec3_cross(axes[(i + 1) % 3], axes[(i + 2) % 3]);
        glm_vec3_copy((vec3){axis.x, axis.y, axis.z}, turn[i]);
    }
    versor rotation;
    glm_mat4_quat(turn, rotation);
    return (toon_transform){toon_mat4_origin(matrix), toon_quat_normalize(toon_quat_load(rotation)),
                            toon_vec3_load(scale)};
}

bool toon_mat4_undo_direction(const toon_mat4 *matrix, toon_vec3 direction, toon_vec3 *out)
{
    const toon_mat4 inverse = toon_mat4_inverse(matrix);
    *out = toon_mat4_direction(&inverse, direction);
    return isfinite(toon_vec3_length(*out));
}

/* Cramer's rule. */
toon_vec3 toon_mat4_local_point(const toon_mat4 *matrix, toon_vec3 point)
{
    const toon_vec3 x = toon_vec3_load(&matrix->m[0]);
    const toon_vec3 y = toon_vec3_load(&matrix->m[4]);
    const toon_vec3 z = toon_vec3_load(&matrix->m[8]);
    const toon_vec3 way = toon_vec3_sub(point, toon_mat4_origin(matrix));
    const toon_vec3 yz = toon_vec3_cross(y, z);
    const toon_vec3 volumes = {toon_vec3_dot(way, yz), toon_vec3_dot(way, toon_vec3_cross(z, x)),
                               toon_vec3_dot(way, toon_vec3_cross(x, y))};
    const toon_vec3 local = toon_vec3_scale(volumes, 1 / toon_vec3_dot(x, yz));
    return isfinite(local.x + local.y + local.z) ? local : (toon_vec3){0, 0, 0};
}
