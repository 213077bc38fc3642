/* WebP, lossy or lossless, through libwebp. */
#include "base/memory.h"
#include "codecs/decoder.h"

static bool recognise(const uint8_t *data, size_t size)
{
    return size >= 12 && memcmp(data, "RIFF", 4) == 0 && memcmp(data + 8, "WEBP", 4) == 0;
}

#if TOON_HAS_WEBP
#include <webp/decode.h>

static toon_status probe(toon_encoded_image *image, toon_error *err)
{
    if (toon_little_endian(image->data + 4, 4) > image->size - 8) {
        return toon_image_cut_short(image, err);
    }
    WebPBitstreamFeatures features;
    if (WebPGetFeatures(image->data, image->size, &features) != VP8_STATUS_OK) {
        return toon_image_damaged("the WebP header", err);
    }
    image->width = (size_t)features.width;
    image->height = (size_t)features.height;
    return features.has_animation ? toon_image_unsupported("animated WebP", err) : TOON_OK;
}

static toon_status decode(const toon_allocator *allocator, const toon_encoded_image *image,
                          uint8_t **out, toon_error *err)
{
    const size_t stride = 4 * image->width;
    uint8_t *pixels = toon_alloc(allocator, image->height, stride);
    if (!pixels) {
        return toon_fail_memory(err);
    }
    *out =
        WebPDecodeRGBAInto(image->data, image->size, pixels, image->height * stride, (int)stride);
    toon_free(allocator, *out ? NULL : pixels);
    return *out ? TOON_OK : toon_image_damaged("the WebP", err);
}

const toon_image_decoder toon_webp_decoder = {"WebP", NULL, recognise, probe, decode};
#else
static toon_status refuse(toon_encoded_image *image, toon_error *err)
{
    (void)image;
    return toon_fail(err, TOON_ERROR_UNSUPPORTED,
                     "this build reads no WebP; convert the image to PNG, or build toonrast with "
                     "libwebp-dev installed");
}

const toon_image_decoder toon_webp_decoder = {"WebP", NULL, recognise, refuse, NULL};
#endif
