/* The scene file as tables. A type says how one kind of value is read and written; a key ties a
 * name to a type and to a field. Reading, writing, suggestions and the test of the JSON Schema all
 * walk these same tables. */
#ifndef TOON_SCENEFILE_KEYS_H
#define TOON_SCENEFILE_KEYS_H

#include <toonrast/base.h>

#include <jansson.h>

typedef struct toon_reader toon_reader;
typedef struct toon_writer toon_writer;
typedef struct toon_type toon_type;

/* Changes `field` by what `value` says, and leaves the rest of it. So a style, a file and settings
 * can each be laid over the one before. */
typedef toon_status toon_read_fn(toon_reader *reader, const toon_type *type, json_t *value,
                                 void *field);

/* Returns a new value that spells out `field`, or NULL on failure. */
typedef json_t *toon_write_fn(toon_writer *writer, const toon_type *type, const void *field);

/* A table of them ends with a NULL name, and is read in its own order, not the file's. */
typedef struct toon_key {
    const char *name;
    const toon_type *type;
    size_t offset; /* Of the field. A type that sets several takes the whole struct, at 0. */
    bool always;   /* Written even if unchanged, as leaving it out would change it. */
} toon_key;

struct toon_type {
    toon_read_fn *read;
    toon_write_fn *write;     /* NULL if the owner of the key writes it, or other keys cover it. */
    const toon_key *keys;     /* Those of an object, or of each member of a list. */
    bool named;               /* An object whose keys are a model's names. */
    const char *const *words; /* An enum's names in the order of its values, then NULL. */
    double min, max;          /* A number's range, where nothing else checks it. */
    size_t size;              /* Of the field, for the readers that serve several. */
    bool merges;              /* Keys left out stay as they were, so only changes are written. */
    json_t *(*shorten)(json_t *changes); /* Gives those a briefer form; may be NULL. */
};

#define TOON_KEY(owner, member, key_type)                                                          \
    {                                                                                              \
        .name = #member, .type = &(key_type), .offset = offsetof(owner, member)                    \
    }
#define TOON_KEY_AS(key_name, owner, member, key_type)                                             \
    {                                                                                              \
        .name = (key_name), .type = &(key_type), .offset = offsetof(owner, member)                 \
    }
#define TOON_KEY_ALWAYS(owner, member, key_type)                                                   \
    {                                                                                              \
        .name = #member, .type = &(key_type), .offset = offsetof(owner, member), .always = true    \
    }
#define TOON_KEY_WHOLE(key_name, key_type)                                                         \
    {                                                                                              \
        .name = (key_name), .type = &(key_type)                                                    \
    }

#define TOON_ENUM_TYPE(...)                                                                        \
    {                                                                                              \
        .read = toon_read_enum, .write = toon_write_enum, .words = (const char *const[])           \
        {                                                                                          \
            __VA_ARGS__, NULL                                                                      \
        }                                                                                          \
    }
#define TOON_RANGE_TYPE(low, high)                                                                 \
    {                                                                                              \
        .read = toon_read_float, .write = toon_write_float, .min = (low), .max = (high)            \
    }
#define TOON_GROUP_TYPE(read_fn, key_table)                                                        \
    {                                                                                              \
        .read = (read_fn), .write = toon_write_group, .keys = (key_table), .merges = true          \
    }

/* toon_read_nothing() is for a key that is read elsewhere, or not at all. */
toon_read_fn toon_read_nothing, toon_read_group, toon_read_enum, toon_read_float, toon_read_int;
toon_write_fn toon_write_group, toon_write_enum, toon_write_float, toon_write_int;

/* values.c. A scale is a vector, or one number for every axis. */
extern const toon_type toon_bool_type, toon_int_type, toon_float_type, toon_text_type,
    toon_vec2_type, toon_vec3_type, toon_scale2_type, toon_scale3_type, toon_size_type,
    toon_rgb_type, toon_rgba_type;

/* map_keys.c and banding_keys.c */
extern const toon_type toon_color_map_type, toon_data_map_type, toon_control_type, toon_ramp_type,
    toon_banding_settings_type;

/* material_keys.c, object_keys.c and scene_keys.c. Their fields are a toon_material, a
 * toon_scene_entry and a toon_scene. */
extern const toon_type toon_material_type, toon_object_type, toon_scene_type;
extern const toon_key toon_material_keys[], toon_object_keys[];

/* Returns NULL if the table has no such key. */
const toon_key *toon_key_named(const toon_key *keys, const char *name);

#endif
