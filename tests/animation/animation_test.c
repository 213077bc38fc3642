/* What only a C program can see of animations and sheets. tests/cli checks their pictures. */
#include "animation/mascot.h"
#include "support/comma_locale.h"
#include "support/failing_allocator.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

#define FIXTURES TOON_SOURCE_DIR "/tests/scene/version-1/"

static int set_up(void **state)
{
    return set_up_mascot(state, NULL, 0);
}

static void an_orbit_follows_the_right_hand_rule(void **state)
{
    (void)state;
    const toon_camera camera = {.eye = {3, 2, 7}, .target = {1, 2, 3}, .up = {0, 0, 5}};
    /* A quarter turn about +Z takes the offset (2, 0, 4) to (0, 2, 4). */
    const toon_vec3 eye = toon_camera_orbit(camera, 90).eye;
    assert_true(eye.x == 1 && eye.y == 4 && eye.z == 7);

    /* With no `up` the axis is +Y, about which +Z goes toward +X. */
    const toon_vec3 turned = toon_camera_orbit((toon_camera){.eye = {0, 0, 2}}, 30).eye;
    assert_near(turned.x, 1, 1e-6);
    assert_near(turned.z, sqrt(3), 1e-6);
}

static void a_turn_lasts_whole_loops_of_the_clip(void **state)
{
    const fixture *f = *state;
    const double clip = toon_scene_duration(f->scene);
    toon_animation *animation = NULL;
    const toon_animation_desc desc = {.fps = 100, .turntable = true};
    assert_ok(toon_animation_create(f->scene, &desc, &animation, &err));
    assert_int_equal(toon_animation_frame_count(animation), round(100 * clip * round(4 / clip)));
    toon_animation_destroy(animation);
}

static void frames_come_in_any_order_and_allocate_nothing(void **state)
{
    const fixture *f = *state;
    failing_allocator memory = {0};
    const toon_animation_desc desc = {
        .fps = 1, .circle_light = true, .allocator = failing_allocator_use(&memory)};
    toon_animation *animation = NULL;
    assert_ok(toon_animation_create(f->scene, &desc, &animation, &err));
    const size_t calls = memory.calls;

    static const int order[] = {2, 3, 2};
    uint8_t pixels[3][SIDE * SIDE * 4];
    toon_target target = {.width = SIDE, .height = SIDE};
    for (size_t i = 0; i < 3; i++) {
        target.pixels = pixels[i];
        assert_ok(toon_animation_render(animation, f->renderer, order[i], &target, &err));
    }
    assert_memory_equal(pixels[0], pixels[2], sizeof pixels[0]);
    assert_memory_not_equal(pixels[0], pixels[1], sizeof pixels[0]);
    assert_int_equal(memory.calls, calls);
    assert_fails(toon_animation_render(animation, f->renderer, -1, &target, &err),
                 TOON_ERROR_ARGUMENT, "no frame -1");
    toon_animation_destroy(animation);
}

static void a_field_out_of_range_is_named(void **state)
{
    const fixture *f = *state;
    toon_animation *animation = NULL;
    assert_fails(
        toon_animation_create(f->scene, &(toon_animation_desc){.fps = NAN}, &animation, &err),
        TOON_ERROR_ARGUMENT, "fps");
    assert_fails(
        toon_animation_create(f->scene, &(toon_animation_desc){.seconds = -1}, &animation, &err),
        TOON_ERROR_ARGUMENT, "seconds");
    assert_fails(toon_animation_create(f->scene, &(toon_animation_desc){.seconds = INFINITY},
                                       &animation, &err),
                 TOON_ERROR_LIMIT, "frames");
    assert_null(animation);

    static const struct {
        toon_sheet_desc desc;
        const char *field;
    } faults[] = {
        {{.fps = -1}, "fps"},
        {{.directions = 361}, "directions"},
        {{.yaw = INFINITY}, "yaw"},
        {{.pitch = 91}, "pitch"},
        {{.pixels_per_unit = NAN}, "pixels_per_unit"},
        {{.pixels_per_unit = 1e-40f}, "pixels_per_unit"},
        {{.padding = -1}, "padding"},
        {{.columns = -1}, "columns"},
        {{.clip_count = 1}, "clips"},
    };
    for (size_t i = 0; i < sizeof faults / sizeof *faults; i++) {
        toon_sheet *sheet = NULL;
        assert_fails(toon_sheet_create(f->scene, f->renderer, &faults[i].desc, &sheet, &err),
                     TOON_ERROR_ARGUMENT, faults[i].field);
        assert_null(sheet);
    }
}

static void a_sheet_describes_its_cells_and_leaves_the_scene_as_it_was(void **state)
{
    const fixture *f = *state;
    uint8_t before[SIDE * SIDE * 4];
    uint8_t after[SIDE * SIDE * 4];
    toon_target target = {.pixels = before, .width = SIDE, .height = SIDE};
    toon_scene_set_time(f->scene, 0, false);
    assert_ok(toon_scene_render(f->scene, f->renderer, NULL, &target, &err));

    const char *const clips[] = {"WALK", "blink"};
    const toon_sheet_desc desc = {clips,        2, .fps = 0.01, .directions = 3, .padding = 2,
                                  .depth = true};
    toon_sheet *sheet = NULL;
    assert_ok(toon_sheet_create(f->scene, f->renderer, &desc, &sheet, &err));
    const toon_sheet_info info = toon_sheet_describe(sheet);
    assert_int_equal(info.cell_count, 6);
    assert_string_equal(info.cells[0].clip, "walk");
    assert_string_equal(info.cells[4].clip, "blink");
    assert_int_equal(info.cells[4].direction, 1);
    assert_int_equal(info.cells[4].y, 4 * (SIDE + 2));
    assert_non_null(toon_sheet_image(sheet, TOON_SHEET_DEPTH).pixels);
    assert_null(toon_sheet_image(sheet, TOON_SHEET_NORMALS).pixels);
    assert_fails(toon_sheet_save(sheet, "sheet.json", NULL, &err), TOON_ERROR_ARGUMENT, ".png");
    toon_sheet_destroy(sheet);

    target.pixels = after;
    assert_ok(toon_scene_render(f->scene, f->renderer, NULL, &target, &err));
    assert_memory_equal(before, after, sizeof before);
}

static void a_sheets_json_keeps_its_decimal_points(void **state)
{
    enter_locale("wide-point", "ps_AF", "UTF-8"); /* Its point takes two bytes. */
    const fixture *f = *state;
    const toon_sheet_desc desc = {.fps = 1, .directions = 1, .pixels_per_unit = 2.5f};
    toon_sheet *sheet = NULL;
    assert_ok(toon_sheet_create(f->scene, f->renderer, &desc, &sheet, &err));
    assert_ok(toon_sheet_save(sheet, "comma.png", NULL, &err));
    toon_sheet_destroy(sheet);

    char text[2048] = "";
    FILE *file = fopen("comma.json", "r");
    assert_non_null(file);
    assert_true(fread(text, 1, sizeof text - 1, file) > 0);
    fclose(file);
    assert_non_null(strstr(text, "\"pixelsPerUnit\": 2.5,"));
}

static void note_progress(void *user, int done, int total)
{
    atomic_int *last = user;
    assert_int_equal(done, *last + 1);
    assert_true(done <= total);
    *last = done;
}

static bool is_two_done(void *user)
{
    return *(atomic_int *)user == 2;
}

static void a_cancel_stops_at_the_next_frame(void **state)
{
    const fixture *f = *state;
    atomic_int done = 0;
    const toon_progress progress = {note_progress, &done};
    const toon_cancel cancel = {is_two_done, &done};

    toon_sheet *sheet = NULL;
    const toon_sheet_desc cells = {.progress = progress, .cancel = cancel};
    assert_fails(toon_sheet_create(f->scene, f->renderer, &cells, &sheet, &err),
                 TOON_ERROR_CANCELLED, "");
    assert_int_equal(done, 2);

    done = 0;
    toon_animation *animation = NULL;
    const toon_animation_save_desc save = {.progress = progress};
    assert_ok(toon_animation_create(f->scene, &(toon_animation_desc){.cancel = cancel}, &animation,
                                    &err));
    assert_fails(toon_animation_save(animation, f->renderer, "cancelled.png", &save, &err),
                 TOON_ERROR_CANCELLED, "");
    assert_int_equal(done, 2);
    assert_int_not_equal(remove("cancelled.png"), 0);
    toon_animation_destroy(animation);
}

static toon_status save_animations(toon_allocator allocator, void *context, toon_error *err)
{
    const fixture *f = context;
    const toon_animation_desc desc = {.fps = 3, .seconds = 1, .allocator = allocator};
    const toon_animation_save_desc save = {.png = {.thread_count = 2, .allocator = allocator}};
    toon_animation *animation = NULL;
    toon_status status = toon_animation_create(f->scene, &desc, &animation, err);
    if (status == TOON_OK) {
        status = toon_animation_save(animation, f->renderer, "loop.png", &save, err);
    }
    if (status == TOON_OK) {
        status = toon_animation_save(animation, f->renderer, "frame-%d.png", &save, err);
    }
    toon_animation_destroy(animation);
    return status;
}

static toon_status save_sheet(toon_allocator allocator, void *context, toon_error *err)
{
    const fixture *f = context;
    const toon_sheet_desc desc = {
        .fps = 1, .directions = 1, .normals = true, .depth = true, .allocator = allocator};
    toon_sheet *sheet = NULL;
    toon_status status = toon_sheet_create(f->scene, f->renderer, &desc, &sheet, err);
    if (status == TOON_OK) {
        status = toon_sheet_save(sheet, "sheet.png", &(toon_png_desc){.allocator = allocator}, err);
    }
    toon_sheet_destroy(sheet);
    return status;
}

/* A figure of a few boxes, as it is drawn again for each allocation. */
static void every_allocation_may_fail(void **state)
{
    fixture f = *(const fixture *)*state;
    const toon_setting settings[] = {{"size", "24"}, {"animation.file", FIXTURES "wave.vrma"}};
    const toon_scene_desc desc = {.settings = settings, .setting_count = 2};
    assert_ok(toon_scene_load(FIXTURES "figure.gltf", &desc, &f.scene, &err));
    sweep_allocations(save_animations, &f);
    sweep_allocations(save_sheet, &f);
    toon_scene_destroy(f.scene);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_orbit_follows_the_right_hand_rule),
        cmocka_unit_test(a_turn_lasts_whole_loops_of_the_clip),
        cmocka_unit_test(frames_come_in_any_order_and_allocate_nothing),
        cmocka_unit_test(a_field_out_of_range_is_named),
        cmocka_unit_test(a_sheet_describes_its_cells_and_leaves_the_scene_as_it_was),
        comma_locale_test(a_sheets_json_keeps_its_decimal_points),
        cmocka_unit_test_teardown(a_sheets_json_keeps_its_decimal_points, leave_comma_locale),
        cmocka_unit_test(a_cancel_stops_at_the_next_frame),
        cmocka_unit_test(every_allocation_may_fail),
    };
    return cmocka_run_group_tests(tests, set_up, tear_down);
}
