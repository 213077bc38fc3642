/* A sort that never allocates, as qsort() may, and takes time in proportion to the count. */
#ifndef TOON_BASE_SORT_H
#define TOON_BASE_SORT_H

#include <stddef.h>
#include <stdint.h>
#include <string.h>

/* Stands for the element at `index` in the caller's own array. */
typedef struct toon_sort_item {
    uint32_t key, index;
} toon_sort_item;

/* Puts the least key first, and keeps the order of equal ones. The array must have room for twice
 * `count` items. */
void toon_sort(toon_sort_item *items, size_t count);

/* Returns a key that sorts as the number does, which is not NaN. No key is within 2^22 of either
 * end of the range. */
static inline uint32_t toon_sort_key(float number)
{
    uint32_t bits;
    memcpy(&bits, &number, sizeof bits);
    return number < 0 ? ~bits : bits | 0x80000000U;
}

#endif
