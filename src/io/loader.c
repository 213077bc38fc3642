#include "io/loader.h"

#include "base/memory.h"
#include "io/budget.h"

#include <toonrast/renderer.h>

#include <stdatomic.h>

/* A file can earn a warning on every line; past this many, nobody reads them. */
enum {
    MAX_WARNINGS = 100
};

static size_t or_default(size_t value, size_t fallback)
{
    return value != 0 ? value : fallback;
}

static toon_limits with_defaults(const toon_limits *limits)
{
    const size_t mebi = (size_t)1 << 20;
    return (toon_limits){
        .file_bytes = or_default(limits->file_bytes, 1024 * mebi),
        .json_bytes = or_default(limits->json_bytes, 16 * mebi),
        .image_pixels = or_default(limits->image_pixels, 256 * mebi),
        .vertices = or_default(limits->vertices, 32 * mebi),
        .triangles = or_default(limits->triangles, 128 * mebi),
        .nodes = or_default(limits->nodes, mebi),
        .draws = or_default(limits->draws, mebi / 4),
        .nesting = or_default(limits->nesting, 512),
        .memory_bytes = or_default(limits->memory_bytes, 1536 * mebi),
    };
}

static toon_status check_desc(const toon_load_desc *desc, toon_error *err)
{
    if (desc->thread_count < 0 || desc->thread_count > TOON_MAX_THREADS) {
        return toon_fail(err, TOON_ERROR_ARGUMENT, "thread_count is %d; use 1 to %d",
                         desc->thread_count, TOON_MAX_THREADS);
    }
    if ((unsigned)desc->color_space > TOON_LOAD_COLOR_LINEAR) {
        return toon_fail(err, TOON_ERROR_ARGUMENT, "color_space is not a toon_load_color_space");
    }
    return toon_check_cancel(&desc->cancel, err);
}

toon_status toon_loader_begin(toon_loader *loader, const toon_load_desc *desc, toon_error *err)
{
    *loader = (toon_loader){0};
    if (desc) {
        loader->desc = *desc;
    }
    loader->desc.limits = with_defaults(&loader->desc.limits);
    TOON_TRY(check_desc(&loader->desc, err));
    if (loader->desc.confine && !loader->desc.files.open) {
        TOON_TRY(toon_disk_confine(loader->desc.confine, &loader->confinement, err));
    }

    loader->budget = toon_budget_create(&loader->desc.allocator, loader->desc.limits.memory_bytes);
    if (!loader->budget) {
        return toon_fail_memory(err);
    }
    loader->allocator = toon_budget_allocator(loader->budget);
    return TOON_OK;
}

static toon_status fail_budget(const toon_loader *loader, toon_error *err)
{
    return toon_fail(err, TOON_ERROR_LIMIT,
                     "loading takes more than %zu bytes of memory; use a smaller model or images, "
                     "or raise limits.memory_bytes",
                     loader->desc.limits.memory_bytes);
}

toon_status toon_loader_end(toon_loader *loader, toon_status status, toon_error *err)
{
    if (status == TOON_ERROR_MEMORY && toon_budget_exceeded(loader->budget)) {
        const toon_error cause = err ? *err : (toon_error){0};
        status = toon_error_at(err, fail_budget(loader, err), "%s", cause.message);
    }
    toon_pool_destroy(loader->pool);
    toon_budget_close(loader->budget);
    *loader = (toon_loader){0};
    return status;
}

toon_status toon_loader_pool(toon_loader *loader, toon_pool **out, toon_error *err)
{
    *out = NULL;
    if (!loader->pool) {
        TOON_TRY(
            toon_pool_create(&loader->allocator, loader->desc.thread_count, &loader->pool, err));
    }
    *out = loader->pool;
    return TOON_OK;
}

typedef struct task_run {
    const toon_loader *loader;
    toon_task_fn *task;
    void *context;
    toon_error *errors; /* Each worker's first, which is its lowest, as tasks start in order. */
    size_t *failed_tasks;
    atomic_size_t first_failed;
} task_run;

static void run_task(void *context, size_t index, int worker)
{
    task_run *run = context;
    if (index > run->first_failed) {
        return;
    }
    toon_error *err = &run->errors[worker];
    if (toon_loader_check_cancel(run->loader, err) == TOON_OK &&
        run->task(run->context, index, err) == TOON_OK) {
        return;
    }
    run->failed_tasks[worker] = index;
    size_t first = run->first_failed;
    while (index < first && !atomic_compare_exchange_weak(&run->first_failed, &first, index)) {
    }
}

toon_status toon_loader_run(toon_loader *loader, size_t count, toon_task_fn *task, void *context,
                            toon_error *err)
{
    if (count <= 1) {
        TOON_TRY(toon_loader_check_cancel(loader, err));
        return count == 1 ? task(context, 0, err) : TOON_OK;
    }
    toon_pool *pool = NULL;
    TOON_TRY(toon_loader_pool(loader, &pool, err));
    const size_t workers = (size_t)toon_pool_thread_count(pool);
    size_t failed_tasks[TOON_MAX_THREADS] = {0};
    toon_error *errors = toon_alloc_zero(&loader->allocator, workers, sizeof *errors);
    if (!errors) {
        return toon_fail_memory(err);
    }
    task_run run = {loader, task, context, errors, failed_tasks, SIZE_MAX};
    toon_pool_run(pool, count, run_task, &run);

    toon_status status = TOON_OK;
    for (size_t i = 0; i < workers; i++) {
        if (errors[i].status != TOON_OK && failed_tasks[i] == run.first_failed) {
            status = toon_fail(err, errors[i].status, "%s", errors[i].message);
        }
    }
    toon_free(&loader->allocator, errors);
    return status;
}

toon_status toon_loader_check_cancel(const toon_loader *loader, toon_error *err)
{
    return toon_check_cancel(&loader->desc.cancel, err);
}

toon_status toon_loader_warn(toon_loader *loader, toon_error *err, toon_status status,
                             const char *format, ...)
{
    toon_error warning;
    va_list arguments;
    va_start(arguments, format);
    toon_error_vset(&warning, status, format, arguments);
    va_end(arguments);
    if (loader->desc.strict) {
        return toon_fail(err, status, "%s", warning.message);
    }
    const toon_warnings *warnings = &loader->desc.warnings;
    if (warnings->report && loader->warning_count <= MAX_WARNINGS) {
        const bool last = loader->warning_count++ == MAX_WARNINGS;
        warnings->report(warnings->user, last ? "further warnings are left out" : warning.message);
    }
    return TOON_OK;
}

toon_status toon_loader_tally(toon_loader *loader, toon_tally tally, size_t count, toon_error *err)
{
    static const char names[TOON_TALLY_COUNT][10] = {"vertices", "triangles", "nodes", "draws"};
    const toon_limits *limits = &loader->desc.limits;
    const size_t most[TOON_TALLY_COUNT] = {limits->vertices, limits->triangles, limits->nodes,
                                           limits->draws};
    if (count > most[tally] - loader->tallies[tally]) {
        return toon_fail(err, TOON_ERROR_LIMIT,
                         "there are more than %zu %s; simplify the model, or raise limits.%s",
                         most[tally], names[tally], names[tally]);
    }
    loader->tallies[tally] += count;
    return TOON_OK;
}

size_t toon_loader_room(const toon_loader *loader)
{
    return toon_budget_left(loader->budget);
}

toon_status toon_loader_expect(const toon_loader *loader, size_t count, size_t size,
                               toon_error *err)
{
    const bool fits = size == 0 || count <= toon_loader_room(loader) / size;
    return fits ? TOON_OK : fail_budget(loader, err);
}
