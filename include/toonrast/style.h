/** Styles: named sets of ordinary settings that turn any model into a finished picture. */
#ifndef TOONRAST_STYLE_H
#define TOONRAST_STYLE_H

#include <toonrast/frame.h>
#include <toonrast/material.h>

#ifdef __cplusplus
extern "C" {
#endif

/** The styles. */
typedef enum toon_style {
    TOON_STYLE_NONE,  /**< Changes nothing. */
    TOON_STYLE_CEL,   /**< Flat tones, an outline, cast shadows and a light rim. */
    TOON_STYLE_SOFT,  /**< Wide, gentle bands and a thin tinted outline. */
    TOON_STYLE_COMIC, /**< Halftone shadows and black ink. */
    TOON_STYLE_PIXEL, /**< One sample, nearest filter, a one-pixel outline, no partial alpha. */
} toon_style;

/** Returns "none", "cel", "soft", "comic" or "pixel"; NULL past the last style. */
const char *toon_style_name(toon_style style);

/** Gives a frame the style's lights, samples and lines, for a picture of `width` by `height`
 *  pixels. The camera, background and colour space stay. */
void toon_style_frame(toon_style style, int width, int height, toon_frame *frame);

/** Gives a material the style's banding, outline and trimmings, for such a picture of `frame`,
 *  whose colour space must be set by now. Its base colour and map stay, and so does a shadow that
 *  has an SSS map of its own; any other shadow becomes a tint of the base. To keep an avatar's own
 *  look, as a scene does, skip those for which toon_model_material_is_mtoon(). */
void toon_style_material(toon_style style, int width, int height, const toon_frame *frame,
                         toon_material *material);

#ifdef __cplusplus
}
#endif

#endif
