/* Pixel art in one frame: choosing pixels, the outline, and palettes. */
#include "image/pixel_art.h"
#include "support/failing_allocator.h"
#include "support/random.h"
#include "support/stage.h"

#include <stdlib.h>

static const toon_rgba WHITE = {1, 1, 1, 1}, BLACK = {0, 0, 0, 1}, RED = {1, 0, 0, 1};
static const uint32_t WHITE_PIXEL = 0xFFFFFFFF, BLACK_PIXEL = 0xFF000000, RED_PIXEL = 0xFF0000FF;
static const uint32_t INK_PIXEL = 0xFF640000;

static stage *detailed(void **state)
{
    stage *s = *state;
    s->frame.pixel_art.detail = 4;
    return s;
}

static stage *outlined(void **state)
{
    stage *s = detailed(state);
    s->frame.pixel_art.outline = true;
    s->frame.lines = (toon_lines){.width = 1, .color = {0, 0, 100.0f / 255, 1}};
    return s;
}

static void paint(stage *s, toon_rgba color, float left, float top, float right, float bottom,
                  float z)
{
    stage_add_rect(s, left, top, right, bottom, z)->material = stage_paint(s, color);
}

static void start_again(stage *s)
{
    s->draw_count = s->material_count = 0;
}

static uint32_t pixel(const stage *s, int x, int y)
{
    uint32_t color = 0;
    memcpy(&color, stage_pixel(s, x, y), 4);
    return color;
}

static int count_in(const stage *s, uint32_t color, int left, int top, int width, int height)
{
    int count = 0;
    for (int i = 0; i < width * height; i++) {
        count += pixel(s, left + i % width, top + i / width) == color;
    }
    return count;
}

static int count_of(const stage *s, uint32_t color)
{
    return count_in(s, color, 0, 0, STAGE_SIZE, STAGE_SIZE);
}

static void a_pixel_takes_the_colour_that_most_of_it_has(void **state)
{
    stage *s = detailed(state);
    paint(s, WHITE, 10.25f, 10.75f, 30, 20, 0);
    paint(s, RED, 20.75f, 10.75f, 30, 20, 0.1f);
    stage_render(s);
    assert_int_equal(count_in(s, WHITE_PIXEL, 10, 11, 11, 9), 11 * 9);
    assert_int_equal(count_in(s, RED_PIXEL, 21, 11, 9, 9), 9 * 9);
    assert_int_equal(count_of(s, 0), STAGE_SIZE * STAGE_SIZE - 20 * 9);
}

static void a_thin_staff_is_one_pixel_wide_wherever_it_stands(void **state)
{
    stage *s = detailed(state);
    for (int step = 0; step < 8; step++) {
        const float left = 20.01f + (float)step / 8;
        start_again(s);
        paint(s, WHITE, left, 10, left + 0.3f, 50, 0);
        stage_render(s);
        for (int y = 10; y < 50; y++) {
            assert_int_equal(count_in(s, WHITE_PIXEL, 0, y, STAGE_SIZE, 1), 1);
        }
    }
}

static void an_eye_smaller_than_a_pixel_never_vanishes(void **state)
{
    stage *s = detailed(state);
    for (int step = 0; step < 16; step++) {
        const int column = step % 4, row = step / 4;
        const float left = 20 + (float)column / 4, top = 20 + (float)row / 4;
        start_again(s);
        paint(s, WHITE, 10, 10, 30, 30, 0);
        paint(s, BLACK, left, top, left + 0.75f, top + 0.75f, 0.01f);
        stage_render(s);
        assert_in_range(count_of(s, BLACK_PIXEL), 1, 2);
    }
}

static void a_crumb_leaves_a_flat_area_flat(void **state)
{
    stage *s = detailed(state);
    paint(s, WHITE, 10, 10, 30, 30, 0);
    paint(s, BLACK, 20.25f, 20.25f, 20.75f, 20.75f, 0.01f); /* Over the pixel's centre. */
    stage_render(s);
    assert_int_equal(count_of(s, WHITE_PIXEL), 20 * 20);
}

static void the_outline_lies_outside_and_cuts_the_corners(void **state)
{
    stage *s = outlined(state);
    paint(s, WHITE, 10, 10, 30, 20, 0);
    stage_want_buffers(s);
    stage_render(s);
    assert_int_equal(count_of(s, WHITE_PIXEL), 20 * 10);
    assert_int_equal(count_of(s, INK_PIXEL), 2 * (20 + 10));
    assert_clear(s, 9, 9);
    assert_near(s->depth[15 * STAGE_SIZE + 9], 5, 1e-4);
    assert_near(s->normals[15 * STAGE_SIZE + 9].z, 1, 1e-3);
    assert_int_equal(s->ids[15 * STAGE_SIZE + 9], 1);
    assert_true(isinf(s->depth[15 * STAGE_SIZE + 8]));

    s->frame.pixel_art.ink_tint = 0.5f; /* Half the ink, and half of 0.4 of the white. */
    stage_render(s);
    assert_pixel(s, 9, 15, 0.2, 0.2, 0.2 + 50.0 / 255, 1);
    s->frame.lines.width = 0;
    stage_render(s);
    assert_clear(s, 9, 15);
}

static void the_outline_closes_the_figure_and_never_doubles(void **state)
{
    stage *s = outlined(state);
    paint(s, WHITE, 4, 4, 24, 10, 0); /* A body with hollows, and legs two pixels apart. */
    paint(s, WHITE, 9, 10, 13, 22, 0);
    paint(s, WHITE, 15, 10, 19, 22, 0);
    toon_draw *ball = stage_add(s, SHAPE_SPHERE);
    ball->transform = place(0.31f, -0.37f, 0, 0.43f);
    ball->material = stage_paint(s, WHITE);
    stage_render(s);
    for (int y = 1; y < STAGE_SIZE - 1; y++) {
        for (int x = 1; x < STAGE_SIZE - 1; x++) {
            assert_true(count_in(s, INK_PIXEL, x, y, 2, 2) <= 2);
            const int clear = count_in(s, 0, x - 1, y, 3, 1) + count_in(s, 0, x, y - 1, 1, 3);
            assert_true(pixel(s, x, y) != WHITE_PIXEL || clear == 0);
        }
    }
}

static void a_line_runs_behind_a_nearer_part(void **state)
{
    stage *s = outlined(state);
    const float unit = 1.0f / STAGE_MIDDLE; /* Of depth, for one pixel. */
    paint(s, WHITE, 10, 10, 50, 50, 0);
    paint(s, RED, 15, 15, 25, 25, 4 * unit);
    paint(s, RED, 35, 35, 45, 45, 2 * unit);
    stage_render(s);
    assert_int_equal(count_of(s, RED_PIXEL), 2 * 10 * 10);
    assert_int_equal(count_of(s, WHITE_PIXEL), 40 * 40 - 2 * 10 * 10 - 4 * 10);
    assert_pixel(s, 14, 20, 0.4, 0.4, 0.4 + 50.0 / 255, 1);
}

static void a_steep_slope_gets_no_line(void **state)
{
    stage *s = outlined(state);
    toon_draw *slope = stage_add(s, SHAPE_QUAD);
    slope->transform = turn(0, 80, 0, 0.8f); /* tan 80 is 5.7 pixels of depth to one across. */
    slope->material = stage_paint(s, WHITE);
    stage_render(s);
    assert_int_equal(count_of(s, WHITE_PIXEL) + count_of(s, INK_PIXEL) + count_of(s, 0),
                     STAGE_SIZE * STAGE_SIZE);
}

static void a_palette_gives_the_nearest_by_eye_in_any_target(void **state)
{
    stage *s = *state;
    const uint32_t palette[] = {0x000000, 0xFFFFFF, 0xC00000};
    s->frame.pixel_art = (toon_pixel_art){.palette = palette, .palette_count = 3};
    /* This green is nearer black in bytes, but has 0.41 of white's light, whose cube root is 0.74.
     */
    paint(s, (toon_rgba){0, 200.0f / 255, 0, 1}, 0, 0, 10, 10, 0);
    paint(s, RED, 10, 0, 20, 10, 0);
    s->target.order = TOON_PIXELS_BGRA;
    s->target.draw_over = true;
    memset(s->pixels, 77, sizeof s->pixels);
    assert_ok(stage_try(s, s->renderer, &s->target, &err));
    assert_int_equal(pixel(s, 5, 5), WHITE_PIXEL);
    assert_int_equal(pixel(s, 15, 5), 0xFFC00000);
    assert_int_equal(pixel(s, 25, 5), 0x4D4D4D4D);
}

static toon_palette choose(const uint32_t *pixels, int count, int colors)
{
    toon_reducer *reducer = malloc(sizeof *reducer);
    toon_image image = {(const uint8_t *)pixels, count, 1, 0};
    const toon_frames still = toon_frames_of_image(&image);
    assert_ok(toon_reducer_init(reducer, &(toon_pixel_art){.colors = colors}, &still, &err));
    const toon_palette palette = reducer->matcher.palette;
    free(reducer);
    return palette;
}

static bool holds(toon_palette palette, uint32_t color)
{
    const int count = palette.count;
    return toon_palette_add(&palette, color) && palette.count == count;
}

static void few_enough_colours_are_kept_exactly(void **state)
{
    (void)state;
    random_source random = {14};
    static uint32_t pixels[4096];
    for (int colors = 2; colors <= TOON_MAX_COLORS; colors *= 2) {
        const int spread = random_one_in(&random, 2) ? 8 : 256;
        for (int i = 0; i < 4096; i++) { /* One is clear, and one has nearly all the area. */
            pixels[i] = toon_opaque_color(random_below(&random, spread),
                                          random_below(&random, spread), random_below(&random, 8));
            pixels[i] = i == 0 ? 0 : i < colors ? pixels[i] : pixels[1];
        }
        const toon_palette palette = choose(pixels, 4096, colors);
        assert_true(palette.clear && palette.count < colors);
        for (int i = 1; i < colors; i++) {
            assert_true(holds(palette, pixels[i]));
        }
    }
}

static void a_small_accent_and_both_tones_outlast_a_large_gradient(void **state)
{
    (void)state;
    static uint32_t pixels[10000];
    const uint32_t lit = 0xFFA0C0F0, shadow = 0xFF8898C0, gem = 0xFF40C060;
    for (int i = 0; i < 10000; i++) {
        const int v = i % 100;
        pixels[i] = i < 4     ? gem
                    : i < 300 ? lit
                    : i < 500 ? shadow
                              : toon_opaque_color(v, v, 60 + v);
    }
    const toon_palette palette = choose(pixels, 10000, 10);
    assert_int_equal(palette.count, 10);
    assert_true(holds(palette, gem) && holds(palette, lit) && holds(palette, shadow));
}

static void a_speck_goes_unless_it_stands_out(void **state)
{
    stage *s = detailed(state);
    const uint32_t palette[] = {0x000000, 0xFFFFFF, 0xE0E0E0};
    s->frame.pixel_art.palette = palette;
    s->frame.pixel_art.palette_count = 3;
    const toon_rgba grey = {0.88f, 0.88f, 0.88f, 1};
    paint(s, WHITE, 0, 0, 30, 30, 0);
    paint(s, BLACK, 5, 5, 6, 6, 0.1f);
    paint(s, grey, 10, 10, 11, 11, 0.1f);
    paint(s, grey, 20, 20, 22, 21, 0.1f);
    stage_render(s);
    assert_int_equal(pixel(s, 5, 5), BLACK_PIXEL);
    assert_int_equal(pixel(s, 10, 10), WHITE_PIXEL);
    assert_int_equal(count_of(s, 0xFFE0E0E0), 2);
}

static toon_status draw_twice(toon_allocator allocator, void *context, toon_error *err)
{
    const stage *s = context;
    toon_renderer *renderer = NULL;
    const toon_renderer_desc desc = {.thread_count = 1, .allocator = allocator};
    toon_status status = toon_renderer_create(&desc, &renderer, err);
    status = status == TOON_OK ? stage_try(s, renderer, &s->target, err) : status;
    if (status == TOON_OK) {
        const failing_allocator *counts = allocator.user;
        const size_t calls = counts->calls;
        status = stage_try(s, renderer, &s->target, err);
        assert_int_equal(counts->calls, calls);
    }
    toon_renderer_destroy(renderer);
    return status;
}

static void memory_may_run_out_but_a_repeated_frame_takes_none(void **state)
{
    stage *s = outlined(state);
    s->frame.pixel_art.colors = 8;
    stage_add(s, SHAPE_TORUS);
    stage_want_buffers(s);
    sweep_allocations(draw_twice, s);
}

static void a_field_out_of_range_is_named(void **state)
{
    stage *s = *state;
    const struct {
        toon_pixel_art art;
        const char *key;
    } cases[] = {
        {{.detail = 9}, "pixel_art.detail"},         {{.ink_tint = NAN}, "pixel_art.ink_tint"},
        {{.colors = 257}, "pixel_art.colors"},       {{.palette_count = 1}, "pixel_art.palette"},
        {{.palette_count = -1}, "palette_count is"}, {{.scale = 65}, "pixel_art.scale"},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        s->frame.pixel_art = cases[i].art;
        assert_fails(stage_try(s, s->renderer, &s->target, &err), TOON_ERROR_ARGUMENT,
                     cases[i].key);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        stage_test(a_pixel_takes_the_colour_that_most_of_it_has),
        stage_test(a_thin_staff_is_one_pixel_wide_wherever_it_stands),
        stage_test(an_eye_smaller_than_a_pixel_never_vanishes),
        stage_test(a_crumb_leaves_a_flat_area_flat),
        stage_test(the_outline_lies_outside_and_cuts_the_corners),
        stage_test(the_outline_closes_the_figure_and_never_doubles),
        stage_test(a_line_runs_behind_a_nearer_part),
        stage_test(a_steep_slope_gets_no_line),
        stage_test(a_palette_gives_the_nearest_by_eye_in_any_target),
        cmocka_unit_test(few_enough_colours_are_kept_exactly),
        cmocka_unit_test(a_small_accent_and_both_tones_outlast_a_large_gradient),
        stage_test(a_speck_goes_unless_it_stands_out),
        stage_test(memory_may_run_out_but_a_repeated_frame_takes_none),
        stage_test(a_field_out_of_range_is_named),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
