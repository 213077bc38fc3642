/* Memory from the caller's allocator. Blocks are aligned for the widest vector. */
#ifndef TOON_BASE_MEMORY_H
#define TOON_BASE_MEMORY_H

#include <toonrast/base.h>

#define TOON_ALIGNMENT 64
#define TOON_COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))

/* Both return NULL when memory runs out or count * size overflows; a count of 0 is fine. */
void *toon_alloc(const toon_allocator *allocator, size_t count, size_t size);
void *toon_alloc_zero(const toon_allocator *allocator, size_t count, size_t size);

/* NULL is ignored. `allocator` may lie inside the block. */
void toon_free(const toon_allocator *allocator, void *block);

/* Makes room for `count` elements in the array whose pointer is at `array`, which starts as NULL.
 * It keeps the contents and grows by at least half. On false the array is as it was. */
bool toon_reserve(const toon_allocator *allocator, void *array, size_t count, size_t size);

/* The same, for an array whose contents need not be kept. On false it is NULL. */
bool toon_reserve_scratch(const toon_allocator *allocator, void *array, size_t count, size_t size);

#define TOON_RESERVE(allocator, array, count)                                                      \
    toon_reserve(allocator, &(array), count, sizeof *(array))
#define TOON_RESERVE_SCRATCH(allocator, array, count)                                              \
    toon_reserve_scratch(allocator, &(array), count, sizeof *(array))

/* The bytes that a block has room for; 0 for NULL. */
size_t toon_capacity(const void *block);

#endif
