/* Textures that are too large for the memory limit. */
#include "base/memory.h"
#include "codecs/shrink.h"
#include "files/fixtures.h"
#include "shade/texture.h"

#include <stdlib.h>

/* Black and white columns, whose mean is half the light. */
static void write_stripes(const char *path, int side)
{
    uint8_t *pixels = malloc(4 * (size_t)(side * side));
    for (int i = 0; i < 4 * side * side; i++) {
        pixels[i] = i % 4 == 3 || i % 8 > 3 ? 255 : 0;
    }
    const toon_image image = {.pixels = pixels, .width = side, .height = side};
    assert_ok(toon_png_save(path, &image, NULL, &err));
    free(pixels);
}

static void a_texture_is_halved_only_if_it_must_be(void **state)
{
    (void)state;
    static const struct {
        size_t mebibytes;
        toon_mips mips;
        int side;
        uint32_t texel;
    } cases[] = {
        {12, TOON_MIPS_STORED, 1024, 0x000000FF},
        {8, TOON_MIPS_STORED, 512, 0x808080FF},
        {8, TOON_MIPS_SRGB, 512, 0xB4B4B4FF}, /* 255 * sqrt(1 / 2) */
#if TOON_HAS_PNG                              /* The whole image would not fit. */
        {2, TOON_MIPS_STORED, 256, 0x808080FF}
#endif
    };
    write_stripes("t.png", 1024);
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        warning_log log;
        toon_load_desc desc = logging_to(&log);
        desc.limits.memory_bytes = cases[i].mebibytes << 20;
        toon_texture *texture = NULL;
        assert_ok(toon_texture_load("t.png", cases[i].mips, &desc, &texture, &err));
        assert_int_equal(texture->widths[0], cases[i].side);
        assert_int_equal(first_texel(texture), cases[i].texel);
        assert_int_equal(log.count, cases[i].side < 1024);
        toon_texture_destroy(texture);
    }
}

/* Each 9 x 7 image becomes 3 x 1, so a pixel is the mean of 21. */
static void every_format_shrinks_to_the_mean_of_its_pixels(void **state)
{
    (void)state;
    static const char *const names[] = {
        "rgba.png",   "grey.png",    "palette.png",    "baseline.jpg", "progressive.jpg",
        "packed.tga", "palette.tga", "interlaced.png", "rgb.bmp",      "palette.bmp"};
    toon_loader loader;
    assert_ok(toon_loader_begin(&loader, NULL, &err));
    for (size_t i = 0; i < sizeof names / sizeof *names; i++) {
        buffer path = {0};
        buffer_print(&path, "%s/tests/fuzz/seeds/image/%s", TOON_SOURCE_DIR, names[i]);
        const buffer file = read_file((char *)path.data);
        toon_encoded_image image;
        uint8_t *whole = NULL;
        uint8_t *small = NULL;
        assert_ok(toon_image_probe(&loader.desc.limits, file.data, file.size, &image, &err));
        assert_ok(toon_decode_shrunk(&loader, &image, 9, 7, false, &whole, &err));
        assert_ok(toon_decode_shrunk(&loader, &image, 3, 1, false, &small, &err));
        double means[12] = {0};
        for (size_t at = 0; at < (size_t)4 * 9 * 7; at++) {
            means[at % 36 / 12 * 4 + at % 4] += whole[at] / 21.0;
        }
        for (size_t at = 0; at < 12; at++) {
            assert_near(small[at], means[at], 1);
        }
        toon_free(&loader.allocator, whole);
        toon_free(&loader.allocator, small);
        free(file.data);
        free(path.data);
    }
    assert_ok(toon_loader_end(&loader, TOON_OK, &err));
}

#if TOON_HAS_PNG
static void an_interlaced_png_is_never_held_whole(void **state)
{
    (void)state;
    toon_loader loader;
    assert_ok(toon_loader_begin(&loader, NULL, &err));
    const buffer file = read_file(TOON_SOURCE_DIR "/tests/fuzz/seeds/image/interlaced.png");
    toon_encoded_image image;
    assert_ok(toon_image_probe(&loader.desc.limits, file.data, file.size, &image, &err));
    image.decoder = &(toon_image_decoder){.stream = image.decoder->stream};
    uint8_t *small = NULL;
    assert_ok(toon_decode_shrunk(&loader, &image, 3, 1, false, &small, &err));
    toon_free(&loader.allocator, small);
    free(file.data);
    assert_ok(toon_loader_end(&loader, TOON_OK, &err));
}
#endif

int main(void)
{
    const struct CMUnitTest tests[] = {
        folder_test(a_texture_is_halved_only_if_it_must_be),
        cmocka_unit_test(every_format_shrinks_to_the_mean_of_its_pixels),
#if TOON_HAS_PNG
        cmocka_unit_test(an_interlaced_png_is_never_held_whole),
#endif
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
