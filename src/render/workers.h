/* A renderer's threads, with the kernels that they run and the memory that each has to itself. */
#ifndef TOON_RENDER_WORKERS_H
#define TOON_RENDER_WORKERS_H

#include "base/pool.h"
#include "render/kernels.h"

#include <toonrast/renderer.h>

typedef struct toon_workers {
    toon_allocator allocator;
    toon_backend backend;
    toon_kernels kernels;
    toon_pool *pool;
    char *scratch;
    size_t scratch_size; /* For each worker. */
    toon_stop stop;
} toon_workers;

/* On failure there is nothing to release. */
toon_status toon_workers_init(toon_workers *workers, const toon_renderer_desc *desc,
                              toon_error *err);
void toon_workers_release(toon_workers *workers);

/* As toon_pool_run(), but it skips the jobs that are left once the frame is cancelled. */
toon_status toon_workers_run(toon_workers *workers, size_t count, toon_job_fn *run, void *context,
                             toon_error *err);

/* Room for a tile or for a toon_survivors. No job leaves anything in it for another. */
static inline void *toon_workers_scratch(const toon_workers *workers, int worker)
{
    return workers->scratch + (size_t)worker * workers->scratch_size;
}

#endif
