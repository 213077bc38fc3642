#define _DEFAULT_SOURCE

#include "heap.h"

#include <stdlib.h>

#if defined(__linux__) && defined(__GLIBC__)
#include <malloc.h>
#include <sys/mman.h>
#include <unistd.h>

enum {
    HEAD_START = 48 << 20,
    LARGE_BLOCK = 4 << 20, /* Blocks from this size on go back to the system when released. */
};

void heap_prepare(void)
{
    mallopt(M_MMAP_THRESHOLD, LARGE_BLOCK);
    mallopt(M_TOP_PAD, HEAD_START);
    mallopt(M_MXFAST, 0); /* Merging small blocks late is slow after a large JSON document. */
    char *start = sbrk(0);
    void *volatile growth = malloc(LARGE_BLOCK / 2);
    free(growth);
    (void)madvise(start, (size_t)((char *)sbrk(0) - start), MADV_HUGEPAGE);
}
#else
void heap_prepare(void)
{
}
#endif
