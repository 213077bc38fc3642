/* A run is short, so touching memory for the first time is a large part of it. */
#ifndef TOON_CLI_HEAP_H
#define TOON_CLI_HEAP_H

/* Tunes the heap for that, where the system allows it. */
void heap_prepare(void);

#endif
