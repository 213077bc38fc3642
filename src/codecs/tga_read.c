/* TGA, which stb_image would read as whole when it is cut short. */
#include "base/maths.h"
#include "base/memory.h"
#include "codecs/shrink.h"
#include "codecs/stb.h"

/* TGA has no signature, so this is a check for a header that makes sense. */
static bool is_tga(const uint8_t *data, size_t size)
{
    if (size < 18 || data[1] > 1) {
        return false;
    }
    const int type = data[2] & ~8;
    const int bits = data[16];
    return (data[1] ? type == 1 : type == 2 || type == 3) &&
           (bits == 8 || bits == 15 || bits == 16 || bits == 24 || bits == 32);
}

static size_t head_size(const uint8_t *data)
{
    const size_t palette = toon_little_endian(data + 3, 2) +
                           toon_little_endian(data + 5, 2) * toon_divide_up(data[7], 8);
    return 18U + data[0] + (data[1] ? palette : 0);
}

/* Returns the end of the `left` pixels that start `at`, or 0 if the file ends first. If `exact`,
 * they must also end with a packet. */
static size_t skip_pixels(const toon_encoded_image *image, uint64_t at, size_t left, bool exact)
{
    const uint8_t *data = image->data;
    const size_t pixel = toon_divide_up(data[16], 8);
    if ((data[2] & 8) == 0) {
        at += (uint64_t)left * pixel;
        left = 0;
    }
    while (left > 0 && at < image->size) { /* A packet repeats one pixel, or lists several. */
        if (exact && (data[at] & 127U) >= left) {
            return 0;
        }
        const size_t count = toon_min_size((data[at] & 127U) + 1, left);
        at += 1 + (data[at] & 128 ? pixel : count * pixel);
        left -= count;
    }
    return left == 0 && at <= image->size ? (size_t)at : 0;
}

static toon_status probe(toon_encoded_image *image, toon_error *err)
{
    image->width = toon_little_endian(image->data + 12, 2);
    image->height = toon_little_endian(image->data + 14, 2);
    return skip_pixels(image, head_size(image->data), image->width * image->height, false)
               ? TOON_OK
               : toon_image_cut_short(image, err);
}

static void mirror_rows(uint8_t *pixels, size_t width, size_t height)
{
    for (uint8_t *row = pixels; row < pixels + 4 * width * height; row += 4 * width) {
        for (size_t at = 0; at < 4 * (width / 2); at++) {
            uint8_t *opposite = &row[4 * (width - 1 - at / 4) + at % 4];
            const uint8_t byte = row[at];
            row[at] = *opposite;
            *opposite = byte;
        }
    }
}

static toon_status decode_as_stored(const toon_allocator *allocator,
                                    const toon_encoded_image *image, uint8_t **out, toon_error *err)
{
    TOON_TRY(toon_stb_decode(allocator, image, out, err));
    if (image->data[17] & 0x10) { /* Right to left, which stb_image overlooks. */
        mirror_rows(*out, image->width, image->height);
    }
    return TOON_OK;
}

/* Many programs write the fourth byte as 0 when they have no alpha to put there. */
static void mend_alpha(uint8_t *pixels, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        if (pixels[4 * i + 3] != 0) {
            return;
        }
    }
    for (size_t i = 0; i < count; i++) {
        pixels[4 * i + 3] = 255;
    }
}

static toon_status decode(const toon_allocator *allocator, const toon_encoded_image *image,
                          uint8_t **out, toon_error *err)
{
    TOON_TRY(decode_as_stored(allocator, image, out, err));
    mend_alpha(*out, image->width * image->height);
    return TOON_OK;
}

/* `starts` has room for each row's, and for the end of the last. */
static bool add_rows(toon_shrinker *shrinker, size_t *starts)
{
    const toon_encoded_image *image = shrinker->image;
    const toon_row_format format = {head_size(image->data), 14, 2, decode_as_stored};
    bool ok = true;
    starts[0] = format.head_size;
    for (size_t i = 0; ok && i < image->height; i++) {
        starts[i + 1] = skip_pixels(image, starts[i], image->width, true);
        ok = starts[i + 1] != 0;
    }
    for (size_t y = 0; ok && y < image->height; y++) {
        const size_t i = image->data[17] & 0x20 ? y : image->height - 1 - y;
        ok = toon_shrinker_add_stored_row(shrinker, &format, starts[i], starts[i + 1]);
    }
    return ok;
}

static bool stream(toon_shrinker *shrinker)
{
    const toon_allocator *allocator = &shrinker->loader->allocator;
    size_t *starts = toon_alloc(allocator, shrinker->image->height + 1, sizeof *starts);
    const bool done = starts && add_rows(shrinker, starts);
    if (done) {
        mend_alpha(shrinker->pixels, shrinker->width * shrinker->height);
    }
    toon_free(allocator, starts);
    return done;
}

const toon_image_decoder toon_tga_decoder = {"TGA", NULL, is_tga, probe, decode, stream};
