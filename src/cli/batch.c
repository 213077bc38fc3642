#include "batch.h"

#include "limit.h"
#include "option_errors.h"
#include "progress.h"
#include "stop.h"
#include "text.h"

#include <stdlib.h>
#include <string.h>

typedef struct batch {
    const options *opts;
    job_fn *draw;
    toon_progress progress;
    size_t done, misused;
    char **failures;   /* For each input, why it failed, or NULL. */
    toon_error misuse; /* The last failure that was the options' fault. */
} batch;

static toon_status run_one(void *user, const toon_batch_job *file, toon_error *err)
{
    const batch *b = user;
    options opts = *b->opts;
    opts.input = file->input;
    opts.input_count = 1;
    opts.output = file->outputs[0];
    opts.save_scene = file->outputs[1];
    opts.save_palette = file->outputs[2];
    opts.threads = toon_renderer_thread_count(file->renderer);
    opts.in_batch = file;
    return job_run_on(&opts, file->renderer, file->cache, b->draw, err);
}

static char *describe_failure(const char *input, const char *message)
{
    const bool named = strncmp(message, input, strlen(input)) == 0;
    const size_t size = strlen(input) + strlen(message) + sizeof ": ";
    char *text = malloc(size);
    if (text) {
        (void)snprintf(text, size, "%s%s%s", named ? "" : input, named ? "" : ": ", message);
    }
    return text;
}

static void note_done(void *user, size_t index, const toon_error *failure)
{
    batch *b = user;
    if (failure && failure->status != TOON_ERROR_CANCELLED) {
        toon_error blamed = *failure;
        if (options_blame(b->opts, &blamed)) {
            b->misuse = *failure;
            b->misused++;
        }
        b->failures[index] = describe_failure(b->opts->inputs[index], blamed.message);
    }
    if (b->progress.report) {
        b->progress.report(b->progress.user, (int)++b->done, (int)b->opts->input_count);
    }
}

toon_status batch_run(const options *opts, job_fn *draw, toon_error *err)
{
    if (!strstr(opts->output, "{name}")) {
        return job_run(opts, draw, err);
    }
    progress_bar bar;
    batch b = {opts, draw, progress_start(&bar, opts->quiet),
               .failures = calloc(opts->input_count, sizeof(char *))};
    if (!b.failures) {
        return fail(err, TOON_ERROR_MEMORY, "out of memory");
    }
    const char *const outputs[] = {opts->output, opts->save_scene, opts->save_palette};
    const toon_batch_desc desc = {
        .inputs = opts->inputs,
        .input_count = opts->input_count,
        .outputs = outputs,
        .output_count = sizeof outputs / sizeof *outputs,
        .run = run_one,
        .done = note_done,
        .user = &b,
        .renderer = {.thread_count = opts->threads, .backend = opts->backend},
        .cancel = stop_cancel(),
    };
    const toon_status status = toon_batch_run(&desc, err);
    progress_end(&bar);

    /* A mistake in the options fails every file, and is told once. */
    const bool wrong_usage = b.misused == opts->input_count;
    for (size_t i = 0; i < opts->input_count; i++) {
        if (b.failures[i] && !wrong_usage) {
            complain_of_load("", b.failures[i]);
        }
        free(b.failures[i]);
    }
    free((void *)b.failures);
    *err = wrong_usage ? b.misuse : *err;
    return status;
}
