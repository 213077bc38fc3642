/* What someone who typed an unknown key or word most likely meant. */
#include "base/maths.h"
#include "base/memory.h"
#include "base/text.h"
#include "scenefile/reader.h"

#include <stdio.h>
#include <string.h>

enum {
    LONGEST = 32, /* Letters that are compared. */
    MOST_KEYS = 40,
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

/* Keeps the letters and digits, in lower case, so that "baseColor" matches "base_color". */
static void simplify(const char *text, char out[LONGEST + 1])
{
    size_t length = 0;
    for (; *text && length < LONGEST; text++) {
        const int c = toon_lower_case(*text);
        if ((c >= 'a' && c <= 'z') || (c >= '0' && c <= '9')) {
            out[length++] = (char)c;
        }
    }
    out[length] = '\0';
}

/* The letters to add, drop, change or swap with a neighbour. */
static int edit_distance(const char *a, const char *b)
{
    const size_t rows = strlen(a);
    const size_t columns = strlen(b);
    int cost[LONGEST + 1][LONGEST + 1] = {{0}};
    for (size_t i = 0; i <= rows; i++) {
        for (size_t j = 0; j <= columns; j++) {
            if (i == 0 || j == 0) {
                cost[i][j] = (int)(i + j);
                continue;
            }
            const int gap = toon_min_int(cost[i - 1][j], cost[i][j - 1]) + 1;
            cost[i][j] = toon_min_int(gap, cost[i - 1][j - 1] + (a[i - 1] != b[j - 1]));
            if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1]) {
                cost[i][j] = toon_min_int(cost[i][j], cost[i - 2][j - 2] + 1);
            }
        }
    }
    return cost[rows][columns];
}

/* From 0, for the same word, to 1, for nothing in common. */
static float unlikeness(const char *unknown, const char *word)
{
    char typed[LONGEST + 1];
    char known[LONGEST + 1];
    simplify(unknown, typed);
    simplify(word, known);
    for (size_t i = 0; i < TOON_COUNT_OF(synonyms); i++) {
        if (strcmp(typed, synonyms[i][0]) == 0 && strcmp(word, synonyms[i][1]) == 0) {
            return 0;
        }
    }
    const int longer = toon_max_int((int)strlen(typed), (int)strlen(known));
    const float share = (float)edit_distance(typed, known) / (float)longer;
    const bool shortened = strlen(typed) >= 3 && strstr(known, typed) == known;
    return shortened ? share / 2 : share;
}

/* Returns NULL if none is near. */
static const char *nearest_word(const char *const *words, const char *unknown)
{
    const char *nearest = NULL;
    float best = 0.45f;
    for (; *words; words++) {
        const float score = unlikeness(unknown, *words);
        if (score < best) {
            best = score;
            nearest = *words;
        }
    }
    return nearest;
}

void toon_suggest_word(const char *const *words, const char *unknown, char *out, size_t size)
{
    const char *nearest = nearest_word(words, unknown);
    if (nearest) {
        snprintf(out, size, "did you mean \"%s\"?", nearest);
        return;
    }
    snprintf(out, size, "use one of %s", *words);
    for (words++; *words; words++) {
        const size_t length = strlen(out);
        snprintf(out + length, size - length, ", %s", *words);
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
    const char *nearest = nearest_word(names, unknown);
    const toon_key *holder = holder_of(keys, unknown, 2);
    if (toon_key_named(keys, "objects") && toon_key_named(toon_object_keys, unknown)) {
        snprintf(out, size, "it belongs to an object, as in {\"objects\": [{\"%s\": ...}]}",
                 unknown);
    } else if (holder && (!nearest || unlikeness(unknown, nearest) > 0.25f)) {
        snprintf(out, size, "it belongs inside \"%s\"", holder->name);
    } else {
        toon_suggest_word(names, unknown, out, size);
    }
}
