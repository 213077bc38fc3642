#include "scenefile/settings.h"

#include "scenefile/tables.h"

#include <string.h>

enum {
    LONGEST_KEY = 1024,
    MOST_STEPS = 8,
};

/* A key path, cut into its steps. */
typedef struct key_path {
    char text[LONGEST_KEY];
    const char *steps[MOST_STEPS];
    size_t count;
} key_path;

bool toon_starts_with_key(const char *text, const toon_key *keys)
{
    const size_t length = strcspn(text, ".");
    for (const toon_key *key = keys; key->name; key++) {
        if (strlen(key->name) == length && memcmp(key->name, text, length) == 0) {
            return true;
        }
    }
    return false;
}

/* A model's name may hold dots, as "Material.001" does. It runs up to the first of `keys` that
 * follows one; failing that, up to the last dot, so that the wrong key is the one blamed. */
static size_t name_length(const char *text, const toon_key *keys)
{
    size_t length = strlen(text);
    for (const char *dot = strchr(text, '.'); keys && dot; dot = strchr(dot + 1, '.')) {
        length = (size_t)(dot - text);
        if (toon_starts_with_key(dot + 1, keys)) {
            break;
        }
    }
    return length;
}

/* "lights[0].color" is "lights.0.color". */
static bool split(const char *key, key_path *path)
{
    const size_t size = strlen(key) + 1;
    if (size > sizeof path->text) {
        return false;
    }
    memcpy(path->text, key, size);
    const toon_key *before = NULL;
    for (char *at = path->text; *at; path->count++) {
        if (path->count == MOST_STEPS) {
            return false;
        }
        const bool named = before && before->type->named;
        char *end = at + (named ? name_length(at, before->type->keys) : strcspn(at, ".[]"));
        path->steps[path->count] = at;
        at = end + strspn(end, ".[]");
        *end = '\0';
        before = named ? NULL : toon_key_named(toon_object_keys, path->steps[path->count]);
    }
    return path->count > 0;
}

static toon_status reject(const char *key, const char *quote, const char *cause, toon_error *err)
{
    toon_error_set(err, TOON_ERROR_ARGUMENT, "%s", cause);
    toon_error_set_key(err, "", key);
    return toon_error_at(err, TOON_ERROR_ARGUMENT, "setting %s%.80s%s", quote, key, quote);
}

toon_status toon_parse_setting(const toon_setting *setting, toon_parsed_setting *out,
                               toon_error *err)
{
    *out = (toon_parsed_setting){.object = TOON_NO_INDEX};
    key_path path = {0};
    if (!setting->key || !setting->value || !split(setting->key, &path)) {
        return reject(setting->key ? setting->key : "", "\"",
                      "expected a key such as camera.yaw, and a value", err);
    }
    size_t first = 0;
    if (strcmp(path.steps[0], "objects") == 0) {
        if (path.count < 3 || !toon_parse_index(path.steps[1], &out->object)) {
            return reject(setting->key, "", "name one object by its index, as in objects.0.scale",
                          err);
        }
        first = 2;
    }
    out->for_objects = first > 0 || toon_key_named(toon_object_keys, path.steps[0]);

    /* A file's name need not be UTF-8. */
    json_t *value = json_string_nocheck(setting->value);
    for (size_t i = path.count; value && i-- > first;) {
        json_t *outer = json_object();
        if (json_object_set_new_nocheck(outer, path.steps[i], value) != 0) {
            json_decref(outer);
            outer = NULL;
        }
        value = outer;
    }
    out->value = value;
    return value ? TOON_OK : toon_fail_memory(err);
}

size_t toon_setting_nearness(const toon_parsed_setting *setting, const char *key)
{
    key_path path = {0};
    const size_t count = split(key, &path) ? path.count : 0;
    size_t shared = 0;
    for (json_t *at = setting->value; shared < count && json_is_object(at);) {
        void *only = json_object_iter(at);
        shared += strcmp(json_object_iter_key(only), path.steps[shared]) == 0;
        at = json_object_iter_value(only);
    }
    return shared;
}
