/* Drawing a context's scene, and doing with it what the program's commands do. */
#include "base/error.h"
#include "base/memory.h"
#include "bindings/context.h"
#include "codecs/saver.h"

static toon_status draw(toon_context *context, toon_image *out)
{
    toon_scene *scene = context->scene;
    const int width = toon_scene_width(scene);
    const int height = toon_scene_height(scene);
    if (!toon_reserve_scratch(&context->allocator, &context->pixels, (size_t)width * (size_t)height,
                              4)) {
        return toon_fail_memory(&context->error);
    }
    if (context->posed != context->seconds) {
        context->posed = context->seconds;
        toon_scene_set_time(scene, (float)context->seconds, context->seconds > 0);
    }
    toon_frame frame = *toon_scene_frame(scene);
    frame.cancel = toon_context_canceller(context);
    const toon_target target = {.pixels = context->pixels, .width = width, .height = height};
    TOON_TRY(toon_scene_render(scene, context->renderer, &frame, &target, &context->error));
    *out = (toon_image){.pixels = context->pixels, .width = width, .height = height};
    return TOON_OK;
}

const uint8_t *toon_context_draw(toon_context *context, int *width, int *height)
{
    toon_image image = {0};
    if (toon_context_begin(context) == TOON_OK && toon_context_prepare(context, NULL) == TOON_OK) {
        draw(context, &image);
    }
    if (width) {
        *width = image.width;
    }
    if (height) {
        *height = image.height;
    }
    return image.pixels;
}

static void report(void *user, int done, int total)
{
    toon_context *context = user;
    context->progress = (float)done / (float)total;
    if (context->watcher.report) {
        context->watcher.report(context->watcher.user, done, total);
    }
}

static toon_status add_still(toon_context *context, toon_saver *saver, const char *path)
{
    (void)path;
    toon_image image;
    TOON_TRY(draw(context, &image));
    return toon_saver_add_pixel_art(saver, &image, &toon_scene_frame(context->scene)->pixel_art,
                                    &context->error);
}

static toon_status add_animation(toon_context *context, toon_saver *saver, const char *path)
{
    (void)path;
    const char *breathe = toon_settings_value(&context->settings, "breathe");
    toon_animation_desc desc = context->settings.options.animate;
    desc.cancel = toon_context_canceller(context);
    desc.find_motion = !(breathe && strcmp(breathe, "true") == 0) &&
                       !toon_settings_value(&context->settings, "animation.clip");
    toon_animation *animation = NULL;
    TOON_TRY(toon_animation_create(context->scene, &desc, &animation, &context->error));
    const toon_status status =
        toon_saver_add_animation(saver, animation, context->renderer, 0, 0,
                                 (toon_progress){report, context}, &context->error);
    toon_animation_destroy(animation);
    return status;
}

static toon_status add_sheet(toon_context *context, toon_saver *saver, const char *path)
{
    (void)path;
    const toon_sheet_options *options = &context->settings.options.sheet;
    toon_sheet_desc desc = options->desc;
    desc.clips = options->clip.names;
    desc.clip_count = options->clip.count;
    desc.once_clips = options->no_loop.names;
    desc.once_clip_count = options->no_loop.count;
    desc.progress = (toon_progress){report, context};
    desc.cancel = toon_context_canceller(context);
    toon_sheet *sheet = NULL;
    TOON_TRY(toon_sheet_create(context->scene, context->renderer, &desc, &sheet, &context->error));
    const toon_status status = toon_saver_add_sheet(saver, sheet, &context->error);
    toon_sheet_destroy(sheet);
    return status;
}

static toon_status add_scene(toon_context *context, toon_saver *saver, const char *path)
{
    toon_output *output = NULL;
    TOON_TRY(toon_saver_add_file(saver, path, &output, &context->error));
    return toon_scene_write(context->scene, output, path, &context->error);
}

typedef struct command_row {
    const char *name;
    toon_status (*add)(toon_context *context, toon_saver *saver, const char *path);
    const char *size; /* Its default, if that is not the scene's. */
    bool draws;
    bool plays; /* It leaves the scene in another pose, or with another clip. */
} command_row;

static const command_row commands[] = {
    {"render", add_still, .draws = true},
    {"animate", add_animation, .draws = true, .plays = true},
    {"sheet", add_sheet, "128", .draws = true, .plays = true},
    {"scene", add_scene, .draws = false},
};

static toon_status find_command(const char *name, const command_row **out, toon_error *err)
{
    for (*out = commands; name && *out < commands + TOON_COUNT_OF(commands); ++*out) {
        if (strcmp((*out)->name, name) == 0) {
            return TOON_OK;
        }
    }
    return toon_fail(err, TOON_ERROR_ARGUMENT,
                     "\"%.80s\" is not a command; use render, animate, sheet or scene",
                     name ? name : "");
}

static toon_status run(toon_context *context, const char *name, const char *path, toon_shelf *shelf)
{
    toon_error *err = &context->error;
    const command_row *chosen = NULL;
    TOON_TRY(find_command(name, &chosen, err));
    if (!path || !*path) {
        return toon_fail(err, TOON_ERROR_ARGUMENT, "the output needs a name, such as hero.png");
    }
    context->stale |= chosen->add != add_still && context->posed != 0;
    TOON_TRY(toon_context_prepare(context, chosen->size));
    context->stale |= chosen->plays;

    const toon_options *options = &context->settings.options;
    const toon_saver_desc desc = {
        .path = chosen->draws ? path : NULL,
        .png = {.compression = options->compression, .thread_count = options->threads},
    };
    toon_saver *saver = NULL;
    TOON_TRY(toon_saver_create_on(shelf, &desc, &saver, err));
    const toon_reads inputs = toon_saver_reads(saver);
    for (size_t i = 0; i < context->read.count; i++) {
        inputs.report(inputs.user, context->read.files[i]->name);
    }
    return toon_saver_finish(saver, chosen->add(context, saver, path), err);
}

toon_status toon_context_save(toon_context *context, const char *command, const char *path)
{
    TOON_TRY(toon_context_begin(context));
    return run(context, command, path, NULL);
}

toon_status toon_context_encode(toon_context *context, const char *command, const char *name)
{
    TOON_TRY(toon_context_begin(context));
    toon_shelf earlier = context->outputs; /* `name` may be one of theirs. */
    context->outputs = (toon_shelf){.allocator = earlier.allocator};
    const toon_status status = run(context, command, name, &context->outputs);
    toon_shelf_clear(&earlier);
    if (status != TOON_OK) {
        toon_shelf_clear(&context->outputs);
    }
    return status;
}

const uint8_t *toon_context_output(const toon_context *context, int index, size_t *size,
                                   const char **name)
{
    const toon_shelved *file =
        context && (size_t)index < context->outputs.count ? context->outputs.files[index] : NULL;
    if (size) {
        *size = file ? file->size : 0;
    }
    if (name) {
        *name = file ? file->name : NULL;
    }
    return file ? file->data : NULL;
}
