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

static bool read_png_rows(png_struct *png, png_info *info, const toon_encoded_image *image,
                          uint8_t *row, toon_shrinker *shrinker)
{
    toon_bytes rest = {image->data, image->size};
    if (setjmp(png_jmpbuf(png))) {
        return false;
    }
    png_set_read_fn(png, &rest, take_png_bytes);
    png_set_keep_unknown_chunks(png, PNG_HANDLE_CHUNK_NEVER, NULL, -1); /* All but the picture. */
    png_read_info(png, info);
    png_set_expand(png);
    png_set_strip_16(png);
    png_set_gray_to_rgb(png);
    png_read_update_info(png, info);
    if (png_get_interlace_type(png, info) != PNG_INTERLACE_NONE ||
        png_get_image_width(png, info) != image->width) {
        return false;
    }
    for (size_t y = 0; y < image->height; y++) {
        png_read_row(png, row, NULL);
        toon_shrinker_add_row(shrinker, row, png_get_channels(png, info));
    }
    return true;
}

bool toon_png_stream(const toon_encoded_image *image, const toon_limits *limits, uint8_t *row,
                     toon_shrinker *shrinker)
{
    (void)limits;
    png_struct *png =
        png_create_read_struct(PNG_LIBPNG_VER_STRING, NULL, leave_png, ignore_png_warning);
    png_info *info = png_create_info_struct(png);
    const bool done = info && read_png_rows(png, info, image, row, shrinker);
    png_destroy_read_struct(&png, &info, NULL);
    return done;
}
#else
bool toon_png_stream(const toon_encoded_image *image, const toon_limits *limits, uint8_t *row,
                     toon_shrinker *shrinker)
{
    (void)image, (void)limits, (void)row, (void)shrinker;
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

static bool read_jpeg_rows(j_decompress_ptr jpeg, const toon_encoded_image *image,
                           const toon_limits *limits, uint8_t *row, toon_shrinker *shrinker)
{
    if (setjmp(*(jmp_buf *)jpeg->client_data)) {
        return false;
    }
    jpeg_create_decompress(jpeg);
    /* A progressive image keeps all its coefficients, outside the loader's budget. */
    jpeg->mem->max_memory_to_use = (long)(limits->memory_bytes / 16 * 9);
    jpeg_mem_src(jpeg, image->data, (unsigned long)image->size);
    jpeg_read_header(jpeg, TRUE);
    jpeg->out_color_space = JCS_RGB;
    if (jpeg->image_width != image->width || jpeg->image_height != image->height) {
        return false;
    }
    jpeg_start_decompress(jpeg);
    for (size_t y = 0; y < image->height; y++) {
        jpeg_read_scanlines(jpeg, (JSAMPROW[]){row}, 1);
        toon_shrinker_add_row(shrinker, row, 3);
    }
    return true;
}

bool toon_jpeg_stream(const toon_encoded_image *image, const toon_limits *limits, uint8_t *row,
                      toon_shrinker *shrinker)
{
    jmp_buf escape;
    struct jpeg_error_mgr errors;
    struct jpeg_decompress_struct jpeg = {.err = jpeg_std_error(&errors), .client_data = &escape};
    errors.error_exit = leave_jpeg;
    errors.output_message = ignore_jpeg_warning;
    const bool done = read_jpeg_rows(&jpeg, image, limits, row, shrinker);
    jpeg_destroy_decompress(&jpeg);
    return done;
}
#else
bool toon_jpeg_stream(const toon_encoded_image *image, const toon_limits *limits, uint8_t *row,
                      toon_shrinker *shrinker)
{
    (void)image, (void)limits, (void)row, (void)shrinker;
    return false;
}
#endif
