/* The one way out: frames go through the filters to an encoder, into one file or one each. */
#include "base/error.h"
#include "base/maths.h"
#include "base/memory.h"
#include "base/pool.h"
#include "codecs/saver.h"
#include "image/pixel_art.h"
#include "image/progress.h"
#include "io/numbered.h"
#include "render/check.h"
#include "shade/texture.h"

/* A file is encoded by one thread, so this many numbered frames are held to share out. */
enum {
    MAX_SLOTS = 4
};

typedef struct slot {
    uint8_t *pixels;
    toon_output *output;
    toon_error error;
} slot;

typedef struct batch {
    toon_saver *saver;
    const char *path;
    const toon_frames *frames;
    slot slots[MAX_SLOTS];
} batch;

static toon_status fill_slot(batch *job, slot *to, int index, toon_error *err)
{
    const toon_frames *frames = job->frames;
    const size_t row = 4 * (size_t)frames->width;
    if (!TOON_RESERVE(&job->saver->desc.allocator, to->pixels, row * (size_t)frames->height)) {
        return toon_fail_memory(err);
    }
    char path[TOON_PATH_SIZE];
    toon_image frame;
    TOON_TRY(toon_number_path(job->path, index, path, err));
    TOON_TRY(toon_saver_add_file(job->saver, path, &to->output, err));
    TOON_TRY(frames->get(frames->source, index, &frame, err));
    toon_copy_image(&frame, to->pixels, row);
    return TOON_OK;
}

/* The output is closed, as there may be more frames than a process can have files open. */
static void encode_slot(void *context, size_t index, int worker)
{
    (void)worker;
    batch *job = context;
    slot *from = &job->slots[index];
    toon_image image = {from->pixels, job->frames->width, job->frames->height, 0};
    toon_frames still = toon_frames_of_image(&image);
    still.palette = job->frames->palette;
    toon_png_desc desc = job->saver->desc.png;
    desc.thread_count = 1;
    if (job->saver->encoder->encode(&still, &desc, from->output, &from->error) == TOON_OK) {
        (void)toon_output_close(from->output, &from->error);
    }
}

static toon_status write_batches(batch *job, toon_pool *pool, toon_error *err)
{
    const int most = toon_min_int(toon_pool_thread_count(pool), MAX_SLOTS);
    for (int first = job->frames->first; first < job->frames->end; first += most) {
        const int count = toon_min_int(most, job->frames->end - first);
        for (int i = 0; i < count; i++) {
            TOON_TRY(fill_slot(job, &job->slots[i], first + i, err));
        }
        toon_pool_run(pool, (size_t)count, encode_slot, job);
        for (const slot *each = job->slots; each < job->slots + count; each++) {
            if (each->error.status != TOON_OK) {
                return toon_fail(err, each->error.status, "%s", each->error.message);
            }
        }
    }
    return TOON_OK;
}

static toon_status save_numbered(toon_saver *saver, const char *path, const toon_frames *frames,
                                 toon_error *err)
{
    for (int i = frames->first; i < frames->end; i++) { /* Before the long work. */
        char name[TOON_PATH_SIZE];
        TOON_TRY(toon_number_path(path, i, name, err));
        TOON_TRY(toon_saver_check_file(saver, name, err));
    }
    toon_pool *pool = NULL;
    TOON_TRY(toon_pool_create(&saver->desc.allocator, saver->desc.png.thread_count, &pool, err));
    batch job = {saver, path, frames, .slots = {{0}}};
    const toon_status status = write_batches(&job, pool, err);
    for (size_t i = 0; i < MAX_SLOTS; i++) {
        toon_free(&saver->desc.allocator, job.slots[i].pixels);
    }
    toon_pool_destroy(pool);
    return status;
}

static toon_status encode(toon_saver *saver, const char *path, const toon_frames *frames,
                          toon_error *err)
{
    if (toon_path_is_numbered(path) && frames->fps != 0) {
        return save_numbered(saver, path, frames, err);
    }
    if (toon_path_is_numbered(path)) {
        toon_error_set(err, TOON_ERROR_ARGUMENT,
                       "only an animation's files are numbered; take the %%d out of the name");
        return toon_blame_path(err, path);
    }
    const bool raw = frames->fps != 0 && strcmp(path, "-") == 0;
    toon_output *output = NULL;
    TOON_TRY(toon_saver_add_file(saver, path, &output, err));
    return (raw ? toon_encode_raw : saver->encoder->encode)(frames, &saver->desc.png, output, err);
}

/* A sheet's pages share a palette, and its other layers have none. */
static toon_status save_palette(toon_saver *saver, const toon_palette *palette, toon_error *err)
{
    toon_output *file = saver->palette_file;
    if (!file) {
        return TOON_OK;
    }
    if (!palette) {
        return toon_fail(err, TOON_ERROR_ARGUMENT,
                         "there is no palette to save; give a number of colours, or use the pixel "
                         "style");
    }
    saver->palette_file = NULL;
    return toon_write_palette(palette, saver->palette_form, &saver->desc.png, file, err);
}

toon_status toon_save_art(toon_saver *saver, const char *path, toon_frames frames,
                          toon_pixel_art art, toon_progress progress, toon_error *err)
{
    if (saver->encoder->needs_palette && !toon_has_palette(&art)) {
        art = (toon_pixel_art){.colors = TOON_MAX_COLORS, .scale = art.scale};
    }
    /* The filters, in order. Progress is last, so that it counts each written frame once. */
    toon_art_filter filter = {frames, art, .allocator = saver->desc.allocator};
    toon_status status = toon_filter_art(&filter, &frames, err);
    toon_progress_filter reporting = {frames, progress};
    frames = toon_report_frames(&reporting);
    status = status == TOON_OK ? save_palette(saver, frames.palette, err) : status;
    status = status == TOON_OK ? encode(saver, path, &frames, err) : status;
    toon_art_filter_release(&filter);
    return status;
}

toon_status toon_save_frames(toon_saver *saver, const char *path, toon_frames frames,
                             toon_progress progress, toon_error *err)
{
    return toon_save_art(saver, path, frames, (toon_pixel_art){0}, progress, err);
}

toon_status toon_saver_add_pixel_art(toon_saver *saver, const toon_image *image,
                                     const toon_pixel_art *art, toon_error *err)
{
    TOON_TRY(toon_check_image(image, err));
    TOON_TRY(toon_check_pixel_art(art, err));
    TOON_TRY(toon_check_pixel_scale(art, image->width, image->height, err));
    toon_image still = *image;
    toon_pixel_art rest = *art;
    rest.detail = 0; /* Its steps are the renderer's. */
    return toon_save_art(saver, saver->path, toon_frames_of_image(&still), rest, (toon_progress){0},
                         err);
}

toon_status toon_saver_add_image(toon_saver *saver, const toon_image *image, toon_error *err)
{
    return toon_saver_add_pixel_art(saver, image, &(toon_pixel_art){0}, err);
}

toon_status toon_saver_add_palette(toon_saver *saver, const char *path, toon_error *err)
{
    TOON_TRY(toon_choose_palette_form(path, &saver->palette_form, err));
    return toon_saver_add_file(saver, path, &saver->palette_file, err);
}
