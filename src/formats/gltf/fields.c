#include "formats/gltf/fields.h"

#include <float.h>
#include <math.h>
#include <string.h>

static json_t *field(toon_gltf *g, const json_t *from, const char *key, json_type type,
                     const char *kind)
{
    json_t *value = json_object_get(from, key);
    if (!value || json_is_null(value)) {
        return NULL;
    }
    if (json_typeof(value) != type) {
        toon_gltf_fail(g, from, key, "it is %s, but must be %s", toon_json_kind(value), kind);
        return NULL;
    }
    return value;
}

json_t *toon_gltf_object(toon_gltf *g, const json_t *from, const char *key)
{
    return field(g, from, key, JSON_OBJECT, "an object");
}

json_t *toon_gltf_list(toon_gltf *g, const json_t *from, const char *key)
{
    return field(g, from, key, JSON_ARRAY, "a list");
}

json_t *toon_gltf_extension(toon_gltf *g, const json_t *from, const char *name)
{
    return toon_gltf_object(g, toon_gltf_object(g, from, "extensions"), name);
}

const char *toon_gltf_text(toon_gltf *g, const json_t *from, const char *key, const char *fallback)
{
    const json_t *value = field(g, from, key, JSON_STRING, "a string");
    return value ? json_string_value(value) : fallback;
}

bool toon_gltf_flag(toon_gltf *g, const json_t *from, const char *key)
{
    return !json_is_false(json_object_get(from, key)) &&
           field(g, from, key, JSON_TRUE, "true or false");
}

static float narrow(toon_gltf *g, const json_t *from, const char *key, const json_t *value)
{
    const double number = json_number_value(value);
    if (!json_is_number(value)) {
        toon_gltf_fail(g, from, key, "it holds %s, but must hold numbers", toon_json_kind(value));
    } else if (fabs(number) > (double)FLT_MAX) {
        toon_gltf_fail(g, from, key, "a number is too large for a float");
        return 0;
    }
    return (float)number;
}

float toon_gltf_number(toon_gltf *g, const json_t *from, const char *key, float fallback)
{
    const json_t *value = field(g, from, key, JSON_REAL, "a number");
    return value ? narrow(g, from, key, value) : fallback;
}

bool toon_gltf_numbers(toon_gltf *g, const json_t *from, const char *key, float *out, size_t count)
{
    const json_t *list = toon_gltf_list(g, from, key);
    if (list && json_array_size(list) < count) {
        toon_gltf_fail(g, from, key, "it has %zu numbers, but needs %zu", json_array_size(list),
                       count);
        return false;
    }
    for (size_t i = 0; list && i < count; i++) {
        out[i] = narrow(g, from, key, json_array_get(list, i));
    }
    return list != NULL;
}

/* A number too large for any limit becomes one that is still safe to add to another. */
static size_t whole(toon_gltf *g, const json_t *from, const char *key, const json_t *value)
{
    const size_t most = SIZE_MAX / 4 + 1;
    const double number = json_is_number(value) ? json_number_value(value) : -1;
    if (number < 0 || number != floor(number)) {
        toon_gltf_fail(g, from, key, "a whole number, 0 or more, is needed here");
        return 0;
    }
    return number < (double)most ? (size_t)number : most;
}

size_t toon_gltf_size(toon_gltf *g, const json_t *from, const char *key, size_t fallback)
{
    const json_t *value = field(g, from, key, JSON_REAL, "a number");
    return value ? whole(g, from, key, value) : fallback;
}

size_t toon_gltf_choice(toon_gltf *g, const json_t *from, const char *key, const char *const *names)
{
    const char *name = toon_gltf_text(g, from, key, names[0]);
    for (size_t i = 0; names[i]; i++) {
        if (strcmp(names[i], name) == 0) {
            return i;
        }
    }
    toon_gltf_warn(g, from, key, "\"%.80s\" is unknown, so it is read as \"%s\"", name, names[0]);
    return 0;
}

json_t *toon_gltf_item(toon_gltf *g, const json_t *list, size_t index)
{
    json_t *item = json_array_get(list, index);
    if (item && !json_is_object(item)) {
        toon_gltf_fail(g, list, NULL, "entry %zu is %s, but must be an object", index,
                       toon_json_kind(item));
        return NULL;
    }
    return item;
}

size_t toon_gltf_count(toon_gltf *g, const char *table)
{
    return json_array_size(toon_gltf_list(g, g->root, table));
}

json_t *toon_gltf_entry(toon_gltf *g, const char *table, size_t index)
{
    return toon_gltf_item(g, toon_gltf_list(g, g->root, table), index);
}

static size_t in_table(toon_gltf *g, const json_t *from, const char *key, const json_t *value,
                       const char *table)
{
    const size_t index = whole(g, from, key, value);
    const size_t count = toon_gltf_count(g, table);
    if (index >= count) {
        toon_gltf_fail(g, from, key, "it names %s[%zu], but the file has %zu, numbered from 0",
                       table, index, count);
    }
    return toon_gltf_ok(g) ? index : TOON_NO_INDEX;
}

static const json_t *index_field(toon_gltf *g, const json_t *from, const char *key)
{
    const json_t *value = field(g, from, key, JSON_REAL, "an index");
    return json_number_value(value) == -1 ? NULL : value;
}

size_t toon_gltf_index(toon_gltf *g, const json_t *from, const char *key, const char *table)
{
    const json_t *value = index_field(g, from, key);
    return value ? in_table(g, from, key, value, table) : TOON_NO_INDEX;
}

size_t toon_gltf_need_index(toon_gltf *g, const json_t *from, const char *key, const char *table)
{
    const size_t index = toon_gltf_index(g, from, key, table);
    if (index == TOON_NO_INDEX) {
        toon_gltf_fail(g, from, key, "it is missing");
    }
    return index;
}

size_t toon_gltf_index_at(toon_gltf *g, const json_t *list, size_t at, const char *table)
{
    return in_table(g, list, NULL, json_array_get(list, at), table);
}

size_t toon_gltf_loose_index(toon_gltf *g, const json_t *from, const char *key, const char *table)
{
    const json_t *value = index_field(g, from, key);
    if (value && json_number_value(value) >= (double)toon_gltf_count(g, table)) {
        toon_gltf_warn(g, from, key, "it names none of the file's %s, so it is skipped", table);
        return TOON_NO_INDEX;
    }
    return toon_gltf_index(g, from, key, table);
}
