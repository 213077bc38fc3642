#include "codecs/shrink.h"

#include "base/memory.h"

#include <math.h>
#include <string.h>

struct toon_shrinker {
    const toon_encoded_image *image;
    size_t width, height;
    bool light;
    uint8_t *pixels;
    uint64_t *sums; /* Of the row in the making. */
    size_t rows_in, rows_out;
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

static toon_status fill(const toon_loader *loader, toon_shrinker *s, uint8_t *row, toon_error *err)
{
    const toon_encoded_image *image = s->image;
    const toon_limits *limits = &loader->desc.limits;
    if ((image->decoder == &toon_png_decoder && toon_png_stream(image, limits, row, s)) ||
        (image->decoder == &toon_jpeg_decoder && toon_jpeg_stream(image, limits, row, s))) {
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
    toon_shrinker s = {.image = image, .width = width, .height = height, .light = light};
    s.pixels = toon_alloc(allocator, width * height, 4);
    s.sums = toon_alloc_zero(allocator, 4 * width, sizeof *s.sums);
    uint8_t *row = toon_alloc(allocator, image->width, 4);
    const toon_status status =
        s.pixels && s.sums && row ? fill(loader, &s, row, err) : toon_fail_memory(err);
    *out = status == TOON_OK ? s.pixels : NULL;
    toon_free(allocator, *out ? NULL : s.pixels);
    toon_free(allocator, s.sums);
    toon_free(allocator, row);
    return status;
}
