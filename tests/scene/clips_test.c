/* Clips from other files, blends, bones and parents, as a scene spells them. */
#include "base/transform.h"
#include "scene/fixture.h"

#include <string.h>

/* Its clip "still" holds the hips, and "Rig|late" takes them from x = 0 to 4 between 1 and 2 s. */
#define STEPS TOON_SOURCE_DIR "/tests/scene/steps.gltf"
#define LATE "'file': '" STEPS "', 'clip': 'late'"
#define FROM_STEPS ("animation.file=" STEPS)
#define CUBE_IN_HAND ("attach=" FIXTURES "cube.obj@leftHand")

/* The figure's left hand rests at (0.75, 1.375, 0). */
#define HOLDING(figure, cube)                                                                      \
    "{'size': 32, 'objects': [{'model': 'cube.obj', " cube "}, {'model': 'figure.gltf', " figure   \
    "}]}"
#define IN_HAND "'parent': {'object': 1, 'node': 'leftHand'}"

static toon_vec3 node_at(toon_scene *scene, const char *name)
{
    const toon_object *object = toon_scene_object(scene, 0);
    size_t node = 0;
    assert_ok(toon_model_find(object->model, TOON_MODEL_NODES, name, &node, &err));
    const toon_mat4 matrix = toon_pose_node_matrix(object->pose, node);
    return toon_mat4_origin(&matrix);
}

#define assert_hips_x(scene, expected) assert_near(node_at(scene, "hips").x, expected, 1e-5)

static void a_file_plays_its_first_moving_clip_from_its_first_key(void **state)
{
    (void)state;
    toon_scene *scene = load("figure.gltf", FROM_STEPS);
    assert_near(toon_scene_duration(scene), 1, 0);
    toon_scene_set_time(scene, 0.25f, true);
    assert_hips_x(scene, 1);
    toon_scene_set_time(scene, 1.5f, true);
    assert_hips_x(scene, 2);
    toon_scene_set_time(scene, 0.75f, false);
    assert_hips_x(scene, 3);
    assert_hips_x(load(FIGURE("'animation': {" LATE ", 'time': 1.25}")), 1);
}

static void a_clip_is_named_before_or_after_its_file(void **state)
{
    (void)state;
    assert_near(
        node_at(load("figure.gltf", "animation.clip=still", FROM_STEPS, "animation.time=2"), "hips")
            .x,
        0, 0);
    assert_near(
        node_at(load("figure.gltf", FROM_STEPS, "animation.clip=still", "animation.time=2"), "hips")
            .x,
        0, 0);
    assert_refused(TOON_ERROR_ARGUMENT, "has still, Rig|late", "figure.gltf", FROM_STEPS,
                   "animation.clip=run");
    assert_refused(TOON_ERROR_ARGUMENT, "its rig has hips", "cube.obj", FROM_STEPS);
}

static void every_file_s_clips_and_names_can_be_played(void **state)
{
    (void)state;
    toon_scene *scene = load("figure.gltf", FROM_STEPS, "animation.file=" FIXTURES "wave.vrma");
    const char *const names[] = {"late", "slide", "steps"};
    const float seconds[] = {1, 2, 1};
    for (size_t i = 0; i < 3; i++) {
        assert_ok(toon_scene_play(scene, names[i], &err));
        assert_near(toon_scene_duration(scene), seconds[i], 0);
    }
    assert_ok(toon_scene_play(scene, "wave", &err));
}

static void a_list_or_a_setting_is_a_blend(void **state)
{
    (void)state;
    assert_hips_x(
        load(FIGURE("'animation': [{" LATE ", 'time': 2, 'weight': 3}, {" LATE ", 'time': 1.5}]")),
        (3 * 4 + 2) / 4.0);
    assert_hips_x(
        load("figure.gltf", "animation=late=0.25, still=0.75", "animation.time=2", FROM_STEPS), 1);
    assert_hips_x(load("figure.gltf", "animation=all", "animation.time=2", FROM_STEPS), 2);
    assert_hips_x(load(FIGURE("'animation': {" LATE ", 'time': 2, 'weight': 0.25}")), 1);
    assert_refused(TOON_ERROR_FORMAT, "animation[0]: each part",
                   FIGURE("'animation': [{'weight': 1}]"));
}

static void bones_turn_by_degrees(void **state)
{
    (void)state;
    const toon_vec3 hand =
        node_at(load(FIGURE("'bones': {'leftUpperArm': [0, 0, 90]}")), "leftHand");
    assert_floats(hand, 0.25f, 1.375f + 0.5f, 0);
    assert_refused(TOON_ERROR_ARGUMENT, "no node \"tail\"", "figure.gltf", "bones.tail=1,2,3");
}

static void a_scene_names_bones(void **state)
{
    (void)state;
    const toon_vec3 hat = node_at(load("figure.gltf", "humanoid.neck=hat"), "neck");
    assert_floats(hat, 0, 2.125f, 0);
    toon_scene *scene = NULL;
    const toon_load_desc strict = {.strict = true};
    assert_fails(try_load(INPUT("figure.gltf", "humanoid.neck=cap"), &strict, &scene, &err),
                 TOON_ERROR_ARGUMENT, "no file has a node \"cap\"");
    assert_ok(try_load(INPUT("figure.gltf", "humanoid.neck=cap", "humanoid.neck=hat"), &strict,
                       &scene, &err));
    toon_scene_destroy(scene);
    assert_refused(TOON_ERROR_ARGUMENT, "no humanoid bone", "figure.gltf", "humanoid.tail=hat");
}

static void a_prop_follows_its_parent_s_node(void **state)
{
    (void)state;
    toon_scene *scene =
        load(HOLDING("'scale': 2, 'animation': {" LATE "}, 'bones': {'leftHand': [0, 0, 90]}",
                     IN_HAND ", 'translation': [1, 0, 0]"));
    const toon_mat4 *transform = &toon_scene_object(scene, 0)->transform;
    toon_vec3 place = toon_mat4_origin(transform);
    assert_floats(place, 2 * 0.75f, 2 * (1.375f + 1), 0);
    toon_scene_set_time(scene, 0.5f, true);
    place = toon_mat4_origin(transform);
    assert_floats(place, 2 * (0.75f + 2), 2 * (1.375f + 1), 0);
}

static void a_setting_moves_a_prop_only_once(void **state)
{
    (void)state;
    toon_scene *scene = load("figure.gltf", "pose=rest", "translation=1,0,0", CUBE_IN_HAND);
    const toon_vec3 place = toon_mat4_origin(&toon_scene_object(scene, 1)->transform);
    assert_floats(place, 1.75f, 1.375f, 0);
}

static void bad_parents_are_refused(void **state)
{
    (void)state;
    assert_refused(TOON_ERROR_FORMAT, "cycle", HOLDING("'parent': {'object': 0}", IN_HAND));
    assert_refused(TOON_ERROR_FORMAT, "cycle", CUBE("'parent': {}"));
    assert_refused(TOON_ERROR_FORMAT, "there is no object 1", CUBE(IN_HAND));
    assert_refused(TOON_ERROR_FORMAT, "objects[0].parent: there is no node \"paw\"",
                   HOLDING("'scale': 1", "'parent': {'object': 1, 'node': 'paw'}"));
    assert_refused(TOON_ERROR_ARGUMENT, "FILE@NODE", "figure.gltf", "attach=cube.obj");
}

static void all_of_it_is_saved(void **state)
{
    (void)state;
    const toon_scene *scene =
        load("figure.gltf", "size=48", "pose=wave", "humanoid.neck=hat", "bones.neck=0,0,30",
             "bones.face=0,20,0", FROM_STEPS, "animation=late=0.3,slide=0.4", "animation.time=1.5",
             CUBE_IN_HAND, "objects.1.scale=0.2");
    assert_ok(toon_scene_save(scene, "./posed.json", &err));
    assert_true(same_picture(draw(scene), draw(load("./posed.json"))));
    assert_non_null(strstr(read_file("./posed.json"), "Rig|late"));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        scene_test(a_file_plays_its_first_moving_clip_from_its_first_key),
        scene_test(a_clip_is_named_before_or_after_its_file),
        scene_test(every_file_s_clips_and_names_can_be_played),
        scene_test(a_list_or_a_setting_is_a_blend),
        scene_test(bones_turn_by_degrees),
        scene_test(a_scene_names_bones),
        scene_test(a_prop_follows_its_parent_s_node),
        scene_test(a_setting_moves_a_prop_only_once),
        scene_test(bad_parents_are_refused),
        scene_test(all_of_it_is_saved),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
