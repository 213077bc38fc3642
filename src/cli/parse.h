/* Reading the command line. */
#ifndef TOON_CLI_PARSE_H
#define TOON_CLI_PARSE_H

#include "options.h"

/* Fills in `opts`, which points into `argv` and must be released either way. On false, wrong usage
 * has been reported. */
bool options_parse(options *opts, int argc, char **argv);
void options_release(options *opts);

#endif
