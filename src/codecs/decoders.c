/* stb_image trusts its input further than a stranger's file allows: it reads a short TGA or BMP as
 * if whole, skips PNG checksums and overruns on some JPEG tables. Those checks are made here. */
#include "codecs/decoder.h"

#include "base/maths.h"
#include "base/text.h"
#include "codecs/png_read.h"

#include <libdeflate.h>
#include <limits.h>

enum {
    MAX_JPEG_SCANS = 100 /* Encoders write about 10, and each costs a pass over the image. */
};

static size_t little_endian(const uint8_t *bytes, int size)
{
    size_t value = 0;
    for (int i = size - 1; i >= 0; i--) {
        value = value << 8 | bytes[i];
    }
    return value;
}

static toon_status cut_short(const char *format, toon_error *err)
{
    return toon_fail(err, TOON_ERROR_FORMAT, "the %s is cut short; copy or export it again",
                     format);
}

static toon_status damaged(const char *part, toon_error *err)
{
    return toon_fail(err, TOON_ERROR_FORMAT, "%s is damaged; copy or export the image again", part);
}

static toon_status unsupported(const char *kind, toon_error *err)
{
    return toon_fail(err, TOON_ERROR_UNSUPPORTED, "%s images are not supported; convert it to PNG",
                     kind);
}

/* Deflate makes at most 1032 bytes of one. */
static size_t png_pixels_per_byte(size_t depth, size_t color_type)
{
    static const uint8_t channels[] = {1, 1, 3, 1, 2, 1, 4, 1};
    return depth > 0 ? 1032 * 8 / (depth * channels[color_type % 8]) : 1;
}

static toon_status probe_png(toon_encoded_image *image, toon_error *err)
{
    for (toon_png_chunk chunk = {0}; toon_png_next_chunk(image, &chunk);) {
        const bool critical = (chunk.type[0] & 0x20) == 0;
        if (critical && libdeflate_crc32(0, chunk.type, 4 + chunk.size) !=
                            toon_big_endian(chunk.body + chunk.size, 4)) {
            return damaged("a PNG checksum is wrong, so the file", err);
        }
        if (toon_png_chunk_is(chunk, "IHDR") && chunk.size == 13 && image->width == 0) {
            image->width = toon_big_endian(chunk.body, 4);
            image->height = toon_big_endian(chunk.body + 4, 4);
            image->pixels_per_byte = png_pixels_per_byte(chunk.body[8], chunk.body[9]);
        } else if (toon_png_chunk_is(chunk, "PLTE")) {
            image->palette_at = (size_t)(chunk.body - image->data);
            image->palette_size = chunk.size;
        } else if (toon_png_chunk_is(chunk, "IEND")) {
            image->size = (size_t)(chunk.body - image->data) + chunk.size + 4;
            return TOON_OK;
        }
    }
    return cut_short("PNG", err);
}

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
        return huffman_tables_fit(body, length) ? TOON_OK : damaged("a JPEG Huffman table", err);
    }
    if (marker >= 0xC0 && marker <= 0xC2) {
        return read_jpeg_frame(image, body, length) ? TOON_OK : damaged("the JPEG header", err);
    }
    return marker >> 4 == 0xC ? unsupported("lossless and arithmetic JPEG", err) : TOON_OK;
}

static toon_status probe_jpeg(toon_encoded_image *image, toon_error *err)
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
            return scans > 0 ? TOON_OK : cut_short("JPEG", err);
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
    return cut_short("JPEG", err);
}

static toon_status probe_bmp(toon_encoded_image *image, toon_error *err)
{
    const uint8_t *data = image->data;
    if (image->size < 54) {
        return cut_short("BMP", err);
    }
    const size_t start = little_endian(data + 10, 4);
    const size_t header = little_endian(data + 14, 4);
    const size_t bits = little_endian(data + 28, 2);
    const size_t compression = little_endian(data + 30, 4);
    if (header < 40 || header > 124 || (compression != 0 && compression != 3)) {
        return unsupported("compressed and OS/2 BMP", err);
    }
    const uint32_t height = (uint32_t)little_endian(data + 22, 4);
    image->width = little_endian(data + 18, 4);
    image->height = height > INT32_MAX ? 0U - height : height; /* Negative means top row first. */
    if (bits == 0 || start < 14 + header + (bits < 16 ? 4 : 0)) {
        return damaged("the BMP header", err);
    }
    if (bits < 16) {
        image->palette_at = 14 + header;
        image->palette_size = start - image->palette_at;
    }
    const uint64_t row = ((uint64_t)image->width * bits + 31) / 32 * 4;
    const bool whole =
        start <= image->size && (row == 0 || image->height <= (image->size - start) / row);
    return whole ? TOON_OK : cut_short("BMP", err);
}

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

static toon_status probe_tga(toon_encoded_image *image, toon_error *err)
{
    const uint8_t *data = image->data;
    image->width = little_endian(data + 12, 2);
    image->height = little_endian(data + 14, 2);
    const size_t pixel = toon_divide_up(data[16], 8);
    const size_t palette =
        little_endian(data + 3, 2) + little_endian(data + 5, 2) * toon_divide_up(data[7], 8);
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
    return left == 0 && at <= image->size ? TOON_OK : cut_short("TGA", err);
}

static toon_status refuse(toon_text start, toon_error *err)
{
    static const struct {
        char signature[8], name[12];
    } others[] = {{"RIFF", "WebP"},      {"\xABKTX", "KTX"},    {"DDS ", "DDS"},
                  {"GIF8", "GIF"},       {"II*", "TIFF"},       {"MM", "TIFF"},
                  {"8BPS", "Photoshop"}, {"v/1\x01", "OpenEXR"}};
    for (size_t i = 0; i < sizeof others / sizeof others[0]; i++) {
        if (toon_text_starts(start, others[i].signature)) {
            return unsupported(others[i].name, err);
        }
    }
    return toon_fail(err, TOON_ERROR_FORMAT, "%s; use a PNG, JPEG, TGA or BMP image",
                     toon_text_is_empty(start) ? "the file is empty"
                                               : "the content is not a known image");
}

static toon_status probe_by_content(toon_encoded_image *image, toon_error *err)
{
    const toon_text start = toon_text_in(image->data, image->size);
    if (toon_text_starts(start, "\x89PNG\r\n\x1A\n")) {
        image->format = TOON_IMAGE_PNG;
        return probe_png(image, err);
    }
    if (toon_text_starts(start, "\xFF\xD8")) {
        image->format = TOON_IMAGE_JPEG;
        return probe_jpeg(image, err);
    }
    if (toon_text_starts(start, "BM")) {
        image->format = TOON_IMAGE_BMP;
        return probe_bmp(image, err);
    }
    image->format = TOON_IMAGE_TGA;
    return is_tga(image->data, image->size) ? probe_tga(image, err) : refuse(start, err);
}

toon_status toon_image_probe(const toon_limits *limits, const uint8_t *data, size_t size,
                             toon_encoded_image *out, toon_error *err)
{
    *out = (toon_encoded_image){.data = data ? data : (const uint8_t *)"", .size = data ? size : 0};
    if (size > INT_MAX / 2) {
        return toon_fail(err, TOON_ERROR_LIMIT, "the image file is 1 GiB or more; scale it down");
    }
    TOON_TRY(probe_by_content(out, err));
    if (out->width == 0 || out->height == 0) {
        return damaged("the image's header", err);
    }
    if (out->width > TOON_MAX_SIZE || out->height > TOON_MAX_SIZE ||
        out->width * out->height > limits->image_pixels) {
        return toon_fail(err, TOON_ERROR_LIMIT,
                         "the image is %zux%zu, past %d on a side or limits.image_pixels (%zu); "
                         "scale it down",
                         out->width, out->height, TOON_MAX_SIZE, limits->image_pixels);
    }
    if (out->pixels_per_byte != 0 && out->width * out->height / out->pixels_per_byte > out->size) {
        return toon_fail(
            err, TOON_ERROR_FORMAT,
            "the image claims %zux%zu pixels, more than its %zu bytes can hold; export it again",
            out->width, out->height, out->size);
    }
    return TOON_OK;
}
