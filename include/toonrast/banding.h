/** Banding strategies: how the smooth light value h becomes a flat tone t. */
#ifndef TOONRAST_BANDING_H
#define TOONRAST_BANDING_H

#include <toonrast/texture.h>

#ifdef __cplusplus
extern "C" {
#endif

/** Pixels for a custom strategy to band. Each array has `count` elements. */
typedef struct toon_band_batch {
    int count;        /**< A multiple of 16. The pixels come in no useful order, and may repeat. */
    const float *h;   /**< The light value: 0.5 to 1 with the default half-Lambert and no bias. */
    const float *w;   /**< How much h changes across the pixel; 0 unless anti-aliased. */
    const float *row; /**< The value of the banding's `row` control. */
    const float *u, *v; /**< The first UV set. */
    const float *x, *y; /**< The pixel's centre in the frame, y downward. */
    float *t[3];        /**< Write red, green and blue here: 0 is the SSS map, 1 the base map.
                             They are not clamped. */
} toon_band_batch;

/** A custom strategy. Worker threads call it at the same time, any number of times per pixel. For
 *  equal bytes on every back end, a pixel's t must depend on that pixel's inputs alone. */
typedef void toon_band_fn(const toon_band_batch *batch, void *user);

/** The strategies. Below, x = clamp((h - min) / (max - min), 0, 1), a step if the two are equal. */
typedef enum toon_banding_type {
    TOON_BANDING_NONE,          /**< t = h. */
    TOON_BANDING_STEP,          /**< t = 1 where h >= threshold, else 0. */
    TOON_BANDING_SMOOTHSTEP,    /**< t = x * x * (3 - 2x). */
    TOON_BANDING_LINEARSTEP,    /**< t = x. */
    TOON_BANDING_RAMP,          /**< t = the ramp's RGB at (h, 0.5). */
    TOON_BANDING_GRADIENT_RAMP, /**< t = the ramp's RGB at (h, row). */
    TOON_BANDING_CUSTOM,        /**< t = what the callback writes. */
} toon_banding_type;

/** A strategy and its settings. Start from one of the functions below, which give the fields that
 *  they do not take these defaults. */
typedef struct toon_banding {
    toon_banding_type type; /**< Which of the other fields apply. */
    float threshold;        /**< Default: 0.75. */
    float min, max;         /**< Default: 0 and 1. */
    toon_map ramp;          /**< Read as data; only its texture, `magnify` and wraps apply. */
    toon_control row;       /**< 0 is the ramp's bottom row, 1 its top. Default: 0.5. */
    toon_band_fn *callback; /**< Required for TOON_BANDING_CUSTOM. */
    void *user;             /**< Passed to the callback; it must outlive the frame. */
    bool callback_filters;  /**< The callback itself returns the mean over h - w/2 .. h + w/2.
                                 Default: false; it is called at several h, and averaged. */
} toon_banding;

/** Returns the strategy that leaves h as it is. */
toon_banding toon_banding_none(void);

/** Returns two tones with a hard edge at `threshold`. */
toon_banding toon_banding_step(float threshold);

/** Returns two tones with a smooth edge from `min` to `max`. */
toon_banding toon_banding_smoothstep(float min, float max);

/** Returns two tones with a linear edge from `min` to `max`. */
toon_banding toon_banding_linearstep(float min, float max);

/** Returns the tones painted in `ramp`. The default half-Lambert reads only its right half. */
toon_banding toon_banding_ramp(const toon_texture *ramp);

/** Returns the tones painted in the row of `ramp` that `row` picks at each pixel. */
toon_banding toon_banding_gradient_ramp(const toon_texture *ramp, toon_control row);

/** Returns the application's own strategy. */
toon_banding toon_banding_custom(toon_band_fn *callback, void *user);

/** A tone, and the light value at which it starts. */
typedef struct toon_ramp_stop {
    float h;        /**< 0 to 1. */
    toon_rgb color; /**< The tone t, 0 to 1. */
} toon_ramp_stop;

/** Zero-initialise, then set what you need. */
typedef struct toon_ramp_desc {
    const toon_ramp_stop *stops; /**< In rising h; the first also covers all below it. Required. */
    size_t stop_count;           /**< At least 1. Required. */
    bool smooth;                 /**< Fade each colour into the next. Default: hold it. */
    float softness;              /**< 0 to 1. Above 0 this makes a gradient ramp: its bottom row is
                                      as the stops say, and its edges widen to this span of h in its
                                      top row. Default: 0, a plain ramp. */
    toon_allocator allocator;    /**< Default: malloc(). */
} toon_ramp_desc;

/** Creates a ramp; release it with toon_texture_destroy(). On failure *out is NULL. */
toon_status toon_ramp_create(const toon_ramp_desc *desc, toon_texture **out, toon_error *err);

#ifdef __cplusplus
}
#endif

#endif
