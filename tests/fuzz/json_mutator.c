#include "fuzz/json_mutator.h"

#include <jansson.h>

#include <string.h>

size_t LLVMFuzzerMutate(uint8_t *data, size_t size, size_t room);

/* A value, and where it lies. `key` is NULL in a list. */
typedef struct slot {
    json_t *parent, *value;
    const char *key;
    size_t index;
} slot;

static size_t below(uint64_t *state, size_t count)
{
    *state = *state * 6364136223846793005U + 1442695040888963407U;
    return (size_t)(*state >> 33) % count;
}

/* Leaves each value within `parent` in *picked with the same chance. */
static void pick(uint64_t *state, json_t *parent, size_t *seen, slot *picked)
{
    void *at = json_object_iter(parent);
    for (size_t i = 0; at || i < json_array_size(parent);
         i++, at = json_object_iter_next(parent, at)) {
        json_t *value = at ? json_object_iter_value(at) : json_array_get(parent, i);
        if (below(state, ++*seen) == 0) {
            *picked = (slot){parent, value, json_object_iter_key(at), i};
        }
        pick(state, value, seen, picked);
    }
}

static json_t *other_number(uint64_t *state, double number)
{
    const double choices[] = {
        number + 1, number - 1, -number, number / 2, 0,     1,    2,          3,    4,    6,
        255,        5123,       5126,    65536,      1e-40, 1e-9, 4294967296, 1e19, 3e38, -3e38,
    };
    return json_real(choices[below(state, sizeof choices / sizeof choices[0])]);
}

/* Changes one character, which in a data URI is a few bits of a buffer. */
static json_t *other_text(uint64_t *state, const json_t *text)
{
    static const char letters[] = "AAB/+f38gw%";
    char copy[4096];
    const size_t length = json_string_length(text);
    if (length == 0 || length > sizeof copy) {
        return json_null();
    }
    memcpy(copy, json_string_value(text), length);
    copy[below(state, length)] = letters[below(state, sizeof letters - 1)];
    return json_stringn(copy, length);
}

static void mutate(uint64_t *state, const slot *at, const slot *donor)
{
    const size_t kind = below(state, 8);
    json_t *value = NULL;
    if (kind == 0) {
        (void)(at->key ? json_object_del(at->parent, at->key)
                       : json_array_remove(at->parent, at->index));
        return;
    }
    if (kind == 1 && !at->key) {
        json_array_append_new(at->parent, json_deep_copy(at->value));
        return;
    }
    if (kind > 2 && json_is_number(at->value)) {
        value = other_number(state, json_number_value(at->value));
    } else if (kind > 2 && json_is_string(at->value)) {
        value = other_text(state, at->value);
    } else {
        value = json_deep_copy(donor->value);
    }
    const char *key = kind == 1 && donor->key ? donor->key : at->key;
    (void)(at->key ? json_object_set_new(at->parent, key, value)
                   : json_array_set_new(at->parent, at->index, value));
}

size_t fuzz_mutate_json(uint8_t *data, size_t size, size_t room, unsigned seed)
{
    uint64_t state = seed;
    json_t *root = below(&state, 4) ? json_loadb((const char *)data, size, 0, NULL) : NULL;
    if (!root) {
        return LLVMFuzzerMutate(data, size, room);
    }
    slot slots[2] = {{0}};
    for (size_t i = 0; i < 2; i++) {
        pick(&state, root, &(size_t){0}, &slots[i]);
    }
    if (slots[0].parent) {
        mutate(&state, &slots[0], &slots[1]);
    }
    const size_t written =
        json_dumpb(root, (char *)data, room, JSON_COMPACT | JSON_REAL_PRECISION(10));
    json_decref(root);
    return written < room ? written : room;
}
