/* A message names the file, the key, the cause and the remedy. */
#include "scene/fixture.h"

#include <string.h>

#define assert_bad_file(text, message) assert_refused(TOON_ERROR_FORMAT, message, text)
#define assert_bad_material(keys, message) assert_bad_file(CUBE("'material': {" keys "}"), message)
#define assert_bad_setting(setting, message)                                                       \
    assert_refused(TOON_ERROR_ARGUMENT, message, "borrowed.json", setting)

static void an_unknown_key_suggests_the_nearest(void **state)
{
    (void)state;
    assert_bad_material(
        "'bandng': 'step'",
        "typed.json: objects[0].material.bandng: unknown key; did you mean \"banding\"?");
    assert_bad_material("'baseColor': '#fff'", "did you mean \"base_color\"?");
    assert_bad_material("'outline': {'colour': '#fff'}", "did you mean \"color\"?");
    assert_bad_file("{'camera': {'fov': 40}}", "camera.fov: unknown key; did you mean \"fov_y\"?");
    assert_bad_file("{'Size': 40}", "did you mean \"size\"?");
    assert_bad_file(CUBE("'position': [0, 0, 0]"), "did you mean \"translation\"?");
    assert_bad_file(CUBE("'outline': {}"), "it belongs inside \"material\"");
    assert_bad_file("{'model': 'x.glb'}", "as in {\"objects\": [{\"model\": ...}]}");
    assert_bad_file("{'lines': {'zzz': 1}}", "use one of width, color, crease_angle");
}

static void an_unknown_word_or_name_says_what_there_is(void **state)
{
    (void)state;
    assert_bad_file("{'style': 'cell'}", "style: \"cell\" is not known; did you mean \"cel\"?");
    assert_bad_material("'alpha': 0.5", "use one of store, opaque, mask, blend");
    assert_bad_file(FIGURE("'materials': {'hair': {}}"), "has skin, Cloth.001, felt");
    assert_bad_file(FIGURE("'hide': ['wand']"), "objects[0].hide: there is no node \"wand\"");
    assert_bad_file(FIGURE("'animation': {'clip': 1}"), "animation.clip: there is no clip \"1\"");
    assert_bad_file(FIGURE("'expressions': {'sad': 1}"), "has happy");
    assert_bad_file(FIGURE("'material': {'face': {'bone': 'tail'}}"), "face.bone: there is no");
    assert_bad_file("{'camera': {'model': 'top'}}", "camera: there is no camera \"top\"");
}

static void a_value_of_the_wrong_kind_says_what_is_wanted(void **state)
{
    (void)state;
    assert_bad_file("{'objects': {}}", "objects: expected a list");
    assert_bad_file("{'objects': ['cube.obj']}", "objects[0]: expected an object");
    assert_bad_file("{'objects': [{}]}", "objects[0]: an object needs a \"model\"");
    assert_bad_file("{'objects': [{'model': 3}]}", "objects[0].model: expected the path of a file");
    assert_bad_file(CUBE("'translation': [1, 2]"),
                    "three numbers such as [0, 1, 0], but found a list of 2");
    assert_bad_file("{'camera': {'yaw': '0,5'}}",
                    "expected a number such as 0.5, but found \"0,5\"");
    assert_bad_file("{'camera': {'yaw': 1e39}}", "camera.yaw: expected a number");
    assert_bad_file("{'ambient': [0, null, 0]}", "but found a list of 3 that holds null");
    assert_bad_file("{'samples': 1.5}", "samples: expected a whole number");
    assert_bad_file("{'background': '#12345'}", "background: expected a colour");
    assert_bad_material("'unlit': 'perhaps'", "unlit: expected true or false");
}

static void a_value_out_of_range_names_its_key(void **state)
{
    (void)state;
    assert_bad_file("{'size': [0, 8]}", "size: 0 is out of range; use 1 to 16384");
    assert_bad_file("{'size': 16384, 'supersample': 2}", "supersample");
    assert_bad_file("{'samples': 2}", "typed.json: samples");
    assert_bad_file("{'lines': {'width': 65}}", "lines.width");
    assert_bad_file("{'ambient': [255, 128, 0]}", "ambient: 255 is out of range");
    assert_bad_file("{'camera': {'pitch': 91}}", "camera.pitch: 91 is out of range");
    assert_bad_file("{'camera': {'eye': [0, 0, 1], 'near': 2, 'far': 1}}", "camera: \"far\" is 1");
    assert_bad_file("{'camera': {'eye': [1, 1, 1], 'target': [1, 1, 1]}}", "camera");
    assert_bad_file("{'lights': [{'to_light': [0, 0, 0]}]}", "lights[0]");
    assert_bad_material("'pattern': {'type': 'dots', 'size': 0}", "pattern.size");
    assert_bad_material("'outline': {'width': -1}", "outline.width");
    assert_bad_material("'banding': {'ramp': {'stops': [[0.5, 0], [0.25, 1]]}}",
                        "ramp.stops[1]: 0.25 comes after 0.5");
    assert_refused(TOON_ERROR_UNSUPPORTED, "reads version 1, not 2", "{'new': 1, 'version': 2}");
}

static void keys_that_clash_or_lack_a_partner_are_refused(void **state)
{
    (void)state;
    assert_bad_file("{'size': 8, 'size': 9}", "duplicate");
    assert_bad_file("{'camera': {'eye': [0, 0, 1], 'yaw': 3}}", "keep one of the three");
    assert_bad_file("{'camera': {'target': [0, 0, 1]}}", "a camera that has an \"eye\"");
    assert_bad_file("{'lights': [{'color': '#fff'}]}", "lights[0]: a light needs either");
    assert_bad_file(CUBE("'animation': {'file': 'wave.vrma'}"), "no humanoid bones");
    assert_refused(TOON_ERROR_FORMAT, "motion, not a model", "wave.vrma");
    assert_bad_material("'banding': 'ramp'", "banding.ramp");
    assert_bad_material("'bias': {'scale': 2}", "bias: a control has no source");
    assert_bad_material("'bias': {'vertex_color': 'r'}", "objects[0]: material \"default\": bias");
    assert_refused(TOON_ERROR_ARGUMENT, "a node named \"head\"", "cube.obj", "camera.frame=head");
}

static void a_bad_setting_is_blamed_and_not_the_file(void **state)
{
    (void)state;
    assert_bad_setting("camera.yow=1", "setting camera.yow: unknown key; did you mean \"yaw\"?");
    assert_bad_setting("materials.Cloth.001.unlt=1", "did you mean \"unlit\"?");
    assert_bad_setting("materials.hair.unlit=1", "has skin, Cloth.001, felt");
    assert_bad_setting("objects.2.scale=1", "the scene has 2");
    assert_bad_setting("lights.5.color=fff000", "the next one is 1");
    assert_bad_setting("material.banding=smoothstep:0.5", "the wrong number of values");
    assert_bad_setting("=1", "expected a key");
}

static void assert_place(const char *const *input, const char *key, size_t setting,
                         const char *cause)
{
    toon_scene *scene = NULL;
    toon_error err;
    assert_int_not_equal(try_load(input, NULL, &scene, &err), TOON_OK);
    assert_string_equal(err.key, key);
    assert_int_equal(err.setting, setting);
    assert_memory_equal(err.message + err.cause, cause, strlen(cause));
}

static void an_error_gives_its_place_as_data(void **state)
{
    (void)state;
    assert_place(INPUT("{'camera': {'a: b': 1}}", "size=8"), "camera.a: b", 0, "unknown key");
    assert_place(INPUT("cube.obj", "size=8", "view=x", "size=9"), "view", 2, "\"x\" is not");
    assert_place(INPUT("cube.obj", "size=8", "objects.scale=1"), "objects.scale", 2, "name one");
    assert_place(INPUT("cube.obj", "material.base_map=gone.png"), "material.base_map", 1, "gone");
    /* These are found only once every setting is in. */
    assert_place(INPUT("cube.obj", "lights.0.to_light=0,0,0", "size=8"), "lights[0]", 1, "lights");
    assert_place(INPUT("cube.obj", "materials.0.banding=ramp", "material.unlit=1"),
                 "material.banding.ramp", 1, "banding.ramp is missing");
}

static void count_warning(void *count, const char *message)
{
    assert_non_null(strstr(message, "objects[0].material.base_map: gone.png"));
    ++*(int *)count;
}

static void a_missing_map_is_one_warning_unless_strict(void **state)
{
    (void)state;
    const char *const *input = INPUT(FIGURE("'material': {'base_map': 'gone.png'}"));
    int count = 0;
    toon_load_desc desc = {.warnings = {count_warning, &count}};
    toon_scene *scene = NULL;
    assert_ok(try_load(input, &desc, &scene, &err));
    assert_int_equal(count, 1);
    toon_scene_destroy(scene);
    desc.strict = true;
    assert_fails(try_load(input, &desc, &scene, &err), TOON_ERROR_FILE, "base_map: gone.png");
}

static void a_missing_file_that_is_needed_is_an_error(void **state)
{
    (void)state;
    assert_refused(TOON_ERROR_FILE, "gone.json", "gone.json");
    assert_refused(TOON_ERROR_FILE, "objects[0].model: gone.obj",
                   "{'objects': [{'model': 'gone.obj'}]}");
    assert_refused(TOON_ERROR_FILE, "banding.ramp: gone.png",
                   CUBE("'material': {'banding': 'ramp:gone.png'}"));
    assert_refused(TOON_ERROR_FILE, "setting material.base_map: gone.png", "cube.obj",
                   "material.base_map=gone.png");
}

static void a_key_cannot_reach_the_terminal(void **state)
{
    (void)state;
    assert_bad_file("{'\\u001b[2J%s': 1}", "?[2J%s: unknown key");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        scene_test(an_unknown_key_suggests_the_nearest),
        scene_test(an_unknown_word_or_name_says_what_there_is),
        scene_test(a_value_of_the_wrong_kind_says_what_is_wanted),
        scene_test(a_value_out_of_range_names_its_key),
        scene_test(keys_that_clash_or_lack_a_partner_are_refused),
        scene_test(a_bad_setting_is_blamed_and_not_the_file),
        scene_test(an_error_gives_its_place_as_data),
        scene_test(a_missing_map_is_one_warning_unless_strict),
        scene_test(a_missing_file_that_is_needed_is_an_error),
        scene_test(a_key_cannot_reach_the_terminal),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
