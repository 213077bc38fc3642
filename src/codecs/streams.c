/* PNG and JPEG a row at a time, which libpng and libjpeg can do, and the usual decoders cannot. */
#include "codecs/shrink.h"

#include <setjmp.h>
#include <stdio.h> /* jpeglib.h needs it. */
#include <string.h>

#if TOON_HAS_PNG
#include <png.h>

static void leave_png(png_struct *png, const char *message)
{
    (void)message;
    png_longjmp(png, 1);
}

static void ignore_png_warning(png_struct *png, const char *message)
{
    (void)png, (void)message;
}

static void take_png_bytes(png_struct *png, png_byte *out, size_t size)
{
    toon_bytes *rest = png_get_io_ptr(png);
    if (size > rest->size) {
        png_longjmp(png, 1);
    }
    memcpy(out, rest->data, size);
    *rest = (toon_bytes){rest->data + size, rest->size - size};
}

/* An interlaced image holds its passes one after another, so each has a reader of its own, and they
 * all put their pixels into the same row. */
typedef struct pass_reader {
    png_struct *png;
    png_info *info;
    toon_bytes rest;
} pass_reader;

/* Returns the number of passes, or 0 if it fails. */
static int start_pass(pass_reader *reader, const toon_encoded_image *image, int pass)
{
    reader->png =
        png_create_read_struct(PNG_LIBPNG_VER_STRING, NULL, leave_png, ignore_png_warning);
    reader->info = png_create_info_struct(reader->png);
    reader->rest = (toon_bytes){image->data, image->size};
    png_struct *png = reader->png;
    if (!reader->info) {
        return 0;
    }
    if (setjmp(png_jmpbuf(png))) {
        return 0;
    }
    png_set_read_fn(png, &reader->rest, take_png_bytes);
    png_set_keep_unknown_chunks(png, PNG_HANDLE_CHUNK_NEVER, NULL, -1); /* All but the picture. */
    png_read_info(png, reader->info);
    png_set_expand(png);
    png_set_strip_16(png);
    png_set_gray_to_rgb(png);
    const int passes = png_set_interlace_handling(png);
    png_read_update_info(png, reader->info);
    for (size_t i = 0; i < (size_t)pass * image->height; i++) {
        png_read_row(png, NULL, NULL);
    }
    return png_get_image_width(png, reader->info) == image->width ? passes : 0;
}

static bool read_png_row(png_struct *png, uint8_t *row)
{
    if (setjmp(png_jmpbuf(png))) {
        return false;
    }
    png_read_row(png, row, NULL);
    return true;
}

static bool read_png_rows(pass_reader *readers, toon_shrinker *shrinker)
{
    const int passes = start_pass(readers, shrinker->image, 0);
    bool ok = passes > 0;
    for (int i = 1; ok && i < passes; i++) {
        ok = start_pass(&readers[i], shrinker->image, i) > 0;
    }
    for (size_t y = 0; ok && y < shrinker->image->height; y++) {
        for (int i = 0; i < passes; i++) {
            if (!read_png_row(readers[i].png, shrinker->row)) {
                return false;
            }
        }
        toon_shrinker_add_row(shrinker, shrinker->row,
                              png_get_channels(readers->png, readers->info));
    }
    return ok;
}

bool toon_png_stream(toon_shrinker *shrinker)
{
    pass_reader readers[PNG_INTERLACE_ADAM7_PASSES] = {{0}};
    const bool done = read_png_rows(readers, shrinker);
    for (int i = 0; i < PNG_INTERLACE_ADAM7_PASSES; i++) {
        png_destroy_read_struct(&readers[i].png, &readers[i].info, NULL);
    }
    return done;
}
#else
bool toon_png_stream(toon_shrinker *shrinker)
{
    (void)shrinker;
    return false;
}
#endif

#if TOON_HAS_JPEG
#include <jpeglib.h>

static void leave_jpeg(j_common_ptr jpeg)
{
    longjmp(*(jmp_buf *)jpeg->client_data, 1);
}

static void ignore_jpeg_warning(j_common_ptr jpeg)
{
    (void)jpeg;
}

static bool read_jpeg_rows(j_decompress_ptr jpeg, toon_shrinker *shrinker)
{
    const toon_encoded_image *image = shrinker->image;
    if (setjmp(*(jmp_buf *)jpeg->client_data)) {
        return false;
    }
    jpeg_create_decompress(jpeg);
    /* A progressive image keeps all its coefficients, outside the loader's budget. */
    jpeg->mem->max_memory_to_use = (long)(shrinker->loader->desc.limits.memory_bytes / 16 * 9);
    jpeg_mem_src(jpeg, image->data, (unsigned long)image->size);
    jpeg_read_header(jpeg, TRUE);
    jpeg->out_color_space = JCS_RGB;
    if (jpeg->image_width != image->width || jpeg->image_height != image->height) {
        return false;
    }
    jpeg_start_decompress(jpeg);
    for (size_t y = 0; y < image->height; y++) {
        jpeg_read_scanlines(jpeg, &shrinker->row, 1);
        toon_shrinker_add_row(shrinker, shrinker->row, 3);
    }
    return true;
}

bool toon_jpeg_stream(toon_shrinker *shrinker)
{
    jmp_buf escape;
    struct jpeg_error_mgr errors;
    struct jpeg_decompress_struct jpeg = {.err = jpeg_std_error(&errors), .client_data = &escape};
    errors.error_exit = leave_jpeg;
    errors.output_message = ignore_jpeg_warning;
    const bool done = read_jpeg_rows(&jpeg, shrinker);
    jpeg_destroy_decompress(&jpeg);
    return done;
}
#else
bool toon_jpeg_stream(toon_shrinker *shrinker)
{
    (void)shrinker;
    return false;
}
#endif
