/* glTF's materials and MToon 1.0. */
#include "gltf/subject.h"

#define BASE(keys) MATERIAL("'pbrMetallicRoughness':{" keys "}")
#define GLOSSY(keys) MATERIAL("'extensions':{'KHR_materials_pbrSpecularGlossiness':{" keys "}}")
#define GLASS(keys) MATERIAL("'extensions':{'KHR_materials_transmission':{" keys "}}")
#define MTOON(keys) MATERIAL("'extensions':{'VRMC_materials_mtoon':{" keys "}}")

/* Red and green above, blue and white below. */
static const char four_colors[] =
    IMAGE("2 2  255 0 0 255  0 255 0 255  0 0 255 255  255 255 255 255");
static const char nearest[] = "'textures':[{'sampler':0}], 'samplers':[{'magFilter':9728}]";

/* The byte 188 is this much light. */
static const double light_188 = 0.502886;

static void base_is_factor_times_texture_times_vertex_colour(void **state)
{
    subject *s = *state;
    subject_load(s, UNLIT, IMAGE("1 1  255 188 255 255"),
                 BASE("'baseColorFactor':[0.25, 1, 0.5, 1], 'baseColorTexture':{'index':0}"),
                 ATTRIBUTES("'COLOR_0':'@VEC3 u8n 255 255 51  255 255 51  255 255 51  255 255 51'"),
                 MATERIAL("'alphaMode':'BLEND'"));
    assert_shows(s, 0.25, light_188, 0.1, 1);
}

static void diffuse_replaces_base(void **state)
{
    subject *s = *state;
    subject_load(s, UNLIT, BASE("'baseColorFactor':[1, 0, 0, 1]"),
                 MATERIAL("'extensions':{'KHR_materials_pbrSpecularGlossiness':{'diffuseFactor':[0,"
                          " 0.5, 0, 1]}}"));
    assert_shows(s, 0, 0.5, 0, 1);
}

static void only_blend_leaves_partial_alpha(void **state)
{
    static const char faint[] = BASE("'baseColorFactor':[1, 1, 1, 0.6]");
    subject *s = *state;
    subject_load(s, faint);
    assert_shows(s, 1, 1, 1, 1);
    subject_load(s, faint, MATERIAL("'alphaMode':'MASK'"));
    assert_shows(s, 1, 1, 1, 1);
    subject_load(s, faint, MATERIAL("'alphaMode':'MASK', 'alphaCutoff':0.7"));
    assert_shows(s, 0, 0, 0, 0);
    subject_load(s, faint, MATERIAL("'alphaMode':'BLEND'"));
    assert_shows(s, 1, 1, 1, 0.6);
}

static void a_back_face_shows_only_if_double_sided(void **state)
{
    static const char turned[] = "'nodes':[{'rotation':[0, 1, 0, 0]}]";
    subject *s = *state;
    subject_load(s, turned);
    assert_shows(s, 0, 0, 0, 0);
    subject_load(s, turned, MATERIAL("'doubleSided':true"));
    assert_shows(s, 1, 1, 1, 1);
}

static void a_mesh_without_a_material_gets_the_default(void **state)
{
    subject *s = *state;
    subject_load(s, PRIMITIVE("'material':null"));
    assert_string_equal(toon_model_name(s->model, TOON_MODEL_MATERIALS, 1), "default");
    const toon_material material = subject_material(s);
    assert_true(material.alpha == TOON_ALPHA_OPAQUE && material.tint_by_vertex_color);
}

static void emission_takes_its_strength(void **state)
{
    subject *s = *state;
    subject_load(
        s, BASE("'baseColorFactor':[0, 0, 0, 1]"), IMAGE("1 1  255 188 255 255"),
        MATERIAL("'emissiveFactor':[0.1, 0.4, 0], 'emissiveTexture':{'index':0},"
                 "'extensions':{'KHR_materials_emissive_strength':{'emissiveStrength':4}}"));
    assert_shows(s, 0.4, 1.6 * light_188, 0, 1);
}

static void assert_top_row(subject *s, const double left[3], const double right[3])
{
    assert_ok(subject_try_draw(s, &err));
    assert_pixel(s->stage, 16, 16, left[0], left[1], left[2], 1);
    assert_pixel(s->stage, 48, 16, right[0], right[1], right[2], 1);
}

static const double red[] = {1, 0, 0};
static const double green[] = {0, 1, 0};
static const double blue[] = {0, 0, 1};
static const double white[] = {1, 1, 1};

#define TRANSFORMED(keys)                                                                          \
    BASE("'baseColorTexture':{'index':0, 'extensions':{'KHR_texture_transform':{" keys "}}}")

static void uv_starts_at_the_top_left_and_follows_its_transform(void **state)
{
    subject *s = *state;
    subject_load(s, UNLIT, four_colors, nearest, TRANSFORMED(""));
    assert_top_row(s, red, green);
    subject_load(s, UNLIT, four_colors, nearest,
                 TRANSFORMED("'scale':[1, 0.1], 'offset':[0.5, 0.6]"));
    assert_top_row(s, white, blue);
    /* A quarter turn takes (u, v) to (v, -u): (0.25, 0.25) to blue, and (0.75, 0.25) to red. */
    subject_load(s, UNLIT, four_colors, nearest, TRANSFORMED("'rotation':1.5707963"));
    assert_top_row(s, blue, red);
}

static void any_one_further_uv_set_can_be_read(void **state)
{
    subject *s = *state;
    subject_load(s, UNLIT, four_colors, nearest, TRANSFORMED("'texCoord':3"),
                 ATTRIBUTES("'TEXCOORD_3':'@VEC2 u8n 255 0  0 0  0 255  255 255'"));
    assert_top_row(s, white, blue);
    subject_load(s, UNLIT, four_colors, nearest, TRANSFORMED("'texCoord':1, 'offset':[0.1, 0.1]"));
    assert_top_row(s, red, red); /* A missing set is (0, 0). */
}

static void samplers_set_filters_and_wraps(void **state)
{
    static const struct {
        const char *layer;
        toon_filter minify;
        toon_mip_filter mip;
    } cases[] = {
        {"", TOON_FILTER_LINEAR, TOON_MIP_FILTER_LINEAR},
        {"'samplers':[{'minFilter':9728}]", TOON_FILTER_NEAREST, TOON_MIP_FILTER_OFF},
        {"'samplers':[{'minFilter':9729}]", TOON_FILTER_LINEAR, TOON_MIP_FILTER_OFF},
        {"'samplers':[{'minFilter':9984}]", TOON_FILTER_NEAREST, TOON_MIP_FILTER_NEAREST},
        {"'samplers':[{'minFilter':9985}]", TOON_FILTER_LINEAR, TOON_MIP_FILTER_NEAREST},
        {"'samplers':[{'minFilter':9986}]", TOON_FILTER_NEAREST, TOON_MIP_FILTER_LINEAR},
    };
    for (size_t i = 0; i < sizeof cases / sizeof cases[0]; i++) {
        subject_load(*state, four_colors, nearest, TRANSFORMED(""), cases[i].layer,
                     "'samplers':[{'wrapS':33071, 'wrapT':33648}]");
        const toon_map map = subject_material(*state).base_map;
        assert_true(map.minify == cases[i].minify && map.mip == cases[i].mip);
        assert_true(map.wrap_u == TOON_WRAP_CLAMP && map.wrap_v == TOON_WRAP_MIRROR);
    }
}

static void mtoon_shades_by_its_own_formula(void **state)
{
    subject *s = *state;
    subject_load(
        s, UNLIT, IMAGE("1 1  51 0 0 255"),
        ATTRIBUTES("'COLOR_0':'@VEC3 u8n 0 0 0  0 0 0  0 0 0  0 0 0'"),
        MTOON("'shadeColorFactor':[0.5, 0, 0], 'shadingToonyFactor':0.5,"
              "'shadingShiftFactor':-0.4, 'shadingShiftTexture':{'index':0, 'scale':0.5}"));
    assert_true(toon_model_material_is_mtoon(s->model, 0));
    stage_light_at(s->stage, 0.1);
    /* x = 0.1 - 0.4 + 0.2 * 0.5, so t = (x + 1 - 0.5) / (2 - 1) = 0.3. */
    assert_shows(s, 0.65, 0.3, 0.3, 1);
}

static void mtoon_with_toony_1_is_a_step(void **state)
{
    subject *s = *state;
    subject_load(s, MTOON("'shadingToonyFactor':1, 'shadingShiftFactor':-1"));
    assert_shows(s, 1, 1, 1, 1); /* On the edge itself. */
    stage_light_at(s->stage, 0.999);
    assert_shows(s, 0, 0, 0, 1);
}

static void mtoon_adds_rim_and_matcap(void **state)
{
    static const char black[] = BASE("'baseColorFactor':[0, 0, 0, 1]");
    static const char rim[] =
        MTOON("'parametricRimColorFactor':[1, 0, 0], 'parametricRimLiftFactor':0.5,"
              "'parametricRimFresnelPowerFactor':2, 'matcapFactor':[0, 0.5, 0]");
    subject *s = *state;
    subject_load(s, black, rim);
    assert_shows(s, 0.25, 0, 0, 1); /* A matcap without a texture is black. */
    subject_load(s, black, rim, IMAGE("1 1  188 188 188 255"),
                 MTOON("'matcapTexture':{'index':0}, 'rimMultiplyTexture':{'index':0}"));
    assert_shows(s, 0.25 * light_188, 0.5 * light_188 * light_188, 0, 1);
}

static void mtoon_outlines_follow_their_mode(void **state)
{
    static const char ink[] = MTOON("'outlineWidthFactor':0.02, 'outlineColorFactor':[0.5, 0, 0]");
    subject_load(*state, ink);
    assert_true(subject_material(*state).outline.width.value == 0);

    subject_load(*state, ink, MTOON("'outlineWidthMode':'worldCoordinates'"));
    toon_outline outline = subject_material(*state).outline;
    assert_true(outline.units == TOON_OUTLINE_WORLD && outline.width.value == 0.02f);
    assert_true(outline.vertex_normals && outline.light_mix == 1);
    assert_near(outline.color.r, encoded(0.5), 1e-5);

    subject_load(
        *state, ink, four_colors,
        MTOON("'outlineWidthMode':'screenCoordinates', 'outlineWidthMultiplyTexture':{'index':0}"));
    outline = subject_material(*state).outline;
    assert_true(outline.units == TOON_OUTLINE_HEIGHT && outline.width.channel == TOON_CHANNEL_G);
    assert_true(outline.width.value == 0 && outline.width.scale == 0.02f);
}

static void mtoon_textures_move_with_time(void **state)
{
    subject *s = *state;
    subject_load(s, four_colors, nearest, TRANSFORMED("'scale':[1, 0.5]"),
                 MTOON("'uvAnimationScrollYSpeedFactor':0.5"));
    subject_play(s, (toon_playback){.time = 2}); /* v = (0.25 + 1) / 2 */
    assert_top_row(s, blue, white);
    subject_load(s, four_colors, nearest, TRANSFORMED(""),
                 MTOON("'uvAnimationRotationSpeedFactor':0.7853982"));
    subject_play(s, (toon_playback){.time = 2});
    assert_top_row(s, blue, red);
}

/* A second quad in green, behind the first, which is red. Each has an alpha of a half. */
static const char two_panes[] =
    "'nodes':[{}, {'mesh':1, 'translation':[0, 0, -1]}],"
    "'meshes':[{}, {'primitives':[{'material':1, 'attributes':{"
    "  'POSITION':'@VEC3 f32 -3 -1 0  3 -1 0  0 3 0'}}]}],"
    "'materials':[{'alphaMode':'BLEND', 'pbrMetallicRoughness':{'baseColorFactor':[1, 0, 0, 0.5]}},"
    "             {'alphaMode':'BLEND', 'pbrMetallicRoughness':{'baseColorFactor':[0, 1, 0, "
    "0.5]}}]";

static void blending_goes_by_class_then_offset_then_distance(void **state)
{
    static const struct {
        const char *layer;
        double red, green, alpha;
    } cases[] = {
        {"", 2 / 3.0, 1 / 3.0, 0.75},
        {MTOON(""), 2 / 3.0, 1 / 3.0, 0.75},
        {MTOON("'renderQueueOffsetNumber':-1"), 1 / 3.0, 2 / 3.0, 0.75},
        {MTOON("'transparentWithZWrite':true, 'renderQueueOffsetNumber':9"), 1, 0, 0.5},
    };
    subject *s = *state;
    for (size_t i = 0; i < sizeof cases / sizeof cases[0]; i++) {
        subject_load(s, two_panes, cases[i].layer);
        assert_ok(subject_try_draw(s, &err));
        assert_pixel(s->stage, STAGE_MIDDLE, STAGE_MIDDLE, cases[i].red, cases[i].green, 0,
                     cases[i].alpha);
    }
}

/* A red triangle that faces the camera, then a green one behind it that faces away. */
static const char two_walls[] =
    PRIMITIVE("'indices':null, 'attributes':{'NORMAL':null, 'TEXCOORD_0':null,"
              "'POSITION':'@VEC3 i8 -3 -1 1  3 -1 1  0 3 1    3 -1 0  -3 -1 0  0 3 0',"
              "'COLOR_0':'@VEC3 u8 1 0 0  1 0 0  1 0 0    0 1 0  0 1 0  0 1 0'}");

static void a_file_s_glass_is_drawn_back_faces_first(void **state)
{
    static const char pane[] = BASE("'baseColorFactor':[1, 1, 1, 0.5]");
    subject *s = *state;
    subject_load(s, UNLIT, two_walls, pane, MATERIAL("'doubleSided':true, 'alphaMode':'BLEND'"));
    assert_ok(subject_try_draw(s, &err));
    assert_pixel(s->stage, STAGE_MIDDLE, STAGE_MIDDLE, 2 / 3.0, 1 / 3.0, 0, 0.75);

    subject_load(s, UNLIT, two_walls, pane, MATERIAL("'doubleSided':true"));
    toon_pose_material(s->pose, 0)->alpha = TOON_ALPHA_BLEND; /* A caller's goes in order. */
    assert_ok(subject_try_draw(s, &err));
    assert_pixel(s->stage, STAGE_MIDDLE, STAGE_MIDDLE, 1 / 3.0, 2 / 3.0, 0, 0.75);
}

static void a_metal_has_its_specular_colour(void **state)
{
    subject *s = *state;
    subject_load(s, GLOSSY("'diffuseFactor':[0, 0, 0, 1], 'specularFactor':[1, 0.5, 0.25]"));
    assert_shows(s, 1, 0.5, 0.25, 1);
    subject_load(s, GLOSSY("'diffuseFactor':[0, 0, 0, 1], 'specularFactor':[0.04, 0.04, 0.04]"));
    assert_shows(s, 0, 0, 0, 1);
    subject_load(
        s, IMAGE("1 1  0 0 0 255"),
        "'textures':[{}, {'source':1}], 'images':[{}, {'bufferView':'@TGA 1 1 255 188 0 9'}]",
        GLOSSY("'diffuseTexture':{'index':0}, 'specularGlossinessTexture':{'index':1}"));
    assert_shows(s, 1, light_188, 0, 1);
}

/* The clearest glass keeps a quarter of its surface. */
static void transmission_is_see_through(void **state)
{
    subject *s = *state;
    subject_load(s, GLASS("'transmissionFactor':0.8"));
    assert_shows(s, 1, 1, 1, 1 - 0.75 * 0.8);
    subject_load(s, GLASS("'transmissionFactor':1"), BASE("'metallicFactor':1"));
    assert_shows(s, 1, 1, 1, 1);
    subject_load(s, IMAGE("1 1  102 0 0 255"),
                 GLASS("'transmissionFactor':1, 'transmissionTexture':{'index':0}"));
    assert_shows(s, 1, 1, 1, 1 - 0.75 * 0.4);
}

static void the_older_emissive_multiplier_counts(void **state)
{
    subject_load(*state,
                 MATERIAL("'emissiveFactor':[0.125, 0, 0], 'extensions':{"
                          "'VRMC_materials_hdr_emissiveMultiplier':{'emissiveMultiplier':4}}"));
    assert_near(subject_material(*state).emission.color.r, encoded(0.5), 1e-5);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        subject_test(base_is_factor_times_texture_times_vertex_colour),
        subject_test(diffuse_replaces_base),
        subject_test(only_blend_leaves_partial_alpha),
        subject_test(a_back_face_shows_only_if_double_sided),
        subject_test(a_mesh_without_a_material_gets_the_default),
        subject_test(emission_takes_its_strength),
        subject_test(uv_starts_at_the_top_left_and_follows_its_transform),
        subject_test(any_one_further_uv_set_can_be_read),
        subject_test(samplers_set_filters_and_wraps),
        subject_test(mtoon_shades_by_its_own_formula),
        subject_test(mtoon_with_toony_1_is_a_step),
        subject_test(mtoon_adds_rim_and_matcap),
        subject_test(mtoon_outlines_follow_their_mode),
        subject_test(mtoon_textures_move_with_time),
        subject_test(blending_goes_by_class_then_offset_then_distance),
        subject_test(a_file_s_glass_is_drawn_back_faces_first),
        subject_test(a_metal_has_its_specular_colour),
        subject_test(transmission_is_see_through),
        subject_test(the_older_emissive_multiplier_counts),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
