/** What a frame shows, and the pixels that it goes into. */
#ifndef TOONRAST_FRAME_H
#define TOONRAST_FRAME_H

#include <toonrast/pixel_art.h>
#include <toonrast/texture.h>

#ifdef __cplusplus
extern "C" {
#endif

/** The most lights in a frame. */
#define TOON_MAX_LIGHTS 16

/** A perspective or orthographic camera. */
typedef struct toon_camera {
    toon_vec3 eye;      /**< Where it is. */
    toon_vec3 target;   /**< What it looks at; not the eye. */
    toon_vec3 up;       /**< Default: +Y. If it lies along the view, -Z or else +Y stands in. */
    float fov_y;        /**< Degrees from the frame's bottom to its top, below 180. Default: 30. */
    float ortho_height; /**< Above 0, the camera is orthographic and sees this many world units. */
    float near_plane;   /**< Nothing nearer is drawn. Default: 1/1000 of the way to the target, or
                             the eye itself if orthographic. */
    float far_plane;    /**< Nothing farther is drawn. Default: no limit. */
} toon_camera;

/** Returns `camera` with its eye turned by `degrees` about its up axis through its target, by the
 *  right-hand rule. */
toon_camera toon_camera_orbit(toon_camera camera, float degrees);

/** What a light's `vector` is. */
typedef enum toon_light_type {
    TOON_LIGHT_DIRECTIONAL, /**< The direction toward the light. */
    TOON_LIGHT_POINT,       /**< The light's position. */
} toon_light_type;

/** Start from toon_light_directional() or toon_light_point(). */
typedef struct toon_light {
    toon_light_type type; /**< What `vector` is. */
    toon_vec3 vector;     /**< In world space, unless `follows_camera`. */
    toon_rgb color;       /**< Default: white. */
    float range;          /**< A point light fades to nothing at this distance. Default: never. */
    bool fill;            /**< Add light on the lit side, and no shadow colour. Default: false. */
    bool shadows;         /**< Cast shadows; directional lights only. Default: false. */
    bool follows_camera;  /**< `vector` is in view space: +X right, +Y up, +Z toward the viewer,
                               the eye at the origin. Default: false. */
} toon_light;

/** Returns a white light infinitely far away along `to_light`. */
toon_light toon_light_directional(toon_vec3 to_light);

/** Returns a white light at `position`. */
toon_light toon_light_point(toon_vec3 position);

/** Which values the shader computes on. Blending and averaging use encoded values in both. */
typedef enum toon_color_space {
    TOON_COLOR_GAMMA,  /**< The stored ones. */
    TOON_COLOR_LINEAR, /**< Colours and colour maps are decoded from sRGB, the result encoded. */
} toon_color_space;

/** What the surfaces show. */
typedef enum toon_view {
    TOON_VIEW_SHADED, /**< The picture. */
    TOON_VIEW_BAND,   /**< The tone t of the last light, opaque, for tuning. */
} toon_view;

/** Ink where normals break, depth jumps or two ids meet. Off while `width` is 0. */
typedef struct toon_lines {
    float width;        /**< Pixels, 0 to 64. Default: 0. */
    toon_rgba color;    /**< Default: black. */
    float crease_angle; /**< Degrees, 0 to 180. Default: 40. */
} toon_lines;

/** A plain value: start from toon_frame_default(), then set what you need. */
typedef struct toon_frame {
    toon_camera camera;                 /**< Default: at (0, 0, 5), looking at the origin. */
    toon_light lights[TOON_MAX_LIGHTS]; /**< Default: one, above and beside the camera. */
    int light_count;                    /**< 0 to TOON_MAX_LIGHTS. Default: 1. */
    toon_rgb ambient;                   /**< Light from everywhere. Default: black. */
    toon_rgba background;               /**< Default: clear. */
    int samples;                        /**< Coverage samples per pixel, 1 or 4. Default: 4. */
    int supersample;                    /**< 1 to 4: draw this many times larger, within
                                             TOON_MAX_SIZE, and average down. Default: 1. */
    toon_color_space color_space;       /**< Default: gamma. */
    toon_view view;                     /**< Default: shaded. */
    toon_lines lines;                   /**< Default: off. */
    toon_box shadow_bounds;             /**< Shadows fall only within this world box. Set it to keep
                                             their edges still while a model moves. Default, all
                                             zero: fitted to each frame's draws. */
    toon_cancel cancel;                 /**< Polled by toon_renderer_end(). Default: none. */
    toon_pixel_art pixel_art;           /**< Default: off. */
} toon_frame;

/** Returns a frame with every field at its default. */
toon_frame toon_frame_default(void);

/** The order of a pixel's four bytes in memory. */
typedef enum toon_pixel_order {
    TOON_PIXELS_RGBA,
    TOON_PIXELS_BGRA,
} toon_pixel_order;

/** The caller's buffers, top row first. Zero-initialise, then set what you need.
 *
 *  `depth`, `normals` and `ids` are packed, one element per pixel. They hold the nearest surface or
 *  outline at the pixel's centre; a blended one counts where its alpha is at least 0.5. */
typedef struct toon_target {
    uint8_t *pixels;        /**< Four bytes each. Required. */
    int width, height;      /**< Pixels, 1 to TOON_MAX_SIZE. Required. */
    size_t stride;          /**< Bytes from one row of `pixels` to the next. Default: 4 * width. */
    toon_pixel_order order; /**< Default: RGBA. */
    bool premultiplied;     /**< Default: straight alpha. */
    bool draw_over;         /**< Go over the pixels already there, in place of the background. */
    float *depth;           /**< Distance along the view axis, or INFINITY. Default: unwanted. */
    toon_vec3 *normals;     /**< Unit normals in view space, or zero. Default: unwanted. */
    uint32_t *ids;          /**< Each draw's id, or 0. Default: unwanted. */
} toon_target;

#ifdef __cplusplus
}
#endif

#endif
