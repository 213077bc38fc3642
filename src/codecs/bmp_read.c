/* BMP, which stb_image would read as whole when it is cut short. */
#include "codecs/shrink.h"
#include "codecs/stb.h"

static uint64_t row_size(const toon_encoded_image *image)
{
    return ((uint64_t)image->width * toon_little_endian(image->data + 28, 2) + 31) / 32 * 4;
}

static toon_status probe(toon_encoded_image *image, toon_error *err)
{
    const uint8_t *data = image->data;
    if (image->size < 54) {
        return toon_image_cut_short(image, err);
    }
    const size_t start = toon_little_endian(data + 10, 4);
    const size_t header = toon_little_endian(data + 14, 4);
    const size_t bits = toon_little_endian(data + 28, 2);
    const size_t compression = toon_little_endian(data + 30, 4);
    if (header < 40 || header > 124 || (compression != 0 && compression != 3)) {
        return toon_image_unsupported("compressed and OS/2 BMP", err);
    }
    const uint32_t height = toon_little_endian(data + 22, 4);
    image->width = toon_little_endian(data + 18, 4);
    image->height = height > INT32_MAX ? 0U - height : height; /* Negative means top row first. */
    if (bits == 0 || start < 14 + header + (bits < 16 ? 4 : 0)) {
        return toon_image_damaged("the BMP header", err);
    }
    if (bits < 16) {
        image->palette_at = 14 + header;
        image->palette_size = start - image->palette_at;
    }
    const uint64_t row = row_size(image);
    const bool whole =
        start <= image->size && (row == 0 || image->height <= (image->size - start) / row);
    return whole ? TOON_OK : toon_image_cut_short(image, err);
}

static void set_pixel_offset(uint8_t *copy, size_t palette_at)
{
    copy[10] = (uint8_t)(palette_at + 1024);
    copy[11] = (uint8_t)((palette_at + 1024) >> 8);
}

static toon_status decode(const toon_allocator *allocator, const toon_encoded_image *image,
                          uint8_t **out, toon_error *err)
{
    return toon_stb_decode_padded(allocator, image, 1024, set_pixel_offset, out, err);
}

static bool stream(toon_shrinker *shrinker)
{
    const toon_encoded_image *image = shrinker->image;
    const toon_row_format format = {toon_little_endian(image->data + 10, 4), 22, 4, decode};
    const bool top_first = toon_little_endian(image->data + 22, 4) > INT32_MAX;
    const size_t size = (size_t)row_size(image);
    /* Whether a fourth byte without a mask is alpha shows only in the whole image. */
    bool ok = image->data[28] != 32 || image->data[30] != 0;
    for (size_t y = 0; ok && y < image->height; y++) {
        const size_t at = format.head_size + size * (top_first ? y : image->height - 1 - y);
        ok = toon_shrinker_add_stored_row(shrinker, &format, at, at + size);
    }
    return ok;
}

const toon_image_decoder toon_bmp_decoder = {"BMP", "BM", NULL, probe, decode, stream};
