#include "files/fixtures.h"

#include <stdlib.h>
#include <string.h>

#define MASCOT TOON_SOURCE_DIR "/assets/mascot.glb"
#define PAINTED "mtllib Paint.mtl\nusemtl paint\n" TRIANGLE

#define assert_done(context, call) assert_string_equal(((call), toon_context_error(context)), "")
#define assert_refused(context, call, status, words)                                               \
    do {                                                                                           \
        assert_int_equal(call, status);                                                            \
        assert_contains(toon_context_error(context), words);                                       \
    } while (0)

static void give(toon_context *context, const char *name, const char *text)
{
    assert_done(context, toon_context_set_file(context, name, text, strlen(text)));
}

static void set(toon_context *context, const char *key, const char *value)
{
    assert_done(context, toon_context_set(context, key, value));
}

static toon_context *flat_context(void)
{
    toon_context *context = toon_context_create();
    set(context, "size", "16x12");
    set(context, "style", "none");
    set(context, "material.unlit", "true");
    return context;
}

static toon_context *mascot_context(void)
{
    toon_context *context = toon_context_create();
    set(context, "size", "32");
    set(context, "animation.clip", "walk");
    assert_done(context, toon_context_load(context, MASCOT));
    return context;
}

/* The first opaque pixel, as 0xRRGGBB. */
static int paint(toon_context *context)
{
    int width = 0;
    int height = 0;
    const uint8_t *at = toon_context_draw(context, &width, &height);
    assert_true(width == 16 && height == 12);
    for (int i = 0; i < width * height; i++, at += 4) {
        if (at[3] == 255) {
            return at[0] << 16 | at[1] << 8 | at[2];
        }
    }
    return -1;
}

static bool draw_alike(toon_context *a, toon_context *b)
{
    return memcmp(toon_context_draw(a, NULL, NULL), toon_context_draw(b, NULL, NULL),
                  (size_t)32 * 32 * 4) == 0;
}

static void files_come_from_memory_and_may_come_late(void **state)
{
    (void)state;
    write_text("Paint.mtl", "newmtl paint\nKd 0 1 0\n");
    toon_context *context = flat_context();
    give(context, "./a.obj", PAINTED);
    assert_done(context, toon_context_load(context, "a.obj"));
    assert_contains(toon_context_warnings(context), "Paint.mtl");

    set(context, "camera.yaw", "10"); /* The model is kept, and so is its warning. */
    assert_int_not_equal(paint(context), 0x00FF00);
    assert_contains(toon_context_warnings(context), "Paint.mtl");

    give(context, "paint.MTL", "newmtl paint\nKd 1 0 0\n");
    assert_int_equal(paint(context), 0xFF0000);
    assert_string_equal(toon_context_warnings(context), "");
    give(context, "Paint.mtl", "newmtl paint\nKd 0 0 1\n");
    assert_int_equal(paint(context), 0x0000FF);
    assert_done(context, toon_context_set_file(context, "Paint.mtl", NULL, 0));
    assert_int_equal(paint(context), 0xFF0000);

    assert_done(context, toon_context_set_file(context, NULL, NULL, 0));
    assert_refused(context, toon_context_load(context, MASCOT), TOON_ERROR_FILE, "no such file");
    toon_context_destroy(context);
}

static void a_bad_setting_is_named_and_can_be_mended(void **state)
{
    (void)state;
    toon_context *context = flat_context();
    assert_null(toon_context_draw(context, NULL, NULL));
    assert_contains(toon_context_error(context), "nothing is loaded");
    give(context, "a.obj", TRIANGLE);
    set(context, "material.base_color", "reddish");
    assert_refused(context, toon_context_load(context, "a.obj"), TOON_ERROR_ARGUMENT, "base_color");
    set(context, "material.base_color", "#ff0000");
    assert_int_equal(paint(context), 0xFF0000);

    assert_refused(context, toon_context_set(context, "sheet.direction", "4"), TOON_ERROR_ARGUMENT,
                   "directions");
    assert_refused(context, toon_context_set(context, "threads", "0"), TOON_ERROR_ARGUMENT,
                   "1 to 256");
    assert_refused(context, toon_context_encode(context, "draw", "a.png"), TOON_ERROR_ARGUMENT,
                   "render");
    assert_refused(context, toon_context_set_time(context, -1), TOON_ERROR_ARGUMENT, "time");
    set(context, "limits.vertices", "2"); /* It holds for a model that is loaded already. */
    assert_refused(context, toon_context_encode(context, "render", "a.png"), TOON_ERROR_LIMIT,
                   "vertices");
    set(context, "limits.vertices", NULL);
    assert_int_equal(paint(context), 0xFF0000);
    toon_context_destroy(context);
}

static void a_picture_does_not_depend_on_what_came_before(void **state)
{
    (void)state;
    static const char *const detours[][2] = {
        {"style", "anime"},        {"up_axis", "z"},    {"color_space", "gamma"},
        {"humanoid.head", "neck"}, {"repair", "false"}, {"backend", "scalar"},
    };
    toon_context *used = mascot_context();
    toon_context *plain = mascot_context();
    for (size_t i = 0; i < sizeof detours / sizeof *detours; i++) {
        toon_context *fresh = mascot_context();
        set(fresh, detours[i][0], detours[i][1]);
        assert_done(fresh, toon_context_load(fresh, MASCOT));
        set(used, detours[i][0], detours[i][1]);
        assert_true(draw_alike(used, fresh));
        set(used, detours[i][0], NULL);
        assert_true(draw_alike(used, plain));
        toon_context_destroy(fresh);
    }
    assert_done(used, toon_context_set_time(used, 0.2));
    assert_false(draw_alike(used, plain));
    assert_done(used, toon_context_set_time(used, 0));
    assert_true(draw_alike(used, plain));
    set(used, "animate.fps", "2");
    assert_done(used, toon_context_encode(used, "animate", "a.png"));
    assert_true(draw_alike(used, plain));
    toon_context_destroy(used);
    toon_context_destroy(plain);
}

static void what_is_encoded_is_what_is_saved(void **state)
{
    (void)state;
    toon_context *context = mascot_context();
    set(context, "sheet.directions", "1");
    set(context, "sheet.fps", "2");
    set(context, "sheet.clip", "walk");
    set(context, "sheet.clip", "blink");
    assert_done(context, toon_context_save(context, "sheet", "hero.png"));
    assert_done(context, toon_context_encode(context, "sheet", "hero.png"));
    assert_true(toon_context_progress(context) == 1);
    for (int i = 0; i < 2; i++) {
        size_t size = 0;
        const char *name = NULL;
        const uint8_t *data = toon_context_output(context, i, &size, &name);
        assert_string_equal(name, i == 0 ? "hero.png" : "hero.json");
        const buffer saved = read_file(name);
        assert_int_equal(size, saved.size);
        assert_memory_equal(data, saved.data, size);
        assert_true(i == 0 || (strstr((char *)saved.data, "walk_0") &&
                               strstr((char *)saved.data, "blink_0")));
        free(saved.data);
    }
    assert_null(toon_context_output(context, 2, NULL, NULL));
    assert_null(toon_context_output(context, -1, NULL, NULL));
    assert_contains(toon_context_describe(context), "\"seconds\": 0.8");
    toon_context_destroy(context);
}

static void an_input_is_never_replaced(void **state)
{
    (void)state;
    write_text("a.obj", PAINTED);
    write_text("Paint.mtl", "newmtl paint\nmap_Kd skin.png\n");
    write_pixel("skin.png", 0xFF0000FF);
    toon_context *context = flat_context();
    assert_done(context, toon_context_load(context, "a.obj"));
    set(context, "camera.yaw", "10");
    assert_refused(context, toon_context_save(context, "render", "skin.png"), TOON_ERROR_FILE,
                   "input");
    toon_context_destroy(context);
}

static void no_context_fails_every_call(void **state)
{
    (void)state;
    assert_refused(NULL, toon_context_load(NULL, MASCOT), TOON_ERROR_MEMORY, "out of memory");
    assert_null(toon_context_draw(NULL, NULL, NULL));
    assert_null(toon_context_describe(NULL));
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
        cmocka_unit_test(no_context_fails_every_call),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
