/* What the commands share: loading the input, and saving all of the outputs or none. */
#ifndef TOON_CLI_JOB_H
#define TOON_CLI_JOB_H

#include "options.h"

toon_load_desc load_desc(const options *opts);

typedef struct job {
    const options *opts;
    toon_scene *scene;
    toon_renderer *renderer;
    toon_saver *saver;
    toon_cache *cache; /* May be NULL. */
} job;

typedef toon_status job_fn(const job *work, toon_error *err);

/* Loads the scene, has `draw` add its picture to the saver, adds the scene if that was asked for,
 * and commits. */
toon_status job_run(const options *opts, job_fn *draw, toon_error *err);

/* The same, with a renderer and a cache that are lent. */
toon_status job_run_on(const options *opts, toon_renderer *renderer, toon_cache *cache,
                       job_fn *draw, toon_error *err);

/* Loads another input as the job's own was. */
toon_status job_load(const job *work, const char *input, toon_scene **out, toon_error *err);

typedef toon_status paint_fn(const job *work, const toon_frame *frame, const toon_target *target,
                             toon_error *err);

/* Has `paint` fill a target of the scene's size, and adds that to the saver if there is an -o. */
toon_status job_add_still(const job *work, paint_fn *paint, toon_error *err);

#endif
