/* A run is short, so touching memory for the first time is a large part of it. */
#ifndef TOON_CLI_HEAP_H
#define TOON_CLI_HEAP_H

/* Asks for the start of the heap in large pages, where the system has them. */
void heap_prepare(void);

#endif
