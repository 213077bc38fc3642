#include "studio/studio.h"

#include "base/error.h"
#include "base/memory.h"
#include "base/text.h"

toon_studio *toon_studio_create(void)
{
    return toon_alloc_zero(&(toon_allocator){0}, 1, sizeof(toon_studio));
}

void toon_studio_destroy(toon_studio *studio)
{
    if (!studio) {
        return;
    }
    toon_renderer_destroy(studio->renderer);
    toon_scene_destroy(studio->scene);
    toon_stock_clear(&studio->stock);
    toon_settings_clear(&studio->settings);
    toon_shelf_clear(&studio->files);
    toon_shelf_clear(&studio->outputs);
    toon_shelf_clear(&studio->description);
    toon_shelf_clear(&studio->read);
    toon_free(&studio->allocator, studio->path);
    toon_free(&studio->allocator, studio->warnings.text);
    toon_free(&studio->allocator, studio->pixels);
    toon_free(&studio->allocator, studio);
}

const char *toon_studio_error(const toon_studio *studio)
{
    return studio ? studio->error.message : "out of memory";
}

const char *toon_studio_warnings(const toon_studio *studio)
{
    return studio && studio->warnings.text ? studio->warnings.text : "";
}

double toon_studio_progress(const toon_studio *studio)
{
    return studio ? studio->progress : 0;
}

void toon_studio_cancel(toon_studio *studio)
{
    if (studio) {
        studio->cancelled = true;
    }
}

static bool is_cancelled(void *studio)
{
    return ((toon_studio *)studio)->cancelled;
}

toon_cancel toon_studio_canceller(toon_studio *studio)
{
    return (toon_cancel){is_cancelled, studio};
}

toon_status toon_studio_begin(toon_studio *studio)
{
    if (!studio) {
        return TOON_ERROR_MEMORY;
    }
    studio->error = (toon_error){0};
    studio->cancelled = false;
    studio->progress = 0;
    return TOON_OK;
}

toon_status toon_studio_set_file(toon_studio *studio, const char *name, const void *data,
                                 size_t size)
{
    TOON_TRY(toon_studio_begin(studio));
    studio->from_memory = studio->files_changed = studio->stale = true;
    if (!name) {
        toon_shelf_clear(&studio->files);
        return TOON_OK;
    }
    return toon_shelf_put(&studio->files, name, data, size, &studio->error);
}

toon_status toon_studio_set(toon_studio *studio, const char *key, const char *value)
{
    TOON_TRY(toon_studio_begin(studio));
    studio->stale = true;
    return toon_settings_set(&studio->settings, key, value, &studio->error);
}

toon_status toon_studio_set_time(toon_studio *studio, double seconds)
{
    TOON_TRY(toon_studio_begin(studio));
    if (!(seconds >= 0 && seconds <= 1e6)) {
        return toon_fail(&studio->error, TOON_ERROR_ARGUMENT,
                         "the time is %g; use 0 to 1000000 seconds", seconds);
    }
    studio->seconds = seconds;
    return TOON_OK;
}

static void note_read(void *user, const char *path)
{
    toon_studio *studio = user;
    studio->stale |=
        !studio->from_memory && toon_shelf_put(&studio->read, path, "", 0, NULL) != TOON_OK;
}

static void forget_scene(toon_studio *studio)
{
    toon_scene_destroy(studio->scene);
    toon_free(&studio->allocator, studio->warnings.text);
    studio->warnings.text = NULL;
    studio->posed = 0;

    const toon_load_desc *now = &studio->settings.options.load;
    const toon_load_desc *before = &studio->stocked_with;
    if (studio->files_changed || now->confine || now->strict != before->strict ||
        memcmp(&now->limits, &before->limits, sizeof now->limits) != 0) {
        toon_stock_clear(&studio->stock);
        toon_shelf_clear(&studio->read);
    }
    studio->stocked_with = *now;
    studio->files_changed = studio->stale = false;
}

static toon_status load_scene(toon_studio *studio)
{
    const toon_options *options = &studio->settings.options;
    toon_scene_desc desc = {options->load, studio->settings.scene.items,
                            studio->settings.scene.count};
    desc.load.files = studio->from_memory ? toon_shelf_source(&studio->files) : desc.load.files;
    desc.load.warnings = (toon_warnings){toon_warning_log_add, &studio->warnings};
    desc.load.reads = (toon_reads){note_read, studio};
    desc.load.thread_count = options->threads;
    desc.load.cancel = toon_studio_canceller(studio);

    forget_scene(studio);
    TOON_TRY(toon_scene_load_stocked(studio->path, &desc, &studio->stock, &studio->scene,
                                     &studio->error));
    toon_stock_sweep(&studio->stock);
    return studio->stale ? toon_fail_memory(&studio->error) : TOON_OK;
}

static toon_status prepare_scene(toon_studio *studio, const char *size)
{
    toon_settings *settings = &studio->settings;
    if (!studio->path) {
        return toon_fail(&studio->error, TOON_ERROR_ARGUMENT,
                         "nothing is loaded; load a model or a scene first");
    }
    if (size && !toon_settings_value(settings, "size")) {
        TOON_TRY(toon_settings_set(settings, "size", size, &studio->error));
        const toon_status status = load_scene(studio);
        studio->stale = true;
        toon_settings_set(settings, "size", NULL, NULL);
        return status;
    }
    return studio->scene && !studio->stale ? TOON_OK : load_scene(studio);
}

static toon_status prepare_renderer(toon_studio *studio)
{
    const toon_options *options = &studio->settings.options;
    toon_renderer_desc *desc = &studio->renderer_desc;
    if (studio->renderer && desc->thread_count == options->threads &&
        desc->backend == options->backend) {
        return TOON_OK;
    }
    toon_renderer_destroy(studio->renderer);
    *desc = (toon_renderer_desc){.thread_count = options->threads, .backend = options->backend};
    return toon_renderer_create(desc, &studio->renderer, &studio->error);
}

toon_status toon_studio_prepare(toon_studio *studio, const char *size)
{
    TOON_TRY(prepare_scene(studio, size));
    return prepare_renderer(studio);
}

toon_status toon_studio_load(toon_studio *studio, const char *path)
{
    TOON_TRY(toon_studio_begin(studio));
    char *copy = toon_text_copy(&studio->allocator, toon_text_of(path ? path : ""));
    toon_free(&studio->allocator, studio->path);
    studio->path = copy;
    studio->seconds = 0;
    studio->files_changed = studio->stale = true;
    return copy ? prepare_scene(studio, NULL) : toon_fail_memory(&studio->error);
}
