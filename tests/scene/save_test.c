/* A saved scene draws the same bytes, and saves as the same text. */
#define _POSIX_C_SOURCE 200809L

#include "io/system.h"
#include "scene/fixture.h"
#include "support/system.h"

#include <string.h>

static const char *saved_text(const toon_scene *scene, const char *path)
{
    assert_ok(toon_scene_save(scene, path, &err));
    return read_file(path);
}

static void assert_round_trip(const toon_scene *scene)
{
    const char *text = saved_text(scene, "./saved.json");
    const toon_scene *again = load("./saved.json");
    const toon_image image = draw(scene);
    assert_true(least_margin(image) < image.height / 2);
    if (!same_picture(image, draw(again))) {
        fail_msg("another picture comes from %s", text);
    }
    assert_string_equal(saved_text(again, "./saved-again.json"), text);
}

static void every_key_survives(void **state)
{
    (void)state;
    assert_round_trip(load("defaults.json", "size=32"));
    assert_round_trip(load("placed.json"));
    assert_round_trip(load("placed.json", "view=shaded"));
    assert_round_trip(load("framed.json"));
    assert_round_trip(load("borrowed.json"));
    assert_round_trip(load("materials.json"));
    assert_round_trip(load(TOON_SOURCE_DIR "/assets/mascot.json", "size=64"));
}

static void a_style_is_spelled_out(void **state)
{
    (void)state;
    static const char *const styles[] = {"style=cel", "style=soft", "style=comic", "style=pixel"};
    for (int i = 0; i < 4; i++) {
        assert_round_trip(load("cube.obj", "size=48", styles[i]));
        assert_round_trip(load("figure.gltf", "size=48", styles[i]));
        assert_null(strstr(read_file("./saved.json"), "\"style\""));
    }
}

/* Keys that act on each other, given to all the materials or to one, in every order. */
static void any_two_changes_to_base_and_shadow_survive(void **state)
{
    (void)state;
    static const char *const changes[] = {
        "material.base_map=" FIXTURES "tones.png",
        "material.base_map=none",
        "material.base_map.filter=nearest",
        "material.base_color=4080ff",
        "material.sss_map=" FIXTURES "tones.png",
        "material.sss_color=ff0000",
        "materials.skin.sss_map.wrap=clamp",
        "materials.skin.sss_map=none",
        "materials.skin.base_map=" FIXTURES "tones.png",
        "materials.felt.base_color=00ff00",
    };
    const size_t count = sizeof changes / sizeof changes[0];
    for (size_t i = 0; i < 2 * count * count; i++) {
        assert_round_trip(load("figure.gltf", "size=24", i % 2 ? "style=none" : "style=pixel",
                               "lights.0.to_light=1,0,0", changes[i / 2 % count],
                               changes[i / 2 / count]));
        release_all(NULL);
    }
}

/* A name that is shared would reach the wrong nodes too, so an index is written. */
static void nodes_with_like_names_stay_apart(void **state)
{
    (void)state;
    char gltf[] = "{'asset': {'version': '2.0'}, 'meshes': [{'primitives': [{'attributes': "
                  "{'POSITION': 0}}]}]," TRIANGLE_ACCESSOR ","
                  "'nodes': [{'name': 'b', 'mesh': 0}, {'name': 'A'}, {'name': 'a'}, {'name': 'B'},"
                  "{'name': 'A'}, {'name': '1'}, {'mesh': 0}]}";
    for (char *quote = gltf; (quote = strchr(quote, '\''));) {
        *quote = '"';
    }
    write_file("./like.gltf", gltf);
    static const char *const cases[][2] = {
        {"hide=a", "[\"a\"]"}, {"hide=A", "[\"01\", \"4\"]"}, {"hide=B", "[\"B\"]"},
        {"hide=4", "[\"4\"]"}, {"hide=1", "[\"1\"]"},
    };
    for (size_t i = 0; i < sizeof cases / sizeof cases[0]; i++) {
        const char *text = saved_text(load("./like.gltf", cases[i][0]), "./saved.json");
        assert_non_null(strstr(text, cases[i][1]));
    }
}

static void numbers_and_colours_are_brief_and_exact(void **state)
{
    (void)state;
    const char *text = saved_text(
        load(CUBE("'translation': [0.3, 1e-7, 16777215]"), "background=ff8001"), "./saved.json");
    assert_non_null(strstr(text, "\"translation\": [0.3, 1e-07, 16777215]"));
    assert_non_null(strstr(text, "\"background\": \"#ff8001\""));
}

static void paths_start_from_the_new_file_and_stay_text(void **state)
{
    (void)state;
    need_any_file_name();
    toon_system_make_folder("deep");
    const toon_scene *scene = load(write_file("./a \"b\".obj", read_file(FIXTURES "cube.obj")));
    assert_non_null(strstr(saved_text(scene, "./deep/saved.json"), "\"../a \\\"b\\\".obj\""));
    assert_int_equal(toon_scene_object_count(load("./deep/saved.json")), 1);
}

static void a_failure_leaves_the_old_file(void **state)
{
    (void)state;
    need_any_file_name();
    const toon_scene *scene = load(write_file("./\xE9.obj", read_file(FIXTURES "cube.obj")));
    write_file("./kept.json", "old");
    assert_fails(toon_scene_save(scene, "./kept.json", &err), TOON_ERROR_FORMAT, "is not UTF-8");
    assert_string_equal(read_file("./kept.json"), "old");
    assert_fails(toon_scene_save(scene, "./none/a.json", &err), TOON_ERROR_FILE, "none/a.json");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        scene_test(every_key_survives),
        scene_test(a_style_is_spelled_out),
        scene_test(any_two_changes_to_base_and_shadow_survive),
        scene_test(nodes_with_like_names_stay_apart),
        scene_test(numbers_and_colours_are_brief_and_exact),
        scene_test(paths_start_from_the_new_file_and_stay_text),
        scene_test(a_failure_leaves_the_old_file),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
