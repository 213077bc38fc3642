/** Vectors, colours and matrices, as plain floats. Space is right-handed, with +Y up. */
#ifndef TOONRAST_MATHS_H
#define TOONRAST_MATHS_H

#include <toonrast/base.h>

#ifdef __cplusplus
extern "C" {
#endif

/** A point or a scale in texture space, where (0, 0) is an image's bottom left. */
typedef struct toon_vec2 {
    float x, y;
} toon_vec2;

/** A point, a direction or a scale. */
typedef struct toon_vec3 {
    float x, y, z;
} toon_vec3;

/** A colour as a colour picker gives it, 0 to 1. Lights and emission may exceed 1. */
typedef struct toon_rgb {
    float r, g, b;
} toon_rgb;

/** A colour with straight alpha, 0 to 1. */
typedef struct toon_rgba {
    float r, g, b, a;
} toon_rgba;

/** A column-major matrix: m[12], m[13] and m[14] are the translation. */
typedef struct toon_mat4 {
    float m[16];
} toon_mat4;

/** A rotation as a unit quaternion; (0, 0, 0, 1) is none. */
typedef struct toon_quat {
    float x, y, z, w;
} toon_quat;

/** A place, such as a node's in its parent: scale, then rotate, then translate. */
typedef struct toon_transform {
    toon_vec3 translation;
    toon_quat rotation;
    toon_vec3 scale;
} toon_transform;

/** An axis-aligned box. */
typedef struct toon_box {
    toon_vec3 min, max;
} toon_box;

/** Returns the matrix that scales, then turns by `degrees` about X, Y and Z in that order, then
 *  translates. */
toon_mat4 toon_mat4_compose(toon_vec3 translation, toon_vec3 degrees, toon_vec3 scale);

/** Returns a * b, which applies b first: an object's transform times a node's matrix times a prop's
 *  own puts the prop in the world. */
toon_mat4 toon_mat4_multiply(const toon_mat4 *a, const toon_mat4 *b);

/** Returns the matrix of a transform. */
toon_mat4 toon_transform_matrix(const toon_transform *transform);

#ifdef __cplusplus
}
#endif

#endif
