/* Reading the document's fields, and reporting what is wrong with them.
 *
 * `from` may be NULL. A field that is missing or null gives the fallback, or else NULL or false;
 * one of the wrong kind does too, and fails the read. */
#ifndef TOON_FORMATS_GLTF_FIELDS_H
#define TOON_FORMATS_GLTF_FIELDS_H

#include "formats/gltf/reader.h"

static inline bool toon_gltf_ok(const toon_gltf *g)
{
    return g->status == TOON_OK;
}

/* Takes the result of a call that was given g->err, and says whether the read is still sound. */
bool toon_gltf_check(toon_gltf *g, toon_status status);

/* Both name the place, such as "meshes[2].primitives", from `from` and `key`, which may be NULL. */
void toon_gltf_fail(toon_gltf *g, const json_t *from, const char *key, const char *format, ...)
    TOON_PRINTF(4, 5);
void toon_gltf_warn(toon_gltf *g, const json_t *from, const char *key, const char *format, ...)
    TOON_PRINTF(4, 5);

/* Adds to the memory, or the work of that size, that lies ahead, and fails past the limit. */
bool toon_gltf_expect(toon_gltf *g, size_t count, size_t size);

/* Returns zeroed elements, or NULL if the read has failed. */
void *toon_gltf_alloc(toon_gltf *g, toon_arena *arena, size_t count, size_t size);
#define TOON_GLTF_ARRAY(g, arena, array, count)                                                    \
    (((array) = toon_gltf_alloc(g, arena, count, sizeof *(array))) != NULL)

/* Returns a copy that the model holds. */
const char *toon_gltf_copy_text(toon_gltf *g, const char *text);

json_t *toon_gltf_object(toon_gltf *g, const json_t *from, const char *key);
json_t *toon_gltf_list(toon_gltf *g, const json_t *from, const char *key);
json_t *toon_gltf_extension(toon_gltf *g, const json_t *from, const char *name);
const char *toon_gltf_text(toon_gltf *g, const json_t *from, const char *key, const char *fallback);
bool toon_gltf_flag(toon_gltf *g, const json_t *from, const char *key);
float toon_gltf_number(toon_gltf *g, const json_t *from, const char *key, float fallback);
size_t toon_gltf_size(toon_gltf *g, const json_t *from, const char *key, size_t fallback);

/* Reads the first `count` numbers of a list over the defaults in `out`; false if it is missing. */
bool toon_gltf_numbers(toon_gltf *g, const json_t *from, const char *key, float *out, size_t count);

/* Returns the place of a string among `names`, which end with NULL. The first is the default. */
size_t toon_gltf_choice(toon_gltf *g, const json_t *from, const char *key,
                        const char *const *names);

/* Returns the object at `index` in a list, or NULL past its end. */
json_t *toon_gltf_item(toon_gltf *g, const json_t *list, size_t index);

/* Below, a `table` is one of the document's own lists, such as "nodes". */

size_t toon_gltf_count(toon_gltf *g, const char *table);
json_t *toon_gltf_entry(toon_gltf *g, const char *table, size_t index);

/* Returns an index into the table. TOON_NO_INDEX if it is missing, or is -1 as Unity writes that.
 */
size_t toon_gltf_index(toon_gltf *g, const json_t *from, const char *key, const char *table);

/* The same, but a missing one fails the read. */
size_t toon_gltf_need_index(toon_gltf *g, const json_t *from, const char *key, const char *table);

/* The same, for an element of a list. */
size_t toon_gltf_index_at(toon_gltf *g, const json_t *list, size_t at, const char *table);

/* For what a model can do without: an index out of range is TOON_NO_INDEX, and a warning. */
size_t toon_gltf_loose_index(toon_gltf *g, const json_t *from, const char *key, const char *table);

#endif
