/* JPEG stills, through libjpeg. The format has no alpha, so the picture goes over white. */
#include "codecs/encoder.h"

#if TOON_HAS_JPEG

#include "base/error.h"
#include "base/memory.h"

#include <setjmp.h>
#include <stdio.h>

#include <jpeglib.h>

enum {
    QUALITY = 97
};

typedef struct jpeg_writer {
    struct jpeg_compress_struct codec; /* First, so that a pointer to it is one to the whole. */
    struct jpeg_error_mgr errors;
    struct jpeg_destination_mgr destination;
    jmp_buf escape;
    toon_output *output;
    toon_status status; /* The output's. */
    toon_error *err;
    uint8_t bytes[1 << 14];
    uint8_t row[3 * TOON_MAX_SIZE];
} jpeg_writer;

static void escape(j_common_ptr codec)
{
    longjmp(((jpeg_writer *)codec)->escape, 1);
}

static void empty_buffer(j_compress_ptr codec)
{
    codec->dest->next_output_byte = ((jpeg_writer *)codec)->bytes;
    codec->dest->free_in_buffer = sizeof((jpeg_writer *)codec)->bytes;
}

static void flush(j_compress_ptr codec)
{
    jpeg_writer *jpeg = (jpeg_writer *)codec;
    const size_t size = sizeof jpeg->bytes - codec->dest->free_in_buffer;
    if (jpeg->status == TOON_OK) {
        jpeg->status = toon_output_write(jpeg->output, jpeg->bytes, size, jpeg->err);
    }
    empty_buffer(codec);
}

static boolean flush_all(j_compress_ptr codec)
{
    codec->dest->free_in_buffer = 0; /* libjpeg may not have kept it up to date. */
    flush(codec);
    return TRUE;
}

static void put_over_white(const uint8_t *rgba, size_t width, uint8_t *rgb)
{
    for (size_t i = 0; i < 3 * width; i++) {
        const uint8_t *pixel = rgba + i / 3 * 4;
        rgb[i] = (uint8_t)(255 - ((255 - pixel[i % 3]) * pixel[3] + 127) / 255);
    }
}

static void compress(jpeg_writer *jpeg, const toon_image *image)
{
    struct jpeg_compress_struct *codec = &jpeg->codec;
    jpeg_create_compress(codec);
    codec->dest = &jpeg->destination;
    codec->image_width = (JDIMENSION)image->width;
    codec->image_height = (JDIMENSION)image->height;
    codec->input_components = 3;
    codec->in_color_space = JCS_RGB;
    jpeg_set_defaults(codec);
    jpeg_set_quality(codec, QUALITY, TRUE);
    /* Colour at half the resolution would bleed across thin lines. */
    codec->comp_info[0].h_samp_factor = codec->comp_info[0].v_samp_factor = 1;
    jpeg_start_compress(codec, TRUE);
    for (size_t y = 0; y < (size_t)image->height; y++) {
        put_over_white(image->pixels + y * image->stride, (size_t)image->width, jpeg->row);
        jpeg_write_scanlines(codec, &(JSAMPROW){jpeg->row}, 1);
    }
    jpeg_finish_compress(codec);
}

/* Given what it is here, libjpeg fails only for want of memory. */
static toon_status try_to_compress(jpeg_writer *jpeg, const toon_image *image)
{
    if (setjmp(jpeg->escape)) {
        return toon_fail_memory(jpeg->err);
    }
    compress(jpeg, image);
    return jpeg->status;
}

toon_status toon_encode_jpeg(const toon_frames *frames, const toon_png_desc *desc,
                             toon_output *output, toon_error *err)
{
    if (frames->fps != 0) {
        return toon_fail(err, TOON_ERROR_ARGUMENT,
                         "a JPEG holds one picture; number the files, as in frame-%%04d.jpg, or "
                         "use GIF, WebP or PNG");
    }
    toon_image image;
    TOON_TRY(frames->get(frames->source, frames->first, &image, err));
    jpeg_writer *jpeg = toon_alloc_zero(&desc->allocator, 1, sizeof *jpeg);
    if (!jpeg) {
        return toon_fail_memory(err);
    }
    jpeg->output = output;
    jpeg->err = err;
    jpeg->codec.err = jpeg_std_error(&jpeg->errors);
    jpeg->errors.error_exit = escape;
    jpeg->destination.init_destination = empty_buffer;
    jpeg->destination.empty_output_buffer = flush_all;
    jpeg->destination.term_destination = flush;
    const toon_status status = try_to_compress(jpeg, &image);
    jpeg_destroy_compress(&jpeg->codec);
    toon_free(&desc->allocator, jpeg);
    return status;
}

#endif
