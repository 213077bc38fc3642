#include "codecs/shrink.h"

#include "base/memory.h"

#include <math.h>
#include <string.h>

enum {
    LARGEST_HEAD = 4096 /* It is copied for every row. */
};

/* The first of `whole` pixels that goes into pixel `index` of `part`. */
static size_t box_start(size_t index, size_t whole, size_t part)
{
    return index * whole / part;
}

static void finish_row(toon_shrinker *s)
{
    const size_t rows = s->rows_in - box_start(s->rows_out, s->image->height, s->height);
    uint8_t *out = &s->pixels[4 * s->width * s->rows_out++];
    for (size_t x = 0; x < s->width; x++) {
        const size_t columns =
            box_start(x + 1, s->image->width, s->width) - box_start(x, s->image->width, s->width);
        const float share = 1 / (float)(rows * columns);
        for (size_t c = 0; c < 4; c++) {
            const float mean = (float)(int64_t)s->sums[4 * x + c] * share;
            out[4 * x + c] = (uint8_t)((s->light && c < 3 ? sqrtf(mean) : mean) + 0.5f);
        }
    }
    memset(s->sums, 0, 4 * s->width * sizeof *s->sums);
}

/* A square is near enough to sRGB's curve for a mean, and leaves a flat colour as it is. */
void toon_shrinker_add_row(toon_shrinker *shrinker, const uint8_t *row, size_t pixel_size)
{
    const toon_shrinker s = *shrinker; /* A copy, which no write to the sums can alias. */
    for (size_t x = 0, from = 0; x < s.width; x++) {
        uint32_t sums[4] = {0};
        for (const size_t end = box_start(x + 1, s.image->width, s.width); from < end; from++) {
            const uint8_t *pixel = &row[from * pixel_size];
            for (size_t c = 0; c < 3; c++) {
                sums[c] += pixel[c] * (s.light ? pixel[c] : 1U);
            }
            sums[3] += pixel_size == 4 ? pixel[3] : 255U;
        }
        for (size_t c = 0; c < 4; c++) {
            s.sums[4 * x + c] += sums[c];
        }
    }
    if (++shrinker->rows_in == box_start(s.rows_out + 1, s.image->height, s.height)) {
        finish_row(shrinker);
    }
}

bool toon_shrinker_add_stored_row(toon_shrinker *shrinker, const toon_row_format *format, size_t at,
                                  size_t end)
{
    const toon_allocator *allocator = &shrinker->loader->allocator;
    toon_encoded_image one = *shrinker->image;
    one.height = 1;
    one.size = format->head_size + (end - at);
    uint8_t *file = format->head_size <= LARGEST_HEAD ? toon_alloc(allocator, one.size, 1) : NULL;
    if (!file) {
        return false;
    }
    memcpy(file, one.data, format->head_size);
    memcpy(file + format->height_at, (const uint8_t[4]){1}, format->height_size);
    memcpy(file + format->head_size, one.data + at, end - at);
    one.data = file;
    uint8_t *row = NULL;
    const bool done = format->decode(allocator, &one, &row, NULL) == TOON_OK;
    if (done) {
        toon_shrinker_add_row(shrinker, row, 4);
    }
    toon_free(allocator, row);
    toon_free(allocator, file);
    return done;
}

static toon_status fill(toon_shrinker *s, toon_error *err)
{
    const toon_loader *loader = s->loader;
    const toon_encoded_image *image = s->image;
    if (image->decoder->stream && image->decoder->stream(s)) {
        return TOON_OK;
    }
    s->rows_in = s->rows_out = 0;
    memset(s->sums, 0, 4 * s->width * sizeof *s->sums);
    uint8_t *whole = NULL;
    TOON_TRY(image->decoder->decode(&loader->allocator, image, &whole, err));
    for (size_t y = 0; y < image->height; y++) {
        toon_shrinker_add_row(s, &whole[4 * image->width * y], 4);
    }
    toon_free(&loader->allocator, whole);
    return TOON_OK;
}

toon_status toon_decode_shrunk(const toon_loader *loader, const toon_encoded_image *image,
                               size_t width, size_t height, bool light, uint8_t **out,
                               toon_error *err)
{
    const toon_allocator *allocator = &loader->allocator;
    if (width == image->width && height == image->height) {
        return image->decoder->decode(allocator, image, out, err);
    }
    toon_shrinker s = {loader, image, width, height, .light = light};
    s.pixels = toon_alloc(allocator, width * height, 4);
    s.sums = toon_alloc_zero(allocator, 4 * width, sizeof *s.sums);
    s.row = toon_alloc(allocator, image->width, 4);
    const toon_status status = s.pixels && s.sums && s.row ? fill(&s, err) : toon_fail_memory(err);
    *out = status == TOON_OK ? s.pixels : NULL;
    toon_free(allocator, *out ? NULL : s.pixels);
    toon_free(allocator, s.sums);
    toon_free(allocator, s.row);
    return status;
}
