#include "codecs/textures.h"

#include "base/memory.h"
#include "codecs/decoder.h"
#include "io/file.h"
#include "model/model.h"

#include <stdlib.h>

/* One image of a job. It has no data if it is unwanted or was passed over with a warning. */
typedef struct source {
    toon_file file;
    toon_encoded_image image;
} source;

typedef struct task {
    toon_texture_job *job;
    source color, alpha;
    toon_error damage; /* What decoding found, to be reported in order on the loading thread. */
} task;

typedef struct batch {
    toon_loader *loader;
    task *tasks;
    task **largest_first; /* So that no thread is left with a big one at the end. */
    size_t count;
} batch;

static size_t pixel_count(const toon_encoded_image *image)
{
    return image->width * image->height;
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

/* The image is in `data` or else in the file `name`. */
static toon_status open_source(const batch *b, const toon_texture_job *job, const char *name,
                               const uint8_t *data, source *out, toon_error *err)
{
    toon_error problem = {0};
    if (data || !name ||
        toon_loader_find(b->loader, job->referrer, name, &out->file, &problem) == TOON_OK) {
        const toon_status status =
            toon_image_probe(&b->loader->desc.limits, data ? data : out->file.data,
                             data ? job->size : out->file.size, &out->image, &problem);
        toon_error_at(&problem, status, "%.300s", label(name));
    }
    if (problem.status != TOON_OK) {
        out->image = (toon_encoded_image){0};
    }
    return report(b, job, &problem, err);
}

static toon_status open_sources(const batch *b, toon_error *err)
{
    size_t pixels = 0;
    for (size_t i = 0; i < b->count; i++) {
        task *t = &b->tasks[i];
        const toon_texture_job *job = t->job;
        TOON_TRY(toon_loader_check_cancel(b->loader, err));
        if (job->name || job->data || !job->alpha_name) {
            TOON_TRY(open_source(b, job, job->name, job->data, &t->color, err));
        }
        if (job->alpha_name) {
            TOON_TRY(open_source(b, job, job->alpha_name, NULL, &t->alpha, err));
        }
        /* Four bytes a pixel, and a third more for the mips. */
        pixels += pixel_count(&t->color.image) + pixel_count(&t->alpha.image);
        TOON_TRY(toon_loader_expect(b->loader, pixels + pixels / 3, 4, err));
    }
    return TOON_OK;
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

/* Takes the mask's alpha or, if it has none, its green, from the nearest texel. */
static void apply_mask(uint8_t *pixels, const toon_encoded_image *size, const uint8_t *mask,
                       const toon_encoded_image *mask_size)
{
    const size_t channel =
        find_coverage(mask, pixel_count(mask_size)) == TOON_COVERAGE_OPAQUE ? 1 : 3;
    for (size_t y = 0; y < size->height; y++) {
        const size_t mask_y = (2 * y + 1) * mask_size->height / (2 * size->height);
        for (size_t x = 0; x < size->width; x++) {
            const size_t mask_x = (2 * x + 1) * mask_size->width / (2 * size->width);
            pixels[4 * (y * size->width + x) + 3] =
                mask[4 * (mask_y * mask_size->width + mask_x) + channel];
        }
    }
}

static toon_status decode(const toon_allocator *allocator, task *t, const source *from,
                          const char *name, uint8_t **out, toon_error *err)
{
    toon_error problem = {0};
    if (!from->image.data ||
        from->image.decoder->decode(allocator, &from->image, out, &problem) == TOON_OK) {
        return TOON_OK;
    }
    const bool forgiven = is_forgivable(t->job, problem.status);
    toon_error_set(forgiven ? &t->damage : err, problem.status, "%.300s: %s", label(name),
                   problem.message);
    return forgiven ? TOON_OK : problem.status;
}

/* Leaves *out NULL if there is nothing to show. A mask alone cuts out plain white. */
static toon_status compose(const toon_allocator *allocator, task *t, uint8_t **out, toon_error *err)
{
    uint8_t *mask = NULL;
    TOON_TRY(decode(allocator, t, &t->color, t->job->name, out, err));
    TOON_TRY(decode(allocator, t, &t->alpha, t->job->alpha_name, &mask, err));
    if (!mask) {
        return TOON_OK;
    }
    if (*out) {
        apply_mask(*out, &t->color.image, mask, &t->alpha.image);
        toon_free(allocator, mask);
        return TOON_OK;
    }
    t->color.image = t->alpha.image;
    apply_mask(mask, &t->alpha.image, mask, &t->alpha.image);
    for (size_t i = 0; i < pixel_count(&t->alpha.image); i++) {
        mask[4 * i] = mask[4 * i + 1] = mask[4 * i + 2] = 255;
    }
    *out = mask;
    return TOON_OK;
}

static toon_status make_texture(void *context, size_t index, toon_error *err)
{
    const batch *b = context;
    const toon_allocator *allocator = &b->loader->allocator;
    task *t = b->largest_first[index];
    uint8_t *pixels = NULL;
    toon_status status = compose(allocator, t, &pixels, err);
    if (status == TOON_OK && pixels) {
        const toon_encoded_image *size = &t->color.image;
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

static int compare_sizes(const void *a, const void *b)
{
    const task *first = *(task *const *)a;
    const task *second = *(task *const *)b;
    const size_t sizes[2] = {pixel_count(&first->color.image), pixel_count(&second->color.image)};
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
    TOON_TRY(open_sources(b, err));
    qsort((void *)b->largest_first, b->count, sizeof(task *), compare_sizes);
    TOON_TRY(toon_loader_run(b->loader, b->count, make_texture, b, err));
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
               toon_alloc(&loader->allocator, count, sizeof(task *)), count};
    const toon_status status =
        b.tasks && b.largest_first ? run_batch(&b, jobs, err) : toon_fail_memory(err);
    for (size_t i = 0; b.tasks && i < count; i++) {
        toon_loader_release(loader, &b.tasks[i].color.file);
        toon_loader_release(loader, &b.tasks[i].alpha.file);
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
