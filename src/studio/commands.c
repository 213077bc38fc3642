/* Drawing a studio's scene, and doing with it what the program's commands do. */
#include "base/error.h"
#include "base/memory.h"
#include "codecs/saver.h"
#include "studio/studio.h"

static toon_status draw(toon_studio *studio, toon_image *out)
{
    toon_scene *scene = studio->scene;
    const int width = toon_scene_width(scene);
    const int height = toon_scene_height(scene);
    if (!toon_reserve_scratch(&studio->allocator, &studio->pixels, (size_t)width * (size_t)height,
                              4)) {
        return toon_fail_memory(&studio->error);
    }
    if (studio->posed != studio->seconds) {
        studio->posed = studio->seconds;
        toon_scene_set_time(scene, (float)studio->seconds, studio->seconds > 0);
    }
    toon_frame frame = *toon_scene_frame(scene);
    frame.cancel = toon_studio_canceller(studio);
    const toon_target target = {.pixels = studio->pixels, .width = width, .height = height};
    TOON_TRY(toon_scene_render(scene, studio->renderer, &frame, &target, &studio->error));
    *out = (toon_image){.pixels = studio->pixels, .width = width, .height = height};
    return TOON_OK;
}

const uint8_t *toon_studio_draw(toon_studio *studio, int *width, int *height)
{
    toon_image image = {0};
    if (toon_studio_begin(studio) == TOON_OK && toon_studio_prepare(studio, NULL) == TOON_OK) {
        draw(studio, &image);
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
    toon_studio *studio = user;
    studio->progress = (float)done / (float)total;
    if (studio->watcher.report) {
        studio->watcher.report(studio->watcher.user, done, total);
    }
}

static toon_status add_still(toon_studio *studio, toon_saver *saver, const char *path)
{
    (void)path;
    toon_image image;
    TOON_TRY(draw(studio, &image));
    return toon_saver_add_pixel_art(saver, &image, &toon_scene_frame(studio->scene)->pixel_art,
                                    &studio->error);
}

static toon_status add_animation(toon_studio *studio, toon_saver *saver, const char *path)
{
    (void)path;
    const char *breathe = toon_settings_value(&studio->settings, "breathe");
    toon_animation_desc desc = studio->settings.options.animate;
    desc.cancel = toon_studio_canceller(studio);
    desc.find_motion = !(breathe && strcmp(breathe, "true") == 0) &&
                       !toon_settings_value(&studio->settings, "animation.clip");
    toon_animation *animation = NULL;
    TOON_TRY(toon_animation_create(studio->scene, &desc, &animation, &studio->error));
    const toon_status status = toon_saver_add_animation(
        saver, animation, studio->renderer, 0, 0, (toon_progress){report, studio}, &studio->error);
    toon_animation_destroy(animation);
    return status;
}

static toon_status add_sheet(toon_studio *studio, toon_saver *saver, const char *path)
{
    (void)path;
    const toon_sheet_options *options = &studio->settings.options.sheet;
    toon_sheet_desc desc = options->desc;
    desc.clips = options->clip.names;
    desc.clip_count = options->clip.count;
    desc.once_clips = options->no_loop.names;
    desc.once_clip_count = options->no_loop.count;
    desc.progress = (toon_progress){report, studio};
    desc.cancel = toon_studio_canceller(studio);
    toon_sheet *sheet = NULL;
    TOON_TRY(toon_sheet_create(studio->scene, studio->renderer, &desc, &sheet, &studio->error));
    const toon_status status = toon_saver_add_sheet(saver, sheet, &studio->error);
    toon_sheet_destroy(sheet);
    return status;
}

static toon_status add_scene(toon_studio *studio, toon_saver *saver, const char *path)
{
    toon_output *output = NULL;
    TOON_TRY(toon_saver_add_file(saver, path, &output, &studio->error));
    return toon_scene_write(studio->scene, output, path, &studio->error);
}

typedef struct command_row {
    const char *name;
    toon_status (*add)(toon_studio *studio, toon_saver *saver, const char *path);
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

static toon_status run(toon_studio *studio, const char *name, const char *path, toon_shelf *shelf)
{
    toon_error *err = &studio->error;
    const command_row *chosen = NULL;
    TOON_TRY(find_command(name, &chosen, err));
    if (!path || !*path) {
        return toon_fail(err, TOON_ERROR_ARGUMENT, "the output needs a name, such as hero.png");
    }
    studio->stale |= chosen->add != add_still && studio->posed != 0;
    TOON_TRY(toon_studio_prepare(studio, chosen->size));
    studio->stale |= chosen->plays;

    const toon_options *options = &studio->settings.options;
    const toon_saver_desc desc = {
        .path = chosen->draws ? path : NULL,
        .png = {.compression = options->compression, .thread_count = options->threads},
    };
    toon_saver *saver = NULL;
    TOON_TRY(toon_saver_create_on(shelf, &desc, &saver, err));
    const toon_reads inputs = toon_saver_reads(saver);
    for (size_t i = 0; i < studio->read.count; i++) {
        inputs.report(inputs.user, studio->read.files[i]->name);
    }
    return toon_saver_finish(saver, chosen->add(studio, saver, path), err);
}

toon_status toon_studio_save(toon_studio *studio, const char *command, const char *path)
{
    TOON_TRY(toon_studio_begin(studio));
    return run(studio, command, path, NULL);
}

toon_status toon_studio_encode(toon_studio *studio, const char *command, const char *name)
{
    TOON_TRY(toon_studio_begin(studio));
    toon_shelf earlier = studio->outputs; /* `name` may be one of theirs. */
    studio->outputs = (toon_shelf){.allocator = earlier.allocator};
    const toon_status status = run(studio, command, name, &studio->outputs);
    toon_shelf_clear(&earlier);
    if (status != TOON_OK) {
        toon_shelf_clear(&studio->outputs);
    }
    return status;
}

const uint8_t *toon_studio_output(const toon_studio *studio, int index, size_t *size,
                                  const char **name)
{
    const toon_shelved *file =
        studio && (size_t)index < studio->outputs.count ? studio->outputs.files[index] : NULL;
    if (size) {
        *size = file ? file->size : 0;
    }
    if (name) {
        *name = file ? file->name : NULL;
    }
    return file ? file->data : NULL;
}
