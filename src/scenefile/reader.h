/* The state of reading a scene, and what every type's reader needs. */
#ifndef TOON_SCENEFILE_READER_H
#define TOON_SCENEFILE_READER_H

#include "io/file.h"
#include "scene/scene.h"
#include "scenefile/keys.h"
#include "scenefile/syntax.h"

struct toon_reader {
    toon_loader *loader;
    toon_scene *scene;
    struct toon_stock *stock; /* May be NULL. */
    toon_error *err;          /* Never NULL. */
    json_t *loaded;           /* Finds the assets that have been loaded; see assets.c. */
    const char *file;         /* Where paths start from; may be NULL. */
    bool in_setting;          /* The value is a setting's, not the file's. */
    bool name_missing;        /* The last failure was for a name that the object's model lacks. */
    bool colors_given;        /* The number of colours is not the style's. */

    /* The keys down to the value being read. After a failure it is the place of the fault. */
    char path[256];

    toon_scene_entry *entry; /* The object being read. */
    toon_material *material; /* The material being read, and which of its keys are derived. */
    toon_derived_keys *derived;
};

#define toon_reject(reader, ...) toon_fail((reader)->err, TOON_ERROR_ARGUMENT, __VA_ARGS__)

/* Fails with "expected EXPECTED, but found ...". */
toon_status toon_reject_value(toon_reader *reader, const json_t *value, const char *expected);

/* Adds a key or an index to the path, and returns the mark that toon_leave() takes. */
size_t toon_enter_key(toon_reader *reader, const char *key);
size_t toon_enter_index(toon_reader *reader, size_t index);
void toon_leave(toon_reader *reader, size_t mark);

/* Says whether a key is one that is skipped wherever it stands. */
bool toon_key_is_ignored(const char *key);

/* Fails unless `value` is an object with none but these keys. */
toon_status toon_check_keys(toon_reader *reader, const toon_key *keys, json_t *value);

/* Fails unless the number is in the range. */
toon_status toon_check_range(toon_reader *reader, float number, double min, double max);

/* toon_read_nothing() is for a key that is read elsewhere, or not at all. */
toon_read_fn toon_read_group, toon_read_nothing;

/* Reads one key of a group into `owner`, if `value` has it. */
toon_status toon_read_key(toon_reader *reader, const toon_key *key, json_t *value, void *owner);

/* Calls `read` on each member of an object whose keys are names. */
typedef toon_status toon_member_fn(toon_reader *reader, const char *key, json_t *value,
                                   void *field);
toon_status toon_read_members(toon_reader *reader, json_t *value, void *field,
                              toon_member_fn *read);

static inline bool toon_has_key(const json_t *value, const char *key)
{
    return json_object_get(value, key) != NULL;
}

/* A name is text, or an index as a number, which is written to `digits`. */
typedef struct toon_name {
    const char *text;
    char digits[24];
} toon_name;

toon_status toon_read_name(toon_reader *reader, const json_t *value, toon_name *out);

/* Finds a name in the model of the object being read. */
toon_status toon_find_name(toon_reader *reader, toon_model_list list, const char *name,
                           size_t *index);

#endif
