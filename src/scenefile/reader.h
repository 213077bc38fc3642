/* The state of reading a scene, and what every type's reader needs. */
#ifndef TOON_SCENEFILE_READER_H
#define TOON_SCENEFILE_READER_H

#include "io/file.h"
#include "scene/scene.h"
#include "scenefile/keys.h"

struct toon_reader {
    toon_loader *loader;
    toon_scene *scene;
    toon_error *err;   /* Never NULL. */
    json_t *known;     /* Finds the assets that have been loaded; see assets.c. */
    const char *file;  /* Where paths start from; may be NULL. */
    bool in_setting;   /* The value is a setting's, not the file's. */
    bool name_missing; /* The last failure was for a name that the object's model lacks. */

    /* The keys down to the value being read. After a failure it is the place of the fault. */
    char path[256];

    toon_scene_entry *entry; /* The object being read. */
    toon_material *material; /* The material being read, and its link. */
    toon_material_link *link;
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

/* Reads one key of a group into `owner`, if `value` has it. */
toon_status toon_read_key(toon_reader *reader, const toon_key *key, json_t *value, void *owner);

static inline bool toon_has_key(const json_t *value, const char *key)
{
    return json_object_get(value, key) != NULL;
}

/* Says whether the value is `false`, null or a word for them, which turns a part off. */
bool toon_means_off(const json_t *value);

/* Says whether it is `true` or a word for that. */
bool toon_means_on(const json_t *value);

/* Says whether text is `word`, apart from letter case, "-" for "_", and spaces round it. */
bool toon_is_word(const char *text, const char *word);

/* Says whether text is an index in digits. */
bool toon_parse_index(const char *text, size_t *out);

/* Reads up to `most` numbers from a number, a list, or text such as "1, 2" or "3x4". Returns how
 * many there were, or 0 if it is none of those, or has too many. */
size_t toon_parse_numbers(const json_t *value, float *out, size_t most);

/* A name is text, or an index as a number, which is written to `digits`. */
typedef struct toon_name {
    const char *text;
    char digits[24];
} toon_name;

toon_status toon_read_name(toon_reader *reader, const json_t *value, toon_name *out);

/* Finds a name in the model of the object being read. */
toon_status toon_find_name(toon_reader *reader, toon_model_list list, const char *name,
                           size_t *index);

/* suggest.c: writes the remedy for a key that the table lacks, or for a word that `words` lacks. */
void toon_suggest_key(const toon_key *keys, const char *unknown, char *out, size_t size);
void toon_suggest_word(const char *const *words, const char *unknown, char *out, size_t size);

/* assets.c. Each gives what the scene already holds, if it can. */

/* Loads the model of each of the objects, choosing the colour space first if `choose_space`, and
 * adds the objects to the scene. */
toon_status toon_load_objects(toon_reader *reader, json_t *objects, bool choose_space);

/* The same for the one object of a model that came with no scene. */
toon_status toon_load_bare_object(toon_reader *reader, const toon_file *file, bool choose_space);

toon_status toon_get_motion(toon_reader *reader, const json_t *name, const toon_motion **out);

/* *out is NULL after a warning for a file that is not `required`. */
toon_status toon_get_texture(toon_reader *reader, const json_t *name, toon_mips mips, bool required,
                             const toon_texture **out);

enum {
    TOON_MOST_STOPS = 256
};

toon_status toon_get_ramp(toon_reader *reader, const toon_ramp_desc *desc,
                          const toon_texture **out);

/* settings.c */

/* A setting as a document of its own: {"camera": {"yaw": "30"}}. */
typedef struct toon_layer {
    json_t *value;
    bool for_objects; /* It has an object's keys, not a scene's. */
    size_t object;    /* Which, or TOON_NO_INDEX for all. */
} toon_layer;

/* Release out->value with json_decref(). */
toon_status toon_parse_setting(const toon_setting *setting, toon_layer *out, toon_error *err);

/* Returns how many steps of a key such as "lights[0].color" the setting's own key goes through. */
size_t toon_setting_nearness(const toon_layer *layer, const char *key);

#endif
