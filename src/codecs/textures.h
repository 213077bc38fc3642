/* From the images that a model or a scene names to textures. */
#ifndef TOON_CODECS_TEXTURES_H
#define TOON_CODECS_TEXTURES_H

#include "io/loader.h"

/* Which alphas an image has. */
typedef enum toon_coverage {
    TOON_COVERAGE_OPAQUE,      /* All are 255. */
    TOON_COVERAGE_CUTOUT,      /* Most of the others are 0, as round a leaf. */
    TOON_COVERAGE_TRANSLUCENT, /* Many lie in between. */
} toon_coverage;

/* Changes a texel by the overlay's at the same place, which is white if there is no such image. */
typedef void toon_mix_fn(const void *context, uint8_t texel[4], const uint8_t overlay[4]);

/* A second image that goes into a texture. Without the first, it goes into plain white. */
typedef struct toon_overlay {
    const char *name; /* These three are as in the job. */
    const uint8_t *data;
    size_t size;
    toon_mix_fn *mix; /* Without one, `channel` replaces the alpha. */
    const void *context;
    char channel; /* r, g, b, m for alpha or l for grey. Default: alpha if it has any, else g. */
} toon_overlay;

/* One texture to make. Zero-initialise, then set what you need. */
typedef struct toon_texture_job {
    const char *name;    /* The file for toon_loader_find(); with `data`, a label for messages. */
    const uint8_t *data; /* The encoded image, if it is already in memory. */
    size_t size;
    const char *referrer; /* The file that names it, if that is not the batch's. */
    toon_overlay overlay;
    toon_mips mips;
    bool required; /* A missing or broken image is an error, not a warning. */
    bool inspect;  /* Fill in `coverage` and `holds_normals`. */

    toon_texture *texture; /* The result, the caller's to destroy; NULL after a warning. */
    toon_coverage coverage;
    bool holds_normals; /* It has the colours of a tangent-space normal map. */
} toon_texture_job;

/* Decodes the images that the file at `referrer` uses, and builds their mips, in parallel. Sizes
 * are checked against the limits before any is decoded, and the largest shrink if memory is short.
 * On failure every texture is NULL. Warnings start with `referrer`, errors with the job's name. */
toon_status toon_loader_make_textures(toon_loader *loader, const char *referrer,
                                      toon_texture_job *jobs, size_t count, toon_error *err);

/* The same, and the model takes the textures. After a failure none of the jobs' may be used. */
toon_status toon_loader_add_textures(toon_loader *loader, const char *referrer,
                                     toon_texture_job *jobs, size_t count, toon_model *model,
                                     toon_error *err);

/* The mips for a colour map, from a format that is drawn in linear space by default, or not. */
toon_mips toon_loader_color_mips(const toon_loader *loader, bool linear_by_default);

#endif
