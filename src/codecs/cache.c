#include "codecs/cache.h"

#include "base/memory.h"
#include "base/thread.h"
#include "shade/texture.h"

#include <string.h>

enum {
    MOST_ENTRIES = 8,
    MOST_BYTES = 32 << 20,
};

typedef struct entry {
    uint8_t *data;
    toon_cache_key key;   /* It points to `data`. */
    toon_texture_job job; /* Only how it was made, and its results, still hold. */
} entry;

struct toon_cache {
    toon_allocator allocator;
    toon_monitor lock;
    entry entries[MOST_ENTRIES]; /* The one that was used last comes first. */
    size_t count, bytes;
};

toon_status toon_cache_create(const toon_allocator *allocator, toon_cache **out, toon_error *err)
{
    const toon_allocator from = allocator ? *allocator : (toon_allocator){0};
    *out = toon_alloc_zero(&from, 1, sizeof **out);
    if (!*out) {
        return toon_fail_memory(err);
    }
    (*out)->allocator = from;
    toon_monitor_init(&(*out)->lock);
    return TOON_OK;
}

static void drop_oldest(toon_cache *cache)
{
    const entry *oldest = &cache->entries[--cache->count];
    cache->bytes -= oldest->key.size + toon_texture_bytes(oldest->job.texture);
    toon_texture_destroy(oldest->job.texture);
    toon_free(&cache->allocator, oldest->data);
}

void toon_cache_destroy(toon_cache *cache)
{
    if (!cache) {
        return;
    }
    while (cache->count > 0) {
        drop_oldest(cache);
    }
    toon_monitor_destroy(&cache->lock);
    toon_free(&cache->allocator, cache);
}

/* It takes the place of the entry at `index`. */
static void put_first(toon_cache *cache, size_t index, const entry *newest)
{
    memmove(&cache->entries[1], &cache->entries[0], index * sizeof(entry));
    cache->entries[0] = *newest;
}

static bool matches(const entry *kept, toon_cache_key key, const toon_texture_job *job)
{
    return kept->key.size == key.size && kept->key.width == key.width &&
           kept->key.height == key.height && kept->job.mips == job->mips &&
           kept->job.inspect == job->inspect && memcmp(kept->data, key.data, key.size) == 0;
}

bool toon_cache_find(toon_cache *cache, toon_cache_key key, const toon_allocator *allocator,
                     toon_texture_job *job)
{
    toon_monitor_enter(&cache->lock);
    for (size_t i = 0; i < cache->count; i++) {
        if (matches(&cache->entries[i], key, job)) {
            const entry found = cache->entries[i];
            put_first(cache, i, &found);
            job->texture = toon_texture_copy(found.job.texture, allocator);
            job->coverage = found.job.coverage;
            job->holds_normals = found.job.holds_normals;
            break;
        }
    }
    toon_monitor_leave(&cache->lock);
    return job->texture != NULL;
}

void toon_cache_keep(toon_cache *cache, toon_cache_key key, const toon_texture_job *job)
{
    const size_t bytes = key.size + toon_texture_bytes(job->texture);
    if (bytes > MOST_BYTES) {
        return;
    }
    toon_monitor_enter(&cache->lock);
    while (cache->count == MOST_ENTRIES || cache->bytes + bytes > MOST_BYTES) {
        drop_oldest(cache);
    }
    entry added = {toon_alloc(&cache->allocator, key.size, 1), key, *job};
    added.job.texture = added.data ? toon_texture_copy(job->texture, &cache->allocator) : NULL;
    if (added.job.texture) {
        added.key.data = memcpy(added.data, key.data, key.size);
        put_first(cache, cache->count++, &added);
        cache->bytes += bytes;
    } else {
        toon_free(&cache->allocator, added.data);
    }
    toon_monitor_leave(&cache->lock);
}
