/* Many blocks with one lifetime. */
#ifndef TOON_BASE_ARENA_H
#define TOON_BASE_ARENA_H

#include <toonrast/base.h>

/* Starts as {allocator}. */
typedef struct toon_arena {
    toon_allocator allocator;
    struct toon_arena_chunk *newest;
} toon_arena;

/* Returns zeroed memory, or NULL when it runs out or count * size overflows. */
void *toon_arena_alloc(toon_arena *arena, size_t count, size_t size);

/* Points `array` at `count` zeroed elements; false when memory runs out. */
#define TOON_ARENA_ARRAY(arena, array, count)                                                      \
    (((array) = toon_arena_alloc(arena, count, sizeof *(array))) != NULL)

/* Points *out at a copy of `text`. */
toon_status toon_arena_string(toon_arena *arena, const char *text, const char **out,
                              toon_error *err);

/* Releases every block, and leaves the arena ready for more. It may lie inside one of them. */
void toon_arena_clear(toon_arena *arena);

#endif
