/* The image formats that are written. */
#ifndef TOON_CODECS_ENCODER_H
#define TOON_CODECS_ENCODER_H

#include "image/frames.h"

#include <toonrast/png.h>

/* Writes the frames from `first` to `end` as one file. Several may run at once. */
typedef toon_status toon_encode_fn(const toon_frames *frames, const toon_png_desc *desc,
                                   toon_output *output, toon_error *err);

toon_encode_fn toon_encode_png, toon_encode_webp, toon_encode_jpeg;
toon_encode_fn toon_encode_gif; /* The frames must have a palette. */
toon_encode_fn toon_encode_raw; /* RGBA8, one frame after another. */

typedef struct toon_encoder {
    const char *extension, *name;
    toon_encode_fn *encode; /* NULL if the build lacks its library, */
    const char *package;    /* which is in this. */
    bool needs_palette;
} toon_encoder;

/* Returns how long a frame lasts, in ticks of which there are `rate` in a second. Its start and its
 * end are what is rounded, so the run keeps time. */
int toon_frame_ticks(const toon_frames *frames, int index, int rate);

/* Returns the path's extension, with its dot, or else its end. The tail of "tmp.Xk29dPq7aB",
 * "take.001" or "take.%03d" is no extension, as it can be no format's. */
const char *toon_path_extension(const char *path);

/* Finds the encoder of the path's extension, or the first if there is none. */
toon_status toon_choose_encoder(const char *path, const toon_encoder **out, toon_error *err);

#endif
