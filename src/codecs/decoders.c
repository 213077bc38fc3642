/* The table of image decoders, and the checks that hold for them all. */
#include "base/memory.h"
#include "codecs/decoder.h"

#include <limits.h>

/* The first to recognise a file decodes it, so TGA, which has no signature, comes last. */
static const toon_image_decoder *const decoders[] = {&toon_png_decoder, &toon_jpeg_decoder,
                                                     &toon_webp_decoder, &toon_bmp_decoder,
                                                     &toon_tga_decoder};

static toon_status refuse(toon_text start, toon_error *err)
{
    static const struct {
        char signature[8], name[12];
    } others[] = {{"\xABKTX", "KTX"}, {"DDS ", "DDS"},       {"GIF8", "GIF"},       {"II*", "TIFF"},
                  {"MM", "TIFF"},     {"8BPS", "Photoshop"}, {"v/1\x01", "OpenEXR"}};
    for (size_t i = 0; i < TOON_COUNT_OF(others); i++) {
        if (toon_text_starts(start, others[i].signature)) {
            return toon_image_unsupported(others[i].name, err);
        }
    }
    return toon_fail(err, TOON_ERROR_FORMAT, "%s; use a PNG, JPEG, WebP, TGA or BMP image",
                     toon_text_is_empty(start) ? "the file is empty"
                                               : "the content is not a known image");
}

static toon_status probe_by_content(toon_encoded_image *image, toon_error *err)
{
    const toon_text start = toon_text_in(image->data, image->size);
    for (size_t i = 0; i < TOON_COUNT_OF(decoders); i++) {
        const toon_image_decoder *decoder = decoders[i];
        if (decoder->signature ? toon_text_starts(start, decoder->signature)
                               : decoder->recognise(image->data, image->size)) {
            image->decoder = decoder;
            return decoder->probe(image, err);
        }
    }
    return refuse(start, err);
}

toon_status toon_image_probe(const toon_limits *limits, const uint8_t *data, size_t size,
                             toon_encoded_image *out, toon_error *err)
{
    *out = (toon_encoded_image){.data = data ? data : (const uint8_t *)"", .size = data ? size : 0};
    if (size > INT_MAX / 2) {
        return toon_fail(err, TOON_ERROR_LIMIT, "the image file is 1 GiB or more; scale it down");
    }
    TOON_TRY(probe_by_content(out, err));
    if (out->width == 0 || out->height == 0) {
        return toon_image_damaged("the image's header", err);
    }
    if (out->width > TOON_MAX_SIZE || out->height > TOON_MAX_SIZE) {
        return toon_fail(err, TOON_ERROR_LIMIT,
                         "the image is %zux%zu, past %d on a side; scale it down", out->width,
                         out->height, TOON_MAX_SIZE);
    }
    if (out->width * out->height > limits->image_pixels) {
        return toon_fail(err, TOON_ERROR_LIMIT,
                         "the image is %zux%zu, past %zu pixels; scale it down, or raise "
                         "limits.image_pixels",
                         out->width, out->height, limits->image_pixels);
    }
    if (out->pixels_per_byte != 0 && out->width * out->height / out->pixels_per_byte > out->size) {
        return toon_fail(
            err, TOON_ERROR_FORMAT,
            "the image claims %zux%zu pixels, more than its %zu bytes can hold; export it again",
            out->width, out->height, out->size);
    }
    return TOON_OK;
}
