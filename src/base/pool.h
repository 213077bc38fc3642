/* Threads that share out numbered jobs. */
#ifndef TOON_BASE_POOL_H
#define TOON_BASE_POOL_H

#include <toonrast/renderer.h>

typedef struct toon_pool toon_pool;

/* `worker` is below the pool's thread count, and no two jobs that run at once share it. */
typedef void toon_job_fn(void *context, size_t job, int worker);

/* `thread_count` includes the caller's; 0 means one per core, or as many as will start. On failure
 * *out is NULL. */
toon_status toon_pool_create(const toon_allocator *allocator, int thread_count, toon_pool **out,
                             toon_error *err);

/* The same, but if `jobs` is not zero, that does the work and no thread is started. */
toon_status toon_pool_create_on(toon_jobs jobs, const toon_allocator *allocator, int thread_count,
                                toon_pool **out, toon_error *err);

void toon_pool_destroy(toon_pool *pool);

int toon_pool_thread_count(const toon_pool *pool);

/* Runs jobs 0 to count - 1, started in that order, and returns when all are done. The caller works
 * too. A job must not run the same pool. With a NULL pool the caller runs them all. */
void toon_pool_run(toon_pool *pool, size_t count, toon_job_fn *run, void *context);

#endif
