/* Pixel art on its way out, as a C program sees it. */
#include "animation/mascot.h"
#include "support/failing_allocator.h"

#include <stdio.h>

static int set_up(void **state)
{
    const toon_setting art[] = {
        {"style", "pixel"}, {"pixel_art.colors", "6"}, {"pixel_art.scale", "2"}};
    return set_up_mascot(state, art, 3);
}

static void a_frame_in_memory_is_the_saved_one_before_its_scale(void **state)
{
    const fixture *f = *state;
    toon_animation *animation = NULL;
    const toon_animation_desc desc = {.fps = 1, .turntable = true};
    assert_ok(toon_animation_create(f->scene, &desc, &animation, &err));
    uint8_t pixels[SIDE][SIDE][4];
    const toon_target target = {.pixels = pixels[0][0], .width = SIDE, .height = SIDE};
    for (int frame = 3; frame >= 0; frame--) {
        assert_ok(toon_animation_render(animation, f->renderer, frame, &target, &err));
        const toon_animation_save_desc one = {.first = frame, .end = frame + 1};
        assert_ok(toon_animation_save(animation, f->renderer, "art.png", &one, &err));
        toon_image *saved = NULL;
        assert_ok(toon_image_load("art.png", NULL, &saved, &err));
        assert_int_equal(saved->width, 2 * SIDE);
        for (size_t i = 0; i < (size_t)4 * SIDE * SIDE; i++) {
            assert_memory_equal(saved->pixels + 4 * i, pixels[i / SIDE / 4][i / 2 % SIDE], 4);
        }
        toon_image_destroy(saved);
    }
    toon_animation_destroy(animation);
}

typedef struct attempt {
    const fixture *with;
    const char *path;
} attempt;

static toon_status draw_and_save(toon_allocator allocator, void *context, toon_error *err)
{
    const attempt *run = context;
    const fixture *f = run->with;
    uint8_t pixels[SIDE * SIDE * 4];
    const toon_target target = {.pixels = pixels, .width = SIDE, .height = SIDE};
    const toon_animation_desc desc = {.fps = 1, .allocator = allocator};
    const toon_saver_desc files = {
        run->path, {.thread_count = 1, .allocator = allocator}, .allocator = allocator};
    toon_animation *animation = NULL;
    toon_saver *saver = NULL;
    const bool failed =
        toon_animation_create(f->scene, &desc, &animation, err) ||
        toon_animation_render(animation, f->renderer, 0, &target, err) ||
        toon_saver_create(&files, &saver, err) || toon_saver_add_palette(saver, "art.hex", err) ||
        toon_saver_add_animation(saver, animation, f->renderer, 0, 0, (toon_progress){0}, err);
    toon_saver_destroy(saver);
    toon_animation_destroy(animation);
    return failed ? err->status : TOON_OK;
}

static void memory_may_run_out_in_any_format(void **state)
{
    const char *const paths[] = {"art.png", TOON_HAS_GIF ? "art.gif" : NULL,
                                 TOON_HAS_JPEG ? "art%d.jpg" : NULL};
    for (size_t i = 0; i < 3; i++) {
        if (paths[i]) {
            sweep_allocations(draw_and_save, &(attempt){*state, paths[i]});
        }
    }
}

static void a_palette_with_no_picture_is_not_written(void **state)
{
    (void)state;
    toon_saver *saver = NULL;
    assert_ok(toon_saver_create(&(toon_saver_desc){0}, &saver, &err));
    assert_ok(toon_saver_add_palette(saver, "empty.hex", &err));
    assert_fails(toon_saver_commit(saver, &err), TOON_ERROR_ARGUMENT, "no picture");
    toon_saver_destroy(saver);
    assert_int_not_equal(remove("empty.hex"), 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_frame_in_memory_is_the_saved_one_before_its_scale),
        cmocka_unit_test(memory_may_run_out_in_any_format),
        cmocka_unit_test(a_palette_with_no_picture_is_not_written),
    };
    return cmocka_run_group_tests(tests, set_up, tear_down);
}
