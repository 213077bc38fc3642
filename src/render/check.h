/* Validation of the public structs. The error's key is the field's path, such as
 * "specular.softness", and its message starts with that too. */
#ifndef TOON_RENDER_CHECK_H
#define TOON_RENDER_CHECK_H

#include <toonrast/renderer.h>

enum {
    TOON_MOST_SUPERSAMPLE = 4,
    TOON_WIDEST_LINE = 64,    /* Pixels. */
    TOON_WIDEST_CREASE = 180, /* Degrees. */
};

toon_status toon_check_frame(const toon_frame *frame, toon_error *err);
toon_status toon_check_pixel_art(const toon_pixel_art *art, toon_error *err);

/* Fails if the scale would take a picture of a valid size past the limit. */
toon_status toon_check_pixel_scale(const toon_pixel_art *art, int width, int height,
                                   toon_error *err);

toon_status toon_check_target(const toon_target *target, int supersample, toon_error *err);

/* With a mesh, it also checks that the mesh has what the material's controls read. */
toon_status toon_check_material(const toon_material *material, const toon_mesh *mesh,
                                toon_error *err);

toon_status toon_check_draw(const toon_draw *draw, toon_error *err);

#endif
