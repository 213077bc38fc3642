/* The state of saving a scene, and what every type's writer needs. */
#ifndef TOON_SCENEFILE_WRITER_H
#define TOON_SCENEFILE_WRITER_H

#include "scene/scene.h"
#include "scenefile/keys.h"

struct toon_writer {
    const toon_scene *scene;
    const char *file;   /* The one being written. */
    toon_status status; /* Why a writer returned NULL; TOON_OK if memory ran out. */
    toon_error *err;
    json_t *assets; /* From toon_index_assets(). */
};

/* These two take both values and return the first; if either is NULL, they return NULL. */
json_t *toon_append(json_t *list, json_t *member);
json_t *toon_put(json_t *object, const char *key, json_t *member);

/* Returns a new hash table of the scene's assets, or NULL. */
json_t *toon_index_assets(const toon_scene *scene);

/* Returns the asset that holds this model, motion or texture, or NULL. */
const toon_asset *toon_asset_of(const toon_writer *writer, const void *content);

/* Fails unless the text is UTF-8. */
json_t *toon_write_string(toon_writer *writer, const char *text);

/* Returns the way to an asset's file from the one being written. */
json_t *toon_write_path(toon_writer *writer, const toon_asset *asset);

/* Returns the name that finds this one thing and no other, or else its index, with zeros in front
 * if those digits are a name too. */
json_t *toon_write_name(const toon_model *model, toon_model_list list, size_t index);

/* Writes every key of an object. */
toon_write_fn toon_write_group;

/* Returns only the keys that turn `base` into `field`. */
json_t *toon_write_changes(toon_writer *writer, const toon_type *type, const void *field,
                           const void *base);

#endif
