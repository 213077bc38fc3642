/* Quaternions and node transforms. */
#ifndef TOON_BASE_TRANSFORM_H
#define TOON_BASE_TRANSFORM_H

#include "base/maths.h"

#include <toonrast/model.h>

static inline toon_quat toon_quat_load(const float values[4])
{
    return (toon_quat){values[0], values[1], values[2], values[3]};
}

static inline toon_vec3 toon_mat4_origin(const toon_mat4 *matrix)
{
    return toon_vec3_load(&matrix->m[12]);
}

/* The inverse of a unit quaternion. */
static inline toon_quat toon_quat_conjugate(toon_quat q)
{
    return (toon_quat){-q.x, -q.y, -q.z, q.w};
}

/* a * b, which turns by b first. */
toon_quat toon_quat_multiply(toon_quat a, toon_quat b);

toon_vec3 toon_quat_turn(toon_quat q, toon_vec3 v);

/* The shortest rotation from one direction to another; none if either is zero. */
toon_quat toon_quat_arc(toon_vec3 from, toon_vec3 to);

/* Turns about X, then Y, then Z. */
toon_quat toon_quat_from_degrees(toon_vec3 degrees);

/* a * b * c, which turns by c first. */
toon_quat toon_quat_product(toon_quat a, toon_quat b, toon_quat c);

/* Zero gives no rotation. */
toon_quat toon_quat_normalize(toon_quat q);

/* Goes the short way round. */
toon_quat toon_quat_slerp(toon_quat from, toon_quat to, float share);

toon_transform toon_transform_identity(void);

/* parent * the transform's matrix. */
toon_mat4 toon_transform_under(const toon_mat4 *parent, const toon_transform *transform);

/* Splits an affine matrix, dropping any shear. A mirror becomes a negative scale in x. */
toon_transform toon_transform_from_matrix(const toon_mat4 *matrix);

static inline toon_quat toon_mat4_rotation(const toon_mat4 *matrix)
{
    return toon_transform_from_matrix(matrix).rotation;
}

/* Finds the vector that `matrix` takes to `direction`; false if the matrix is flat. */
bool toon_mat4_undo_direction(const toon_mat4 *matrix, toon_vec3 direction, toon_vec3 *out);

/* Returns the point that an affine `matrix` takes to `point`; zero if the matrix is flat. */
toon_vec3 toon_mat4_local_point(const toon_mat4 *matrix, toon_vec3 point);

#endif
