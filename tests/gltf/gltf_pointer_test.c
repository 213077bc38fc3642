/* KHR_node_visibility and KHR_animation_pointer. */
#include "gltf/subject.h"

#define VISIBLE(flag) "'extensions':{'KHR_node_visibility':{'visible':" #flag "}}"
#define CHANNEL(index, pointer)                                                                    \
    "{'sampler':" #index ", 'target':{'path':'pointer',"                                           \
    "'extensions':{'KHR_animation_pointer':{'pointer':'" pointer "'}}}}"
#define KEYS(values) "{'input':'@SCALAR f32 0 1', 'output':'@" values "'}"
#define CLIP(channels, samplers)                                                                   \
    "'extensionsRequired':['KHR_animation_pointer', 'KHR_node_visibility'],"                       \
    "'animations':[{'channels':[" channels "], 'samplers':[" samplers "]}]"
#define ANIMATE(pointer, values) CLIP(CHANNEL(0, pointer), KEYS(values))
#define BASE "/materials/0/pbrMetallicRoughness/baseColor"
#define TRANSFORM BASE "Texture/extensions/KHR_texture_transform/"

static const char step[] = "'animations':[{'samplers':[{'interpolation':'STEP'}]}]";

static void an_invisible_node_hides_its_children(void **state)
{
    subject *s = *state;
    subject_load(s, "'nodes':[{" VISIBLE(true) "}, {'children':[0]," VISIBLE(false) "}]");
    assert_shows(s, 0, 0, 0, 0);
    subject_load(s, "'nodes':[{}, {'children':[0]," VISIBLE(true) "}]");
    assert_shows(s, 1, 1, 1, 1);
}

static void a_clip_shows_a_node_unless_the_caller_hides_it(void **state)
{
    subject *s = *state;
    subject_load(s, "'nodes':[{" VISIBLE(false) "}]",
                 ANIMATE("/nodes/0/extensions/KHR_node_visibility/visible", "SCALAR u8 2 0"), step);
    assert_shows(s, 0, 0, 0, 0);
    subject_play(s, (toon_playback){.time = 1});
    assert_shows(s, 0, 0, 0, 0);
    subject_play(s, (toon_playback){.time = 0.9f});
    assert_shows(s, 1, 1, 1, 1);
    toon_pose_set_hidden(s->pose, 0, true);
    assert_shows(s, 0, 0, 0, 0);
}

static void a_colour_moves_in_linear_light_and_takes_its_shadow_along(void **state)
{
    subject *s = *state;
    subject_load(s, MATERIAL("'alphaMode':'BLEND'"),
                 ANIMATE(BASE "Factor", "VEC4 f32 1 0 0 1  0 1 0 0"));
    const toon_rgb tint = subject_material(s).sss_color;
    subject_play(s, (toon_playback){.time = 0.25f});
    assert_shows(s, 0.75, 0.25, 0, 0.75);
    assert_near(subject_material(s).sss_color.g, (double)tint.g * encoded(0.25), 1e-5);
    const toon_layer faint = {toon_model_clip(s->model, 0), 0, 0.25f};
    assert_ok(toon_pose_play(s->pose, &(toon_playback){.layers = &faint, .layer_count = 1}, &err));
    assert_shows(s, 1, 0.75, 0.75, 1);
    assert_ok(toon_pose_play(s->pose, &(toon_playback){0}, &err));
    assert_shows(s, 1, 1, 1, 1);
}

static void emission_is_its_factor_times_its_strength(void **state)
{
    subject_load(*state, IMAGE("1 1  9 9 9 255"), MATERIAL("'emissiveTexture':{'index':0}"),
                 CLIP(CHANNEL(0, "/materials/0/emissiveFactor") "," CHANNEL(
                          1, "/materials/0/extensions/KHR_materials_emissive_strength/"
                             "emissiveStrength"),
                      KEYS("VEC3 f32 0 0 0  0.25 0 0") "," KEYS("SCALAR f32 0 6")));
    subject_play(*state, (toon_playback){.time = 0.5f});
    const toon_glow emission = subject_material(*state).emission;
    assert_near(emission.color.r, encoded(0.125 * 3), 1e-5);
    assert_non_null(emission.map.texture);
}

#define PLACED(keys)                                                                               \
    IMAGE("1 1  9 9 9 255")                                                                        \
    "," MATERIAL("'pbrMetallicRoughness':{'baseColorTexture':{'index':0,"                          \
                 "'extensions':{'KHR_texture_transform':{'scale':[2, 3]," keys "}}}}")

static void a_moved_texture_lies_as_one_that_was_placed_there(void **state)
{
    subject *s = *state;
    subject_load(s, PLACED("'offset':[0.25, 0.5], 'rotation':1"));
    const toon_map placed = subject_material(s).base_map;
    subject_load(s, PLACED("'offset':[7, 7], 'rotation':3"),
                 CLIP(CHANNEL(0, TRANSFORM "offset") "," CHANNEL(1, TRANSFORM "rotation"),
                      KEYS("VEC2 f32 0 0  0.5 1") "," KEYS("SCALAR f32 0 2")));
    subject_play(s, (toon_playback){.time = 0.5f});
    const toon_map moved[] = {subject_material(s).base_map, subject_material(s).sss_map};
    for (size_t i = 0; i < 2; i++) {
        assert_vec3(((toon_vec3){moved[i].offset.x, moved[i].offset.y, moved[i].rotation}),
                    placed.offset.x, placed.offset.y, placed.rotation);
        assert_true(moved[i].scale.x == 2 && moved[i].scale.y == 3);
    }
}

static void a_pointer_may_move_a_node(void **state)
{
    subject_load(*state, ANIMATE("/nodes/0/translation", "VEC3 f32 0 0 0  0 0 8"));
    subject_play(*state, (toon_playback){.time = 0.25f});
    assert_corner(*state, 0, -1, -1, 2);
}

static void any_other_pointer_is_a_warning_unless_it_is_gloss(void **state)
{
    subject *s = *state;
    subject_load(s, ANIMATE("/materials/0/pbrMetallicRoughness/roughnessFactor", "SCALAR f32 0 1"));
    assert_string_equal(s->warnings, "");
    subject_load(s, ANIMATE("/cameras/0/perspective/yfov", "SCALAR f32 0 1"));
    assert_warned(s, "\"/cameras/0/perspective/yfov\" is not animated");
    subject_load(s, ANIMATE("/materials/1/alphaCutoff", "SCALAR f32 0 1"));
    assert_warned(s, "is not animated");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        subject_test(an_invisible_node_hides_its_children),
        subject_test(a_clip_shows_a_node_unless_the_caller_hides_it),
        subject_test(a_colour_moves_in_linear_light_and_takes_its_shadow_along),
        subject_test(emission_is_its_factor_times_its_strength),
        subject_test(a_moved_texture_lies_as_one_that_was_placed_there),
        subject_test(a_pointer_may_move_a_node),
        subject_test(any_other_pointer_is_a_warning_unless_it_is_gloss),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
