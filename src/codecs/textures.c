#include "codecs/textures.h"

#include "base/maths.h"
#include "base/memory.h"
#include "codecs/cache.h"
#include "codecs/shrink.h"
#include "io/file.h"
#include "io/path.h"
#include "model/model.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    SMALLEST_SHRUNK_SIDE = 256
};

/* One image of a job. It has no data if it is unwanted or was passed over with a warning. */
typedef struct source {
    toon_file file;
    toon_encoded_image image;
    size_t width, height; /* Once it is decoded. */
    bool set_aside; /* The file's bytes were let go, and `image.data` only says that it is there. */
} source;

typedef struct task {
    toon_texture_job *job;
    source color, overlay;
    toon_error damage; /* What decoding found, to be reported in order on the loading thread. */
} task;

typedef struct batch {
    toon_loader *loader;
    task *tasks;
    task **largest_first; /* So that no thread is left with a big one at the end. */
    size_t count;
    size_t first; /* Of the tasks that are running. */
} batch;

static size_t pixel_count(const source *s)
{
    return s->width * s->height;
}

/* The one whose size the texture has. */
static const source *main_source(const task *t)
{
    return t->color.image.data ? &t->color : &t->overlay;
}

static bool is_forgivable(const toon_texture_job *job, toon_status status)
{
    return !job->required && (status == TOON_ERROR_FILE || status == TOON_ERROR_FORMAT ||
                              status == TOON_ERROR_UNSUPPORTED);
}

static toon_status report(const batch *b, const toon_texture_job *job, const toon_error *problem,
                          toon_error *err)
{
    if (problem->status == TOON_OK) {
        return TOON_OK;
    }
    if (!is_forgivable(job, problem->status) || b->loader->desc.strict) {
        return toon_fail(err, problem->status, "%s", problem->message);
    }
    return toon_loader_warn(b->loader, err, problem->status, "%s: texture %s",
                            job->referrer ? job->referrer : "model", problem->message);
}

static const char *label(const char *name)
{
    return name ? name : "image";
}

/* The image is in `data` or else in the file `name`. A failure leaves *out empty. */
static toon_status probe_source(const batch *b, const toon_texture_job *job, const char *name,
                                toon_bytes bytes, source *out, toon_error *err)
{
    if (!bytes.data && name) {
        TOON_TRY(toon_loader_find(b->loader, job->referrer, name, &out->file, err));
        bytes = (toon_bytes){out->file.data, out->file.size};
    }
    const toon_status status =
        toon_image_probe(&b->loader->desc.limits, bytes.data, bytes.size, &out->image, err);
    if (status != TOON_OK) {
        toon_loader_release(b->loader, &out->file);
        *out = (source){0};
    }
    return toon_error_at(err, status, "%.300s", label(name));
}

/* A model often names the artist's PSD or TIFF, and comes with a copy in another format. */
static void find_stand_in(const batch *b, const toon_texture_job *job, const char *name,
                          source *out, toon_error *problem)
{
    static const char *const extensions[] = {".png", ".jpg", ".jpeg", ".tga", ".webp"};
    const int stem = (int)(toon_path_stem(name).end - name);
    for (size_t i = 0; i < TOON_COUNT_OF(extensions); i++) {
        char other[TOON_PATH_SIZE];
        (void)snprintf(other, sizeof other, "%.*s%s", stem, name, extensions[i]);
        if (probe_source(b, job, other, (toon_bytes){0}, out, NULL) == TOON_OK) {
            toon_error_set(problem, problem->status, "%.300s: it %s, so %.300s is used", name,
                           problem->status == TOON_ERROR_FILE ? "is missing" : "cannot be read",
                           out->file.path);
            return;
        }
    }
}

/* A few uncompressed images would fill the memory before any was shrunk, so each is read again when
 * its turn comes. */
static void set_aside_if_large(const toon_loader *loader, source *s)
{
    s->set_aside = s->file.block && s->file.size > loader->desc.limits.memory_bytes / 24;
    if (s->set_aside) {
        toon_free(&loader->allocator, s->file.block);
        s->file.block = NULL;
        s->file.data = s->image.data = (const uint8_t *)"";
    }
}

static toon_status take_up(toon_loader *loader, source *s, toon_error *err)
{
    if (!s->set_aside) {
        return TOON_OK;
    }
    const toon_encoded_image before = s->image;
    toon_file file;
    TOON_TRY(toon_loader_read(loader, s->file.path, &file, err));
    toon_loader_release(loader, &s->file);
    s->file = file;
    if (toon_image_probe(&loader->desc.limits, file.data, file.size, &s->image, NULL) != TOON_OK ||
        s->image.width != before.width || s->image.height != before.height) {
        return toon_fail(err, TOON_ERROR_FILE, "%.300s: it changed while it was read; try again",
                         file.path);
    }
    return TOON_OK;
}

static toon_status open_source(const batch *b, const toon_texture_job *job, const char *name,
                               const uint8_t *data, size_t size, source *out, toon_error *err)
{
    toon_error problem = {0};
    const toon_status status = probe_source(b, job, name, (toon_bytes){data, size}, out, &problem);
    if (name && !data && is_forgivable(job, status)) {
        find_stand_in(b, job, name, out, &problem);
    }
    set_aside_if_large(b->loader, out);
    return report(b, job, &problem, err);
}

static toon_status open_sources(const batch *b, toon_error *err)
{
    for (size_t i = 0; i < b->count; i++) {
        task *t = &b->tasks[i];
        const toon_texture_job *job = t->job;
        const toon_overlay *over = &job->overlay;
        TOON_TRY(toon_loader_check_cancel(b->loader, err));
        if (job->name || job->data || !over->name) {
            TOON_TRY(open_source(b, job, job->name, job->data, job->size, &t->color, err));
        }
        if (over->name) {
            TOON_TRY(open_source(b, job, over->name, over->data, over->size, &t->overlay, err));
        }
    }
    return TOON_OK;
}

static void halve_to_fit(source *s, size_t side)
{
    s->width = s->image.width;
    s->height = s->image.height;
    while (s->width > side || s->height > side) {
        s->width = toon_divide_up(s->width, 2);
        s->height = toon_divide_up(s->height, 2);
    }
}

/* While a progressive JPEG shrinks, it keeps about 3 bytes for each of its own pixels, and a file
 * that was set aside is back. No more halving would save those, so they are counted only as far as
 * leaves room for a texture. */
static uint64_t passing_bytes(const toon_loader *loader, const source *s)
{
    const bool streams = s->image.progressive && s->width < s->image.width;
    const size_t held =
        (streams ? 3 * s->image.width * s->image.height : 0) + (s->set_aside ? s->file.size : 0);
    return 4 * (uint64_t)pixel_count(s) + toon_min_size(held, toon_loader_room(loader) / 8 * 3);
}

typedef struct cost {
    uint64_t kept, passing; /* Bytes in all the textures, and in the largest task's pixels. */
} cost;

/* Makes no image longer than `side`. */
static cost set_sizes(const batch *b, size_t side)
{
    cost sum = {0};
    for (task *t = b->tasks; t < b->tasks + b->count; t++) {
        halve_to_fit(&t->color, side);
        halve_to_fit(&t->overlay, side);
        const uint64_t passing =
            passing_bytes(b->loader, &t->color) + passing_bytes(b->loader, &t->overlay);
        sum.passing = passing > sum.passing ? passing : sum.passing;
        /* Four bytes a pixel, a third more for the mips, and a sixteenth for the flat cells. */
        sum.kept += (uint64_t)pixel_count(main_source(t)) * 67 / 12;
    }
    return sum;
}

/* A load that has made textures may go on to make more, so it holds back as much again. */
static size_t room_for_textures(const toon_loader *loader)
{
    const size_t left = toon_loader_room(loader);
    const size_t later = toon_min_size(loader->texture_bytes, loader->desc.limits.memory_bytes / 3);
    return left - toon_min_size(later + loader->bytes_ahead, left / 4 * 3);
}

/* Images keep their size if they all fit. Otherwise the largest are halved until they take half the
 * room, which leaves the rest for drawing. *spare is what decoding may take at once. */
static toon_status plan_sizes(const batch *b, uint64_t *spare, toon_error *err)
{
    const size_t whole_room = room_for_textures(b->loader);
    size_t room = whole_room;
    size_t side = TOON_MAX_SIZE;
    const cost full = set_sizes(b, side);
    cost need = full;
    while (need.kept + need.passing > room && side > SMALLEST_SHRUNK_SIDE) {
        room = whole_room / 2;
        side /= 2;
        need = set_sizes(b, side);
    }
    TOON_TRY(toon_loader_expect(b->loader, (size_t)(need.kept / 1024), 1024, err));
    b->loader->texture_bytes += (size_t)need.kept;
    *spare = need.kept < room ? room - need.kept : 0;
    if (need.kept == full.kept) {
        return TOON_OK;
    }
    return toon_loader_warn(b->loader, err, TOON_ERROR_LIMIT,
                            "%s: its textures need %zu MiB, so they are shrunk to at most %zu "
                            "pixels on a side; to keep them whole, raise limits.memory_bytes",
                            b->tasks->job->referrer ? b->tasks->job->referrer : "model",
                            (size_t)((full.kept + full.passing) >> 20), side);
}

static toon_coverage find_coverage(const uint8_t *pixels, size_t count)
{
    size_t clear = 0;
    size_t partial = 0;
    for (size_t i = 0; i < count; i++) {
        const uint8_t alpha = pixels[4 * i + 3];
        clear += alpha < 16;
        partial += alpha >= 16 && alpha < 240;
    }
    if (clear + partial == 0) {
        return TOON_COVERAGE_OPAQUE;
    }
    /* A cutout's partial texels are only its soft edge. */
    return partial * 4 > count - clear ? TOON_COVERAGE_TRANSLUCENT : TOON_COVERAGE_CUTOUT;
}

/* Such a map averages to about (128, 128, 255), where a height map is grey. */
static bool holds_normals(const uint8_t *pixels, size_t count)
{
    uint64_t sums[3] = {0};
    for (size_t i = 0; i < count; i++) {
        for (size_t c = 0; c < 3; c++) {
            sums[c] += pixels[4 * i + c];
        }
    }
    return count > 0 && sums[2] > sums[0] + 40 * count && sums[2] > sums[1] + 40 * count;
}

static void take_channel(const void *channel, uint8_t texel[4], const uint8_t mask[4])
{
    static const char channels[] = "rgbm";
    const char *found = strchr(channels, *(const char *)channel);
    texel[3] = found ? mask[found - channels]
                     : (uint8_t)((54 * mask[0] + 183 * mask[1] + 19 * mask[2]) >> 8);
}

/* Each texel meets the overlay's nearest. `overlay` may be NULL, or `pixels` themselves, which then
 * stand for white. */
static void lay_over(const task *t, uint8_t *pixels, const uint8_t *overlay)
{
    static const uint8_t white[] = {255, 255, 255, 255};
    const toon_overlay *how = &t->job->overlay;
    const source *size = main_source(t);
    char channel = how->channel;
    if (!how->mix && !channel) {
        const toon_coverage coverage = find_coverage(overlay, pixel_count(&t->overlay));
        channel = coverage == TOON_COVERAGE_OPAQUE ? 'g' : 'm';
    }
    toon_mix_fn *mix = how->mix ? how->mix : take_channel;
    for (size_t y = 0; y < size->height; y++) {
        const size_t row = (2 * y + 1) * t->overlay.height / (2 * size->height);
        for (size_t x = 0; x < size->width; x++) {
            const size_t column = (2 * x + 1) * t->overlay.width / (2 * size->width);
            uint8_t *texel = &pixels[4 * (y * size->width + x)];
            uint8_t above[4];
            memcpy(above, overlay ? &overlay[4 * (row * t->overlay.width + column)] : white, 4);
            if (overlay == pixels) {
                memcpy(texel, white, 4);
            }
            mix(how->mix ? how->context : &channel, texel, above);
        }
    }
}

/* A damaged image that is forgiven counts as missing from here on. */
static toon_status decode(const toon_loader *loader, task *t, source *from, const char *name,
                          uint8_t **out, toon_error *err)
{
    toon_error problem = {0};
    const bool light = from == &t->color && t->job->mips == TOON_MIPS_SRGB;
    if (!from->image.data || toon_decode_shrunk(loader, &from->image, from->width, from->height,
                                                light, out, &problem) == TOON_OK) {
        return TOON_OK;
    }
    from->image.data = NULL;
    const bool forgiven = is_forgivable(t->job, problem.status);
    toon_error_set(forgiven ? &t->damage : err, problem.status, "%.300s: %s", label(name),
                   problem.message);
    return forgiven ? TOON_OK : problem.status;
}

/* Leaves *out NULL if there is nothing to show. */
static toon_status compose(const toon_loader *loader, task *t, uint8_t **out, toon_error *err)
{
    const toon_overlay *how = &t->job->overlay;
    uint8_t *overlay = NULL;
    TOON_TRY(decode(loader, t, &t->color, t->job->name, out, err));
    TOON_TRY(decode(loader, t, &t->overlay, how->name, &overlay, err));
    *out = *out ? *out : overlay;
    if (overlay || (*out && how->mix && !how->name)) {
        lay_over(t, *out, overlay);
    }
    toon_free(&loader->allocator, overlay == *out ? NULL : overlay);
    return TOON_OK;
}

static toon_status decode_texture(const batch *b, task *t, toon_error *err)
{
    const toon_allocator *allocator = &b->loader->allocator;
    uint8_t *pixels = NULL;
    toon_status status = compose(b->loader, t, &pixels, err);
    if (status == TOON_OK && pixels) {
        const source *size = main_source(t);
        if (t->job->inspect) {
            t->job->coverage = find_coverage(pixels, pixel_count(size));
            t->job->holds_normals = holds_normals(pixels, pixel_count(size));
        }
        const toon_texture_desc desc = {
            .image = {.pixels = pixels, .width = (int)size->width, .height = (int)size->height},
            .mips = t->job->mips,
            .allocator = *allocator};
        status = toon_texture_create(&desc, &t->job->texture, err);
    }
    toon_free(allocator, pixels);
    return status;
}

static toon_status make_texture(void *context, size_t index, toon_error *err)
{
    const batch *b = context;
    task *t = b->largest_first[b->first + index];
    const source *from = &t->color;
    const toon_cache_key key = {from->image.data, from->image.size, from->width, from->height};
    const bool plain = key.data && !t->job->overlay.name && !t->job->overlay.mix;
    toon_cache *cache = plain ? b->loader->desc.cache : NULL;
    if (cache && toon_cache_find(cache, key, &b->loader->allocator, t->job)) {
        return TOON_OK;
    }
    TOON_TRY(decode_texture(b, t, err));
    if (cache && t->job->texture) {
        toon_cache_keep(cache, key, t->job);
    }
    return TOON_OK;
}

/* About the most that decoding takes: twice the whole pixels, and a file that comes back. */
static uint64_t source_bytes(const source *s)
{
    return 8 * (uint64_t)(s->image.width * s->image.height) + (s->set_aside ? s->file.size : 0);
}

static uint64_t decoding_bytes(const task *t)
{
    return source_bytes(&t->color) + source_bytes(&t->overlay);
}

static toon_status run_together(batch *b, size_t count, toon_error *err)
{
    task *const *next = &b->largest_first[b->first];
    for (size_t i = 0; i < count; i++) {
        TOON_TRY(take_up(b->loader, &next[i]->color, err));
        TOON_TRY(take_up(b->loader, &next[i]->overlay, err));
    }
    TOON_TRY(toon_loader_run(b->loader, count, make_texture, b, err));
    for (size_t i = 0; i < count; i++) {
        toon_loader_release(b->loader, &next[i]->color.file);
        toon_loader_release(b->loader, &next[i]->overlay.file);
    }
    return TOON_OK;
}

/* Only as many run at once as there is memory for, so no number of threads can run out. */
static toon_status run_tasks(batch *b, uint64_t spare, toon_error *err)
{
    for (size_t count = 0; b->first < b->count; b->first += count) {
        task *const *next = &b->largest_first[b->first];
        uint64_t bytes = decoding_bytes(next[0]);
        for (count = 1; b->first + count < b->count; count++) {
            bytes += decoding_bytes(next[count]);
            if (bytes > spare) {
                break;
            }
        }
        TOON_TRY(run_together(b, count, err));
    }
    return TOON_OK;
}

static int compare_sizes(const void *a, const void *b)
{
    const task *first = *(task *const *)a;
    const task *second = *(task *const *)b;
    const size_t sizes[2] = {pixel_count(&first->color), pixel_count(&second->color)};
    if (sizes[0] != sizes[1]) {
        return sizes[0] > sizes[1] ? -1 : 1;
    }
    return (first > second) - (first < second);
}

static toon_status run_batch(batch *b, toon_texture_job *jobs, toon_error *err)
{
    for (size_t i = 0; i < b->count; i++) {
        b->tasks[i].job = &jobs[i];
        b->largest_first[i] = &b->tasks[i];
    }
    uint64_t spare = 0;
    TOON_TRY(open_sources(b, err));
    TOON_TRY(plan_sizes(b, &spare, err));
    qsort((void *)b->largest_first, b->count, sizeof(task *), compare_sizes);
    TOON_TRY(run_tasks(b, spare, err));
    for (size_t i = 0; i < b->count; i++) {
        TOON_TRY(report(b, &jobs[i], &b->tasks[i].damage, err));
    }
    return TOON_OK;
}

toon_status toon_loader_make_textures(toon_loader *loader, const char *referrer,
                                      toon_texture_job *jobs, size_t count, toon_error *err)
{
    for (size_t i = 0; i < count; i++) {
        jobs[i].texture = NULL;
        jobs[i].referrer = jobs[i].referrer ? jobs[i].referrer : referrer;
    }
    batch b = {loader, toon_alloc_zero(&loader->allocator, count, sizeof(task)),
               toon_alloc(&loader->allocator, count, sizeof(task *)), count, 0};
    const toon_status status =
        b.tasks && b.largest_first ? run_batch(&b, jobs, err) : toon_fail_memory(err);
    for (size_t i = 0; b.tasks && i < count; i++) {
        toon_loader_release(loader, &b.tasks[i].color.file);
        toon_loader_release(loader, &b.tasks[i].overlay.file);
        if (status != TOON_OK) {
            toon_texture_destroy(jobs[i].texture);
            jobs[i].texture = NULL;
        }
    }
    toon_free(&loader->allocator, b.tasks);
    toon_free(&loader->allocator, (void *)b.largest_first);
    return status;
}

toon_status toon_loader_add_textures(toon_loader *loader, const char *referrer,
                                     toon_texture_job *jobs, size_t count, toon_model *model,
                                     toon_error *err)
{
    if (loader->only_clips) {
        return TOON_OK;
    }
    toon_status status = toon_loader_make_textures(loader, referrer, jobs, count, err);
    for (size_t i = 0; i < count; i++) {
        if (status != TOON_OK) {
            toon_texture_destroy(jobs[i].texture);
        } else if (jobs[i].texture) {
            status = toon_model_add_texture(model, jobs[i].texture, err);
        }
    }
    return status;
}

toon_mips toon_loader_color_mips(const toon_loader *loader, bool linear_by_default)
{
    const toon_load_color_space space = loader->desc.color_space;
    const bool linear =
        space == TOON_LOAD_COLOR_BY_FORMAT ? linear_by_default : space == TOON_LOAD_COLOR_LINEAR;
    return linear ? TOON_MIPS_SRGB : TOON_MIPS_STORED;
}
