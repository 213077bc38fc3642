/* Running a command once for each of many inputs. */
#ifndef TOON_CLI_BATCH_H
#define TOON_CLI_BATCH_H

#include "job.h"

/* As job_run(), but if -o has {name} in it, for each input. It then goes on past a failure, and
 * lists them all at the end. */
toon_status batch_run(const options *opts, job_fn *draw, toon_error *err);

#endif
