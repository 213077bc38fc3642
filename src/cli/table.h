/* Every command and every option. The parser and the help read these, and scripts/generate writes
 * the manual's and the man page's lists of options from the help. */
#ifndef TOON_CLI_TABLE_H
#define TOON_CLI_TABLE_H

#include "options.h"

extern const command commands[];
extern const option option_table[];
extern const size_t command_count, option_count;

#endif
