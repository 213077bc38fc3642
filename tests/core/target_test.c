/* The caller's buffers. */
#include "support/stage.h"

#include <stdlib.h>
#include <string.h>

static void fill(stage *s, const uint8_t pixel[4])
{
    for (size_t i = 0; i < sizeof s->pixels; i += 4) {
        memcpy(&s->pixels[i], pixel, 4);
    }
}

static void order_and_premultiplying_apply_to_surfaces_and_background(void **state)
{
    stage *s = *state;
    s->frame.background = (toon_rgba){1, 0.5f, 0, 0.4f};
    s->material.base_color = (toon_rgba){0.2f, 0.4f, 1, 0.6f};
    stage_add_rect(s, 0, 0, 10, 10, 0);
    for (s->frame.supersample = 1; s->frame.supersample <= 2; s->frame.supersample++) {
        s->target.order = TOON_PIXELS_BGRA;
        s->target.premultiplied = false;
        stage_render(s);
        assert_pixel(s, 5, 5, 1, 0.4, 0.2, 0.6);
        assert_pixel(s, 12, 5, 0, 0.5, 1, 0.4);
        assert_pixel(s, 60, 60, 0, 0.5, 1, 0.4);

        s->target.order = TOON_PIXELS_RGBA;
        s->target.premultiplied = true;
        stage_render(s);
        assert_pixel(s, 5, 5, 0.12, 0.24, 0.6, 0.6);
        assert_pixel(s, 12, 5, 0.4, 0.2, 0, 0.4);
        assert_pixel(s, 60, 60, 0.4, 0.2, 0, 0.4);
    }
}

static void drawing_over_keeps_what_was_there(void **state)
{
    stage *s = *state;
    s->target.draw_over = true;
    s->target.order = TOON_PIXELS_BGRA;
    s->frame.background = (toon_rgba){1, 1, 1, 1};
    s->frame.samples = 4;
    stage_add_rect(s, 0, 0, 10.5f, 10, 0)->material = stage_paint(s, (toon_rgba){1, 0, 0, 1});
    stage_add_rect(s, 0, 20, 10, 30, 0)->material = stage_paint(s, (toon_rgba){1, 0, 0, 0.5f});
    const uint8_t before[] = {51, 3, 0, 102};
    for (int i = 0; i < 4; i++) {
        s->frame.supersample = 1 + i / 2;
        s->target.premultiplied = i % 2;
        fill(s, before);
        stage_render(s);
        assert_memory_equal(stage_pixel(s, 12, 5), before, 4);
        assert_memory_equal(stage_pixel(s, 60, 60), before, 4);
        assert_pixel(s, 5, 5, 0, 0, 1, 1);

        /* Half of red, by coverage or by alpha, over alpha 0.4. */
        const double kept = s->target.premultiplied ? 0.5 : 0.5 * 0.4 / 0.7;
        const double red = s->target.premultiplied ? 0.5 : 0.5 / 0.7;
        assert_pixel(s, 10, 5, 0.2 * kept, 3 / 255.0 * kept, red, 0.7);
        assert_pixel(s, 5, 25, 0.2 * kept, 3 / 255.0 * kept, red, 0.7);
    }
}

static void any_size_and_stride_fills_its_rows_and_nothing_else(void **state)
{
    stage *s = *state;
    s->frame.background = (toon_rgba){1, 1, 1, 1};
    toon_draw *draw = stage_add(s, SHAPE_QUAD);
    const int sizes[][2] = {{1, 1}, {1, 70}, {67, 1}, {15, 17}, {33, 31}, {129, 65}};
    for (int i = 0; i < 6 * 4; i++) {
        s->target.width = sizes[i / 4][0];
        s->target.height = sizes[i / 4][1];
        s->target.pixels = s->pixels + 1; /* Neither this nor the stride is aligned. */
        s->target.stride = 4 * (size_t)s->target.width + 7;
        s->frame.samples = i & 1 ? 4 : 1;
        draw->transform = place(0, 0, i & 2 ? 9 : 0, 100); /* In view, or behind the eye. */
        memset(s->pixels, 7, sizeof s->pixels);
        stage_render(s);
        assert_int_equal(s->pixels[0], 7);
        for (size_t at = 0; at < stage_bytes(s) + 256; at++) {
            const bool inside =
                at < stage_bytes(s) && at % s->target.stride < 4 * (size_t)s->target.width;
            assert_int_equal(s->pixels[at + 1], inside ? 255 : 7);
        }
    }
}

static void the_longest_sides_are_drawn_to_their_ends(void **state)
{
    stage *s = *state;
    stage_add(s, SHAPE_QUAD)->transform = place(0, 0, 0, 2 * TOON_MAX_SIZE);
    s->frame.samples = 4;
    for (int tall = 0; tall < 2; tall++) {
        s->target.width = tall ? 1 : TOON_MAX_SIZE;
        s->target.height = tall ? TOON_MAX_SIZE : 1;
        memset(s->pixels, 0, sizeof s->pixels);
        stage_render(s);
        assert_near(stage_total(s, TOON_CHANNEL_R), TOON_MAX_SIZE, 0);
    }
}

/* A large target on cache lines is written past the cache. */
static void a_large_target_gets_the_same_pixels_wherever_it_starts(void **state)
{
    enum {
        WIDTH = 2043,
        HEIGHT = 800,
        STRIDE = 8192,
        SIZE = STRIDE * HEIGHT
    };
    stage *s = *state;
    stage_add(s, SHAPE_SPHERE);
    uint8_t *memory = calloc(2 * SIZE + 128, 1);
    assert_non_null(memory);
    uint8_t *aligned = memory + (64 - (uintptr_t)memory % 64);
    uint8_t *const starts[] = {aligned, aligned + SIZE + 4};
    for (size_t i = 0; i < 2; i++) {
        const toon_target target = {
            .pixels = starts[i], .width = WIDTH, .height = HEIGHT, .stride = STRIDE};
        assert_ok(stage_try(s, s->renderer, &target, &err));
    }
    assert_int_equal(aligned[HEIGHT / 2 * STRIDE + WIDTH / 2 * 4 + 3], 255);
    assert_int_equal(memcmp(starts[0], starts[1], SIZE), 0);
    free(memory);
}

static void buffers_hold_depth_normal_and_id(void **state)
{
    stage *s = *state;
    stage_want_buffers(s);
    toon_draw *draw = stage_add(s, SHAPE_QUAD);
    draw->transform = turn(0, 135, 0, 0.5f);
    draw->id = 0xdeadbeef;
    const int at = 30 * STAGE_SIZE + 36;
    const double across = 2 * centre(36) - 1;
    for (int i = 0; i < 8; i++) {
        s->frame.samples = i & 1 ? 4 : 1;
        s->frame.supersample = i & 2 ? 3 : 1;
        /* Seen from +X, the quad leans back to the right at 45 degrees. */
        s->frame.camera =
            (toon_camera){.eye = {2, 0, 0}, .fov_y = 90, .ortho_height = i & 4 ? 2.0f : 0.0f};
        stage_render(s);
        assert_near(s->depth[at], i & 4 ? 2 + across : 2 / (1 - across), 2e-3);
        assert_near(s->normals[at].x, sqrt(0.5), 0.01);
        assert_near(s->normals[at].y, 0, 0.01);
        assert_near(s->normals[at].z, sqrt(0.5), 0.01);
        assert_int_equal(s->ids[at], 0xdeadbeef);

        assert_true(s->depth[0] == INFINITY);
        assert_true(s->normals[0].x == 0 && s->normals[0].y == 0 && s->normals[0].z == 0);
        assert_int_equal(s->ids[0], 0);
    }
}

static void ids_count_draws_and_skip_holes_and_faint_blends(void **state)
{
    stage *s = *state;
    s->target.ids = s->ids;
    stage_add(s, SHAPE_QUAD);
    stage_add_rect(s, 0, 0, 1, 1, 1)->material = stage_paint(s, (toon_rgba){1, 1, 1, 0.4f});
    stage_add_rect(s, 1, 0, 2, 1, 1)->material = stage_paint(s, (toon_rgba){1, 1, 1, 0.6f});
    toon_material *hole = stage_paint(s, (toon_rgba){1, 1, 1, 0});
    hole->alpha = TOON_ALPHA_MASK;
    stage_add_rect(s, 2, 0, 3, 1, 1)->material = hole;
    stage_render(s);
    assert_memory_equal(s->ids, ((const uint32_t[]){1, 3, 1}), 3 * sizeof(uint32_t));
}

static void asking_for_buffers_changes_no_pixel(void **state)
{
    stage *s = *state;
    s->frame.samples = 4;
    s->material.outline.width.value = 2;
    stage_add(s, SHAPE_TORUS)->transform = turn(40, 0, 20, 0.9f);
    stage_render(s);
    uint8_t plain[4 * STAGE_SIZE * STAGE_SIZE];
    memcpy(plain, s->pixels, sizeof plain);
    stage_want_buffers(s);
    stage_render(s);
    assert_memory_equal(s->pixels, plain, sizeof plain);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        stage_test(order_and_premultiplying_apply_to_surfaces_and_background),
        stage_test(drawing_over_keeps_what_was_there),
        stage_test(any_size_and_stride_fills_its_rows_and_nothing_else),
        stage_test(the_longest_sides_are_drawn_to_their_ends),
        stage_test(a_large_target_gets_the_same_pixels_wherever_it_starts),
        stage_test(buffers_hold_depth_normal_and_id),
        stage_test(ids_count_draws_and_skip_holes_and_faint_blends),
        stage_test(asking_for_buffers_changes_no_pixel),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
