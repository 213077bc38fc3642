/* Finding the equal ones among many names. It sorts, so no choice of names makes it slow. */
#ifndef TOON_FORMATS_OBJ_NAMES_H
#define TOON_FORMATS_OBJ_NAMES_H

#include "base/text.h"

typedef struct toon_obj_key {
    toon_text name; /* May be zero. */
    uint64_t scope; /* Names in different scopes differ. */
    size_t first;   /* The result: the lowest index of an equal key. */
} toon_obj_key;

/* Sets every key's `first`. */
toon_status toon_obj_match_keys(const toon_allocator *allocator, toon_obj_key *keys, size_t count,
                                bool ignore_case, toon_error *err);

#endif
