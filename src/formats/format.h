/* The formats of models and motions. */
#ifndef TOON_FORMATS_FORMAT_H
#define TOON_FORMATS_FORMAT_H

#include "base/text.h"
#include "formats/fixes.h"
#include "io/file.h"

typedef struct toon_model_format {
    const char *name;
    const char *extensions[8];    /* With their dots. A file named so is never a scene. */
    toon_color_space color_space; /* What its models are drawn in by default. */
    bool (*recognise)(toon_text content);
    bool trust_extension; /* It has no signature, so it also gets what is only named as its own. */

    /* Either may be NULL. They leave *out NULL on failure. Warnings start with the path; errors
     * start with the place in the file, and leave the path to the caller. */
    toon_status (*read_model)(toon_loader *loader, const toon_file *file, toon_model **out,
                              toon_error *err);
    toon_status (*read_motion)(toon_loader *loader, const toon_file *file, toon_motion **out,
                               toon_error *err);
    bool (*is_motion)(toon_text content); /* Any other file gives a motion as a model's clips. */
} toon_model_format;

extern const toon_model_format toon_gltf_format, toon_obj_format, toon_fbx_format,
    toon_collada_format, toon_stl_format, toon_ply_format, toon_bvh_format;

/* These return the format that has the path's extension, and the one that would read the file, or
 * NULL. */
const toon_model_format *toon_format_named(const char *path);
const toon_model_format *toon_format_of(const toon_file *file);

/* Messages start with the file's path. */
toon_status toon_loader_read_model(toon_loader *loader, const toon_file *file, toon_fixes fixes,
                                   toon_model **out, toon_error *err);
toon_status toon_loader_read_motion(toon_loader *loader, const toon_file *file, toon_motion **out,
                                    toon_error *err);

#endif
