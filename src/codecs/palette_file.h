/* Palettes as files: .hex, GIMP's .gpl, or any image. */
#ifndef TOON_CODECS_PALETTE_FILE_H
#define TOON_CODECS_PALETTE_FILE_H

#include "image/palette.h"
#include "io/file.h"

#include <toonrast/png.h>

/* The result is a toon_palette, of the colours in the order in which they first come. */
toon_file_fn toon_read_palette;

typedef enum toon_palette_form {
    TOON_PALETTE_HEX,
    TOON_PALETTE_GPL,
    TOON_PALETTE_PNG,
} toon_palette_form;

/* By the path's extension. */
toon_status toon_choose_palette_form(const char *path, toon_palette_form *out, toon_error *err);

toon_status toon_write_palette(const toon_palette *palette, toon_palette_form form,
                               const toon_png_desc *png, toon_output *output, toon_error *err);

#endif
