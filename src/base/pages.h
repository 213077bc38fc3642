/* The default allocator. */
#ifndef TOON_BASE_PAGES_H
#define TOON_BASE_PAGES_H

#include <stddef.h>

/* malloc(), but a large block gets large pages where the system has them. Touching a frame's
 * buffers for the first time in small ones takes longer than drawing it. Release it with free(). */
void *toon_system_alloc(size_t size);

#endif
