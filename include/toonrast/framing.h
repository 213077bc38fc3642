/** Framing: finds the camera that shows whatever you add, as large as it fits. */
#ifndef TOONRAST_FRAMING_H
#define TOONRAST_FRAMING_H

#include <toonrast/model.h>

#ifdef __cplusplus
extern "C" {
#endif

/** How much of a character is shown. */
typedef enum toon_crop {
    TOON_CROP_FULL, /**< All of it. */
    TOON_CROP_BUST, /**< From the chest up. It needs a head bone. */
    TOON_CROP_HEAD, /**< The head and what it wears. It needs a head bone. */
    TOON_CROP_FACE, /**< From the chin to the brow, whatever the hair does. On all but a humanoid,
                         it is the head. */
} toon_crop;

/** Zero-initialise, then set what you need. */
typedef struct toon_framing_desc {
    int width, height; /**< The picture's pixels, 1 to TOON_MAX_SIZE. Required. */
    float yaw;         /**< Degrees that the eye is turned about +Y, from +Z toward +X.
                            Default: 0, the front. */
    float pitch;       /**< Degrees that it is raised, -90 to 90. Default: 0. */
    float fov_y;       /**< Degrees, below 180. Default: 30. */
    bool orthographic; /**< Default: perspective. */
    toon_crop crop;    /**< Default: full. */
    float margin;      /**< Pixels left empty on every side, beyond the outlines. Default: 4% of
                            the shorter side, and at least 1. */
    float line_width;  /**< The frame's toon_lines.width, to leave room for. Default: 0. */
    toon_vec3 pivot;   /**< A `turn` goes round the upright axis through it. Default: the origin. */
    toon_cancel cancel;       /**< Polled as poses are added. Default: none. */
    toon_allocator allocator; /**< Default: malloc(). */
} toon_framing_desc;

/** One camera's fit round any number of poses, each seen from any number of sides. Adding every
 *  frame of an animation gives a camera that holds still and crops none of them.
 *
 *  A `turn` is the degrees that the camera has gone round the pivot, on top of `yaw`; pass 0 for a
 *  camera that stays where it is. One thread uses a framing at a time. */
typedef struct toon_framing toon_framing;

/** Creates an empty framing. On failure *out is NULL. */
toon_status toon_framing_create(const toon_framing_desc *desc, toon_framing **out, toon_error *err);

/** Releases a framing. NULL is ignored. */
void toon_framing_destroy(toon_framing *framing);

/** Makes room for all that can be seen of a draw, outline included, at each of the turns. With no
 *  turns, 0 is the only one. Triangles that have no area, or are wholly transparent, take none. A
 *  draw that toon_renderer_draw() would refuse is TOON_ERROR_ARGUMENT. */
toon_status toon_framing_add_draw(toon_framing *framing, const toon_draw *draw, const float *turns,
                                  size_t turn_count, toon_error *err);

/** Does the same for the part of a pose that the crop shows. `transform` may be NULL. A crop whose
 *  bone the model lacks is TOON_ERROR_ARGUMENT. */
toon_status toon_framing_add_pose(toon_framing *framing, toon_pose *pose,
                                  const toon_mat4 *transform, const float *turns, size_t turn_count,
                                  toon_error *err);

/** Returns the camera at `turn`, with its near and far planes. The pivot's place in the picture,
 *  and the scale, are the same at every turn. It is valid even if nothing, or only a point, was
 *  added. */
toon_camera toon_framing_camera(const toon_framing *framing, float turn);

/** Returns the world box round all that was added, whatever the crop: a toon_frame.shadow_bounds
 *  that keeps shadows still. It is all zero if nothing was. */
toon_box toon_framing_bounds(const toon_framing *framing);

#ifdef __cplusplus
}
#endif

#endif
