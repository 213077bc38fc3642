/* What each command does, once its options are read. */
#ifndef TOON_CLI_COMMANDS_H
#define TOON_CLI_COMMANDS_H

#include "options.h"

toon_status run_render(const options *opts, toon_error *err);
toon_status run_animate(const options *opts, toon_error *err);
toon_status run_sheet(const options *opts, toon_error *err);
toon_status run_info(const options *opts, toon_error *err);
toon_status run_bench(const options *opts, toon_error *err);

#endif
