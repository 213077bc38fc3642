/* The state of saving a scene, and what every type's writer needs. */
#ifndef TOON_SCENEFILE_WRITER_H
#define TOON_SCENEFILE_WRITER_H

#include "scene/scene.h"
#include "scenefile/keys.h"

#include <toonrast/output.h>

struct toon_writer {
    const toon_scene *scene;
    const char *file;   /* The one being written. */
    toon_status status; /* Why a writer returned NULL; TOON_OK if memory ran out. */
    toon_error *err;
};

/* These two take both values and return the first; if either is NULL, they return NULL. */
json_t *toon_append(json_t *list, json_t *member);
json_t *toon_put(json_t *object, const char *key, json_t *member);

/* Fails unless the text is UTF-8. */
json_t *toon_write_string(toon_writer *writer, const char *text);

/* Returns the way to an asset's file from the one being written. */
json_t *toon_write_path(toon_writer *writer, const toon_asset *asset);

/* Returns only the keys that turn `base` into `field`. */
json_t *toon_write_changes(toon_writer *writer, const toon_type *type, const void *field,
                           const void *base);

/* material_keys.c: the same for a material, whose keys act on each other. */
json_t *toon_write_material_changes(toon_writer *writer, const toon_material *material,
                                    const toon_material *base);

/* print.c: writes a document with short lists and objects on one line, and each number with the
 * fewest digits that give its float back. */
toon_status toon_print_json(json_t *document, toon_output *output, toon_error *err);

#endif
