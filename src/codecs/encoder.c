#include "codecs/encoder.h"

#include "base/error.h"
#include "base/memory.h"
#include "base/text.h"
#include "io/path.h"

#include <stdio.h>

static const toon_encoder encoders[] = {
    {".png", "PNG", toon_encode_png},
    {".apng", "APNG", toon_encode_png},
};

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
            return TOON_OK;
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
