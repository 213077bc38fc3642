/* GIF, through giflib. Every frame has the one palette and no dither, so nothing flickers. */
#include "codecs/encoder.h"

#if TOON_HAS_GIF

#include "base/error.h"
#include "base/memory.h"
#include "image/palette.h"

#include <gif_lib.h>

/* Browsers slow a delay of under two hundredths of a second to ten. */
static const double MOST_FPS = 50;
static const double LEAST_FPS = 0.002;

typedef struct gif_writer {
    const toon_frames *frames;
    toon_output *output;
    toon_status status; /* The output's. */
    toon_error *err;
    GifFileType *file;
    toon_matcher matcher;
    uint8_t row[TOON_MAX_SIZE];
} gif_writer;

/* giflib misses some failed writes, so it is told of none. */
static int write_bytes(GifFileType *file, const GifByteType *bytes, int size)
{
    gif_writer *gif = file->UserData;
    if (gif->status == TOON_OK) {
        gif->status = toon_output_write(gif->output, bytes, (size_t)size, gif->err);
    }
    return size;
}

static bool put_header(const gif_writer *gif)
{
    const toon_palette *palette = gif->frames->palette;
    GifColorType colors[TOON_MAX_COLORS] = {{0}};
    for (int i = 0; i < palette->count; i++) {
        memcpy(&colors[i], &palette->colors[i], sizeof *colors);
    }
    const int bits = GifBitSize(palette->count + palette->clear);
    const ColorMapObject map = {.ColorCount = 1 << bits, .BitsPerPixel = bits, .Colors = colors};
    EGifSetGifVersion(gif->file, true);
    return EGifPutScreenDesc(gif->file, gif->frames->width, gif->frames->height, 8,
                             palette->clear ? palette->count : 0, &map);
}

static bool put_loop(GifFileType *file)
{
    static const uint8_t for_ever[3] = {1, 0, 0};
    return EGifPutExtensionLeader(file, APPLICATION_EXT_FUNC_CODE) &&
           EGifPutExtensionBlock(file, 11, "NETSCAPE2.0") &&
           EGifPutExtensionBlock(file, sizeof for_ever, for_ever) && EGifPutExtensionTrailer(file);
}

static bool put_frame(gif_writer *gif, const toon_image *frame, int index)
{
    const toon_palette *palette = gif->frames->palette;
    const GraphicsControlBlock control = {
        .DisposalMode = palette->clear ? DISPOSE_BACKGROUND : DISPOSE_DO_NOT,
        .DelayTime = toon_frame_ticks(gif->frames, index, 100),
        .TransparentColor = palette->clear ? palette->count : NO_TRANSPARENT_COLOR,
    };
    GifByteType bytes[4];
    const int size = (int)EGifGCBToExtension(&control, bytes);
    bool ok = EGifPutExtension(gif->file, GRAPHICS_EXT_FUNC_CODE, size, bytes) &&
              EGifPutImageDesc(gif->file, 0, 0, frame->width, frame->height, false, NULL);
    for (int y = 0; ok && y < frame->height; y++) {
        toon_match_row(&gif->matcher, frame, y, gif->row);
        ok = EGifPutLine(gif->file, gif->row, frame->width);
    }
    return ok;
}

/* Given what it is here, giflib fails only for want of memory. */
static toon_status put_all(gif_writer *gif)
{
    const toon_frames *frames = gif->frames;
    bool ok = gif->file && put_header(gif) && (frames->fps == 0 || put_loop(gif->file));
    for (int i = frames->first; ok && gif->status == TOON_OK && i < frames->end; i++) {
        toon_image frame;
        TOON_TRY(frames->get(frames->source, i, &frame, gif->err));
        ok = put_frame(gif, &frame, i);
    }
    return ok ? gif->status : toon_fail_memory(gif->err);
}

toon_status toon_encode_gif(const toon_frames *frames, const toon_png_desc *desc,
                            toon_output *output, toon_error *err)
{
    if (frames->fps != 0 && (frames->fps > MOST_FPS || frames->fps < LEAST_FPS)) {
        return toon_fail(err, TOON_ERROR_ARGUMENT,
                         "a GIF cannot play %g frames a second; use %g to %g, or WebP or PNG",
                         frames->fps, LEAST_FPS, MOST_FPS);
    }
    gif_writer *gif = toon_alloc_zero(&desc->allocator, 1, sizeof *gif);
    if (!gif) {
        return toon_fail_memory(err);
    }
    gif->frames = frames;
    gif->output = output;
    gif->err = err;
    gif->file = EGifOpen(gif, write_bytes, NULL);
    toon_matcher_init(&gif->matcher, frames->palette);
    gif->status = put_all(gif);
    (void)EGifCloseFile(gif->file, NULL);
    const toon_status status = gif->status;
    toon_free(&desc->allocator, gif);
    return status;
}

#endif
