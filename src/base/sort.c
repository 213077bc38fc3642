#include "base/sort.h"

static void sort_by_byte(const toon_sort_item *from, toon_sort_item *to, size_t count, int shift)
{
    size_t next[256 + 1] = {0};
    for (size_t i = 0; i < count; i++) {
        next[(from[i].key >> shift & 255) + 1]++;
    }
    for (size_t byte = 1; byte < 256; byte++) {
        next[byte] += next[byte - 1];
    }
    for (size_t i = 0; i < count; i++) {
        to[next[from[i].key >> shift & 255]++] = from[i];
    }
}

/* A radix sort, from the lowest byte up, to the array's spare half and back. */
void toon_sort(toon_sort_item *items, size_t count)
{
    for (int shift = 0; shift < 32 && count > 1; shift += 16) {
        sort_by_byte(items, items + count, count, shift);
        sort_by_byte(items + count, items, count, shift + 8);
    }
}
