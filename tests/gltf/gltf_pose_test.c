/* Morphs, skins, clips, and what a caller does with a pose. */
#include "gltf/subject.h"
#include "support/failing_allocator.h"

/* The first target moves the quad along x, the second along z. */
static const char morphs[] =
    "'meshes':[{'extras':{'targetNames':['slide', 'rise']}, 'primitives':[{'targets':["
    "  {'POSITION':'@VEC3 i8 1 0 0  1 0 0  1 0 0  1 0 0'},"
    "  {'POSITION':'@VEC3 f32 0 0 2  0 0 2  0 0 2  0 0 2'}]}]}]";

/* The first corner hangs on both joints, the others on the second. */
static const char skin[] =
    "'nodes':[{'skin':0}, {'name':'a'}, {'name':'b'}], 'skins':[{'joints':[1, 2]}]," ATTRIBUTES(
        "'JOINTS_0':'@VEC4 u8 0 1 0 0  1 0 0 0  1 0 0 0  1 0 0 0',"
        "'WEIGHTS_0':'@VEC4 f32 0.5 0.5 0 0  1 0 0 0  1 0 0 0  1 0 0 0'");

#define CLIP(path, sampler)                                                                        \
    "'animations':[{'name':'go', 'channels':[{'sampler':0, 'target':{'node':0, 'path':'" path      \
    "'}}], 'samplers':[{'input':'@SCALAR f32 1 3'," sampler "}]}]"

static const char slide[] = CLIP("translation", "'output':'@VEC3 f32 2 0 0  10 4 0'");

static toon_vec3 origin_at(subject *s, toon_playback playback)
{
    subject_play(s, playback);
    const toon_mat4 matrix = toon_pose_node_matrix(s->pose, 0);
    return (toon_vec3){matrix.m[12], matrix.m[13], matrix.m[14]};
}

static void morph_weights_come_from_the_clip_the_node_or_the_mesh(void **state)
{
    static const char of_mesh[] = "'meshes':[{'weights':[3, -1]}]";
    static const char of_node[] = "'nodes':[{'weights':[0.5, 0]}]";
    subject_load(*state, morphs, of_mesh);
    assert_corner(*state, 0, 2, -1, -2);
    subject_load(*state, morphs, of_mesh, of_node,
                 CLIP("weights", "'output':'@SCALAR u8n 0 0  255 102'"));
    assert_corner(*state, 0, -0.5, -1, 0);
    subject_play(*state, (toon_playback){.time = 2});
    assert_corner(*state, 0, -0.5, -1, 0.4);
}

static void a_named_target_is_an_expression(void **state)
{
    subject_load(*state, morphs, "'meshes':[{'weights':[0, 0.25]}]");
    assert_corner(*state, 0, -1, -1, 0.5);
    subject_express(*state, "rise", 0.75f);
    assert_corner(*state, 0, -1, -1, 1.5);
    subject_express(*state, "rise", 0);
    assert_corner(*state, 0, -1, -1, 0);

    subject_load(*state, morphs,
                 "'animations':[{'channels':[{'sampler':0, 'target':{'node':0, 'path':'weights'}}],"
                 "'samplers':[{'input':'@SCALAR f32 0', 'output':'@SCALAR f32 0 0.5'}]}]");
    subject_play(*state, (toon_playback){0});
    subject_express(*state, "rise", 0.25f);
    assert_corner(*state, 0, -1, -1, 1); /* The clip's weight is the larger. */
}

static void a_skin_follows_its_joints_and_not_its_node(void **state)
{
    static const char binds[] =
        "'skins':[{'inverseBindMatrices':'@MAT4 f32 1 0 0 0  0 1 0 0  0 0 1 0  0 0 0 1"
        "                                           1 0 0 0  0 1 0 0  0 0 1 0  1 0 0 1'}]";
    static const char nodes[] = "'nodes':[{'translation':[50, 0, 0], 'weights':[1, 0]},"
                                "         {'translation':[0, 0, 4]}, {'scale':[2, 2, 2]}]";
    subject_load(*state, skin, morphs, binds, nodes);
    /* Morphed, the corner is (0, -1, 0). Joint a takes it to (0, -1, 4), and b to (2, -2, 0). */
    assert_corner(*state, 0, 1, -1.5, 2);
}

static void weights_are_summed_over_all_sets(void **state)
{
    subject_load(*state, skin, "'nodes':[{}, {'translation':[0, 0, 4]}]",
                 ATTRIBUTES("'JOINTS_1':'@VEC4 u16 0 0 0 0  0 0 0 0  0 0 0 0  0 0 0 0',"
                            "'WEIGHTS_1':'@VEC4 u8n 255 0 0 0  0 0 0 0  0 0 0 0  0 0 0 0'"));
    assert_corner(*state, 0, -1, -1, 3);
    assert_refused(*state, TOON_ERROR_FORMAT, "nodes[0]: its mesh uses joint 1, but its skin has 1",
                   skin, "'skins':[{'joints':[1]}]");
}

static void a_mirrored_skeleton_keeps_the_front_in_front(void **state)
{
    subject *s = *state;
    subject_load(s, skin, "'nodes':[{}, {}, {}, {'children':[1, 2], 'scale':[-1, 1, 1]}]");
    assert_corner(s, 0, 1, -1, 0);
    assert_shows(s, 1, 1, 1, 1);
}

static void linear_keys_hold_at_the_ends_or_loop(void **state)
{
    subject *s = *state;
    subject_load(s, slide);
    assert_true(toon_motion_duration(toon_model_clip(s->model, 0)) == 3);
    assert_vec3(origin_at(s, (toon_playback){.time = 1.5f}), 4, 1, 0);
    assert_vec3(origin_at(s, (toon_playback){.time = 0}), 2, 0, 0);
    assert_vec3(origin_at(s, (toon_playback){.time = 5}), 10, 4, 0);
    assert_vec3(origin_at(s, (toon_playback){.time = 6, .loop = true}), 6, 2, 0);
    assert_vec3(origin_at(s, (toon_playback){.time = -0.5f, .loop = true}), 4, 1, 0);
}

static void step_keys_change_at_their_time(void **state)
{
    subject_load(*state, slide, "'animations':[{'samplers':[{'interpolation':'STEP'}]}]");
    assert_vec3(origin_at(*state, (toon_playback){.time = 2.99f}), 2, 0, 0);
    assert_vec3(origin_at(*state, (toon_playback){.time = 3}), 10, 4, 0);
}

static void cubic_keys_follow_their_tangents(void **state)
{
    /* At s = 1/4 over 2 seconds: 27/32 v0 + 2 * 9/64 b0 + 5/32 v1 - 2 * 3/64 a1. */
    subject_load(*state,
                 CLIP("translation",
                      "'interpolation':'CUBICSPLINE',"
                      "'output':'@VEC3 f32 9 9 9  32 0 0  0 32 0    0 0 32  64 0 0  9 9 9'"));
    assert_vec3(origin_at(*state, (toon_playback){.time = 1.5f}), 37, 9, -3);
}

static void rotation_goes_the_short_way_at_an_even_pace(void **state)
{
    /* The end is a quarter turn, negated. A quarter of the way there, (1, 1) is at 67.5 degrees. */
    subject_load(*state, CLIP("rotation", "'output':'@VEC4 i16n 0 0 0 32767  0 0 -23170 -23170'"));
    subject_play(*state, (toon_playback){.time = 1.5f});
    assert_corner(*state, 2, 0.541196, 1.306563, 0);
    subject_load(*state, CLIP("rotation", "'output':'@VEC4 f32 0 0 1 0  0 0 -1 0'"));
    subject_play(*state, (toon_playback){.time = 2});
    assert_corner(*state, 2, -1, -1, 0);
}

static void broken_keys_are_refused(void **state)
{
    assert_refused(*state, TOON_ERROR_FORMAT, "must rise", slide,
                   "'animations':[{'samplers':[{'input':'@SCALAR f32 3 1'}]}]");
    assert_refused(*state, TOON_ERROR_FORMAT, "NaN",
                   CLIP("scale", "'output':'@VEC3 f32 1 1 1  1 nan 1'"));
    assert_refused(*state, TOON_ERROR_FORMAT, "this needs 2",
                   CLIP("scale", "'output':'@VEC3 f32 1 1 1'"));
}

static void in_place_takes_out_travel_but_not_height(void **state)
{
    subject_load(*state, slide);
    assert_vec3(origin_at(*state, (toon_playback){.time = 2, .in_place = true}), 0, 2, 0);
}

static void playing_starts_from_rest(void **state)
{
    subject *s = *state;
    subject_load(s, slide);
    subject_play(s, (toon_playback){.time = 2});
    toon_pose_node_transform(s->pose, 0)->scale.x = 5;
    assert_corner(s, 0, 1, 1, 0);
    assert_ok(toon_pose_play(s->pose, &(toon_playback){0}, &err));
    assert_corner(s, 0, -1, -1, 0);
    assert_fails(toon_pose_play(s->pose, &(toon_playback){.time = NAN}, &err), TOON_ERROR_ARGUMENT,
                 "time");
}

static void a_turn_is_about_the_model_s_axes(void **state)
{
    static const char *const parents[] = {
        "'nodes':[{}, {'children':[0], 'rotation':[1, 0, 0, 1]}]",
        "'nodes':[{}, {'children':[0], 'rotation':[1, 0, 0, 1], 'scale':[1, 1, -1]}]",
    };
    subject *s = *state;
    for (size_t i = 0; i < 2; i++) {
        subject_load(s, parents[i]);
        assert_corner(s, 2, 1, 0, 1);
        toon_pose_turn_node(s->pose, 0, (toon_vec3){0, 0, 90});
        assert_corner(s, 2, 0, 1, 1);
    }
}

static void hiding_a_node_hides_its_children(void **state)
{
    subject *s = *state;
    subject_load(s, "'nodes':[{}, {'children':[2]}, {'mesh':0, 'translation':[5, 0, 0]}]");
    assert_vec3(toon_pose_bounds(s->pose, NULL).max, 6, 1, 0);
    toon_pose_set_hidden(s->pose, 1, true);
    assert_vec3(toon_pose_bounds(s->pose, NULL).max, 1, 1, 0);
    toon_pose_set_hidden(s->pose, 0, true);
    assert_vec3(toon_pose_bounds(s->pose, NULL).min, 0, 0, 0);
}

static void names_are_found_or_listed(void **state)
{
    subject *s = *state;
    subject_load(s, "'nodes':[{'name':'hat'}, {'name':'Hat'}, {'name':'0'}, {}]");
    const char *const names[] = {"HAT", "Hat", "0", "3"};
    size_t index = 0;
    for (size_t i = 0; i < 4; i++) {
        assert_ok(toon_model_find(s->model, TOON_MODEL_NODES, names[i], &index, &err));
        assert_int_equal(index, i);
    }
    assert_fails(toon_model_find(s->model, TOON_MODEL_NODES, "4", &index, &err),
                 TOON_ERROR_ARGUMENT, "no node \"4\"; the model has hat, Hat, 0, 3");
    assert_fails(toon_model_find(s->model, TOON_MODEL_CLIPS, "run", &index, &err),
                 TOON_ERROR_ARGUMENT, "no clips");
}

/* Draws the quad small, on the left at rest and on the right in its clip. */
static void draw_twice(subject *s)
{
    const toon_mat4 small = place(-0.5f, 0, 0, 0.1f);
    assert_ok(toon_renderer_begin(s->stage->renderer, &s->stage->frame, &s->stage->target, &err));
    for (uint32_t i = 0; i < 2; i++) {
        subject_play(s, (toon_playback){.time = 3 * (float)i});
        subject_express(s, "slide", (float)i);
        toon_pose_material(s->pose, 0)->base_color.g = (float)i;
        assert_ok(toon_pose_draw(s->pose, s->stage->renderer, &small, 7 + i, &err));
    }
    assert_ok(toon_renderer_end(s->stage->renderer, &err));
}

static void one_pose_draws_many_ways_in_a_frame_without_allocating(void **state)
{
    static failing_allocator counter;
    subject *s = *state;
    s->desc.allocator = failing_allocator_use(&counter);
    stage_use_renderer(s->stage,
                       &(toon_renderer_desc){.thread_count = 1, .allocator = s->desc.allocator});
    stage_want_buffers(s->stage);
    subject_load(s, UNLIT, MATERIAL("'alphaMode':'BLEND'"), morphs, skin,
                 CLIP("translation", "'output':'@VEC3 f32 0 0 0  9 0 0'"),
                 "'nodes':[{'children':[1, 2]}]");
    draw_twice(s);
    assert_pixel(s->stage, 16, 32, 1, 0, 1, 1);
    assert_pixel(s->stage, 49, 32, 1, 1, 1, 1);
    assert_int_equal(s->stage->ids[32 * STAGE_SIZE + 49], 8);

    const size_t calls = counter.calls;
    draw_twice(s);
    assert_int_equal(counter.calls, calls);
}

static void drawing_needs_an_open_frame(void **state)
{
    subject *s = *state;
    subject_load(s, "");
    assert_fails(toon_pose_draw(s->pose, s->stage->renderer, NULL, 0, &err), TOON_ERROR_ARGUMENT,
                 "toon_renderer_begin()");
}

static void winding_follows_the_joints_that_carry_the_mesh(void **state)
{
    static const char on_second[] =
        ATTRIBUTES("'JOINTS_0':'@VEC4 u8 1 0 0 0  1 0 0 0  1 0 0 0  1 0 0 0',"
                   "'WEIGHTS_0':'@VEC4 u8n 255 0 0 0  255 0 0 0  255 0 0 0  255 0 0 0'");
    subject *s = *state;
    subject_load(s, skin, on_second, "'nodes':[{}, {'scale':[-1, 1, 1]}]");
    assert_shows(s, 1, 1, 1, 1);
    subject_load(s, skin, on_second, "'nodes':[{}, {}, {'scale':[-1, 1, 1]}]");
    assert_corner(s, 0, 1, -1, 0);
    assert_shows(s, 1, 1, 1, 1);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        subject_test(morph_weights_come_from_the_clip_the_node_or_the_mesh),
        subject_test(a_named_target_is_an_expression),
        subject_test(a_skin_follows_its_joints_and_not_its_node),
        subject_test(weights_are_summed_over_all_sets),
        subject_test(a_mirrored_skeleton_keeps_the_front_in_front),
        subject_test(linear_keys_hold_at_the_ends_or_loop),
        subject_test(step_keys_change_at_their_time),
        subject_test(cubic_keys_follow_their_tangents),
        subject_test(rotation_goes_the_short_way_at_an_even_pace),
        subject_test(broken_keys_are_refused),
        subject_test(in_place_takes_out_travel_but_not_height),
        subject_test(playing_starts_from_rest),
        subject_test(a_turn_is_about_the_model_s_axes),
        subject_test(hiding_a_node_hides_its_children),
        subject_test(names_are_found_or_listed),
        subject_test(one_pose_draws_many_ways_in_a_frame_without_allocating),
        subject_test(drawing_needs_an_open_frame),
        subject_test(winding_follows_the_joints_that_carry_the_mesh),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
