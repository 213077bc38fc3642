#include "codecs/encoder.h"

#include "base/error.h"
#include "base/memory.h"
#include "base/text.h"
#include "io/path.h"

#include <math.h>
#include <stdio.h>

#if !TOON_HAS_GIF
#define toon_encode_gif NULL
#endif
#if !TOON_HAS_WEBP || !TOON_HAS_WEBPMUX
#define toon_encode_webp NULL
#endif
#if !TOON_HAS_JPEG
#define toon_encode_jpeg NULL
#endif

static const toon_encoder encoders[] = {
    {".png", "PNG", toon_encode_png, .package = NULL},
    {".apng", "APNG", toon_encode_png, .package = NULL},
    {".gif", "GIF", toon_encode_gif, .package = "libgif-dev", .needs_palette = true},
    {".webp", "WebP", toon_encode_webp, .package = "libwebp-dev"},
    {".jpg", "JPEG", toon_encode_jpeg, .package = "libjpeg-dev"},
    {".jpeg", "JPEG", toon_encode_jpeg, .package = "libjpeg-dev"},
};

int toon_frame_ticks(const toon_frames *frames, int index, int rate)
{
    const double each = frames->fps != 0 ? rate / frames->fps : 0;
    return (int)(round((index + 1) * each) - round(index * each));
}

const char *toon_path_extension(const char *path)
{
    const char *dot = strrchr(toon_path_name(path), '.');
    const size_t length = dot ? strlen(dot + 1) : 0;
    const bool is_one =
        length >= 2 && length <= 5 && strspn(dot + 1, "0123456789") < length && !strchr(dot, '%');
    return is_one ? dot : path + strlen(path);
}

toon_status toon_choose_encoder(const char *path, const toon_encoder **out, toon_error *err)
{
    const char *extension = toon_path_extension(path);
    char known[256] = "";
    for (*out = encoders; *out < encoders + TOON_COUNT_OF(encoders); ++*out) {
        if (!*extension || toon_text_is(toon_text_of(extension), (*out)->extension)) {
            return (*out)->encode ? TOON_OK
                                  : toon_fail(err, TOON_ERROR_ARGUMENT,
                                              "this build cannot write %s; install %s and build "
                                              "toonrast again, or write PNG",
                                              (*out)->name, (*out)->package);
        }
        const size_t used = strlen(known);
        (void)snprintf(known + used, sizeof known - used, "%s%s (%s)", used ? ", " : "",
                       (*out)->name, (*out)->extension);
    }
    return toon_fail(err, TOON_ERROR_ARGUMENT,
                     "toonrast writes %s, but no %s; end the name in one of those", known,
                     extension);
}

toon_status toon_encode_raw(const toon_frames *frames, const toon_png_desc *desc,
                            toon_output *output, toon_error *err)
{
    (void)desc;
    const size_t row = 4 * (size_t)frames->width;
    for (int i = frames->first; i < frames->end; i++) {
        toon_image frame;
        TOON_TRY(frames->get(frames->source, i, &frame, err));
        const size_t rows = frame.stride == row ? (size_t)frame.height : 1; /* In one write. */
        for (size_t y = 0; y < (size_t)frame.height; y += rows) {
            TOON_TRY(toon_output_write(output, frame.pixels + y * frame.stride, rows * row, err));
        }
    }
    return TOON_OK;
}
