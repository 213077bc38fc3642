#include "base/pool.h"

#include "base/error.h"
#include "base/memory.h"
#include "base/thread.h"

#include <stdatomic.h>

/* The stages of a frame follow each other within microseconds, and waking a sleeping thread takes
 * tens of them, so a thread gives way this many times before it sleeps. */
enum {
    YIELDS = 400
};

typedef struct worker {
    toon_thread thread;
    toon_pool *pool;
    int index;
} worker;

struct toon_pool {
    toon_allocator allocator;
    toon_monitor monitor; /* Only for sleeping and waking. */
    toon_jobs jobs;       /* If not zero, it stands in for the helpers. */
    int thread_count;
    long process;
    atomic_int sleepers;
    atomic_bool stopping;

    /* The current round, which cannot end while a thread holds one of its jobs. */
    toon_job_fn *run;
    void *context;
    uint64_t first;

    /* Jobs are numbered on from round to round, so a late helper cannot take one twice. */
    _Atomic uint64_t offered;
    _Alignas(TOON_ALIGNMENT) _Atomic uint64_t taken;
    _Alignas(TOON_ALIGNMENT) _Atomic uint64_t finished;
    _Alignas(TOON_ALIGNMENT) worker workers[];
};

static bool calls_for_help(const toon_pool *pool)
{
    return pool->taken < pool->offered || pool->stopping;
}

static bool is_finished(const toon_pool *pool)
{
    return pool->finished == pool->offered;
}

static void await(toon_pool *pool, bool (*holds)(const toon_pool *))
{
    for (int i = 0; i < YIELDS; i++) {
        if (holds(pool)) {
            return;
        }
        toon_thread_yield();
    }
    toon_monitor_enter(&pool->monitor);
    pool->sleepers++;
    while (!holds(pool)) {
        toon_monitor_wait(&pool->monitor);
    }
    pool->sleepers--;
    toon_monitor_leave(&pool->monitor);
}

/* The child of a fork() has none of the helpers, and a monitor that they may still seem to hold.
 * Its one thread takes every job. */
static bool is_forked(const toon_pool *pool)
{
    return pool->process != toon_process_id();
}

/* Follows any change that a thread may await. One that is about to sleep holds the monitor. */
static void announce(toon_pool *pool)
{
    if (pool->sleepers > 0 && !is_forked(pool)) {
        toon_monitor_enter(&pool->monitor);
        toon_monitor_leave(&pool->monitor);
        toon_monitor_wake_all(&pool->monitor);
    }
}

/* Returns how many it ran. */
static uint64_t take_jobs(toon_pool *pool, int index)
{
    uint64_t count = 0;
    for (uint64_t job = pool->taken; job < pool->offered;) {
        if (atomic_compare_exchange_weak(&pool->taken, &job, job + 1)) {
            pool->run(pool->context, (size_t)(job - pool->first), index);
            count++;
            job = pool->taken;
        }
    }
    return count;
}

static void help(void *context)
{
    const worker *self = context;
    toon_pool *pool = self->pool;
    for (await(pool, calls_for_help); !pool->stopping; await(pool, calls_for_help)) {
        pool->finished += take_jobs(pool, self->index);
        if (is_finished(pool)) {
            announce(pool);
        }
    }
}

static void run_task(void *pool, int index)
{
    (void)take_jobs(pool, index);
}

void toon_pool_run(toon_pool *pool, size_t count, toon_job_fn *run, void *context)
{
    if (count <= 1 || !pool || pool->thread_count == 1) {
        for (size_t job = 0; job < count; job++) {
            run(context, job, 0);
        }
        return;
    }
    pool->run = run;
    pool->context = context;
    pool->first = pool->offered;
    pool->offered += count;
    if (pool->jobs.run) {
        const int tasks = count < (size_t)pool->thread_count ? (int)count : pool->thread_count;
        pool->jobs.run(pool->jobs.user, run_task, pool, tasks);
        return;
    }
    announce(pool);
    pool->finished += take_jobs(pool, 0);
    await(pool, is_finished);
}

toon_status toon_pool_create(const toon_allocator *allocator, int thread_count, toon_pool **out,
                             toon_error *err)
{
    return toon_pool_create_on((toon_jobs){0}, allocator, thread_count, out, err);
}

toon_status toon_pool_create_on(toon_jobs jobs, const toon_allocator *allocator, int thread_count,
                                toon_pool **out, toon_error *err)
{
    *out = NULL;
    if (thread_count < 0 || thread_count > TOON_MAX_THREADS) {
        return toon_fail(err, TOON_ERROR_ARGUMENT, "thread_count is %d; use 1 to %d", thread_count,
                         TOON_MAX_THREADS);
    }
    const int usable =
        jobs.run && thread_count > 0 ? thread_count : toon_threads_usable(thread_count);
    const int count = usable < TOON_MAX_THREADS ? usable : TOON_MAX_THREADS;
    toon_pool *pool = toon_alloc_zero(allocator, 1, sizeof *pool + (size_t)count * sizeof(worker));
    if (!pool) {
        return toon_fail_memory(err);
    }
    pool->allocator = *allocator;
    pool->jobs = jobs;
    pool->process = toon_process_id();
    toon_monitor_init(&pool->monitor);
    for (pool->thread_count = 1; pool->thread_count < count; pool->thread_count++) {
        worker *each = &pool->workers[pool->thread_count];
        *each = (worker){
            .thread = {.run = help, .context = each},
            .pool = pool,
            .index = pool->thread_count,
        };
        if (!jobs.run && !toon_thread_start(&each->thread)) {
            break;
        }
    }
    if (thread_count > 0 && pool->thread_count < count) {
        toon_pool_destroy(pool);
        return toon_fail(err, TOON_ERROR_SYSTEM, "cannot start %d threads; ask for fewer", count);
    }
    *out = pool;
    return TOON_OK;
}

void toon_pool_destroy(toon_pool *pool)
{
    if (!pool) {
        return;
    }
    if (!is_forked(pool)) {
        pool->stopping = true;
        announce(pool);
        for (int i = 1; i < pool->thread_count && !pool->jobs.run; i++) {
            toon_thread_join(&pool->workers[i].thread);
        }
        toon_monitor_destroy(&pool->monitor);
    }
    toon_free(&pool->allocator, pool);
}

int toon_pool_thread_count(const toon_pool *pool)
{
    return pool->thread_count;
}
