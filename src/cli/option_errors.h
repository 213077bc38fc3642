/* The library knows an option as the setting or the field that it stands for. */
#ifndef TOON_CLI_OPTION_ERRORS_H
#define TOON_CLI_OPTION_ERRORS_H

#include "options.h"

/* If a setting caused the error, puts the name of its option in the message. Returns true if that
 * was wrong usage. */
bool options_blame(const options *opts, toon_error *err);

#endif
