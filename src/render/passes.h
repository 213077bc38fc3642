/* Which surfaces and outlines a shot draws, how, and in what order. */
#ifndef TOON_RENDER_PASSES_H
#define TOON_RENDER_PASSES_H

#include "base/sort.h"
#include "render/draws.h"

/* Zero is an empty list. */
typedef struct toon_passes {
    toon_pass *list;
    size_t count;
    toon_sort_item *blended; /* Room to sort in. */
} toon_passes;

/* Lists the passes of posed draws, all but their screen vertices. False if memory runs out. */
bool toon_passes_list(toon_passes *passes, const toon_allocator *allocator, const toon_draws *draws,
                      const toon_shot *shot);

void toon_passes_release(toon_passes *passes, const toon_allocator *allocator);

static inline bool toon_casts_shadows(const toon_material *material)
{
    return material->cast_shadows && material->alpha != TOON_ALPHA_BLEND;
}

#endif
