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

static size_t bytes_of(const entry *kept)
{
    return kept->key.size + (kept->job.texture ? toon_texture_bytes(kept->job.texture) : 0);
}

static void drop_oldest(toon_cache *cache)
{
    const entry *oldest = &cache->entries[--cache->count];
    cache->bytes -= bytes_of(oldest);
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

/* Returns the job's entry, which is then the first, or NULL. */
static entry *look_up(toon_cache *cache, toon_cache_key key, const toon_texture_job *job)
{
    for (size_t i = 0; i < cache->count; i++) {
        if (matches(&cache->entries[i], key, job)) {
            const entry found = cache->entries[i];
            put_first(cache, i, &found);
            return cache->entries;
        }
    }
    return NULL;
}

bool toon_cache_find(toon_cache *cache, toon_cache_key key, const toon_allocator *allocator,
                     toon_texture_job *job)
{
    toon_monitor_enter(&cache->lock);
    const entry *found = look_up(cache, key, job);
    if (found && found->job.texture) {
        job->texture = toon_texture_copy(found->job.texture, allocator);
        job->coverage = found->job.coverage;
        job->holds_normals = found->job.holds_normals;
    }
    toon_monitor_leave(&cache->lock);
    return job->texture != NULL;
}

static void add_entry(toon_cache *cache, toon_cache_key key, const toon_texture_job *job)
{
    entry added = {toon_alloc(&cache->allocator, key.size, 1), key, *job};
    if (added.data) {
        added.key.data = memcpy(added.data, key.data, key.size);
        added.job.texture = NULL;
        if (cache->count == MOST_ENTRIES) {
            drop_oldest(cache);
        }
        put_first(cache, cache->count++, &added);
        cache->bytes += key.size;
    }
}

/* The texture is kept only when its image comes a second time, as most never do. */
void toon_cache_keep(toon_cache *cache, toon_cache_key key, const toon_texture_job *job)
{
    if (key.size + toon_texture_bytes(job->texture) > MOST_BYTES) {
        return;
    }
    toon_monitor_enter(&cache->lock);
    entry *found = look_up(cache, key, job);
    if (!found) {
        add_entry(cache, key, job);
    } else if (!found->job.texture) {
        found->job.texture = toon_texture_copy(job->texture, &cache->allocator);
        cache->bytes += bytes_of(found) - key.size;
    }
    while (cache->bytes > MOST_BYTES) {
        drop_oldest(cache);
    }
    toon_monitor_leave(&cache->lock);
}
