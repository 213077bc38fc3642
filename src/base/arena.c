#include "base/arena.h"

#include "base/error.h"
#include "base/memory.h"

#include <stdalign.h>
#include <string.h>

/* Each block is an allocation of its own, so that a sanitizer sees where it ends. */
typedef struct toon_arena_chunk {
    struct toon_arena_chunk *older;
    alignas(max_align_t) unsigned char bytes[];
} chunk;

void *toon_arena_alloc(toon_arena *arena, size_t count, size_t size)
{
    if (size != 0 && count > SIZE_MAX / 2 / size) {
        return NULL;
    }
    chunk *added = toon_alloc_zero(&arena->allocator, 1, sizeof *added + count * size);
    if (!added) {
        return NULL;
    }
    added->older = arena->newest;
    arena->newest = added;
    return added->bytes;
}

toon_status toon_arena_string(toon_arena *arena, const char *text, const char **out,
                              toon_error *err)
{
    *out = "";
    const size_t length = strlen(text);
    if (length == 0) {
        return TOON_OK;
    }
    char *copy = toon_arena_alloc(arena, length + 1, 1);
    if (!copy) {
        return toon_fail_memory(err);
    }
    *out = memcpy(copy, text, length + 1);
    return TOON_OK;
}

void toon_arena_clear(toon_arena *arena)
{
    const toon_allocator allocator = arena->allocator;
    chunk *next = arena->newest;
    arena->newest = NULL;
    while (next) {
        chunk *older = next->older;
        toon_free(&allocator, next);
        next = older;
    }
}
