/* Options that have nothing to act on in the scene that was loaded. */
#ifndef TOON_CLI_UNUSED_OPTIONS_H
#define TOON_CLI_UNUSED_OPTIONS_H

#include "options.h"

/* Warns of each such option, or with --strict fails at the first. */
toon_status report_unused_options(const options *opts, toon_scene *scene, toon_error *err);

/* Returns the last value that a scene key was given, or NULL. */
const char *value_of(const options *opts, const char *key);

#endif
