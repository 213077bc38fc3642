/* Decoding PNG, JPEG, TGA and BMP, whole and damaged. */
#include "files/fixtures.h"
#include "support/failing_allocator.h"
#include "support/random.h"

#include <libdeflate.h>
#include <stb_image.h>
#include <stdlib.h>
#include <string.h>

/* Each is 9 x 7. The first five hold pixel_at() as closely as their format allows. */
static const struct sample {
    const char *name;
    int channels, tolerance;
} samples[] = {{"rgba.png", 4, 0},     {"packed.tga", 4, 0},      {"rgb.bmp", 3, 0},
               {"baseline.jpg", 3, 4}, {"progressive.jpg", 3, 4}, {"subsampled.jpg", 0, 0},
               {"grey.png", 0, 0},     {"palette.png", 0, 0},     {"palette.tga", 0, 0},
               {"palette.bmp", 0, 0}};

enum {
    SAMPLE_COUNT = sizeof samples / sizeof *samples
};

static int pixel_at(int x, int y, int channel)
{
    return (int[]){28 * x, 36 * y, 5 * x * y, 255 - 20 * x}[channel];
}

static buffer read_sample(const char *name)
{
    buffer path = {0};
    buffer_print(&path, "%s/tests/fuzz/seeds/image/%s", TOON_SOURCE_DIR, name);
    const buffer content = read_file((char *)path.data);
    free(path.data);
    return content;
}

/* It decodes a copy of exactly that size, so that a sanitizer sees a read past the end. */
static toon_status try_image(const void *data, size_t size, toon_error *err)
{
    void *copy = size > 0 ? memcpy(malloc(size), data, size) : NULL;
    toon_image *image = NULL;
    const toon_status status = toon_image_load_memory(
        copy, size, &(toon_load_desc){.limits.image_pixels = 1 << 16}, &image, err);
    assert_true((status == TOON_OK) == (image != NULL));
    toon_image_destroy(image);
    free(copy);
    return status;
}

static void assert_decodes_to(buffer file, const void *pixels, size_t size)
{
    toon_image *image = NULL;
    assert_ok(toon_image_load_memory(file.data, file.size, NULL, &image, &err));
    assert_int_equal(image->stride * (size_t)image->height, size);
    assert_memory_equal(image->pixels, pixels, size);
    toon_image_destroy(image);
}

static void every_format_gives_its_pixels_whatever_the_applications_stb_is_told(void **state)
{
    (void)state;
    stbi_set_flip_vertically_on_load(1);
    for (const struct sample *sample = samples; sample->channels > 0; sample++) {
        const buffer file = read_sample(sample->name);
        toon_image *image = NULL;
        assert_ok(toon_image_load_memory(file.data, file.size, NULL, &image, &err));
        assert_true(image->width == 9 && image->height == 7);
        for (int i = 0; i < 9 * 7 * 4; i++) {
            const int expected =
                i % 4 < sample->channels ? pixel_at(i / 4 % 9, i / 36, i % 4) : 255;
            assert_near(image->pixels[i], expected, sample->tolerance);
        }
        toon_image_destroy(image);
        free(file.data);
    }
    stbi_set_flip_vertically_on_load(0);
}

static void append_word(buffer *out, uint32_t value)
{
    const uint32_t big_endian = __builtin_bswap32(value);
    buffer_append(out, &big_endian, 4);
}

static void append_chunk(buffer *png, const char *type, const void *body, size_t size)
{
    append_word(png, (uint32_t)size);
    buffer_append(png, type, 4);
    buffer_append(png, body, size);
    append_word(png, libdeflate_crc32(0, png->data + png->size - size - 4, size + 4));
}

static buffer start_png(size_t width, size_t height, uint8_t depth, uint8_t color_type)
{
    const uint8_t header[13] = {[2] = (uint8_t)(width >> 8),
                                (uint8_t)width,
                                [6] = (uint8_t)(height >> 8),
                                (uint8_t)height,
                                depth,
                                color_type};
    buffer png = {0};
    buffer_append(&png, "\x89PNG\r\n\x1A\n", 8);
    append_chunk(&png, "IHDR", header, sizeof header);
    return png;
}

/* The rows go into two chunks. */
static void finish_png(buffer *png, const void *rows, size_t size)
{
    static uint8_t packed[1 << 16];
    struct libdeflate_compressor *compressor = libdeflate_alloc_compressor(6);
    const size_t packed_size =
        libdeflate_zlib_compress(compressor, rows, size, packed, sizeof packed);
    libdeflate_free_compressor(compressor);
    append_chunk(png, "IDAT", packed, 5);
    append_chunk(png, "IDAT", packed + 5, packed_size - 5);
    append_chunk(png, "IEND", "", 0);
}

static void the_quick_png_path_agrees_with_stb_on_every_filter(void **state)
{
    (void)state;
    random_source random = {4};
    for (int round = 0; round < 400; round++) {
        int width = 1 + random_below(&random, 40);
        int height = 1 + random_below(&random, 20);
        const int row_size = 1 + (round % 2 ? 4 : 3) * width;
        uint8_t rows[161 * 20];
        for (int i = 0; i < row_size * height; i++) { /* Small steps make Paeth's ties common. */
            rows[i] = (uint8_t)random_below(&random, i % row_size == 0 || round % 4 < 2 ? 5 : 256);
            const bool flat = round % 3 == 0 && i % row_size > 4 && random_below(&random, 100) > 0;
            rows[i] = flat ? 0 : rows[i];
        }
        buffer png = start_png((size_t)width, (size_t)height, 8, round % 2 ? 6 : 2);
        finish_png(&png, rows, (size_t)row_size * (size_t)height);
        uint8_t *expected =
            stbi_load_from_memory(png.data, (int)png.size, &width, &height, NULL, 4);
        assert_decodes_to(png, expected, 4 * (size_t)width * (size_t)height);
        stbi_image_free(expected);
        free(png.data);
    }
}

static void rarer_pngs_decode_too(void **state)
{
    (void)state;
    buffer keyed = start_png(2, 1, 8, 2);
    append_chunk(&keyed, "tRNS", "\0\1\0\2\0\3", 6);
    finish_png(&keyed, "\0\1\2\3\4\5\6", 7);
    assert_decodes_to(keyed, "\1\2\3\0\4\5\6\xFF", 8);

    buffer deep = start_png(1, 1, 16, 0);
    finish_png(&deep, "\0\x12\x12", 3);
    assert_decodes_to(deep, "\x12\x12\x12\xFF", 4);

    buffer past_its_palette = start_png(2, 1, 8, 3);
    append_chunk(&past_its_palette, "PLTE", "\1\2\3", 3);
    finish_png(&past_its_palette, "\0\0\x90", 3);
    assert_decodes_to(past_its_palette, "\1\2\3\xFF\0\0\0\xFF", 8);
    free(keyed.data);
    free(deep.data);
    free(past_its_palette.data);
}

static void a_tga_whose_alpha_is_all_zero_is_opaque(void **state)
{
    (void)state;
    uint8_t tga[] = {[2] = 2, [12] = 2, [14] = 1, [16] = 32, [18] = 3, 2, 1, 0, 6, 5, 4, 0};
    assert_decodes_to((buffer){tga, sizeof tga}, "\1\2\3\xFF\4\5\6\xFF", 8);
    tga[sizeof tga - 1] = 7;
    assert_decodes_to((buffer){tga, sizeof tga}, "\1\2\3\0\4\5\6\7", 8);
}

static void a_png_whose_rows_belie_its_header_is_refused(void **state)
{
    (void)state;
    static uint8_t rows[1 << 22];
    static const struct {
        size_t width, size;
        uint8_t filter;
        toon_status status;
        const char *message;
    } cases[] = {{2, 8, 0, TOON_ERROR_FORMAT, "damaged"},
                 {2, 9, 5, TOON_ERROR_FORMAT, "damaged"},
                 {2, sizeof rows, 0, TOON_ERROR_FORMAT, "damaged"},
                 {0, 1, 0, TOON_ERROR_FORMAT, "header"},
                 {16385, 9, 0, TOON_ERROR_LIMIT, "16385x1"}};
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        buffer png = start_png(cases[i].width, 1, 8, 6);
        rows[0] = cases[i].filter;
        finish_png(&png, rows, cases[i].size);
        assert_fails(try_image(png.data, png.size, &err), cases[i].status, cases[i].message);
        free(png.data);
    }
}

static void a_tiny_file_that_claims_a_huge_image_takes_no_memory(void **state)
{
    (void)state;
    buffer png = start_png(8192, 8192, 8, 6);
    finish_png(&png, "\0\1\2\3\4", 5);
    toon_image *image = NULL;
    assert_fails(toon_image_load_memory(png.data, png.size,
                                        &(toon_load_desc){.limits.memory_bytes = 4096}, &image,
                                        &err),
                 TOON_ERROR_FORMAT, "claims 8192x8192");
    free(png.data);
}

static void a_file_that_is_cut_short_never_loads(void **state)
{
    (void)state;
    for (size_t i = 0; i < SAMPLE_COUNT; i++) {
        const buffer file = read_sample(samples[i].name);
        const size_t footer = strstr(samples[i].name, ".tga") ? 26 : 0; /* It is optional. */
        assert_ok(try_image(file.data, file.size - footer, &err));
        for (size_t size = 0; size < file.size - footer; size++) {
            assert_fails(try_image(file.data, size, &err), TOON_ERROR_FORMAT,
                         size < 18 ? "" : "cut short");
        }
        free(file.data);
    }
    const uint8_t bare_header[18] = {[2] = 2, [12] = 4, [14] = 4, [16] = 32};
    assert_fails(try_image(bare_header, 18, &err), TOON_ERROR_FORMAT, "the TGA is cut short");
}

static void a_changed_byte_is_caught_in_a_png_and_harmless_elsewhere(void **state)
{
    (void)state;
    random_source random = {5};
    for (size_t i = 0; i < SAMPLE_COUNT; i++) {
        const buffer file = read_sample(samples[i].name);
        for (size_t at = 0; at < file.size; at++) {
            const uint8_t change = (uint8_t)(1 + random_below(&random, 255));
            file.data[at] ^= change;
            const toon_status status = try_image(file.data, file.size, NULL);
            file.data[at] ^= change;
            assert_true(status == TOON_OK
                            ? i != 0
                            : status >= TOON_ERROR_FORMAT && status <= TOON_ERROR_LIMIT);
        }
        free(file.data);
    }
}

static void another_format_is_named(void **state)
{
    (void)state;
    assert_fails(try_image("RIFF....WEBP", 12, &err),
                 TOON_HAS_WEBP ? TOON_ERROR_FORMAT : TOON_ERROR_UNSUPPORTED, "WebP");
    assert_fails(try_image("\xABKTX 20", 7, &err), TOON_ERROR_UNSUPPORTED, "KTX");
    assert_fails(try_image("hello", 5, &err), TOON_ERROR_FORMAT, "not a known image");
    assert_fails(try_image("", 0, &err), TOON_ERROR_FORMAT, "empty");
}

static toon_status load_texture(toon_allocator allocator, void *context, toon_error *err)
{
    const buffer *file = context;
    toon_texture *texture = NULL;
    const toon_status status =
        toon_texture_load_memory(file->data, file->size, TOON_MIPS_SRGB,
                                 &(toon_load_desc){.allocator = allocator}, &texture, err);
    toon_texture_destroy(texture);
    return status;
}

static void any_allocation_may_fail(void **state)
{
    (void)state;
    for (size_t i = 0; i < SAMPLE_COUNT; i++) {
        buffer file = read_sample(samples[i].name);
        sweep_allocations(load_texture, &file);
        free(file.data);
    }
}

static void a_tga_may_run_from_right_to_left(void **state)
{
    (void)state;
    uint8_t tga[] = {[2] = 2, [12] = 3, [14] = 1, [16] = 24, 0x10, 3, 2, 1, 6, 5, 4, 9, 8, 7};
    assert_decodes_to((buffer){tga, sizeof tga}, "\7\10\11\xFF\4\5\6\xFF\1\2\3\xFF", 12);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_format_gives_its_pixels_whatever_the_applications_stb_is_told),
        cmocka_unit_test(the_quick_png_path_agrees_with_stb_on_every_filter),
        cmocka_unit_test(rarer_pngs_decode_too),
        cmocka_unit_test(a_tga_whose_alpha_is_all_zero_is_opaque),
        cmocka_unit_test(a_png_whose_rows_belie_its_header_is_refused),
        cmocka_unit_test(a_tiny_file_that_claims_a_huge_image_takes_no_memory),
        cmocka_unit_test(a_file_that_is_cut_short_never_loads),
        cmocka_unit_test(a_changed_byte_is_caught_in_a_png_and_harmless_elsewhere),
        cmocka_unit_test(another_format_is_named),
        cmocka_unit_test(any_allocation_may_fail),
        cmocka_unit_test(a_tga_may_run_from_right_to_left),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
