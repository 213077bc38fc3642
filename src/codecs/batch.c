/* Many files at once. Each thread takes a whole file, from reading it to writing its picture. */
#include "base/arena.h"
#include "base/maths.h"
#include "base/pool.h"
#include "base/thread.h"
#include "codecs/claims.h"
#include "codecs/saver.h"
#include "io/disk.h"
#include "io/numbered.h"
#include "io/output.h"

#include <toonrast/batch.h>

#include <string.h>

static const char NAME[] = "{name}";

typedef struct worker {
    toon_renderer *renderer;
    toon_cache *cache;
    char *paths; /* TOON_PATH_SIZE for each output. */
    const char **outputs;
} worker;

typedef struct batch {
    const toon_batch_desc *desc;
    toon_arena arena;
    toon_pool *pool;
    worker *workers;
    int worker_count;
    toon_claims claims;

    toon_monitor lock; /* Guards the rest. */
    size_t failures, first_failure;
    toon_status first_status;
} batch;

/* A percent sign in the input's name stays one, even among numbered files. */
static toon_status fill_in(const char *pattern, const char *input, char out[TOON_PATH_SIZE],
                           toon_error *err)
{
    const toon_text name = toon_path_stem(input);
    const char *escaped = toon_path_is_numbered(pattern) ? toon_path_name(pattern) : NULL;
    size_t length = 0;
    for (const char *at = pattern; *at;) {
        const bool is_name = strncmp(at, NAME, strlen(NAME)) == 0;
        if (length + 2 * toon_text_size(name) + 2 > TOON_PATH_SIZE) {
            return toon_fail(err, TOON_ERROR_FILE, "%.200s: the name is too long", pattern);
        }
        for (const char *c = is_name ? name.at : at; c < (is_name ? name.end : at + 1); c++) {
            out[length++] = *c;
            if (*c == '%' && is_name && escaped && at >= escaped) {
                out[length++] = '%';
            }
        }
        at += is_name ? strlen(NAME) : 1;
    }
    out[length] = '\0';
    return TOON_OK;
}

static toon_status check_outputs(toon_claims *claims, const toon_batch_desc *desc, toon_error *err)
{
    for (size_t i = 0; i < desc->input_count; i++) {
        toon_claim_input(claims, desc->inputs[i]);
    }
    for (size_t i = 0; i < desc->input_count; i++) {
        for (size_t j = 0; j < desc->output_count; j++) {
            if (!desc->outputs[j]) {
                continue;
            }
            char path[TOON_PATH_SIZE];
            TOON_TRY(fill_in(desc->outputs[j], desc->inputs[i], path, err));
            const toon_status status = toon_claim_output(claims, i, path, err);
            TOON_TRY(status == TOON_ERROR_ARGUMENT ? toon_blame_path(err, path) : status);
        }
    }
    return TOON_OK;
}

static toon_status run_job(batch *b, const worker *on, size_t index, toon_error *err)
{
    const toon_batch_desc *desc = b->desc;
    const toon_batch_job job = {index,        desc->inputs[index], on->outputs,
                                on->renderer, on->cache,           &b->claims};
    for (size_t i = 0; i < desc->output_count; i++) {
        const char *pattern = desc->outputs[i];
        char *path = &on->paths[i * TOON_PATH_SIZE];
        if (!pattern) {
            continue;
        }
        on->outputs[i] = path;
        TOON_TRY(fill_in(pattern, job.input, path, err));
        if (toon_path_is_numbered(path) && !toon_path_is_numbered(pattern)) {
            return toon_fail(err, TOON_ERROR_FILE,
                             "%.500s: its name would number the output's files; rename it",
                             job.input);
        }
        toon_disk_make_folders(path);
    }
    return desc->run(desc->user, &job, err);
}

static void take_file(void *context, size_t index, int worker_index)
{
    batch *b = context;
    const toon_batch_desc *desc = b->desc;
    if (toon_check_cancel(&desc->cancel, NULL) != TOON_OK) {
        return;
    }
    toon_error error = {0};
    const toon_status status = run_job(b, &b->workers[worker_index], index, &error);
    error.status = status;
    toon_monitor_enter(&b->lock);
    if (status != TOON_OK && (b->failures++ == 0 || index < b->first_failure)) {
        b->first_failure = index;
        b->first_status = status;
    }
    if (desc->done) {
        desc->done(desc->user, index, status != TOON_OK ? &error : NULL);
    }
    toon_monitor_leave(&b->lock);
}

/* With fewer files than threads, each file gets several. */
static toon_status hire(batch *b, toon_error *err)
{
    const toon_batch_desc *desc = b->desc;
    toon_renderer_desc each = desc->renderer;
    const toon_allocator *allocator = &each.allocator;
    TOON_TRY(toon_pool_create_on(each.jobs, allocator, each.thread_count, &b->pool, err));
    const int threads = toon_pool_thread_count(b->pool);
    const int files = (int)toon_min_size(desc->input_count, (size_t)threads);
    if (files < threads) {
        toon_pool_destroy(b->pool);
        TOON_TRY(toon_pool_create_on(each.jobs, allocator, files, &b->pool, err));
    }
    if (!TOON_ARENA_ARRAY(&b->arena, b->workers, (size_t)files)) {
        return toon_fail_memory(err);
    }
    b->worker_count = files;
    each.thread_count = each.jobs.run ? 1 : (threads + files - 1) / files;
    each.jobs = (toon_jobs){0};
    for (worker *w = b->workers; w < b->workers + files; w++) {
        if (!TOON_ARENA_ARRAY(&b->arena, w->paths, desc->output_count * TOON_PATH_SIZE) ||
            !TOON_ARENA_ARRAY(&b->arena, w->outputs, desc->output_count)) {
            return toon_fail_memory(err);
        }
        TOON_TRY(toon_renderer_create(&each, &w->renderer, err));
        TOON_TRY(toon_cache_create(allocator, &w->cache, err));
    }
    return TOON_OK;
}

static toon_status run_all(batch *b, toon_error *err)
{
    const toon_batch_desc *desc = b->desc;
    const toon_status status = check_outputs(&b->claims, desc, err);
    if (status != TOON_OK || desc->input_count == 0) {
        return status;
    }
    TOON_TRY(hire(b, err));
    toon_pool_run(b->pool, desc->input_count, take_file, b);
    TOON_TRY(toon_check_cancel(&desc->cancel, err));
    return b->failures == 0 ? TOON_OK
                            : toon_fail(err, b->first_status, "%zu of %zu files failed",
                                        b->failures, desc->input_count);
}

toon_status toon_batch_run(const toon_batch_desc *desc, toon_error *err)
{
    bool whole = desc->run && (desc->outputs || desc->output_count == 0);
    for (size_t i = 0; whole && i < desc->input_count; i++) {
        whole = desc->inputs && desc->inputs[i];
    }
    if (!whole) {
        return toon_fail(err, TOON_ERROR_ARGUMENT,
                         "a batch needs run, input_count inputs and output_count outputs");
    }
    batch b = {desc, .arena = {.allocator = desc->renderer.allocator}};
    toon_monitor_init(&b.lock);
    toon_claims_init(&b.claims, desc->inputs);
    const toon_status status = run_all(&b, err);
    for (int i = 0; i < b.worker_count; i++) {
        toon_renderer_destroy(b.workers[i].renderer);
        toon_cache_destroy(b.workers[i].cache);
    }
    toon_pool_destroy(b.pool);
    toon_claims_release(&b.claims);
    toon_monitor_destroy(&b.lock);
    toon_arena_clear(&b.arena);
    return status;
}
