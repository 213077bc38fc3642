/* An allocator that refuses to hold more than a limit. Any thread may use it. */
#ifndef TOON_IO_BUDGET_H
#define TOON_IO_BUDGET_H

#include <toonrast/base.h>

typedef struct toon_budget toon_budget;

/* Returns NULL if `source` has no memory. */
toon_budget *toon_budget_create(const toon_allocator *source, size_t limit);

toon_allocator toon_budget_allocator(toon_budget *budget);
size_t toon_budget_left(const toon_budget *budget);

/* Says whether the limit, as opposed to the source, has refused a block. */
bool toon_budget_exceeded(const toon_budget *budget);

/* Lifts the limit. What was loaded keeps a copy of the allocator, so the budget lives on until its
 * last block is released. */
void toon_budget_close(toon_budget *budget);

#endif
