/* WebP, lossy or lossless, through libwebp. */
#include "base/memory.h"
#include "codecs/shrink.h"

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

/* libwebp averages stored values, not light, and blackens what is clear, so it scales only what is
 * too large to hold. It keeps all of a lossless image meanwhile, outside the loader's budget. */
static bool stream(toon_shrinker *shrinker)
{
    enum {
        LOSSY = 1
    };
    const toon_encoded_image *image = shrinker->image;
    const size_t whole = 4 * image->width * image->height;
    const size_t limit = shrinker->loader->desc.limits.memory_bytes;
    WebPDecoderConfig config;
    if (whole <= limit / 4 || !WebPInitDecoderConfig(&config) ||
        WebPGetFeatures(image->data, image->size, &config.input) != VP8_STATUS_OK ||
        (whole > limit && (config.input.format != LOSSY || config.input.has_alpha))) {
        return false;
    }
    config.options.use_scaling = true;
    config.options.scaled_width = (int)shrinker->width;
    config.options.scaled_height = (int)shrinker->height;
    config.output.colorspace = MODE_RGBA;
    config.output.is_external_memory = true;
    config.output.u.RGBA = (WebPRGBABuffer){shrinker->pixels, 4 * (int)shrinker->width,
                                            4 * shrinker->width * shrinker->height};
    return WebPDecode(image->data, image->size, &config) == VP8_STATUS_OK;
}

const toon_image_decoder toon_webp_decoder = {"WebP", NULL, recognise, probe, decode, stream};
#else
static toon_status refuse(toon_encoded_image *image, toon_error *err)
{
    (void)image;
    return toon_fail(err, TOON_ERROR_UNSUPPORTED,
                     "this build reads no WebP; convert the image to PNG, or build toonrast with "
                     "libwebp-dev installed");
}

const toon_image_decoder toon_webp_decoder = {"WebP", NULL, recognise, refuse, NULL, NULL};
#endif
