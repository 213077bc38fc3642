/* Writing PNG and APNG, read back by stb_image. */
#include "codecs/deflate_join.h"
#include "files/fixtures.h"
#include "support/failing_allocator.h"
#include "support/random.h"

#include <libdeflate.h>
#include <stb_image.h>
#include <stdlib.h>
#include <string.h>

enum {
    WIDTH = 37,
    HEIGHT = 70,
    STRIDE = 4 * WIDTH + 5,
    FRAMES = 7
};

/* Runs across, runs down and noise, so that each filter gets rows. */
static toon_image make_frame(int seed)
{
    static uint8_t pixels[STRIDE * HEIGHT];
    random_source random = {(uint64_t)seed + 1};
    for (int i = 0; i < STRIDE * HEIGHT; i++) {
        const int from = i - (i / STRIDE % 3 == 0 ? 4 : STRIDE);
        pixels[i] = from < 0 || random_one_in(&random, 4) ? (uint8_t)random_below(&random, 256)
                                                          : pixels[from];
    }
    return (toon_image){pixels, WIDTH, HEIGHT, STRIDE};
}

static void assert_shows(buffer png, toon_image expected)
{
    int width = 0;
    int height = 0;
    uint8_t *pixels = stbi_load_from_memory(png.data, (int)png.size, &width, &height, NULL, 4);
    assert_true(pixels && width == expected.width && height == expected.height);
    const size_t row = 4 * (size_t)width;
    for (size_t y = 0; y < (size_t)height; y++) {
        assert_memory_equal(pixels + y * row, expected.pixels + y * expected.stride, row);
    }
    stbi_image_free(pixels);
}

static void a_still_reads_back_exactly(void **state)
{
    (void)state;
    for (int level = 0; level <= 12; level++) {
        toon_image image = make_frame(level);
        image.width = level == 1 ? 1 : WIDTH;
        image.height = level == 2 ? 1 : HEIGHT;
        assert_ok(toon_png_save("out.png", &image, &(toon_png_desc){.compression = level}, &err));
        const buffer png = read_file("out.png");
        assert_shows(png, image);
        free(png.data);
    }
}

/* Bands of noise, of flat colour and of mixtures, so that every kind of block ends one. */
static void bands_join_to_the_same_bytes_on_any_threads(void **state)
{
    (void)state;
    enum {
        ROW = 4 * 1024,
        ROWS = 700
    };
    static uint8_t pixels[ROW * ROWS];
    uint32_t noise = 1;
    for (size_t i = 0; i < sizeof pixels; i++) {
        noise = noise * 1664525 + 1013904223;
        const size_t calm = i / ROW / 70; /* All but one byte in 4^calm repeat an earlier one. */
        const bool fresh = i < 3000 || (noise >> 4) % (1U << 2 * calm) == 0;
        pixels[i] = fresh ? (uint8_t)(noise >> 24) : pixels[i - (calm < 5 ? 3000 : 1)];
    }
    const toon_image image = {pixels, ROW / 4, ROWS, ROW};
    for (int level = 1; level <= 10; level += 3) {
        buffer files[2];
        for (int i = 0; i < 2; i++) {
            const toon_png_desc desc = {.compression = level, .thread_count = 1 + 2 * i};
            assert_ok(toon_png_save("out.png", &image, &desc, &err));
            files[i] = read_file("out.png");
        }
        assert_int_equal(files[0].size, files[1].size);
        assert_memory_equal(files[0].data, files[1].data, files[0].size);
        assert_shows(files[0], image);
        free(files[0].data);
        free(files[1].data);
    }
}

static void any_stream_can_be_reopened(void **state)
{
    (void)state;
    static toon_huffman_table tables[2];
    static const char text[] =
        "a rose is a rose is a rose is a rose; \xFF\xFE and so it goes, and goes";
    struct libdeflate_decompressor *inflater = libdeflate_alloc_decompressor();
    for (int level = 0; level <= 12; level += 6) {
        struct libdeflate_compressor *deflater = libdeflate_alloc_compressor(level);
        for (size_t cut = 1; cut < sizeof text; cut++) {
            uint8_t stream[512];
            char joined[sizeof text];
            size_t size = libdeflate_deflate_compress(deflater, text, cut, stream, 200);
            size = toon_deflate_reopen(stream, size, tables);
            size += libdeflate_deflate_compress(deflater, text + cut, sizeof text - cut,
                                                stream + size, 200);
            assert_int_equal(
                libdeflate_deflate_decompress(inflater, stream, size, joined, sizeof text, NULL),
                LIBDEFLATE_SUCCESS);
            assert_string_equal(joined, text);
        }
        libdeflate_free_compressor(deflater);
    }
    libdeflate_free_decompressor(inflater);
}

static void flat_color_packs_tightly(void **state)
{
    (void)state;
    static uint8_t pixels[256 * 256 * 4];
    for (size_t i = 0; i < sizeof pixels; i++) {
        pixels[i] = (uint8_t)(i % 1024 * i % 1024 / 7); /* Every row is the same. */
    }
    assert_ok(toon_png_save("out.png", &(toon_image){pixels, 256, 256, 0}, NULL, &err));
    const buffer png = read_file("out.png");
    assert_true(png.size < sizeof pixels / 100);
    free(png.data);
}

static toon_status write_animation(const toon_apng_desc *desc, buffer *png, toon_error *err)
{
    toon_output *output = NULL;
    toon_apng *apng = NULL;
    toon_status status = toon_output_create(
        &(toon_output_desc){.write = buffer_append, .user = png, .allocator = desc->png.allocator},
        &output, err);
    if (status == TOON_OK) {
        status = toon_apng_create(output, desc, &apng, err);
    }
    for (int i = 0; i < desc->frame_count && status == TOON_OK; i++) {
        const toon_image frame = make_frame(i);
        status = toon_apng_add(apng, &frame, err);
    }
    toon_apng_destroy(apng);
    toon_output_destroy(output);
    return status;
}

static uint32_t word_at(const uint8_t *bytes)
{
    return (uint32_t)bytes[0] << 24 | (uint32_t)bytes[1] << 16 | (uint32_t)bytes[2] << 8 | bytes[3];
}

/* Checks the next chunk's type and checksum, and returns its body. */
static buffer take_chunk(uint8_t **at, const char *type)
{
    const buffer body = {*at + 8, word_at(*at)};
    assert_memory_equal(*at + 4, type, 4);
    assert_int_equal(word_at(body.data + body.size), libdeflate_crc32(0, *at + 4, body.size + 4));
    *at = body.data + body.size + 4;
    return body;
}

/* The frame's data under the animation's header makes a still. stb_image reads no checksums. */
static void assert_frame(buffer apng, const uint8_t *data, size_t size, int index)
{
    const uint32_t length = __builtin_bswap32((uint32_t)size);
    buffer still = {0};
    buffer_append(&still, apng.data, 33);
    buffer_append(&still, &length, 4);
    buffer_append(&still, "IDAT", 4);
    buffer_append(&still, data, size);
    buffer_append(&still, "....\0\0\0\0IEND....", 16);
    assert_shows(still, make_frame(index));
    free(still.data);
}

static void an_animation_holds_every_frame_in_order_and_loops(void **state)
{
    (void)state;
    buffer png = {0};
    assert_ok(write_animation(&(toon_apng_desc){WIDTH, HEIGHT, FRAMES, 29.97, {.thread_count = 3}},
                              &png, &err));
    uint8_t *at = png.data + 8;
    take_chunk(&at, "IHDR");
    assert_memory_equal(take_chunk(&at, "acTL").data, ((uint8_t[8]){[3] = FRAMES}), 8);
    uint32_t sequence = 0;
    for (int i = 0; i < FRAMES; i++) {
        const uint8_t *control = take_chunk(&at, "fcTL").data;
        assert_int_equal(word_at(control), sequence++);
        assert_true(word_at(control + 4) == WIDTH && word_at(control + 8) == HEIGHT);
        assert_int_equal(word_at(control + 20), 100U << 16 | 2997); /* Seconds, as a fraction. */
        assert_true(control[24] == 0 && control[25] == 0);          /* It replaces the last. */
        const buffer data = take_chunk(&at, i == 0 ? "IDAT" : "fdAT");
        const size_t skipped = i == 0 ? 0 : 4;
        assert_true(i == 0 || word_at(data.data) == sequence++);
        assert_frame(png, data.data + skipped, data.size - skipped, i);
    }
    take_chunk(&at, "IEND");
    assert_ptr_equal(at, png.data + png.size);

    buffer alone = {0};
    assert_ok(write_animation(&(toon_apng_desc){WIDTH, HEIGHT, FRAMES, 29.97, {.thread_count = 1}},
                              &alone, &err));
    assert_int_equal(alone.size, png.size);
    assert_memory_equal(alone.data, png.data, png.size);
    free(alone.data);
    free(png.data);
}

static void a_value_out_of_range_is_named_and_spares_the_old_file(void **state)
{
    (void)state;
    write_text("out.png", "old");
    const toon_image good = make_frame(0);
    assert_fails(toon_png_save("out.png", NULL, NULL, &err), TOON_ERROR_ARGUMENT, "pixels");
    assert_fails(toon_png_save("out.png", &(toon_image){good.pixels, 0, 1, 0}, NULL, &err),
                 TOON_ERROR_ARGUMENT, "0 and 1");
    assert_fails(toon_png_save("out.png", &(toon_image){good.pixels, 2, 2, 7}, NULL, &err),
                 TOON_ERROR_ARGUMENT, "stride");
    assert_fails(toon_png_save("out.png", &good, &(toon_png_desc){.compression = 13}, &err),
                 TOON_ERROR_ARGUMENT, "compression");
    buffer png = read_file("out.png");
    assert_string_equal((char *)png.data, "old");
    assert_fails(write_animation(&(toon_apng_desc){WIDTH, HEIGHT, 0, 0, {0}}, &png, &err),
                 TOON_ERROR_ARGUMENT, "frame_count");
    assert_fails(write_animation(&(toon_apng_desc){WIDTH, HEIGHT, 1, -1, {0}}, &png, &err),
                 TOON_ERROR_ARGUMENT, "fps");
    assert_fails(write_animation(&(toon_apng_desc){2, 2, 1, 0, {0}}, &png, &err),
                 TOON_ERROR_ARGUMENT, "37x70");
    free(png.data);
}

static toon_status write_both(toon_allocator allocator, void *context, toon_error *err)
{
    (void)context;
    const toon_png_desc desc = {.thread_count = 2, .allocator = allocator};
    const toon_image image = make_frame(0);
    buffer png = {0};
    const toon_status status =
        write_animation(&(toon_apng_desc){WIDTH, HEIGHT, 3, 0, desc}, &png, err);
    free(png.data);
    return status == TOON_OK ? toon_png_save("out.png", &image, &desc, err) : status;
}

static void any_allocation_may_fail(void **state)
{
    (void)state;
    sweep_allocations(write_both, NULL);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        folder_test(a_still_reads_back_exactly),
        folder_test(flat_color_packs_tightly),
        folder_test(bands_join_to_the_same_bytes_on_any_threads),
        folder_test(any_stream_can_be_reopened),
        folder_test(an_animation_holds_every_frame_in_order_and_loops),
        folder_test(a_value_out_of_range_is_named_and_spares_the_old_file),
        folder_test(any_allocation_may_fail),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
