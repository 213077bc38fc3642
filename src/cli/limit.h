/* The library's limits on loading, as an option. */
#ifndef TOON_CLI_LIMIT_H
#define TOON_CLI_LIMIT_H

#include "options.h"

/* "NAME=N" sets a field of toon_limits. N may end in K, M or G. */
option_reader read_limit;

/* Prints a message of the library's. If it ends in a limit to raise, it names the option. */
void complain_of_load(const char *prefix, const char *message);

#endif
