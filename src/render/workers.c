#include "render/workers.h"

#include "base/error.h"
#include "base/maths.h"
#include "base/memory.h"
#include "render/backend.h"

toon_status toon_workers_init(toon_workers *workers, const toon_renderer_desc *desc,
                              toon_error *err)
{
    *workers = (toon_workers){.allocator = desc->allocator, .backend = desc->backend};
    TOON_TRY(toon_backend_select(&workers->backend, &workers->kernels, err));
    TOON_TRY(
        toon_pool_create_on(desc->jobs, &desc->allocator, desc->thread_count, &workers->pool, err));
    workers->scratch_size =
        toon_divide_up(workers->kernels.scratch_size, TOON_ALIGNMENT) * TOON_ALIGNMENT;
    workers->scratch = toon_alloc(&desc->allocator, (size_t)toon_pool_thread_count(workers->pool),
                                  workers->scratch_size);
    if (!workers->scratch) {
        toon_pool_destroy(workers->pool);
        return toon_fail_memory(err);
    }
    return TOON_OK;
}

void toon_workers_release(toon_workers *workers)
{
    toon_pool_destroy(workers->pool);
    toon_free(&workers->allocator, workers->scratch);
}

typedef struct guarded_jobs {
    toon_stop *stop;
    toon_job_fn *run;
    void *context;
} guarded_jobs;

static void run_unless_stopped(void *context, size_t job, int worker)
{
    const guarded_jobs *jobs = context;
    if (!toon_stop_poll(jobs->stop)) {
        jobs->run(jobs->context, job, worker);
    }
}

toon_status toon_workers_run(toon_workers *workers, size_t count, toon_job_fn *run, void *context,
                             toon_error *err)
{
    toon_pool_run(workers->pool, count, run_unless_stopped,
                  &(guarded_jobs){&workers->stop, run, context});
    return workers->stop.stopped ? toon_fail(err, TOON_ERROR_CANCELLED, "cancelled") : TOON_OK;
}
