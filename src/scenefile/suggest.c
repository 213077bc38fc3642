#include "scenefile/suggest.h"

#include "base/memory.h"
#include "base/spelling.h"

#include <stdio.h>
#include <string.h>

enum {
    MOST_KEYS = 64,
};

/* Other programs' names for our keys. */
static const char *const synonyms[][2] = {
    {"position", "translation"}, {"position", "eye"},
    {"location", "translation"}, {"direction", "to_light"},
    {"lookat", "target"},        {"width", "size"},
    {"height", "size"},          {"resolution", "size"},
    {"file", "model"},           {"path", "model"},
    {"mesh", "model"},           {"path", "file"},
    {"texture", "base_map"},     {"color", "base_color"},
    {"shadecolor", "sss_color"}, {"shadowcolor", "sss_color"},
    {"thickness", "width"},      {"name", "clip"},
    {"intensity", "color"},      {"models", "objects"},
    {"doublesided", "cull"},
};

/* Returns NULL if none is near. `close` says whether it is very near. */
static const char *nearest_word(const char *const *words, const char *unknown, bool *close)
{
    size_t count = 0;
    for (; words[count]; count++) {
        for (size_t i = 0; i < TOON_COUNT_OF(synonyms); i++) {
            if (strcmp(words[count], synonyms[i][1]) == 0 &&
                toon_unlikeness(unknown, synonyms[i][0]) == 0) {
                *close = true;
                return words[count];
            }
        }
    }
    const char *nearest = toon_nearest_name(unknown, words, count);
    *close = nearest && toon_unlikeness(unknown, nearest) <= 0.25f;
    return nearest;
}

void toon_suggest_word(const char *const *words, const char *unknown, char *out, size_t size)
{
    bool close = false;
    const char *nearest = nearest_word(words, unknown, &close);
    if (nearest) {
        snprintf(out, size, "did you mean \"%s\"?", nearest);
        return;
    }
    snprintf(out, size, "use one of %s", *words);
    for (words++; *words; words++) {
        const size_t length = strlen(out);
        snprintf(out + length, size - length, "%s%s", **words ? ", " : "", *words);
    }
}

/* Returns the key that holds one called `name`, at most `depth` levels down, or NULL. */
static const toon_key *holder_of(const toon_key *keys, const char *name, int depth)
{
    for (const toon_key *key = keys; depth > 0 && key->name; key++) {
        const toon_key *inner = key->type->keys;
        if (inner && toon_key_named(inner, name)) {
            return key;
        }
    }
    for (const toon_key *key = keys; depth > 1 && key->name; key++) {
        const toon_key *holder = key->type->keys ? holder_of(key->type->keys, name, 1) : NULL;
        if (holder) {
            return holder;
        }
    }
    return NULL;
}

void toon_suggest_key(const toon_key *keys, const char *unknown, char *out, size_t size)
{
    const char *names[MOST_KEYS + 1] = {0};
    for (size_t i = 0; i < MOST_KEYS && keys[i].name; i++) {
        names[i] = keys[i].name;
    }
    bool close = false;
    nearest_word(names, unknown, &close);
    const toon_key *holder = holder_of(keys, unknown, 2);
    const toon_key *objects = toon_key_named(keys, "objects");
    if (objects && toon_key_named(objects->type->keys, unknown)) {
        snprintf(out, size, "it belongs to an object, as in {\"objects\": [{\"%s\": ...}]}",
                 unknown);
    } else if (holder && !close) {
        snprintf(out, size, "it belongs inside \"%s\"", holder->name);
    } else {
        toon_suggest_word(names, unknown, out, size);
    }
}
