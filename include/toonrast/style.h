/** Styles: named sets of ordinary settings that turn any model into a finished picture. */
#ifndef TOONRAST_STYLE_H
#define TOONRAST_STYLE_H

#include <toonrast/frame.h>
#include <toonrast/material.h>
#include <toonrast/model.h>

#ifdef __cplusplus
extern "C" {
#endif

/** The styles. */
typedef enum toon_style {
    TOON_STYLE_NONE,  /**< Changes nothing. */
    TOON_STYLE_CEL,   /**< Flat tones, an outline, cast shadows and a light rim. */
    TOON_STYLE_SOFT,  /**< Wide, gentle bands and a thin tinted outline. */
    TOON_STYLE_COMIC, /**< Halftone shadows and black ink. */
    TOON_STYLE_PIXEL, /**< Pixel art: hard pixels, a one-pixel outline and 32 colours. */
    TOON_STYLE_ANIME, /**< Two tones with a warm edge, a rim, coloured lines and shining hair. */
} toon_style;

/** Returns "none", "cel", "soft", "comic", "pixel" or "anime"; NULL past the last style. */
const char *toon_style_name(toon_style style);

/** Gives a frame the style's lights, samples, lines and pixel art, for a picture of `width` by
 *  `height` pixels. The camera, background and colour space stay. */
void toon_style_frame(toon_style style, int width, int height, toon_frame *frame);

/** Gives a material the style's banding, outline and trimmings, for such a picture of `frame`,
 *  whose colour space must be set by now. Its base colour and map stay, and so does a shadow that
 *  has an SSS map of its own; any other shadow becomes a tint of the base. The pixel style's
 *  outline is the frame's lines, so it gives a material none. */
void toon_style_material(toon_style style, int width, int height, const toon_frame *frame,
                         toon_material *material);

/** Styles all of a pose's materials as a scene file does. It is toon_style_material() on each,
 *  except that MToon keeps its author's look in all styles but anime. Also, a mesh with no material
 *  shows its vertex colours or turns to pale clay, a face is smoothed, and an OBJ that is not
 *  closed shows both sides. It fails only when the model's allocator does, and then changes
 *  nothing. */
toon_status toon_style_pose(toon_style style, int width, int height, const toon_frame *frame,
                            toon_pose *pose, toon_error *err);

#ifdef __cplusplus
}
#endif

#endif
