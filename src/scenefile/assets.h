/* The models, motions and textures that a scene names. Each is loaded once. */
#ifndef TOON_SCENEFILE_ASSETS_H
#define TOON_SCENEFILE_ASSETS_H

#include "scenefile/reader.h"

/* Loads the model of each of the objects, choosing the colour space first if `choose_space`, and
 * adds the objects to the scene. */
toon_status toon_load_objects(toon_reader *reader, json_t *objects, bool choose_space);

/* The same for the one object of a model that came with no scene. */
toon_status toon_load_bare_object(toon_reader *reader, const toon_file *file, bool choose_space);

/* Has `read` take what it needs from a file that the scene does not keep. */
toon_status toon_read_named_file(toon_reader *reader, const json_t *name, toon_file_fn *read,
                                 void *result);

/* Adds one more object, once the colour space is chosen. */
toon_status toon_load_object(toon_reader *reader, const char *name);

/* *out lasts until another asset is loaded. */
toon_status toon_get_motion(toon_reader *reader, const json_t *name, const toon_asset **out);

/* *out is NULL after a warning for a file that is not `required`. */
toon_status toon_get_texture(toon_reader *reader, const json_t *name, toon_mips mips, bool required,
                             const toon_texture **out);

enum {
    TOON_MOST_STOPS = 256
};

toon_status toon_get_ramp(toon_reader *reader, const toon_ramp_desc *desc,
                          const toon_texture **out);

#endif
