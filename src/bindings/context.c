#include "bindings/context.h"

#include "base/error.h"
#include "base/memory.h"
#include "base/text.h"

toon_context *toon_context_create(void)
{
    return toon_alloc_zero(&(toon_allocator){0}, 1, sizeof(toon_context));
}

void toon_context_destroy(toon_context *context)
{
    if (!context) {
        return;
    }
    toon_renderer_destroy(context->renderer);
    toon_scene_destroy(context->scene);
    toon_stock_clear(&context->stock);
    toon_settings_clear(&context->settings);
    toon_shelf_clear(&context->files);
    toon_shelf_clear(&context->outputs);
    toon_shelf_clear(&context->description);
    toon_shelf_clear(&context->read);
    toon_free(&context->allocator, context->path);
    toon_free(&context->allocator, context->warnings.text);
    toon_free(&context->allocator, context->pixels);
    toon_free(&context->allocator, context);
}

const char *toon_context_error(const toon_context *context)
{
    return context ? context->error.message : "out of memory";
}

const char *toon_context_warnings(const toon_context *context)
{
    return context && context->warnings.text ? context->warnings.text : "";
}

double toon_context_progress(const toon_context *context)
{
    return context ? context->progress : 0;
}

void toon_context_cancel(toon_context *context)
{
    if (context) {
        context->cancelled = true;
    }
}

static bool is_cancelled(void *context)
{
    return ((toon_context *)context)->cancelled;
}

toon_cancel toon_context_canceller(toon_context *context)
{
    return (toon_cancel){is_cancelled, context};
}

toon_status toon_context_begin(toon_context *context)
{
    if (!context) {
        return TOON_ERROR_MEMORY;
    }
    context->error = (toon_error){0};
    context->cancelled = false;
    context->progress = 0;
    return TOON_OK;
}

toon_status toon_context_set_file(toon_context *context, const char *name, const void *data,
                                  size_t size)
{
    TOON_TRY(toon_context_begin(context));
    context->from_memory = context->files_changed = context->stale = true;
    if (!name) {
        toon_shelf_clear(&context->files);
        return TOON_OK;
    }
    return toon_shelf_put(&context->files, name, data, size, &context->error);
}

toon_status toon_context_set(toon_context *context, const char *key, const char *value)
{
    TOON_TRY(toon_context_begin(context));
    context->stale = true;
    return toon_settings_set(&context->settings, key, value, &context->error);
}

toon_status toon_context_set_time(toon_context *context, double seconds)
{
    TOON_TRY(toon_context_begin(context));
    if (!(seconds >= 0 && seconds <= 1e6)) {
        return toon_fail(&context->error, TOON_ERROR_ARGUMENT,
                         "the time is %g; use 0 to 1000000 seconds", seconds);
    }
    context->seconds = seconds;
    return TOON_OK;
}

static void note_read(void *user, const char *path)
{
    toon_context *context = user;
    context->stale |=
        !context->from_memory && toon_shelf_put(&context->read, path, "", 0, NULL) != TOON_OK;
}

static void forget_scene(toon_context *context)
{
    toon_scene_destroy(context->scene);
    toon_free(&context->allocator, context->warnings.text);
    context->warnings.text = NULL;
    context->posed = 0;

    const toon_load_desc *now = &context->settings.options.load;
    const toon_load_desc *before = &context->stocked_with;
    if (context->files_changed || now->confine || now->strict != before->strict ||
        memcmp(&now->limits, &before->limits, sizeof now->limits) != 0) {
        toon_stock_clear(&context->stock);
        toon_shelf_clear(&context->read);
    }
    context->stocked_with = *now;
    context->files_changed = context->stale = false;
}

static toon_status load_scene(toon_context *context)
{
    const toon_options *options = &context->settings.options;
    toon_scene_desc desc = {options->load, context->settings.scene.items,
                            context->settings.scene.count};
    desc.load.files = context->from_memory ? toon_shelf_source(&context->files) : desc.load.files;
    desc.load.warnings = (toon_warnings){toon_warning_log_add, &context->warnings};
    desc.load.reads = (toon_reads){note_read, context};
    desc.load.thread_count = options->threads;
    desc.load.cancel = toon_context_canceller(context);

    forget_scene(context);
    TOON_TRY(toon_scene_load_stocked(context->path, &desc, &context->stock, &context->scene,
                                     &context->error));
    toon_stock_sweep(&context->stock);
    return context->stale ? toon_fail_memory(&context->error) : TOON_OK;
}

static toon_status prepare_scene(toon_context *context, const char *size)
{
    toon_settings *settings = &context->settings;
    if (!context->path) {
        return toon_fail(&context->error, TOON_ERROR_ARGUMENT,
                         "nothing is loaded; load a model or a scene first");
    }
    if (size && !toon_settings_value(settings, "size")) {
        TOON_TRY(toon_settings_set(settings, "size", size, &context->error));
        const toon_status status = load_scene(context);
        context->stale = true;
        toon_settings_set(settings, "size", NULL, NULL);
        return status;
    }
    return context->scene && !context->stale ? TOON_OK : load_scene(context);
}

static toon_status prepare_renderer(toon_context *context)
{
    const toon_options *options = &context->settings.options;
    toon_renderer_desc *desc = &context->renderer_desc;
    if (context->renderer && desc->thread_count == options->threads &&
        desc->backend == options->backend) {
        return TOON_OK;
    }
    toon_renderer_destroy(context->renderer);
    *desc = (toon_renderer_desc){.thread_count = options->threads, .backend = options->backend};
    return toon_renderer_create(desc, &context->renderer, &context->error);
}

toon_status toon_context_prepare(toon_context *context, const char *size)
{
    TOON_TRY(prepare_scene(context, size));
    return prepare_renderer(context);
}

toon_status toon_context_load(toon_context *context, const char *path)
{
    TOON_TRY(toon_context_begin(context));
    char *copy = toon_text_copy(&context->allocator, toon_text_of(path ? path : ""));
    toon_free(&context->allocator, context->path);
    context->path = copy;
    context->seconds = 0;
    context->files_changed = context->stale = true;
    return copy ? prepare_scene(context, NULL) : toon_fail_memory(&context->error);
}
