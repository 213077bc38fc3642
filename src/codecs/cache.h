/* The textures that were decoded last. The models of a pack mostly share one or two, and decoding
 * those takes longer than all else that a small picture needs. */
#ifndef TOON_CODECS_CACHE_H
#define TOON_CODECS_CACHE_H

#include "codecs/textures.h"

/* An encoded image, and the size that it is decoded at. */
typedef struct toon_cache_key {
    const uint8_t *data;
    size_t size, width, height;
} toon_cache_key;

/* If the job was done before, fills in its results with a copy of the texture from `allocator`. Any
 * thread may call these two, and neither minds if memory runs out. */
bool toon_cache_find(toon_cache *cache, toon_cache_key key, const toon_allocator *allocator,
                     toon_texture_job *job);
void toon_cache_keep(toon_cache *cache, toon_cache_key key, const toon_texture_job *job);

#endif
