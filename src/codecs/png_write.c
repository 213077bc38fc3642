/* A still is written as an animation of one frame, without the animation's chunks. A frame is cut
 * into bands of rows, which threads compress side by side; the cuts depend on the picture alone. */
#include <toonrast/png.h>

#include "base/error.h"
#include "base/maths.h"
#include "base/memory.h"
#include "base/pool.h"
#include "codecs/deflate_join.h"
#include "codecs/encoder.h"
#include "codecs/png_filter.h"
#include "image/palette.h"
#include "sequence/animation.h"
#include "shade/texture.h"

#include <libdeflate.h>
#include <math.h>
#include <string.h>

enum {
    DEFAULT_COMPRESSION = 2,
    STILL_BAND = 1 << 18, /* Bytes. */
    FRAME_BAND = 1 << 21, /* Larger, as there are other frames to share out, and joins take time. */
    HELD_BYTES = 1 << 25, /* The most in all the bands that wait. */
    BANDS_PER_THREAD = 4,
    SEQUENCE_SIZE = 4,
    ZLIB_SIZE = 2 + 4, /* Its header and checksum. */
};

/* Rows on their way out, as one chunk. */
typedef struct band {
    size_t first_row, size;
    bool ends_frame;
    uint8_t *filtered;
    uint8_t *packed; /* After room for a sequence number. */
    size_t packed_size;
} band;

typedef struct compressor {
    struct libdeflate_compressor *deflater;
    toon_huffman_table tables[2];
} compressor;

struct toon_apng {
    toon_apng_desc desc;
    toon_output *output;
    bool animated;
    uint16_t delay[2]; /* Seconds, as a fraction. */
    toon_pool *pool;
    compressor *compressors; /* One for each of the pool's threads. */
    size_t row_size, band_rows, packed_room;
    band *bands;
    size_t band_count, bands_filled;
    int frames_added, frames_written;
    uint32_t sequence, checksum;
    toon_image frame;      /* The one being filtered. */
    toon_matcher *matcher; /* Only if the file is indexed. */
};

static void put_big_endian(uint8_t *out, uint32_t value, int size)
{
    for (int i = 0; i < size; i++) {
        out[i] = (uint8_t)(value >> 8 * (size - 1 - i));
    }
}

static toon_status write_chunk(toon_output *output, const char *type, const uint8_t *data,
                               size_t size, toon_error *err)
{
    uint8_t head[8];
    uint8_t checksum[4];
    put_big_endian(head, (uint32_t)size, 4);
    memcpy(head + 4, type, 4);
    put_big_endian(checksum, libdeflate_crc32(libdeflate_crc32(0, type, 4), data, size), 4);
    TOON_TRY(toon_output_write(output, head, sizeof head, err));
    TOON_TRY(toon_output_write(output, data, size, err));
    return toon_output_write(output, checksum, sizeof checksum, err);
}

static toon_status write_palette(toon_output *output, const toon_palette *palette, toon_error *err)
{
    uint8_t colors[3 * TOON_MAX_COLORS] = {0};
    uint8_t alphas[TOON_MAX_COLORS] = {0};
    for (size_t i = 0; i < (size_t)palette->count; i++) {
        memcpy(colors + 3 * i, &palette->colors[i], 3);
        alphas[i] = 255;
    }
    const size_t count = (size_t)palette->count + palette->clear;
    TOON_TRY(write_chunk(output, "PLTE", colors, 3 * count, err));
    return palette->clear ? write_chunk(output, "tRNS", alphas, count, err) : TOON_OK;
}

static toon_status write_header(const toon_apng *png, toon_error *err)
{
    uint8_t header[13] = {[8] = 8, [9] = png->matcher ? 3 : 6}; /* Bytes: indices, or RGBA. */
    put_big_endian(header, (uint32_t)png->desc.width, 4);
    put_big_endian(header + 4, (uint32_t)png->desc.height, 4);
    TOON_TRY(toon_output_write(png->output, "\x89PNG\r\n\x1A\n", 8, err));
    TOON_TRY(write_chunk(png->output, "IHDR", header, sizeof header, err));
    TOON_TRY(png->matcher ? write_palette(png->output, &png->matcher->palette, err) : TOON_OK);

    uint8_t control[8] = {0}; /* Zero plays means for ever. */
    put_big_endian(control, (uint32_t)png->desc.frame_count, 4);
    return png->animated ? write_chunk(png->output, "acTL", control, sizeof control, err) : TOON_OK;
}

static toon_status write_frame_control(toon_apng *png, toon_error *err)
{
    uint8_t control[26] = {0}; /* It replaces the whole picture, alpha included. */
    put_big_endian(control, png->sequence++, 4);
    put_big_endian(control + 4, (uint32_t)png->desc.width, 4);
    put_big_endian(control + 8, (uint32_t)png->desc.height, 4);
    put_big_endian(control + 20, png->delay[0], 2);
    put_big_endian(control + 22, png->delay[1], 2);
    return write_chunk(png->output, "fcTL", control, sizeof control, err);
}

static toon_status write_band(toon_apng *png, const band *rows, toon_error *err)
{
    uint8_t *data = rows->packed + SEQUENCE_SIZE;
    size_t size = rows->packed_size;
    if (rows->first_row == 0) {
        png->checksum = 1;
        TOON_TRY(png->animated ? write_frame_control(png, err) : TOON_OK);
    }
    png->checksum = libdeflate_adler32(png->checksum, rows->filtered, rows->size);
    if (rows->ends_frame) {
        put_big_endian(data + size, png->checksum, 4);
        size += 4;
    }
    if (png->frames_written == 0) {
        return write_chunk(png->output, "IDAT", data, size, err);
    }
    put_big_endian(rows->packed, png->sequence++, SEQUENCE_SIZE);
    return write_chunk(png->output, "fdAT", rows->packed, SEQUENCE_SIZE + size, err);
}

/* Neighbouring indices say nothing of each other, so their rows take no filter. */
static void filter_band(void *context, size_t job, int worker)
{
    (void)worker;
    const toon_apng *png = context;
    const toon_image *frame = &png->frame;
    const band *rows = &png->bands[png->bands_filled + job];
    size_t y = rows->first_row;
    for (size_t at = 0; at < rows->size; at += png->row_size + 1, y++) {
        const uint8_t *row = frame->pixels + y * frame->stride;
        uint8_t *out = rows->filtered + at;
        if (png->matcher) {
            out[0] = 0;
            toon_match_row(png->matcher, frame, (int)y, out + 1);
        } else {
            toon_png_filter_row(row, y > 0 ? row - frame->stride : NULL, png->row_size, out);
        }
    }
}

static void compress_band(void *context, size_t job, int worker)
{
    static const uint8_t zlib_header[] = {0x78, 0x5E};
    const toon_apng *png = context;
    compressor *own = &png->compressors[worker];
    band *rows = &png->bands[job];
    const size_t header_size = rows->first_row == 0 ? sizeof zlib_header : 0;
    uint8_t *stream = rows->packed + SEQUENCE_SIZE + header_size;
    memcpy(rows->packed + SEQUENCE_SIZE, zlib_header, header_size);
    const size_t size = libdeflate_deflate_compress(own->deflater, rows->filtered, rows->size,
                                                    stream, png->packed_room);
    rows->packed_size =
        header_size + (rows->ends_frame ? size : toon_deflate_reopen(stream, size, own->tables));
}

static toon_status flush(toon_apng *png, toon_error *err)
{
    const size_t count = png->bands_filled;
    png->bands_filled = 0;
    toon_pool_run(png->pool, count, compress_band, png);
    for (size_t i = 0; i < count; i++) {
        TOON_TRY(write_band(png, &png->bands[i], err));
        png->frames_written += png->bands[i].ends_frame;
    }
    return png->frames_written == png->desc.frame_count
               ? write_chunk(png->output, "IEND", (const uint8_t *)"", 0, err)
               : TOON_OK;
}

/* Filters the frame from row `y` into the free bands, and returns the row that it reached. */
static size_t fill_bands(toon_apng *png, size_t y)
{
    const size_t height = (size_t)png->desc.height;
    size_t end = png->bands_filled;
    for (; end < png->band_count && y < height; end++) {
        band *rows = &png->bands[end];
        const size_t count = toon_min_size(png->band_rows, height - y);
        rows->first_row = y;
        rows->size = count * (png->row_size + 1);
        y += count;
        rows->ends_frame = y == height;
    }
    /* A matcher serves one thread. */
    toon_pool_run(png->matcher ? NULL : png->pool, end - png->bands_filled, filter_band, png);
    png->bands_filled = end;
    return y;
}

/* The simplest of the fractions nearest to 1 / fps. */
static void choose_delay(double fps, uint16_t delay[2])
{
    double least = INFINITY;
    for (int seconds = 1; seconds <= UINT16_MAX && seconds * fps <= UINT16_MAX; seconds++) {
        const double frames = fmax(round(seconds * fps), 1);
        const double error = fabs(frames / seconds - fps);
        if (error < least) {
            least = error;
            delay[0] = (uint16_t)seconds;
            delay[1] = (uint16_t)frames;
        }
    }
}

static toon_status check_desc(const toon_apng_desc *desc, toon_error *err)
{
    const uint8_t pixel = 0; /* Only the size is known yet. */
    TOON_TRY(toon_check_image(&(toon_image){&pixel, desc->width, desc->height, 0}, err));
    if (desc->frame_count < 1) {
        return toon_fail(err, TOON_ERROR_ARGUMENT, "frame_count is %d; use 1 or more",
                         desc->frame_count);
    }
    TOON_TRY(toon_check_fps(desc->fps, err));
    if (desc->png.compression < 0 || desc->png.compression > 12) {
        return toon_fail(err, TOON_ERROR_ARGUMENT, "compression is %d; use 1 to 12",
                         desc->png.compression);
    }
    return TOON_OK;
}

/* These two return false if memory runs out. */
static bool make_compressors(toon_apng *png)
{
    const toon_png_desc *desc = &png->desc.png;
    const size_t count = (size_t)toon_pool_thread_count(png->pool);
    png->compressors = toon_alloc(&desc->allocator, count, sizeof *png->compressors);
    bool made = png->compressors != NULL;
    for (size_t i = 0; png->compressors && i < count; i++) {
        png->compressors[i].deflater = libdeflate_alloc_compressor(
            desc->compression ? desc->compression : DEFAULT_COMPRESSION);
        made = made && png->compressors[i].deflater;
    }
    return made;
}

static bool make_bands(toon_apng *png, size_t count)
{
    const toon_allocator *allocator = &png->desc.png.allocator;
    const size_t size = png->band_rows * (png->row_size + 1);
    png->packed_room = libdeflate_deflate_compress_bound(NULL, size);
    const size_t chunk_size = SEQUENCE_SIZE + ZLIB_SIZE + png->packed_room + TOON_DEFLATE_SLACK;
    png->bands = toon_alloc(allocator, count, sizeof *png->bands);
    bool made = png->bands != NULL;
    for (; made && png->band_count < count; png->band_count++) {
        band *each = &png->bands[png->band_count];
        each->filtered = toon_alloc(allocator, size, 1);
        each->packed = toon_alloc(allocator, chunk_size, 1);
        made = each->filtered && each->packed;
    }
    return made;
}

static toon_status prepare(toon_apng *png, const toon_palette *palette, toon_error *err)
{
    const toon_png_desc *desc = &png->desc.png;
    if (palette) {
        png->matcher = toon_alloc(&desc->allocator, 1, sizeof *png->matcher);
        if (!png->matcher) {
            return toon_fail_memory(err);
        }
        toon_matcher_init(png->matcher, palette);
    }
    png->row_size = (palette ? 1 : 4) * (size_t)png->desc.width;
    const size_t height = (size_t)png->desc.height;
    const size_t cuts =
        toon_divide_up(png->row_size * height, png->animated ? FRAME_BAND : STILL_BAND);
    png->band_rows = toon_divide_up(height, cuts);
    const size_t useful = toon_min_size(cuts * (size_t)png->desc.frame_count,
                                        HELD_BYTES / (png->band_rows * png->row_size));
    TOON_TRY(toon_pool_create(&desc->allocator, desc->thread_count, &png->pool, err));
    const size_t wanted =
        (size_t)toon_pool_thread_count(png->pool) * (cuts > 1 ? BANDS_PER_THREAD : 1);
    if (!make_compressors(png) || !make_bands(png, toon_min_size(wanted, useful))) {
        return toon_fail_memory(err);
    }
    if (png->animated) {
        choose_delay(png->desc.fps != 0 ? png->desc.fps : 30, png->delay);
    }
    return TOON_OK;
}

static toon_status create(toon_output *output, const toon_apng_desc *desc, bool animated,
                          const toon_palette *palette, toon_apng **out, toon_error *err)
{
    *out = NULL;
    if (!output || !desc) {
        return toon_fail(err, TOON_ERROR_ARGUMENT, "the output or the desc is NULL");
    }
    TOON_TRY(check_desc(desc, err));
    toon_apng *png = toon_alloc(&desc->png.allocator, 1, sizeof *png);
    if (!png) {
        return toon_fail_memory(err);
    }
    *png = (toon_apng){.desc = *desc, .output = output, .animated = animated};
    const toon_status status = prepare(png, palette, err);
    if (status != TOON_OK) {
        toon_apng_destroy(png);
        return status;
    }
    *out = png;
    return TOON_OK;
}

toon_status toon_apng_create(toon_output *output, const toon_apng_desc *desc, toon_apng **out,
                             toon_error *err)
{
    return create(output, desc, true, NULL, out, err);
}

static toon_status check_frame(const toon_apng *png, const toon_image *frame, toon_error *err)
{
    TOON_TRY(toon_check_image(frame ? frame : &(toon_image){0}, err));
    if (frame->width != png->desc.width || frame->height != png->desc.height) {
        return toon_fail(err, TOON_ERROR_ARGUMENT, "the frame is %dx%d, but the animation %dx%d",
                         frame->width, frame->height, png->desc.width, png->desc.height);
    }
    if (png->frames_added == png->desc.frame_count) {
        return toon_fail(err, TOON_ERROR_ARGUMENT, "the animation already has its %d frames",
                         png->desc.frame_count);
    }
    return TOON_OK;
}

toon_status toon_apng_add(toon_apng *apng, const toon_image *frame, toon_error *err)
{
    TOON_TRY(check_frame(apng, frame, err));
    if (apng->frames_added++ == 0) {
        TOON_TRY(write_header(apng, err));
    }
    apng->frame = *frame;
    apng->frame.stride = frame->stride != 0 ? frame->stride : 4 * (size_t)frame->width;
    for (size_t y = 0; y < (size_t)frame->height;) {
        y = fill_bands(apng, y);
        if (apng->bands_filled == apng->band_count ||
            apng->frames_added == apng->desc.frame_count) {
            TOON_TRY(flush(apng, err));
        }
    }
    return TOON_OK;
}

void toon_apng_destroy(toon_apng *apng)
{
    if (!apng) {
        return;
    }
    const toon_allocator *allocator = &apng->desc.png.allocator;
    for (size_t i = 0; i < apng->band_count; i++) {
        toon_free(allocator, apng->bands[i].filtered);
        toon_free(allocator, apng->bands[i].packed);
    }
    for (int i = 0; apng->compressors && i < toon_pool_thread_count(apng->pool); i++) {
        libdeflate_free_compressor(apng->compressors[i].deflater);
    }
    toon_free(allocator, apng->bands);
    toon_free(allocator, apng->compressors);
    toon_free(allocator, apng->matcher);
    toon_pool_destroy(apng->pool);
    toon_free(allocator, apng);
}

toon_status toon_encode_png(const toon_frames *frames, const toon_png_desc *desc,
                            toon_output *output, toon_error *err)
{
    const toon_apng_desc file = {frames->width, frames->height, frames->end - frames->first,
                                 frames->fps, *desc};
    toon_apng *png = NULL;
    toon_status status = create(output, &file, frames->fps != 0, frames->palette, &png, err);
    for (int i = frames->first; i < frames->end && status == TOON_OK; i++) {
        toon_image frame;
        status = frames->get(frames->source, i, &frame, err);
        status = status == TOON_OK ? toon_apng_add(png, &frame, err) : status;
    }
    toon_apng_destroy(png);
    return status;
}

toon_status toon_png_write(toon_output *output, const toon_image *image, const toon_png_desc *desc,
                           toon_error *err)
{
    toon_image still = image ? *image : (toon_image){0};
    TOON_TRY(toon_check_image(&still, err));
    const toon_frames frames = toon_frames_of_image(&still);
    return toon_encode_png(&frames, desc ? desc : &(toon_png_desc){0}, output, err);
}

toon_status toon_png_save(const char *path, const toon_image *image, const toon_png_desc *desc,
                          toon_error *err)
{
    const toon_output_desc file = {.path = path,
                                   .allocator = desc ? desc->allocator : (toon_allocator){0}};
    toon_output *output = NULL;
    TOON_TRY(toon_output_create(&file, &output, err));
    toon_status status = toon_png_write(output, image, desc, err);
    if (status == TOON_OK) {
        status = toon_output_commit(output, err);
    }
    toon_output_destroy(output);
    return status;
}
