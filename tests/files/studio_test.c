#include "files/fixtures.h"

#include <stdlib.h>
#include <string.h>

#define MASCOT TOON_SOURCE_DIR "/assets/mascot.glb"
#define PAINTED "mtllib Paint.mtl\nusemtl paint\n" TRIANGLE

#define assert_done(studio, call) assert_string_equal(((call), toon_studio_error(studio)), "")
#define assert_refused(studio, call, status, words)                                                \
    do {                                                                                           \
        assert_int_equal(call, status);                                                            \
        assert_contains(toon_studio_error(studio), words);                                         \
    } while (0)

static void give(toon_studio *studio, const char *name, const char *text)
{
    assert_done(studio, toon_studio_set_file(studio, name, text, strlen(text)));
}

static void set(toon_studio *studio, const char *key, const char *value)
{
    assert_done(studio, toon_studio_set(studio, key, value));
}

static toon_studio *flat_studio(void)
{
    toon_studio *studio = toon_studio_create();
    set(studio, "size", "16x12");
    set(studio, "style", "none");
    set(studio, "material.unlit", "true");
    return studio;
}

static toon_studio *mascot_studio(void)
{
    toon_studio *studio = toon_studio_create();
    set(studio, "size", "32");
    set(studio, "animation.clip", "walk");
    assert_done(studio, toon_studio_load(studio, MASCOT));
    return studio;
}

/* The first opaque pixel, as 0xRRGGBB. */
static int paint(toon_studio *studio)
{
    int width = 0;
    int height = 0;
    const uint8_t *at = toon_studio_draw(studio, &width, &height);
    assert_true(width == 16 && height == 12);
    for (int i = 0; i < width * height; i++, at += 4) {
        if (at[3] == 255) {
            return at[0] << 16 | at[1] << 8 | at[2];
        }
    }
    return -1;
}

static bool draw_alike(toon_studio *a, toon_studio *b)
{
    return memcmp(toon_studio_draw(a, NULL, NULL), toon_studio_draw(b, NULL, NULL),
                  (size_t)32 * 32 * 4) == 0;
}

static void files_come_from_memory_and_may_come_late(void **state)
{
    (void)state;
    write_text("Paint.mtl", "newmtl paint\nKd 0 1 0\n");
    toon_studio *studio = flat_studio();
    give(studio, "./a.obj", PAINTED);
    assert_done(studio, toon_studio_load(studio, "a.obj"));
    assert_contains(toon_studio_warnings(studio), "Paint.mtl");

    set(studio, "camera.yaw", "10"); /* The model is kept, and so is its warning. */
    assert_int_not_equal(paint(studio), 0x00FF00);
    assert_contains(toon_studio_warnings(studio), "Paint.mtl");

    give(studio, "paint.MTL", "newmtl paint\nKd 1 0 0\n");
    assert_int_equal(paint(studio), 0xFF0000);
    assert_string_equal(toon_studio_warnings(studio), "");
    give(studio, "Paint.mtl", "newmtl paint\nKd 0 0 1\n");
    assert_int_equal(paint(studio), 0x0000FF);
    assert_done(studio, toon_studio_set_file(studio, "Paint.mtl", NULL, 0));
    assert_int_equal(paint(studio), 0xFF0000);

    assert_done(studio, toon_studio_set_file(studio, NULL, NULL, 0));
    assert_refused(studio, toon_studio_load(studio, MASCOT), TOON_ERROR_FILE, "no such file");
    toon_studio_destroy(studio);
}

static void a_bad_setting_is_named_and_can_be_mended(void **state)
{
    (void)state;
    toon_studio *studio = flat_studio();
    assert_null(toon_studio_draw(studio, NULL, NULL));
    assert_contains(toon_studio_error(studio), "nothing is loaded");
    give(studio, "a.obj", TRIANGLE);
    set(studio, "material.base_color", "reddish");
    assert_refused(studio, toon_studio_load(studio, "a.obj"), TOON_ERROR_ARGUMENT, "base_color");
    set(studio, "material.base_color", "#ff0000");
    assert_int_equal(paint(studio), 0xFF0000);

    assert_refused(studio, toon_studio_set(studio, "sheet.direction", "4"), TOON_ERROR_ARGUMENT,
                   "directions");
    assert_refused(studio, toon_studio_set(studio, "threads", "0"), TOON_ERROR_ARGUMENT,
                   "1 to 256");
    assert_refused(studio, toon_studio_encode(studio, "draw", "a.png"), TOON_ERROR_ARGUMENT,
                   "render");
    assert_refused(studio, toon_studio_set_time(studio, -1), TOON_ERROR_ARGUMENT, "time");
    set(studio, "limits.vertices", "2"); /* It holds for a model that is loaded already. */
    assert_refused(studio, toon_studio_encode(studio, "render", "a.png"), TOON_ERROR_LIMIT,
                   "vertices");
    set(studio, "limits.vertices", NULL);
    assert_int_equal(paint(studio), 0xFF0000);
    toon_studio_destroy(studio);
}

static void a_picture_does_not_depend_on_what_came_before(void **state)
{
    (void)state;
    static const char *const detours[][2] = {
        {"style", "anime"},        {"up_axis", "z"},    {"color_space", "gamma"},
        {"humanoid.head", "neck"}, {"repair", "false"}, {"backend", "scalar"},
    };
    toon_studio *used = mascot_studio();
    toon_studio *plain = mascot_studio();
    for (size_t i = 0; i < sizeof detours / sizeof *detours; i++) {
        toon_studio *fresh = mascot_studio();
        set(fresh, detours[i][0], detours[i][1]);
        assert_done(fresh, toon_studio_load(fresh, MASCOT));
        set(used, detours[i][0], detours[i][1]);
        assert_true(draw_alike(used, fresh));
        set(used, detours[i][0], NULL);
        assert_true(draw_alike(used, plain));
        toon_studio_destroy(fresh);
    }
    assert_done(used, toon_studio_set_time(used, 0.2));
    assert_false(draw_alike(used, plain));
    assert_done(used, toon_studio_set_time(used, 0));
    assert_true(draw_alike(used, plain));
    set(used, "animate.fps", "2");
    assert_done(used, toon_studio_encode(used, "animate", "a.png"));
    assert_true(draw_alike(used, plain));
    toon_studio_destroy(used);
    toon_studio_destroy(plain);
}

static void what_is_encoded_is_what_is_saved(void **state)
{
    (void)state;
    toon_studio *studio = mascot_studio();
    set(studio, "sheet.directions", "1");
    set(studio, "sheet.fps", "2");
    set(studio, "sheet.clip", "walk");
    set(studio, "sheet.clip", "blink");
    assert_done(studio, toon_studio_save(studio, "sheet", "hero.png"));
    assert_done(studio, toon_studio_encode(studio, "sheet", "hero.png"));
    assert_true(toon_studio_progress(studio) == 1);
    for (int i = 0; i < 2; i++) {
        size_t size = 0;
        const char *name = NULL;
        const uint8_t *data = toon_studio_output(studio, i, &size, &name);
        assert_string_equal(name, i == 0 ? "hero.png" : "hero.json");
        const buffer saved = read_file(name);
        assert_int_equal(size, saved.size);
        assert_memory_equal(data, saved.data, size);
        assert_true(i == 0 || (strstr((char *)saved.data, "walk_0") &&
                               strstr((char *)saved.data, "blink_0")));
        free(saved.data);
    }
    assert_null(toon_studio_output(studio, 2, NULL, NULL));
    assert_null(toon_studio_output(studio, -1, NULL, NULL));
    assert_contains(toon_studio_describe(studio), "\"seconds\": 0.8");
    toon_studio_destroy(studio);
}

static void an_input_is_never_replaced(void **state)
{
    (void)state;
    write_text("a.obj", PAINTED);
    write_text("Paint.mtl", "newmtl paint\nmap_Kd skin.png\n");
    write_pixel("skin.png", 0xFF0000FF);
    toon_studio *studio = flat_studio();
    assert_done(studio, toon_studio_load(studio, "a.obj"));
    set(studio, "camera.yaw", "10");
    assert_refused(studio, toon_studio_save(studio, "render", "skin.png"), TOON_ERROR_FILE,
                   "input");
    toon_studio_destroy(studio);
}

static void no_studio_fails_every_call(void **state)
{
    (void)state;
    assert_refused(NULL, toon_studio_load(NULL, MASCOT), TOON_ERROR_MEMORY, "out of memory");
    assert_null(toon_studio_draw(NULL, NULL, NULL));
    assert_null(toon_studio_describe(NULL));
    assert_string_equal(toon_version(), TOON_VERSION);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        folder_test(files_come_from_memory_and_may_come_late),
        cmocka_unit_test(a_bad_setting_is_named_and_can_be_mended),
        cmocka_unit_test(a_picture_does_not_depend_on_what_came_before),
        folder_test(what_is_encoded_is_what_is_saved),
        folder_test(an_input_is_never_replaced),
        cmocka_unit_test(no_studio_fails_every_call),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
