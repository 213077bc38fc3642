/* Scenes as people type and save them. */
#include "scene/fixture.h"
#include "support/comma_locale.h"

#include <string.h>

static void assert_tidy_values(const toon_scene *scene)
{
    assert_int_equal(toon_scene_width(scene), 12);
    assert_int_equal(toon_scene_frame(scene)->color_space, TOON_COLOR_LINEAR);
    assert_floats(toon_scene_frame(scene)->background, 1, 0.2f, 0, 1);
}

static void assert_reads_as_tidy(const char *text, size_t size)
{
    toon_scene *scene = NULL;
    assert_ok(toon_scene_load_memory(text, size, NULL, NULL, &scene, &err));
    assert_tidy_values(scene);
    toon_scene_destroy(scene);
}

#define TIDY "{\"size\": 12,\r\n\"color_space\": \"linear\", \"background\": \"#ff3300\"}\r\n"

static void marks_line_ends_and_utf_16_change_nothing(void **state)
{
    (void)state;
    assert_reads_as_tidy("\xEF\xBB\xBF" TIDY, 3 + strlen(TIDY));
    char wide[2 * sizeof TIDY] = "\xFF\xFE";
    for (size_t i = 0; TIDY[i]; i++) {
        wide[2 + 2 * i] = TIDY[i];
    }
    assert_reads_as_tidy(wide, sizeof wide);
}

static void comments_last_commas_and_quoted_numbers_change_nothing(void **state)
{
    (void)state;
    assert_tidy_values(load("{ // A 'note', ]\n'size': ['12', 12.0,], /* } */ 'extras': '/*',"
                            "'color_space': ' LINEAR ', 'background': '#F30', /**/ }"));
    assert_tidy_values(load("{}", "size=12 x 9", "color_space=Linear", "background=(1, .2, 0)"));
}

static void a_syntax_error_has_its_true_place(void **state)
{
    (void)state;
    assert_refused(TOON_ERROR_FORMAT, "typed.json: line 3, column 11",
                   "{/* one\ntwo */\n'size': 1,,}");
    assert_refused(TOON_ERROR_FORMAT, "cut short", "{'size': [1, ");
    assert_refused(TOON_ERROR_FORMAT, "empty.json: the file is empty",
                   write_file("./empty.json", ""));
}

static void paths_may_have_backslashes_and_another_case(void **state)
{
    (void)state;
    toon_scene *scene =
        load("{'objects': [{'model': 'cube.obj'}, {'model': '..\\\\Version-1\\\\CUBE.obj'}]}");
    assert_int_equal(toon_model_describe(toon_scene_object(scene, 1)->model).triangle_count, 12);
}

static void a_scene_and_a_model_are_told_apart_by_content(void **state)
{
    (void)state;
    assert_tidy_values(load(write_file("./scene.txt", TIDY)));
    assert_tidy_values(load(write_file("./noted.JSON", "// A note.\n" TIDY)));
    const char *gltf = "{\"asset\": {\"version\": \"2.0\"}}";
    toon_scene *scene = NULL;
    toon_error err = {0};
    (void)try_load(INPUT(write_file("./model.json", gltf)), NULL, &scene, &err);
    assert_null(strstr(err.message, "unknown key"));
    toon_scene_destroy(scene);
}

static void a_file_named_as_a_model_is_never_a_scene(void **state)
{
    (void)state;
    const char *const names[] = {"./a.obj", "./a.gltf", "./a.glb",
                                 "./b.GLB", "./a.vrm",  "./a.vrma"};
    for (size_t i = 0; i < sizeof names / sizeof *names; i++) {
        assert_refused(TOON_ERROR_FORMAT, "asset", write_file(names[i], "{\"size\": 4000}"));
    }
}

static void the_locale_changes_nothing_read_or_written(void **state)
{
    (void)state;
    assert_ok(toon_scene_save(load("materials.json", "camera.yaw=1.5", "color_space=LINEAR"),
                              "c.json", &err));
    enter_comma_locale(state);
    toon_scene *scene = load("materials.json", "camera.yaw=1.5", "color_space=LINEAR");
    assert_ok(toon_scene_save(scene, "comma.json", &err));
    leave_comma_locale(state);
    assert_string_equal(read_file("comma.json"), read_file("c.json"));
    assert_non_null(strstr(read_file("comma.json"), "\"yaw\": 1.5"));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        scene_test(marks_line_ends_and_utf_16_change_nothing),
        scene_test(comments_last_commas_and_quoted_numbers_change_nothing),
        scene_test(a_syntax_error_has_its_true_place),
        scene_test(paths_may_have_backslashes_and_another_case),
        scene_test(a_scene_and_a_model_are_told_apart_by_content),
        scene_test(a_file_named_as_a_model_is_never_a_scene),
        scene_test(the_locale_changes_nothing_read_or_written),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
