/* Framing, judged by the pictures that its cameras take. */
#include "base/maths.h"
#include "scene/fixture.h"
#include "support/random.h"

#include <math.h>
#include <stdio.h>

static void assert_same_margins(toon_image a, toon_image b)
{
    const margins first = margins_of(a);
    const margins second = margins_of(b);
    assert_near(first.left, second.left, 1);
    assert_near(first.right, second.right, 1);
    assert_near(first.top, second.top, 1);
    assert_near(first.bottom, second.bottom, 1);
}

static void assert_finite(const toon_camera *camera)
{
    const float values[] = {toon_vec3_length(camera->eye), toon_vec3_length(camera->target),
                            camera->ortho_height, camera->near_plane, camera->far_plane};
    assert_true(toon_all_finite(values, 5));
}

static void the_eye_stands_where_the_near_face_meets_the_margin(void **state)
{
    (void)state;
    /* Half the face fills 40 of the 50 pixels from the centre, and tan(45) is 1. */
    const toon_scene *scene =
        load("defaults.json", "size=100", "camera.margin=10", "camera.fov_y=90");
    assert_floats(toon_scene_frame(scene)->camera.eye, 0, 0, 0.5f + 0.5f * 50 / 40);
    assert_int_equal(least_margin(draw(scene)), 10);
}

static void an_orthographic_fit_leaves_room_for_each_kind_of_outline(void **state)
{
    (void)state;
    static const char *const outlines[][2] = {
        {"material.outline.width=15", "material.outline.units=pixels"},
        {"material.outline.width=0.15", "material.outline.units=height"},
        {"material.outline.width=0.3", "material.outline.units=world"},
        {"lines.width=15", "samples=1"},
    };
    for (size_t i = 0; i < 4; i++) {
        /* 10 pixels of margin and 15 of ink leave 50 of 100 for the unit cube. */
        const toon_scene *scene = load("defaults.json", "size=100", "camera.margin=10",
                                       "camera.orthographic=true", outlines[i][0], outlines[i][1]);
        assert_floats(toon_scene_frame(scene)->camera.ortho_height, 2);
    }
}

static void any_view_is_filled_centred_and_never_cropped(void **state)
{
    (void)state;
    random_source random = {7};
    for (int i = 0; i < 60; i++) {
        char size[32];
        char scene[256];
        snprintf(size, sizeof size, "size=%dx%d", 48 + random_below(&random, 100),
                 48 + random_below(&random, 100));
        const int yaw = random_below(&random, 360);
        const int pitch = random_below(&random, 181) - 90;
        snprintf(scene, sizeof scene,
                 "{'style': '%s', 'camera': {'yaw': %d, 'pitch': %d, 'fov_y': %d, 'margin': 4, "
                 "'orthographic': %d}, 'objects': [{'model': 'figure.gltf'}]}",
                 toon_style_name((toon_style)(i % 5)), yaw, pitch, 10 + i, i % 3 == 0);
        const toon_image image = draw(load(scene, size));
        const margins m = margins_of(image);
        assert_in_range(least_margin(image), 4, 8);
        assert_near(m.left, m.right, 4);
        assert_near(m.top, m.bottom, 4);
    }
}

static void a_bare_model_leaves_the_border_clear_at_any_size(void **state)
{
    (void)state;
    static const char *const sizes[] = {"size=12", "size=16x200", "size=200x16", "size=33"};
    static const char *const styles[] = {"style=cel", "style=soft", "style=comic", "style=pixel"};
    for (int i = 0; i < 16; i++) {
        assert_in_range(least_margin(draw(load("cube.obj", sizes[i / 4], styles[i % 4]))), 1, 4);
    }
}

static void scale_does_not_change_the_picture(void **state)
{
    (void)state;
    const toon_image unit = draw(load("cube.obj", "size=64"));
    assert_same_margins(draw(load("cube.obj", "size=64", "scale=1e-6")), unit);
    assert_same_margins(draw(load("cube.obj", "size=64", "scale=1e6")), unit);
}

static const char *write_cube(const char *path, long offset)
{
    char text[1024];
    int length = 0;
    for (int i = 0; i < 8; i++) {
        length += snprintf(text + length, sizeof text - (size_t)length, "v %ld.25 %ld.25 %ld.25\n",
                           offset + i % 2, offset + i / 2 % 2, offset + i / 4);
    }
    snprintf(text + length, sizeof text - (size_t)length,
             "s off\nf 5 6 8 7\nf 2 1 3 4\nf 6 2 4 8\nf 1 5 7 3\nf 7 8 4 3\nf 1 2 6 5\n");
    return write_file(path, text);
}

static void a_cube_far_from_the_origin_looks_as_it_does_there(void **state)
{
    (void)state;
    const toon_image home = draw(load(write_cube("./home.obj", 0), "size=64"));
    assert_same_margins(draw(load(write_cube("./away.obj", 10000000), "size=64")), home);
    assert_same_margins(draw(load("./home.obj", "size=64", "translation=3e6,0,-5e6")), home);
}

static void a_flat_model_shows_its_face(void **state)
{
    (void)state;
    static const char *const quads[] = {
        "v 0 0 0\nv 1 0 0\nv 1 1 0\nv 0 1 0\nf 1 2 3 4\n",
        "v 0 0 1\nv 0 0 0\nv 0 1 0\nv 0 1 1\nf 1 2 3 4\n",
        "v 0 0 1\nv 1 0 1\nv 1 0 0\nv 0 0 0\nf 1 2 3 4\n",
    };
    for (int i = 0; i < 3; i++) {
        const toon_image image = draw(load(write_file("./quad.obj", quads[i]), "size=100"));
        assert_in_range(least_margin(image), 4, 6);
        assert_in_range(margins_of(image).left, 4, 6);
        assert_in_range(margins_of(image).top, 4, 20);
    }
}

static void a_long_obj_is_seen_from_its_higher_end(void **state)
{
    (void)state;
    const char *front = "v 0 0 10\nv 1 0 10\nv 0 0 13\nv 0 1 13\nf 1 2 3\nf 3 2 4\n";
    const char *behind = "v 0 0 13\nv 1 0 13\nv 0 0 10\nv 0 1 10\nf 1 2 3\nf 3 2 4\n";
    assert_true(toon_scene_frame(load(write_file("./wedge.obj", front)))->camera.eye.z > 13);
    assert_true(toon_scene_frame(load(write_file("./wedge.obj", behind)))->camera.eye.z < 10);
}

static void nothing_and_a_point_still_get_a_camera(void **state)
{
    (void)state;
    const toon_scene *scenes[] = {
        load("{'size': 8}"),
        load("{'size': 8, 'camera': {'orthographic': true}}"),
        load(CUBE("'scale': 0")),
        load(CUBE("'scale': 0, 'translation': [5, 6, 7]")),
        load(FIGURE("'hide': 'hips'"), "camera.frame=head"),
    };
    for (size_t i = 0; i < 5; i++) {
        assert_finite(&toon_scene_frame(scenes[i])->camera);
        assert_int_equal(least_margin(draw(scenes[i])), toon_scene_width(scenes[i]));
    }
}

static void a_camera_may_look_straight_down_or_up(void **state)
{
    (void)state;
    assert_int_equal(least_margin(draw(load(CUBE("'scale': 1"), "camera.pitch=90"))), 1);
    assert_int_equal(least_margin(draw(load(CUBE("'scale': 1"), "camera.pitch=-90"))), 1);
    /* The cube is half as wide as the view. */
    const toon_scene *above = load(CUBE("'scale': 1"), "camera.eye=0,5,0", "camera.ortho_height=2");
    assert_int_equal(least_margin(draw(above)), 8);
}

static void a_given_plane_may_cut_off_all_that_is_framed(void **state)
{
    (void)state;
    assert_int_equal(least_margin(draw(load(CUBE("'scale': 1"), "camera.near=100"))), 32);
    assert_int_equal(least_margin(draw(load(CUBE("'scale': 1"), "camera.far=0.01"))), 32);
}

static void close_shots_run_from_the_hat_to_the_chin_or_the_chest(void **state)
{
    (void)state;
    /* The head's joint is at 1.5 and its hat ends at 2.25; the hips are at 1. */
    static const char *const shots[] = {"camera.frame=full", "camera.frame=bust",
                                        "camera.frame=head"};
    const float bottoms[] = {0, 1.5f - 0.5f * 0.75f, 1.5f - 0.25f * 0.75f};
    for (int i = 0; i < 3; i++) {
        const toon_scene *scene = load("figure.gltf", "size=100", "style=none", "camera.margin=10",
                                       "camera.orthographic=true", shots[i]);
        const toon_camera *camera = &toon_scene_frame(scene)->camera;
        assert_floats(camera->target.y, (2.25f + bottoms[i]) / 2);
        assert_floats(camera->ortho_height, (2.25f - bottoms[i]) / 0.8f);
    }
}

static void one_fit_holds_every_time_and_turn(void **state)
{
    (void)state;
    static const float turns[] = {0, 90, 200};
    toon_scene *scene =
        load("figure.gltf", "size=80", "pose=rest", "animation.clip=slide", "camera.pitch=20");
    toon_framing_desc desc;
    toon_framing *framing = NULL;
    toon_scene_describe_framing(scene, &desc);
    assert_ok(toon_framing_create(&desc, &framing, &err));
    for (int second = 0; second <= 2; second++) {
        toon_scene_set_time(scene, (float)second, false);
        assert_ok(toon_framing_add_scene(framing, scene, turns, 3, &err));
    }
    int least = 80;
    for (int i = 0; i < 9; i++) {
        toon_scene_set_time(scene, (float)(i % 3), false);
        const toon_camera camera = toon_framing_camera(framing, turns[i / 3]);
        least = toon_min_int(least, least_margin(draw_from(scene, camera)));
    }
    assert_in_range(least, 3, 5); /* 4% of 80. */
    const toon_box bounds = toon_framing_bounds(framing);
    assert_floats(bounds.max, 2.75f, 2.25f, 0.25f);
    toon_framing_destroy(framing);
}

static void a_desc_out_of_range_is_refused(void **state)
{
    (void)state;
    toon_framing *framing = NULL;
    toon_framing_desc desc = {.width = 8};
    assert_fails(toon_framing_create(&desc, &framing, &err), TOON_ERROR_ARGUMENT, "height");
    desc = (toon_framing_desc){.width = 8, .height = 8, .yaw = NAN};
    assert_fails(toon_framing_create(&desc, &framing, &err), TOON_ERROR_ARGUMENT, "yaw");
    desc = (toon_framing_desc){.width = 8, .height = 8, .fov_y = 180};
    assert_fails(toon_framing_create(&desc, &framing, &err), TOON_ERROR_ARGUMENT, "fov_y");
    assert_null(framing);
}

static void a_draw_is_checked_and_then_framed(void **state)
{
    (void)state;
    const float positions[] = {-1, -1, 0, 1, -1, 0, 0, 1, 0};
    const toon_mesh_desc triangle = {.vertex_count = 3, .positions = positions};
    const toon_framing_desc desc = {
        .width = 100, .height = 100, .orthographic = true, .margin = 10};
    toon_mesh *mesh = NULL;
    toon_framing *framing = NULL;
    assert_ok(toon_mesh_create(&triangle, &mesh, &err));
    assert_ok(toon_framing_create(&desc, &framing, &err));
    assert_fails(toon_framing_add_draw(framing, &(toon_draw){0}, NULL, 0, &err),
                 TOON_ERROR_ARGUMENT, "mesh");
    assert_ok(toon_framing_add_draw(framing, &(toon_draw){.mesh = mesh}, NULL, 0, &err));
    /* Two units fill 80 of the 100 pixels. */
    const toon_camera camera = toon_framing_camera(framing, 0);
    assert_floats(camera.ortho_height, 2.5f);
    toon_framing_destroy(framing);
    toon_mesh_destroy(mesh);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        scene_test(the_eye_stands_where_the_near_face_meets_the_margin),
        scene_test(an_orthographic_fit_leaves_room_for_each_kind_of_outline),
        scene_test(any_view_is_filled_centred_and_never_cropped),
        scene_test(a_bare_model_leaves_the_border_clear_at_any_size),
        scene_test(scale_does_not_change_the_picture),
        scene_test(a_cube_far_from_the_origin_looks_as_it_does_there),
        scene_test(a_flat_model_shows_its_face),
        scene_test(a_long_obj_is_seen_from_its_higher_end),
        scene_test(nothing_and_a_point_still_get_a_camera),
        scene_test(a_camera_may_look_straight_down_or_up),
        scene_test(a_given_plane_may_cut_off_all_that_is_framed),
        scene_test(close_shots_run_from_the_hat_to_the_chin_or_the_chest),
        scene_test(one_fit_holds_every_time_and_turn),
        scene_test(a_draw_is_checked_and_then_framed),
        scene_test(a_desc_out_of_range_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
