/* The command or option that was probably meant. */
#ifndef TOON_CLI_SUGGEST_H
#define TOON_CLI_SUGGEST_H

#include <stddef.h>

/* Set `typed`, then consider each known word. */
typedef struct suggestion {
    const char *typed;
    const char *best; /* NULL while none is near enough. */
    size_t distance;
} suggestion;

void suggestion_consider(suggestion *nearest, const char *word);

#endif
