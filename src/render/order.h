/* Drawing blended triangles from far to near, across all the passes that ask for it. */
#ifndef TOON_RENDER_ORDER_H
#define TOON_RENDER_ORDER_H

#include "render/passes.h"

/* How far one pass has got. */
typedef struct toon_sorted_pass {
    uint32_t first;      /* Its first triangle's number among all that sort together. */
    uint32_t placed;     /* How many are in their new order. */
    uint32_t newest_job; /* Plus 1; or 0. */
} toon_sorted_pass;

/* The memory that sorting takes. Zero is none, and it only grows. */
typedef struct toon_order {
    toon_sort_item *items;
    uint32_t *owners;           /* Each triangle's pass. */
    uint32_t *indices;          /* What the sorted passes draw. */
    toon_sorted_pass *progress; /* One for each pass. */
    size_t used;                /* Of `indices`. */
} toon_order;

/* Makes room for a shot's passes, and adds the most jobs that they can make to *job_count. False if
 * memory runs out. */
bool toon_order_reserve(toon_order *order, const toon_allocator *allocator,
                        const toon_passes *passes, size_t *job_count);

/* Call it for each sorted pass in turn. For the first of a row that shares one `order`, it gives
 * them all new indices and writes their jobs. Returns the number of jobs. */
size_t toon_order_triangles(toon_order *order, const toon_passes *passes, size_t first,
                            toon_job *jobs);

void toon_order_release(toon_order *order, const toon_allocator *allocator);

#endif
