/* A still is written as an animation of one frame, without the animation's chunks. */
#include <toonrast/png.h>

#include "base/error.h"
#include "base/maths.h"
#include "base/memory.h"
#include "base/pool.h"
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
    MAX_SLOTS = 4, /* A frame is compressed by one thread, so this many are held to share out. */
    ROWS_PER_JOB = 32,
    SEQUENCE_SIZE = 4,
};

/* A frame on its way out. */
typedef struct slot {
    struct libdeflate_compressor *compressor;
    uint8_t *filtered;
    uint8_t *packed; /* After room for a sequence number. */
    size_t packed_size;
} slot;

struct toon_apng {
    toon_apng_desc desc;
    toon_output *output;
    bool animated;
    uint16_t delay[2]; /* Seconds, as a fraction. */
    toon_pool *pool;
    size_t row_size, filtered_size, packed_room;
    slot slots[MAX_SLOTS];
    size_t slot_count, slots_filled;
    int frames_added, frames_written;
    uint32_t sequence;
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

static toon_status write_frame(toon_apng *png, const slot *frame, toon_error *err)
{
    if (png->animated) {
        uint8_t control[26] = {0}; /* It replaces the whole picture, alpha included. */
        put_big_endian(control, png->sequence++, 4);
        put_big_endian(control + 4, (uint32_t)png->desc.width, 4);
        put_big_endian(control + 8, (uint32_t)png->desc.height, 4);
        put_big_endian(control + 20, png->delay[0], 2);
        put_big_endian(control + 22, png->delay[1], 2);
        TOON_TRY(write_chunk(png->output, "fcTL", control, sizeof control, err));
    }
    if (png->frames_written++ == 0) {
        return write_chunk(png->output, "IDAT", frame->packed + SEQUENCE_SIZE, frame->packed_size,
                           err);
    }
    put_big_endian(frame->packed, png->sequence++, SEQUENCE_SIZE);
    return write_chunk(png->output, "fdAT", frame->packed, SEQUENCE_SIZE + frame->packed_size, err);
}

static void filter_rows(void *context, size_t job, int worker)
{
    (void)worker;
    const toon_apng *png = context;
    const toon_image *frame = &png->frame;
    uint8_t *filtered = png->slots[png->slots_filled].filtered;
    const size_t end = toon_min_size((job + 1) * ROWS_PER_JOB, (size_t)frame->height);
    for (size_t y = job * ROWS_PER_JOB; y < end; y++) {
        const uint8_t *row = frame->pixels + y * frame->stride;
        toon_png_filter_row(row, y > 0 ? row - frame->stride : NULL, png->row_size,
                            filtered + y * (png->row_size + 1));
    }
}

/* Neighbouring indices say nothing of each other, so their rows take no filter. */
static void index_rows(const toon_apng *png)
{
    uint8_t *row = png->slots[png->slots_filled].filtered;
    for (int y = 0; y < png->frame.height; y++, row += png->row_size + 1) {
        row[0] = 0;
        toon_match_row(png->matcher, &png->frame, y, row + 1);
    }
}

static void compress_frame(void *context, size_t job, int worker)
{
    (void)worker;
    toon_apng *png = context;
    slot *frame = &png->slots[job];
    frame->packed_size =
        libdeflate_zlib_compress(frame->compressor, frame->filtered, png->filtered_size,
                                 frame->packed + SEQUENCE_SIZE, png->packed_room);
}

static toon_status flush(toon_apng *png, toon_error *err)
{
    const size_t count = png->slots_filled;
    png->slots_filled = 0;
    toon_pool_run(png->pool, count, compress_frame, png);
    for (size_t i = 0; i < count; i++) {
        TOON_TRY(write_frame(png, &png->slots[i], err));
    }
    return png->frames_written == png->desc.frame_count
               ? write_chunk(png->output, "IEND", (const uint8_t *)"", 0, err)
               : TOON_OK;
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
    TOON_TRY(toon_pool_create(&desc->allocator, desc->thread_count, &png->pool, err));
    png->row_size = (palette ? 1 : 4) * (size_t)png->desc.width;
    png->filtered_size = (png->row_size + 1) * (size_t)png->desc.height;
    png->packed_room = libdeflate_zlib_compress_bound(NULL, png->filtered_size);
    const int useful = toon_min_int(toon_pool_thread_count(png->pool), png->desc.frame_count);
    png->slot_count = (size_t)toon_min_int(useful, MAX_SLOTS);
    for (size_t i = 0; i < png->slot_count; i++) {
        slot *each = &png->slots[i];
        each->compressor = libdeflate_alloc_compressor(desc->compression ? desc->compression
                                                                         : DEFAULT_COMPRESSION);
        each->filtered = toon_alloc(&desc->allocator, png->filtered_size, 1);
        each->packed = toon_alloc(&desc->allocator, SEQUENCE_SIZE + png->packed_room, 1);
        if (!each->compressor || !each->filtered || !each->packed) {
            return toon_fail_memory(err);
        }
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
    if (apng->matcher) {
        index_rows(apng);
    } else {
        toon_pool_run(apng->pool, toon_divide_up((size_t)frame->height, ROWS_PER_JOB), filter_rows,
                      apng);
    }
    const bool full = ++apng->slots_filled == apng->slot_count;
    return full || apng->frames_added == apng->desc.frame_count ? flush(apng, err) : TOON_OK;
}

void toon_apng_destroy(toon_apng *apng)
{
    if (!apng) {
        return;
    }
    const toon_allocator *allocator = &apng->desc.png.allocator;
    for (size_t i = 0; i < apng->slot_count; i++) {
        libdeflate_free_compressor(apng->slots[i].compressor);
        toon_free(allocator, apng->slots[i].filtered);
        toon_free(allocator, apng->slots[i].packed);
    }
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
