/* The scene file as tables. A type says how one kind of value is read and written; a key ties a
 * name to a type and to a field. Reading, saving, settings and suggestions walk these tables, and
 * scripts/generate makes the JSON Schema and the manual's lists of keys from them. */
#ifndef TOON_SCENEFILE_KEYS_H
#define TOON_SCENEFILE_KEYS_H

#include <toonrast/base.h>

#include <jansson.h>
#include <string.h>

typedef struct toon_reader toon_reader;
typedef struct toon_writer toon_writer;
typedef struct toon_type toon_type;

/* Changes `field` by what `value` says, and leaves the rest of it. So a style, a file and settings
 * can each be laid over the one before. */
typedef toon_status toon_read_fn(toon_reader *reader, const toon_type *type, json_t *value,
                                 void *field);

/* Returns a new value that spells out `field`, or NULL on failure. */
typedef json_t *toon_write_fn(toon_writer *writer, const toon_type *type, const void *field);

/* A table of them ends with a NULL name, and is read in its own order, not the file's. The field's
 * default is set with its struct's; tests/scene/schema_test.py holds `initial` to it. */
typedef struct toon_key {
    const char *name;
    const toon_type *type;
    size_t offset, size; /* Of the field. A type that sets several takes the whole struct: 0, 0. */
    const char *initial; /* The default as a setting spells it; NULL if `about` must explain. */
    const char *about;   /* One line of Markdown. */
    double min, max;     /* The range of a number, or of a list's length; none if equal. */
    bool checked;        /* The type's reader or render/check.c holds it to that range. */
    bool apart;          /* Read in a step of its own, and not written while it is empty. */
    bool always;         /* Written even if unchanged, as leaving it out would change it. */
} toon_key;

struct toon_type {
    toon_read_fn *read;
    toon_write_fn *write;     /* NULL if the owner of the key writes it, or other keys cover it. */
    const char *form;         /* Names what it looks like in JSON, for scripts/scene_docs.py. */
    const toon_key *keys;     /* Those of an object, or of each member of a list. */
    bool named;               /* An object whose keys are a model's names. */
    const char *const *words; /* An enum's names in order, "" for a gap, then NULL. */
    size_t size;              /* Of the field, for the readers that serve several. */
    bool merges;              /* Keys left out stay as they were, so only changes are written. */
    json_t *(*shorten)(json_t *changes); /* Gives those a briefer form; may be NULL. */
};

/* A row: the field, its type, its default and its description, then any range or flag. */
#define TOON_KEY(owner, member, ...) TOON_KEY_AS(#member, owner, member, __VA_ARGS__)
#define TOON_KEY_AS(key_name, owner, member, key_type, ...)                                        \
    {                                                                                              \
        .name = (key_name), &(key_type), offsetof(owner, member), sizeof(((owner *)NULL)->member), \
        __VA_ARGS__                                                                                \
    }
#define TOON_KEY_WHOLE(key_name, key_type, ...)                                                    \
    {                                                                                              \
        .name = (key_name), &(key_type), 0, 0, __VA_ARGS__                                         \
    }

#define TOON_RANGE(low, high) .min = (low), .max = (high)
#define TOON_CHECKED(low, high) TOON_RANGE(low, high), .checked = true

/* A type that one row alone has, written in that row. */
#define TOON_TYPE(...) ((const toon_type){.read = __VA_ARGS__})
#define TOON_WORDS(...) .words = ((const char *const[]){__VA_ARGS__, NULL})

/* Returns NULL if the table has no such key. */
static inline const toon_key *toon_key_named(const toon_key *keys, const char *name)
{
    while (keys->name && strcmp(keys->name, name) != 0) {
        keys++;
    }
    return keys->name ? keys : NULL;
}

#endif
