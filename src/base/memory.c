#include "base/memory.h"

#include <stdlib.h>
#include <string.h>

/* Sits just before each aligned block. */
typedef struct header {
    void *start;
    size_t capacity;
} header;

static const size_t overhead = sizeof(header) + TOON_ALIGNMENT;

void *toon_alloc(const toon_allocator *allocator, size_t count, size_t size)
{
    if (size != 0 && count > SIZE_MAX / 2 / size) {
        return NULL;
    }
    const size_t total = count * size + overhead;
    char *start = allocator->allocate ? allocator->allocate(allocator->user, total) : malloc(total);
    if (!start) {
        return NULL;
    }
    void *block = start + overhead - (uintptr_t)(start + overhead) % TOON_ALIGNMENT;
    ((header *)block)[-1] = (header){start, count * size};
    return block;
}

void *toon_alloc_zero(const toon_allocator *allocator, size_t count, size_t size)
{
    void *block = toon_alloc(allocator, count, size);
    return block ? memset(block, 0, count * size) : NULL;
}

void toon_free(const toon_allocator *allocator, void *block)
{
    if (!block) {
        return;
    }
    const header head = ((const header *)block)[-1];
    if (!allocator->allocate) {
        free(head.start);
    } else if (allocator->release) {
        allocator->release(allocator->user, head.start, head.capacity + overhead);
    }
}

size_t toon_capacity(const void *block)
{
    return block ? ((const header *)block)[-1].capacity : 0;
}

bool toon_reserve(const toon_allocator *allocator, void *array, size_t count, size_t size)
{
    void *old = NULL;
    memcpy(&old, array, sizeof old);
    const size_t room = toon_capacity(old) / size;
    if (old && count <= room) {
        return true;
    }
    const size_t grown = room + room / 2;
    void *block = toon_alloc(allocator, count > grown ? count : grown, size);
    if (!block) {
        return false;
    }
    if (old) {
        memcpy(block, old, room * size);
        toon_free(allocator, old);
    }
    memcpy(array, &block, sizeof block);
    return true;
}

bool toon_reserve_scratch(const toon_allocator *allocator, void *array, size_t count, size_t size)
{
    void *block = NULL;
    memcpy(&block, array, sizeof block);
    if (block && count <= toon_capacity(block) / size) {
        return true;
    }
    /* Headroom, so that a frame a little larger than the last does not allocate again. */
    const size_t wanted = block ? count + count / 4 : count;
    toon_free(allocator, block);
    block = toon_alloc(allocator, wanted > count ? wanted : count, size);
    memcpy(array, &block, sizeof block);
    return block != NULL;
}
