/* Disjoint sets of the numbers from 0. Each set is known by its least member. */
#ifndef TOON_BASE_SETS_H
#define TOON_BASE_SETS_H

#include "base/memory.h"

#include <stdint.h>

/* Returns `count` sets of one member each, for toon_free(); NULL when memory runs out. */
static inline uint32_t *toon_sets_create(const toon_allocator *allocator, size_t count)
{
    uint32_t *sets = toon_alloc(allocator, count, sizeof *sets);
    for (size_t i = 0; sets && i < count; i++) {
        sets[i] = (uint32_t)i;
    }
    return sets;
}

static inline uint32_t toon_sets_find(uint32_t *sets, uint32_t member)
{
    while (sets[member] != member) {
        sets[member] = sets[sets[member]];
        member = sets[member];
    }
    return member;
}

static inline void toon_sets_join(uint32_t *sets, uint32_t a, uint32_t b)
{
    a = toon_sets_find(sets, a);
    b = toon_sets_find(sets, b);
    sets[a > b ? a : b] = a > b ? b : a;
}

#endif
