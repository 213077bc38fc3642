#include "io/budget.h"

#include "base/memory.h"

#include <stdatomic.h>
#include <stdlib.h>

struct toon_budget {
    toon_allocator source;
    size_t limit;
    atomic_size_t held; /* Bytes in blocks, and one more until it is closed. */
    atomic_bool exceeded;
};

static void give_back(toon_budget *budget, size_t size)
{
    if (atomic_fetch_sub(&budget->held, size) == size) {
        toon_free(&budget->source, budget);
    }
}

static void *allocate(void *user, size_t size)
{
    toon_budget *budget = user;
    size_t held = budget->held;
    do {
        if (size > budget->limit || held - 1 > budget->limit - size) {
            budget->exceeded = true;
            return NULL;
        }
    } while (!atomic_compare_exchange_weak(&budget->held, &held, held + size));

    const toon_allocator *source = &budget->source;
    void *block = source->allocate ? source->allocate(source->user, size) : malloc(size);
    if (!block) {
        budget->held -= size;
    }
    return block;
}

static void release(void *user, void *block, size_t size)
{
    toon_budget *budget = user;
    const toon_allocator *source = &budget->source;
    if (!source->allocate) {
        free(block);
    } else if (source->release) {
        source->release(source->user, block, size);
    }
    give_back(budget, size);
}

toon_budget *toon_budget_create(const toon_allocator *source, size_t limit)
{
    toon_budget *budget = toon_alloc(source, 1, sizeof *budget);
    if (budget) {
        budget->source = *source;
        budget->limit = limit;
        atomic_init(&budget->held, 1);
        atomic_init(&budget->exceeded, false);
    }
    return budget;
}

toon_allocator toon_budget_allocator(toon_budget *budget)
{
    return (toon_allocator){allocate, release, budget};
}

size_t toon_budget_left(const toon_budget *budget)
{
    return budget->limit - (budget->held - 1);
}

bool toon_budget_exceeded(const toon_budget *budget)
{
    return budget->exceeded;
}

void toon_budget_close(toon_budget *budget)
{
    budget->limit = SIZE_MAX;
    give_back(budget, 1);
}
