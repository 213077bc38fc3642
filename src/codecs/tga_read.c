/* TGA, which stb_image would read as whole when it is cut short. */
#include "base/maths.h"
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

static toon_status probe(toon_encoded_image *image, toon_error *err)
{
    const uint8_t *data = image->data;
    image->width = toon_little_endian(data + 12, 2);
    image->height = toon_little_endian(data + 14, 2);
    const size_t pixel = toon_divide_up(data[16], 8);
    const size_t palette = toon_little_endian(data + 3, 2) +
                           toon_little_endian(data + 5, 2) * toon_divide_up(data[7], 8);
    uint64_t at = 18U + data[0] + (data[1] ? palette : 0);
    size_t left = image->width * image->height;
    if ((data[2] & 8) == 0) {
        at += (uint64_t)left * pixel;
        left = 0;
    }
    while (left > 0 && at < image->size) { /* A packet repeats one pixel, or lists several. */
        const size_t count = toon_min_size((data[at] & 127U) + 1, left);
        at += 1 + (data[at] & 128 ? pixel : count * pixel);
        left -= count;
    }
    return left == 0 && at <= image->size ? TOON_OK : toon_image_cut_short(image, err);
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

/* Many programs write the fourth byte as 0 when they have no alpha to put there. */
static toon_status decode(const toon_allocator *allocator, const toon_encoded_image *image,
                          uint8_t **out, toon_error *err)
{
    TOON_TRY(toon_stb_decode(allocator, image, out, err));
    if (image->data[17] & 0x10) { /* Right to left, which stb_image overlooks. */
        mirror_rows(*out, image->width, image->height);
    }
    const size_t size = 4 * image->width * image->height;
    for (size_t at = 3; at < size; at += 4) {
        if ((*out)[at] != 0) {
            return TOON_OK;
        }
    }
    for (size_t at = 3; at < size; at += 4) {
        (*out)[at] = 255;
    }
    return TOON_OK;
}

const toon_image_decoder toon_tga_decoder = {"TGA", NULL, is_tga, probe, decode};
