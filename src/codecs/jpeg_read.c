/* JPEG, on some of whose tables stb_image would overrun. */
#include "base/maths.h"
#include "codecs/shrink.h"
#include "codecs/stb.h"

enum {
    MAX_JPEG_SCANS = 100 /* Encoders write about 10, and each costs a pass over the image. */
};

/* Each table has a type, 16 counts, and that many symbols: at most 256. */
static bool huffman_tables_fit(const uint8_t *body, size_t length)
{
    while (length >= 17) {
        size_t symbols = 0;
        for (int i = 1; i <= 16; i++) {
            symbols += body[i];
        }
        if (symbols > 256 || symbols > length - 17) {
            return false;
        }
        body += 17 + symbols;
        length -= 17 + symbols;
    }
    return length == 0;
}

/* Every component's sampling factors must divide the largest. */
static bool read_jpeg_frame(toon_encoded_image *image, const uint8_t *body, size_t length)
{
    if (length < 6 || length > 6 + 3 * 4 || image->width != 0) {
        return false;
    }
    image->height = toon_big_endian(body + 1, 2);
    image->width = toon_big_endian(body + 3, 2);
    for (int shift = 0; shift <= 4; shift += 4) {
        int most = 0;
        for (size_t at = 7; at < length; at += 3) {
            most = toon_max_int(most, body[at] >> shift & 15);
        }
        for (size_t at = 7; at < length; at += 3) {
            const int factor = body[at] >> shift & 15;
            if (factor == 0 || most % factor != 0) {
                return false;
            }
        }
    }
    return image->width != 0;
}

static toon_status check_jpeg_segment(toon_encoded_image *image, uint8_t marker,
                                      const uint8_t *body, size_t length, toon_error *err)
{
    if (marker == 0xC4) {
        return huffman_tables_fit(body, length) ? TOON_OK
                                                : toon_image_damaged("a JPEG Huffman table", err);
    }
    if (marker >= 0xC0 && marker <= 0xC2) {
        image->progressive = marker == 0xC2;
        return read_jpeg_frame(image, body, length) ? TOON_OK
                                                    : toon_image_damaged("the JPEG header", err);
    }
    return marker >> 4 == 0xC ? toon_image_unsupported("lossless and arithmetic JPEG", err)
                              : TOON_OK;
}

static toon_status probe(toon_encoded_image *image, toon_error *err)
{
    const uint8_t *data = image->data;
    int scans = 0;
    for (size_t at = 2; at + 1 < image->size;) {
        const uint8_t marker = data[at + 1];
        if (data[at] != 0xFF || marker == 0 || marker == 0xFF ||
            (marker >= 0xD0 && marker <= 0xD8)) {
            at++; /* Coded data, padding, or a marker with no segment. */
            continue;
        }
        if (marker == 0xD9) { /* The end. A block of 8 x 8 pixels takes at least a bit. */
            image->pixels_per_byte = 1024;
            return scans > 0 ? TOON_OK : toon_image_cut_short(image, err);
        }
        const size_t length = at + 4 <= image->size ? toon_big_endian(data + at + 2, 2) : 0;
        if (length < 2 || length > image->size - at - 2) {
            break;
        }
        if (marker == 0xDA && ++scans > MAX_JPEG_SCANS) {
            return toon_fail(err, TOON_ERROR_LIMIT,
                             "the JPEG has more than %d scans; save it again", MAX_JPEG_SCANS);
        }
        TOON_TRY(check_jpeg_segment(image, marker, data + at + 4, length - 2, err));
        at += 2 + length;
    }
    return toon_image_cut_short(image, err);
}

const toon_image_decoder toon_jpeg_decoder = {"JPEG", "\xFF\xD8",      NULL,
                                              probe,  toon_stb_decode, toon_jpeg_stream};
