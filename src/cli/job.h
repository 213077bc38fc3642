/* What the commands share: loading the input, and guarding the files round it. */
#ifndef TOON_CLI_JOB_H
#define TOON_CLI_JOB_H

#include "options.h"

toon_load_desc load_desc(const options *opts);

typedef struct job {
    const options *opts;
    toon_scene *scene;
    toon_renderer *renderer;
    toon_png_desc png;
} job;

typedef toon_status job_fn(const job *work, toon_error *err);

/* Loads the scene, calls `draw`, then saves the scene if that was asked for. */
toon_status job_run(const options *opts, job_fn *draw, toon_error *err);

#endif
