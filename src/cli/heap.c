#include "heap.h"

#include <stdlib.h>

#ifdef __GLIBC__
#include <malloc.h>
#endif

/* Large pages are not asked for: a virtual machine that has been idle takes longer to supply them
 * than a whole run takes. */
void heap_prepare(void)
{
#ifdef __GLIBC__
    mallopt(M_MMAP_THRESHOLD, 4 << 20); /* Larger blocks go back to the system when released. */
    mallopt(M_TOP_PAD, 48 << 20);
    mallopt(M_MXFAST, 0); /* Merging small blocks late is slow after a large JSON document. */
#endif
}
