/* Prints the tables of scene keys as JSON, for scene_docs.py. */
#include "scenefile/tables.h"

#include <stdio.h>

static json_t *list_keys(const toon_key *key)
{
    json_t *keys = json_array();
    for (; key && key->name; key++) {
        json_t *words = json_array();
        for (const char *const *word = key->type->words; word && *word; word++) {
            words = **word ? toon_append(words, json_string(*word)) : words;
        }
        keys = toon_append(keys, json_pack("{ss ss so so ss? ss sf sf}", "name", key->name, "form",
                                           key->type->form, "words", words, "keys",
                                           list_keys(key->type->keys), "initial", key->initial,
                                           "about", key->about, "min", key->min, "max", key->max));
    }
    return keys;
}

int main(void)
{
    json_t *keys = list_keys(toon_scene_type.keys);
    const int failed = json_dumpf(keys, stdout, 0);
    json_decref(keys);
    return failed ? 1 : 0;
}
