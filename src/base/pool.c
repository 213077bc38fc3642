#include "base/pool.h"

#include "base/error.h"
#include "base/memory.h"
#include "base/thread.h"

#include <toonrast/renderer.h>

#include <stdatomic.h>

/* The stages of a frame follow each other within microseconds, and waking a sleeping thread takes
 * tens of them, so a thread watches for this many loads before it sleeps. */
enum {
    SPINS = 100000
};

typedef struct worker {
    toon_thread thread;
    toon_pool *pool;
    int index;
} worker;

struct toon_pool {
    toon_allocator allocator;
    toon_monitor monitor;
    int thread_count;

    /* The current round of jobs. Written inside the monitor, while no helper is in a round. */
    toon_job_fn *run;
    void *context;
    size_t job_count;
    bool open;     /* Helpers may still join. A late one is not waited for. */
    bool stopping; /* The pool is being destroyed. */

    atomic_uint round;   /* Counts the rounds. */
    atomic_uint helpers; /* How many are in this one. */
    _Alignas(TOON_ALIGNMENT) atomic_size_t next_job;
    _Alignas(TOON_ALIGNMENT) worker workers[];
};

static void take_jobs(toon_pool *pool, int index)
{
    for (;;) {
        const size_t job = atomic_fetch_add_explicit(&pool->next_job, 1, memory_order_relaxed);
        if (job >= pool->job_count) {
            return;
        }
        pool->run(pool->context, job, index);
    }
}

/* Returns inside the monitor, once `counter` is no longer `value`. */
static void await_change(toon_pool *pool, atomic_uint *counter, unsigned value)
{
    for (int i = 0; i < SPINS && atomic_load_explicit(counter, memory_order_relaxed) == value;) {
        i++;
    }
    toon_monitor_enter(&pool->monitor);
    while (*counter == value) {
        toon_monitor_wait(&pool->monitor);
    }
}

static void leave_and_wake(toon_pool *pool)
{
    toon_monitor_leave(&pool->monitor);
    toon_monitor_wake_all(&pool->monitor);
}

static void help(void *context)
{
    const worker *self = context;
    toon_pool *pool = self->pool;
    for (unsigned seen = 0;;) {
        await_change(pool, &pool->round, seen);
        seen = pool->round;
        const bool stopping = pool->stopping;
        const bool joined = pool->open;
        pool->helpers += joined;
        toon_monitor_leave(&pool->monitor);
        if (stopping) {
            return;
        }
        if (joined) {
            take_jobs(pool, self->index);
            toon_monitor_enter(&pool->monitor);
            pool->helpers--;
            leave_and_wake(pool);
        }
    }
}

void toon_pool_run(toon_pool *pool, size_t count, toon_job_fn *run, void *context)
{
    if (count <= 1 || !pool || pool->thread_count == 1) {
        for (size_t job = 0; job < count; job++) {
            run(context, job, 0);
        }
        return;
    }
    toon_monitor_enter(&pool->monitor);
    pool->run = run;
    pool->context = context;
    pool->job_count = count;
    pool->next_job = 0;
    pool->open = true;
    pool->round++;
    leave_and_wake(pool);

    take_jobs(pool, 0);

    toon_monitor_enter(&pool->monitor);
    pool->open = false;
    for (unsigned busy = pool->helpers; busy != 0; busy = pool->helpers) {
        toon_monitor_leave(&pool->monitor);
        await_change(pool, &pool->helpers, busy);
    }
    toon_monitor_leave(&pool->monitor);
}

toon_status toon_pool_create(const toon_allocator *allocator, int thread_count, toon_pool **out,
                             toon_error *err)
{
    *out = NULL;
    if (thread_count < 0 || thread_count > TOON_MAX_THREADS) {
        return toon_fail(err, TOON_ERROR_ARGUMENT, "thread_count is %d; use 1 to %d", thread_count,
                         TOON_MAX_THREADS);
    }
    const int usable = toon_threads_usable(thread_count);
    const int count = usable < TOON_MAX_THREADS ? usable : TOON_MAX_THREADS;
    toon_pool *pool = toon_alloc_zero(allocator, 1, sizeof *pool + (size_t)count * sizeof(worker));
    if (!pool) {
        return toon_fail_memory(err);
    }
    pool->allocator = *allocator;
    toon_monitor_init(&pool->monitor);
    for (pool->thread_count = 1; pool->thread_count < count; pool->thread_count++) {
        worker *each = &pool->workers[pool->thread_count];
        *each = (worker){{.run = help, .context = each}, pool, pool->thread_count};
        if (!toon_thread_start(&each->thread)) {
            toon_pool_destroy(pool);
            return toon_fail(err, TOON_ERROR_SYSTEM, "cannot start %d threads; ask for fewer",
                             count);
        }
    }
    *out = pool;
    return TOON_OK;
}

void toon_pool_destroy(toon_pool *pool)
{
    if (!pool) {
        return;
    }
    toon_monitor_enter(&pool->monitor);
    pool->stopping = true;
    pool->round++;
    leave_and_wake(pool);
    for (int i = 1; i < pool->thread_count; i++) {
        toon_thread_join(&pool->workers[i].thread);
    }
    toon_monitor_destroy(&pool->monitor);
    toon_free(&pool->allocator, pool);
}

int toon_pool_thread_count(const toon_pool *pool)
{
    return pool->thread_count;
}
