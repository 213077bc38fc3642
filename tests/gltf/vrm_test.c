/* Avatars of both versions, their expressions, and .vrma motions. */
#include "gltf/subject.h"

#define VRM0(keys) "'extensions':{'VRM':{" keys "}}"
#define VRM1(keys) "'extensions':{'VRMC_vrm':{" keys "}}"
#define VRMA(keys) "'extensions':{'VRMC_vrm_animation':{" keys "}}"
#define UNITY(keys) VRM0("'materialProperties':[{'shader':'VRM/MToon'," keys "}]")
#define PRESETS(keys) VRM1("'expressions':{'preset':{" keys "}}")

/* The first target moves the quad along y, the second along z. */
static const char morphs[] =
    PRIMITIVE("'targets':[{'POSITION':'@VEC3 u8 0 1 0  0 1 0  0 1 0  0 1 0'},"
              "           {'POSITION':'@VEC3 u8 0 0 1  0 0 1  0 0 1  0 0 1'}]");

static void both_versions_face_the_camera(void **state)
{
    subject *s = *state;
    subject_load(s, VRM1(""));
    assert_string_equal(toon_model_describe(s->model).format, "VRM 1.0");
    assert_shows(s, 1, 1, 1, 1);
    subject_load(s, VRM0(""), "'nodes':[{'rotation':[0, 1, 0, 0]}]");
    assert_string_equal(toon_model_describe(s->model).format, "VRM 0.x");
    assert_shows(s, 1, 1, 1, 1);
}

static void terms_are_text(void **state)
{
    static const char *const terms[][2] = {
        {"name", "Pip"}, {"authors", "A, B"}, {"allowRedistribution", "false"}, {"copyright", "C"}};
    subject *s = *state;
    subject_load(s, "'asset':{'copyright':'C'}",
                 VRM1("'meta':{'name':'Pip', 'authors':['A', 'B'], 'version':'', "
                      "'thumbnailImage':0, 'allowRedistribution':false}"));
    assert_int_equal(toon_model_count(s->model, TOON_MODEL_TERMS), 4);
    for (size_t i = 0; i < 4; i++) {
        assert_string_equal(toon_model_name(s->model, TOON_MODEL_TERMS, i), terms[i][0]);
        assert_string_equal(toon_model_term(s->model, i), terms[i][1]);
    }
}

static void vrm0_colours_are_gamma_but_alpha_and_emission_are_not(void **state)
{
    subject_load(*state, UNITY("'floatProperties':{'_OutlineWidthMode':1}, 'vectorProperties':{"
                               "'_Color':[0.5, 0, 0, 0.5], '_ShadeColor':[0.5, 0, 0, 1],"
                               "'_OutlineColor':[0.5, 0, 0, 1], '_EmissionColor':[0.5, 0, 0, 1]}"));
    const toon_material m = subject_material(*state);
    assert_near(m.base_color.r, encoded(0.21764), 1e-4);
    assert_near(m.sss_color.r, encoded(0.21764), 1e-4);
    assert_near(m.outline.color.r, encoded(0.21764), 1e-4);
    assert_near(m.base_color.a, 0.5, 0);
    assert_near(m.emission.color.r, encoded(0.5), 1e-4);
}

static void vrm0_settings_become_those_of_mtoon_1(void **state)
{
    subject_load(*state, IMAGE("1 1  0 0 0 0"),
                 UNITY("'keywordMap':{'_ALPHABLEND_ON':false, '_ALPHATEST_ON':true},"
                       "'textureProperties':{'_ShadeTexture':0, '_SphereAdd':0},"
                       "'vectorProperties':{'_MainTex':[0.1, 0.2, 3, 4]}, 'floatProperties':{"
                       "'_ShadeShift':-0.5, '_ShadeToony':0.6, '_CullMode':1, '_OutlineWidth':2,"
                       "'_OutlineWidthMode':2, '_UvAnimScrollY':3, '_UvAnimRotation':0.5}"));
    const toon_material m = subject_material(*state);
    /* toony = mix(0.6, 1, 0.25) = 0.7, and shift = 0.7 - 1 + 0.5. */
    assert_near(m.banding.min, 0.35, 1e-6);
    assert_near(m.bias.value, 0.1, 1e-6);
    assert_true(m.alpha == TOON_ALPHA_MASK && m.cull == TOON_CULL_NONE);
    assert_true(m.outline.units == TOON_OUTLINE_HEIGHT && m.outline.light_mix == 0);
    assert_near(m.outline.width.value, 0.01, 1e-8);
    assert_true(m.sss_map.offset.y == 0.2f && m.sss_map.scale.y == 4 && m.matcap.map.offset.y == 0);
    assert_near(m.uv_animation.scroll.y, 3, 0);
    assert_near(m.uv_animation.rotation, 180, 1e-4);
}

static void vrm0_shaders_other_than_mtoon(void **state)
{
    static const char green[] = MATERIAL("'pbrMetallicRoughness':{'baseColorFactor':[0, 1, 0, 1]}");
    subject_load(*state, green, VRM0("'materialProperties':[{'shader':'VRM_USE_GLTFSHADER'}]"));
    assert_true(subject_material(*state).base_color.r == 0);
    subject_load(*state, green,
                 VRM0("'materialProperties':[{'shader':'VRM/UnlitTransparentZWrite'}]"));
    const toon_material m = subject_material(*state);
    assert_true(m.unlit && m.alpha == TOON_ALPHA_BLEND && m.depth_write && m.base_color.r > 0.99f);
}

#define QUEUE(number)                                                                              \
    "{'shader':'VRM/MToon', 'keywordMap':{'_ALPHABLEND_ON':true}, 'renderQueue':" #number "}"

static void vrm0_queues_set_the_order(void **state)
{
    subject *s = *state;
    subject_load(
        s, "'materials':[{}, {}, {}, {}, {}]",
        VRM0("'materialProperties':[" QUEUE(3000) "," QUEUE(2501) "," QUEUE(2999) "," QUEUE(
            2999) ", {'shader':'VRM/UnlitTransparentZWrite', 'renderQueue':4000}]"));
    static const int orders[] = {0, -2, -1, -1};
    for (size_t i = 0; i < 4; i++) {
        assert_int_equal(toon_pose_material(s->pose, i)->order, orders[i]);
    }
    assert_true(toon_pose_material(s->pose, 4)->order < -9);
}

static void a_bound_morph_is_the_sum_of_its_binds(void **state)
{
    subject_load(*state, morphs, "'meshes':[{'weights':[9, 2]}]",
                 PRESETS("'happy':{'morphTargetBinds':[{'node':0, 'index':0, 'weight':0.5}]},"
                         "'sad':{'isBinary':true, 'morphTargetBinds':[{'node':0, 'index':0, "
                         "'weight':1}, {'node':0, 'index':7, 'weight':1}]}"));
    subject_express(*state, "happy", 3);
    subject_express(*state, "sad", 0.5f);
    assert_corner(*state, 0, -1, -0.5, 2);
    subject_express(*state, "sad", 0.6f);
    assert_corner(*state, 0, -1, 0.5, 2);
}

static void overrides_hold_back_their_group(void **state)
{
    static const char faces[] =
        PRESETS("'aa':{'morphTargetBinds':[{'node':0, 'index':0, 'weight':1}]},"
                "'blink':{'morphTargetBinds':[{'node':0, 'index':1, 'weight':1}]}");
    static const struct {
        const char *layer;
        double mouth, blink;
    } cases[] = {
        {PRESETS("'happy':{'overrideLookAt':'block'}"), 0.8, 1},
        {PRESETS("'aa':{'overrideMouth':'blend'}, 'blink':{'overrideBlink':'block'}, 'happy':{}"),
         0.8, 1},
        {PRESETS("'happy':{'overrideMouth':'blend', 'overrideBlink':'block'}"), 0.6, 0},
        {PRESETS("'happy':{'overrideBlink':'blend'}, 'blink':{'isBinary':true}"), 0.8, 0},
    };
    for (size_t i = 0; i < sizeof cases / sizeof cases[0]; i++) {
        subject_load(*state, morphs, faces, cases[i].layer);
        subject_express(*state, "aa", 0.8f);
        subject_express(*state, "blink", 1);
        subject_express(*state, "happy", 0.25f);
        assert_corner(*state, 0, -1, cases[i].mouth - 1, cases[i].blink);
    }
}

static void expressions_move_colours_and_textures(void **state)
{
    subject *s = *state;
    subject_load(
        s, UNLIT, MATERIAL("'alphaMode':'BLEND'"),
        PRESETS("'happy':{'materialColorBinds':[{'material':0, 'type':'color', 'targetValue':[1, "
                "0, 0.6, 0.2]}],"
                "'textureTransformBinds':[{'material':0, 'scale':[3, 1], 'offset':[0, 0.5]}]}"));
    subject_express(s, "happy", 0.5f);
    assert_shows(s, 1, 0.5, 0.8, 0.6);
    const toon_map map = subject_material(s).base_map;
    assert_near(map.scale.x, 2, 1e-6);
    assert_near(map.offset.y, -0.25, 1e-6); /* Our v points up. */
    subject_express(s, "happy", 0);
    assert_shows(s, 1, 1, 1, 1);
}

static void vrm0_blend_shapes_take_modern_names(void **state)
{
    subject *s = *state;
    subject_load(
        s, morphs, "'nodes':[{}, {'mesh':0}]",
        VRM0("'blendShapeMaster':{'blendShapeGroups':["
             "{'name':'J', 'presetName':'Joy', 'binds':[{'mesh':0, 'index':0, 'weight':50}]},"
             "{'name':'Again', 'presetName':'joy'},"
             "{'name':'Blush', 'presetName':'unknown', 'binds':[{'mesh':5, 'index':0}], "
             "'materialValues':["
             "  {'materialName':'paint', 'propertyName':'_Color', 'targetValue':[1, 0.5, 1, 1]},"
             "  {'materialName':'paint', 'propertyName':'_MainTex_ST', 'targetValue':[1, 2, 0, "
             "0.25]}]}]}"));
    assert_int_equal(toon_model_count(s->model, TOON_MODEL_EXPRESSIONS), 2);
    assert_warned(s, "blendShapeGroups[2].binds[0].mesh");
    subject_express(s, "happy", 1);
    subject_express(s, "Blush", 1);
    assert_corner(s, 0, 1, -0.5, 0);
    assert_corner(s, 6, 1, -0.5, 0);
    const toon_material m = subject_material(s);
    assert_near(m.base_color.g, encoded(0.21764), 1e-4);
    assert_near(m.base_map.offset.y, 0.25, 1e-6);
}

/* Hips at a height of 2, and a left arm along +X whose upper bone has turned axes. */
static const char body1[] =
    "'nodes':[{}, {'translation':[0, 2, 0], 'children':[2]},"
    "  {'translation':[1, 1, 0], 'rotation':[0, 0, 1, 1], 'children':[3]},"
    "  {'translation':[0, -1, 0]}]," VRM1("'humanoid':{'humanBones':{'hips':{'node':1}, "
                                          "'leftUpperArm':{'node':2}, 'leftLowerArm':{'node':3}}}");

/* The same body, facing -Z. */
static const char body0[] =
    "'nodes':[{}, {'translation':[0, 2, 0], 'children':[2]},"
    "  {'translation':[-1, 1, 0], 'children':[3]}, {'translation':[-1, 0, 0]}]," VRM0(
        "'humanoid':{'humanBones':[{'bone':'hips', 'node':1}, {'bone':'leftUpperArm', 'node':2},"
        "{'bone':'leftLowerArm', 'node':3}, {'bone':'leftThumbProximal', 'node':0}]}");

/* On a rig in centimetres with hips at 1 m, the hips go 0.5 m forward and the arm turns a quarter
 * about +Z, from a rest that is a quarter turn about +X. The neck is a bone that the bodies lack.
 */
static const char wave[] =
    "'nodes':[{'scale':[0.01, 0.01, 0.01], 'children':[1]}, {'translation':[0, 100, 0], "
    "'children':[2, 3]},"
    "  {'rotation':[1, 0, 0, 1]}, {}, {}],"
    "'animations':[{'channels':["
    "  {'sampler':0, 'target':{'node':1, 'path':'translation'}},"
    "  {'sampler':1, 'target':{'node':2, 'path':'rotation'}},"
    "  {'sampler':1, 'target':{'node':3, 'path':'rotation'}},"
    "  {'sampler':2, 'target':{'node':4, 'path':'translation'}}], 'samplers':["
    "  {'input':'@SCALAR f32 0 2', 'output':'@VEC3 f32 0 100 0  0 100 100'},"
    "  {'input':'@SCALAR f32 0', 'output':'@VEC4 f32 0.5 0.5 0.5 0.5'},"
    "  {'input':'@SCALAR f32 0', 'output':'@VEC3 f32 0.5 9 9'}]}]," VRMA(
        "'humanoid':{'humanBones':{'hips':{'node':1}, 'leftUpperArm':{'node':2}, "
        "'neck':{'node':3}}},"
        "'expressions':{'preset':{'happy':{'node':4}}}");

static toon_vec3 elbow(const subject *s)
{
    size_t node = 0;
    assert_ok(toon_model_find(s->model, TOON_MODEL_NODES, "leftLowerArm", &node, &err));
    const toon_mat4 matrix = toon_pose_node_matrix(s->pose, node);
    return (toon_vec3){matrix.m[12], matrix.m[13], matrix.m[14]};
}

static void a_motion_plays_alike_on_any_humanoid(void **state)
{
    subject *s = *state;
    assert_ok(subject_try_motion(s, LAYERS(wave), &err));
    assert_true(toon_motion_duration(s->motion) == 2);
    const char *const bodies[] = {body0, body1};
    for (size_t i = 0; i < 2; i++) {
        subject_load(s, bodies[i]);
        assert_vec3(elbow(s), 2, 3, 0);
        subject_play(s, (toon_playback){.time = 1, .relaxed = true});
        assert_vec3(elbow(s), 1, 4, 1);
        subject_play(s, (toon_playback){.time = 1, .in_place = true});
        assert_vec3(elbow(s), 1, 4, 0);
    }
}

static void a_motion_plays_expressions(void **state)
{
    subject *s = *state;
    assert_ok(subject_try_motion(s, LAYERS(wave), &err));
    subject_load(s, body1, morphs,
                 PRESETS("'happy':{'morphTargetBinds':[{'node':0, 'index':1, 'weight':1}]}"));
    subject_play(s, (toon_playback){0});
    subject_express(s, "happy", 0.25f);
    assert_corner(s, 0, -1, -1, 0.5);
}

static void relaxing_lowers_the_arms(void **state)
{
    const char *const bodies[] = {body0, body1};
    for (size_t i = 0; i < 2; i++) {
        subject_load(*state, bodies[i]);
        subject_play(*state, (toon_playback){.relaxed = true});
        assert_vec3(elbow(*state), 1.374607, 2.072816, 0); /* Down by 68 degrees. */
    }
}

static void vrm0_thumbs_are_renamed(void **state)
{
    subject *s = *state;
    subject_load(s, body0);
    size_t bone = 0;
    assert_ok(toon_model_find(s->model, TOON_MODEL_BONES, "leftThumbMetacarpal", &bone, &err));
    assert_int_equal(toon_model_bone_node(s->model, bone), 0);
}

static void motions_and_models_are_not_mistaken(void **state)
{
    subject *s = *state;
    assert_ok(subject_try(s, LAYERS(wave), &err));
    assert_string_equal(toon_model_describe(s->model).format, "VRMA");
    assert_int_equal(toon_model_count(s->model, TOON_MODEL_CLIPS), 1);
    assert_fails(subject_try_motion(s, LAYERS(quad), &err), TOON_ERROR_FORMAT,
                 "test.vrma: it has no clips");
    assert_ok(subject_try_motion(s, LAYERS(wave), &err));
    subject_load(s, "");
    assert_fails(toon_pose_play(s->pose, &(toon_playback){.motion = s->motion}, &err),
                 TOON_ERROR_ARGUMENT, "no humanoid bones");
}

static void a_shadow_follows_its_colour_unless_it_is_mtoon_s_own(void **state)
{
    static const char blush[] = PRESETS("'happy':{'materialColorBinds':[{'material':0, "
                                        "'type':'color', 'targetValue':[1, 0.25, 0, 1]}]}");
    subject *s = *state;
    subject_load(s, blush);
    const toon_rgb tint = subject_material(s).sss_color;
    subject_express(s, "happy", 1);
    const toon_rgb shade = subject_material(s).sss_color;
    assert_vec3(((toon_vec3){shade.r, shade.g, shade.b}), tint.r, (double)tint.g * encoded(0.25),
                0);

    subject_load(
        s, blush,
        MATERIAL("'extensions':{'VRMC_materials_mtoon':{'shadeColorFactor':[0, 0, 0.5]}}"));
    subject_express(s, "happy", 1);
    assert_near(subject_material(s).sss_color.b, encoded(0.5), 1e-5);
}

#define SLIDES(name, property)                                                                     \
    "{'name':'" name "', 'materialValues':[{'materialName':'paint', 'propertyName':'" property     \
    "', 'targetValue':[2, 3, 0.5, 0.25]}]}"

static void vrm0_slides_a_texture_along_one_axis(void **state)
{
    static const char slides[] = VRM0("'blendShapeMaster':{'blendShapeGroups':[" SLIDES(
        "u", "_MainTex_ST_S") "," SLIDES("v", "_MainTex_ST_T") "," SLIDES("w", "_Cutoff") "]}");
    subject *s = *state;
    subject_load(s, slides);
    assert_warned(s, "\"w\" goes without its change to _Cutoff");
    subject_express(s, "u", 1);
    toon_map map = subject_material(s).base_map;
    assert_true(map.scale.x == 2 && map.offset.x == 0.5f && map.scale.y == 1 && map.offset.y == 0);
    subject_express(s, "u", 0);
    subject_express(s, "v", 1);
    map = subject_material(s).base_map;
    assert_true(map.scale.x == 1 && map.offset.x == 0 && map.scale.y == 3 && map.offset.y == 0.25f);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        subject_test(both_versions_face_the_camera),
        subject_test(terms_are_text),
        subject_test(vrm0_colours_are_gamma_but_alpha_and_emission_are_not),
        subject_test(vrm0_settings_become_those_of_mtoon_1),
        subject_test(vrm0_shaders_other_than_mtoon),
        subject_test(vrm0_queues_set_the_order),
        subject_test(a_bound_morph_is_the_sum_of_its_binds),
        subject_test(overrides_hold_back_their_group),
        subject_test(expressions_move_colours_and_textures),
        subject_test(vrm0_blend_shapes_take_modern_names),
        subject_test(a_motion_plays_alike_on_any_humanoid),
        subject_test(a_motion_plays_expressions),
        subject_test(relaxing_lowers_the_arms),
        subject_test(vrm0_thumbs_are_renamed),
        subject_test(motions_and_models_are_not_mistaken),
        subject_test(a_shadow_follows_its_colour_unless_it_is_mtoon_s_own),
        subject_test(vrm0_slides_a_texture_along_one_axis),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
