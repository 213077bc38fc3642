#include "formats/obj/names.h"

#include "base/error.h"
#include "base/memory.h"

#include <stdlib.h>

typedef struct entry {
    toon_obj_key *key;
    bool ignore_case;
} entry;

static int compare_keys(const entry *a, const entry *b)
{
    const toon_text x = a->key->name;
    const toon_text y = b->key->name;
    if (a->key->scope != b->key->scope) {
        return a->key->scope < b->key->scope ? -1 : 1;
    }
    if (toon_text_size(x) != toon_text_size(y)) {
        return toon_text_size(x) < toon_text_size(y) ? -1 : 1;
    }
    for (size_t i = 0; x.at != y.at && i < toon_text_size(x); i++) {
        const int order = a->ignore_case ? toon_lower_case(x.at[i]) - toon_lower_case(y.at[i])
                                         : x.at[i] - y.at[i];
        if (order != 0) {
            return order;
        }
    }
    return 0;
}

static int compare_entries(const void *first, const void *second)
{
    const entry *a = first;
    const entry *b = second;
    const int order = compare_keys(a, b);
    return order != 0 ? order : (a->key > b->key) - (a->key < b->key);
}

toon_status toon_obj_match_keys(const toon_allocator *allocator, toon_obj_key *keys, size_t count,
                                bool ignore_case, toon_error *err)
{
    entry *sorted = toon_alloc(allocator, count, sizeof *sorted);
    if (!sorted) {
        return toon_fail_memory(err);
    }
    for (size_t i = 0; i < count; i++) {
        sorted[i] = (entry){&keys[i], ignore_case};
    }
    qsort(sorted, count, sizeof *sorted, compare_entries);
    for (size_t i = 0; i < count; i++) {
        const bool repeats = i > 0 && compare_keys(&sorted[i - 1], &sorted[i]) == 0;
        sorted[i].key->first = repeats ? sorted[i - 1].key->first : (size_t)(sorted[i].key - keys);
    }
    toon_free(allocator, sorted);
    return TOON_OK;
}
