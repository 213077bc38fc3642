/** Textures, and the ways to read them. */
#ifndef TOONRAST_TEXTURE_H
#define TOONRAST_TEXTURE_H

#include <toonrast/maths.h>

#ifdef __cplusplus
extern "C" {
#endif

/** The longest side of a texture or a frame, in pixels. */
#define TOON_MAX_SIZE 16384

/** A view of RGBA8 pixels with straight alpha, top row first. It owns nothing. */
typedef struct toon_image {
    const uint8_t *pixels; /**< Required. */
    int width, height;     /**< Pixels, 1 to TOON_MAX_SIZE. Required. */
    size_t stride;         /**< Bytes from one row to the next. Default: 4 * width. */
} toon_image;

/** How a texture's smaller levels are made. */
typedef enum toon_mips {
    TOON_MIPS_STORED, /**< Average the stored values: for data, and for TOON_COLOR_GAMMA. */
    TOON_MIPS_SRGB,   /**< Average the light that they stand for: colours in TOON_COLOR_LINEAR. */
    TOON_MIPS_NONE,   /**< Make none, as for a ramp. */
} toon_mips;

/** Zero-initialise, then set what you need. */
typedef struct toon_texture_desc {
    toon_image image;         /**< Required. */
    toon_mips mips;           /**< Default: TOON_MIPS_STORED. */
    toon_allocator allocator; /**< Default: malloc(). */
} toon_texture_desc;

/** An image ready for sampling. Threads may share it while none updates it. */
typedef struct toon_texture toon_texture;

/** Creates a texture from a copy of the pixels. On failure *out is NULL. */
toon_status toon_texture_create(const toon_texture_desc *desc, toon_texture **out, toon_error *err);

/** Replaces the pixels with those of an image of the same size, and remakes the smaller levels. It
 *  allocates nothing. No unfinished frame may use the texture. Failure changes nothing. */
toon_status toon_texture_update(toon_texture *texture, const toon_image *image, toon_error *err);

/** Releases a texture that no unfinished frame uses. NULL is ignored. */
void toon_texture_destroy(toon_texture *texture);

/** How texels are combined within a level. */
typedef enum toon_filter {
    TOON_FILTER_LINEAR,  /**< Blend the four nearest. */
    TOON_FILTER_NEAREST, /**< Take the nearest. */
} toon_filter;

/** How levels are combined. */
typedef enum toon_mip_filter {
    TOON_MIP_FILTER_LINEAR,  /**< Blend the two nearest. */
    TOON_MIP_FILTER_NEAREST, /**< Take the nearest. */
    TOON_MIP_FILTER_OFF,     /**< Read the full-size level only. */
} toon_mip_filter;

/** What lies outside 0..1. */
typedef enum toon_wrap {
    TOON_WRAP_DEFAULT, /**< Clamp for a ramp, repeat for any other map. */
    TOON_WRAP_REPEAT,  /**< The image again. */
    TOON_WRAP_CLAMP,   /**< Its edge texels. */
    TOON_WRAP_MIRROR,  /**< The image again, flipped each time. */
} toon_wrap;

/** A texture and how to read it. `{.texture = t}` is trilinear and repeats. The place read is
 *  offset + rotate(uv * scale). */
typedef struct toon_map {
    const toon_texture *texture; /**< Default: none, which reads as white. */
    toon_filter magnify;         /**< Where a texel spans a pixel or more. Default: linear. */
    toon_filter minify;          /**< Elsewhere. Default: linear. */
    toon_mip_filter mip;         /**< Default: linear. */
    toon_wrap wrap_u, wrap_v;    /**< Default: TOON_WRAP_DEFAULT. */
    int uv_set;                  /**< 0 or 1. Default: 0. */
    toon_vec2 offset;            /**< Default: (0, 0). */
    toon_vec2 scale;             /**< Default, when both are 0: (1, 1). */
    float rotation;              /**< Degrees, counter-clockwise. Default: 0. */
} toon_map;

/** Where a control's value comes from. */
typedef enum toon_control_source {
    TOON_CONTROL_CONSTANT,     /**< Nowhere: it is `value`. */
    TOON_CONTROL_VERTEX_COLOR, /**< A channel of the mesh's vertex colours. */
    TOON_CONTROL_MAP,          /**< A channel of `map`, read as data. */
} toon_control_source;

/** One channel of a colour. */
typedef enum toon_channel {
    TOON_CHANNEL_R,
    TOON_CHANNEL_G,
    TOON_CHANNEL_B,
    TOON_CHANNEL_A,
} toon_channel;

/** A number that may vary over a surface: value + sample * scale. `{.value = x}` is a constant. */
typedef struct toon_control {
    float value;                /**< The constant, or the offset. Default: 0. */
    toon_control_source source; /**< Default: constant. */
    toon_channel channel;       /**< Default: red. */
    float scale;                /**< Default: 1. */
    toon_map map;               /**< Required for TOON_CONTROL_MAP. */
} toon_control;

#ifdef __cplusplus
}
#endif

#endif
