/* An allocator that measures what is held, for one thread. */
#ifndef TOON_TESTS_GAUGE_H
#define TOON_TESTS_GAUGE_H

#include <toonrast/base.h>

typedef struct gauge {
    size_t held, peak;
} gauge;

toon_allocator gauge_use(gauge *g);

#endif
