/* Lossless WebP, through libwebp. An animation is each frame as a still, joined by libwebpmux,
 * which holds them, compressed, until the last. */
#include "codecs/encoder.h"

#if TOON_HAS_WEBP && TOON_HAS_WEBPMUX

#include "base/error.h"
#include "base/maths.h"

#include <webp/encode.h>
#include <webp/mux.h>

/* libwebp's own range is 0 to 9. */
static int effort_of(const toon_png_desc *desc)
{
    return desc->compression > 0 ? toon_min_int(desc->compression, 10) - 1 : 1;
}

static bool compress(const toon_image *image, const toon_png_desc *desc, WebPMemoryWriter *out)
{
    WebPConfig config;
    WebPPicture picture;
    if (!WebPConfigInit(&config) || !WebPConfigLosslessPreset(&config, effort_of(desc)) ||
        !WebPPictureInit(&picture)) {
        return false;
    }
    config.exact = 1; /* A game's filter reads the colours of clear pixels too. */
    picture.use_argb = 1;
    picture.width = image->width;
    picture.height = image->height;
    picture.writer = WebPMemoryWrite;
    picture.custom_ptr = out;
    const bool ok = WebPPictureImportRGBA(&picture, image->pixels, (int)image->stride) &&
                    WebPEncode(&config, &picture);
    WebPPictureFree(&picture);
    return ok;
}

static toon_status add_frame(WebPMux *mux, const toon_frames *frames, int index,
                             const toon_png_desc *desc, toon_error *err)
{
    toon_image image;
    TOON_TRY(frames->get(frames->source, index, &image, err));
    WebPMemoryWriter still;
    WebPMemoryWriterInit(&still);
    bool ok = compress(&image, desc, &still);
    const WebPMuxFrameInfo frame = {
        .bitstream = {still.mem, still.size},
        .duration = toon_frame_ticks(frames, index, 1000),
        .id = WEBP_CHUNK_ANMF,
        .blend_method = WEBP_MUX_NO_BLEND,
    };
    ok = ok && (frames->fps != 0 ? WebPMuxPushFrame(mux, &frame, 1)
                                 : WebPMuxSetImage(mux, &frame.bitstream, 1)) == WEBP_MUX_OK;
    WebPMemoryWriterClear(&still);
    return ok ? TOON_OK : toon_fail_memory(err);
}

static toon_status assemble(WebPMux *mux, const toon_frames *frames, const toon_png_desc *desc,
                            WebPData *out, toon_error *err)
{
    const WebPMuxAnimParams for_ever = {.bgcolor = 0, .loop_count = 0};
    if (!mux || (frames->fps != 0 && WebPMuxSetAnimationParams(mux, &for_ever) != WEBP_MUX_OK)) {
        return toon_fail_memory(err);
    }
    for (int i = frames->first; i < frames->end; i++) {
        TOON_TRY(add_frame(mux, frames, i, desc, err));
    }
    return WebPMuxAssemble(mux, out) == WEBP_MUX_OK ? TOON_OK : toon_fail_memory(err);
}

toon_status toon_encode_webp(const toon_frames *frames, const toon_png_desc *desc,
                             toon_output *output, toon_error *err)
{
    if (toon_max_int(frames->width, frames->height) > WEBP_MAX_DIMENSION) {
        return toon_fail(err, TOON_ERROR_LIMIT, "a WebP has at most %d pixels a side; use PNG",
                         WEBP_MAX_DIMENSION);
    }
    WebPMux *mux = WebPMuxNew();
    WebPData file = {0};
    toon_status status = assemble(mux, frames, desc, &file, err);
    status = status == TOON_OK ? toon_output_write(output, file.bytes, file.size, err) : status;
    WebPDataClear(&file);
    WebPMuxDelete(mux);
    return status;
}

#endif
