#include "support/gauge.h"

#include <stdlib.h>

static void *take_gauged(void *user, size_t size)
{
    gauge *g = user;
    g->held += size;
    g->peak = g->held > g->peak ? g->held : g->peak;
    return malloc(size);
}

static void release_gauged(void *user, void *block, size_t size)
{
    ((gauge *)user)->held -= size;
    free(block);
}

toon_allocator gauge_use(gauge *g)
{
    return (toon_allocator){take_gauged, release_gauged, g};
}
