#define _DEFAULT_SOURCE

#include "base/pages.h"

#include <stdlib.h>

#ifdef __linux__
#include <sys/mman.h>

enum {
    LARGE_PAGE = 2 << 20
};
#endif

void *toon_system_alloc(size_t size)
{
#ifdef __linux__
    void *block = NULL;
    if (size >= LARGE_PAGE && posix_memalign(&block, LARGE_PAGE, size) == 0) {
        (void)madvise(block, size - size % LARGE_PAGE, MADV_HUGEPAGE);
        return block;
    }
#endif
    return malloc(size);
}
