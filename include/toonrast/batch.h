/** Batches: one job for each of many files, on every core. docs/many-files.md is the guide. */
#ifndef TOONRAST_BATCH_H
#define TOONRAST_BATCH_H

#include <toonrast/load.h>

#ifdef __cplusplus
extern "C" {
#endif

/** The files that a batch reads and writes. */
typedef struct toon_claims toon_claims;

/** One file's turn. All that it points to is lent for the call, to this thread alone. */
typedef struct toon_batch_job {
    size_t index;               /**< Of the input. */
    const char *input;          /**< Its path. */
    const char *const *outputs; /**< The desc's, with the name filled in. Their folders exist. */
    toon_renderer
        *renderer;       /**< Its thread count is the job's share, for loading and saving too. */
    toon_cache *cache;   /**< For toon_load_desc.cache. */
    toon_claims *claims; /**< What a saver consults, if it is given this job. */
} toon_batch_job;

/** Zero-initialise, then set what you need. */
typedef struct toon_batch_desc {
    const char *const *inputs; /**< Paths. */
    size_t input_count;        /**< Default: 0. */
    /** What each job writes: paths in which "{name}" stands for the input's file name, without its
     *  extension. An entry may be NULL, and stays so. */
    const char *const *outputs;
    size_t output_count; /**< Default: 0. */
    /** Does one job, and fills in `err` if that fails. Several run at once. Required. */
    toon_status (*run)(void *user, const toon_batch_job *job, toon_error *err);
    /** Hears of each input as it ends, with NULL or why it failed. It is called on any thread, but
     *  on one at a time. Default: none. */
    void (*done)(void *user, size_t index, const toon_error *failure);
    void *user;                  /**< Passed to both. */
    toon_renderer_desc renderer; /**< The threads to share out, and the batch's allocator. */
    toon_cancel cancel;          /**< Polled before each job. Default: none. */
} toon_batch_desc;

/** Runs every job, and holds as many files in memory as there are threads. If two jobs would write
 *  one file, or one an input, none runs: that is TOON_ERROR_ARGUMENT with the key "path". A job
 *  that fails stops no other, and the result is then the status of the first in the list. */
toon_status toon_batch_run(const toon_batch_desc *desc, toon_error *err);

#ifdef __cplusplus
}
#endif

#endif
