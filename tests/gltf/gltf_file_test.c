/* Containers, URIs and extensions. */
#include "gltf/subject.h"
#include "support/comma_locale.h"

#include <locale.h>
#include <stdlib.h>

/* Serves the binary part of a document under one name. */
typedef struct shelf {
    const char *name;
    const document *d;
} shelf;

static bool open_from_shelf(void *user, const char *path, const void **data, size_t *size)
{
    const shelf *on = user;
    *data = on->d->binary;
    *size = on->d->binary_size;
    return strcmp(path, on->name) == 0;
}

static void a_buffer_may_be_a_data_uri_of_any_length(void **state)
{
    subject *s = *state;
    document d = document_make(LAYERS(quad));
    for (int i = 0; i < 3; i++, d.binary_size++) {
        char uri[512];
        document_data_uri(&d, uri, sizeof uri);
        assert_ok(subject_open(s, document_gltf(&d, uri), &err));
        assert_corner(s, 5, -1, 1, 0);
    }
    assert_fails(subject_open(s, document_gltf(&d, "data:;base64,A*A"), &err), TOON_ERROR_FORMAT,
                 "buffers[0].uri: its data is not base64");
    json_decref(d.root);
}

static void a_file_name_is_unescaped_once(void **state)
{
    static const char *const cases[][2] = {
        {"my%20data.bin", "my data.bin"}, {"my data.bin", "my data.bin"},
        {"a+b.bin", "a+b.bin"},           {"%E2%9d%a4.bin", "\xE2\x9D\xA4.bin"},
        {"100%.bin", "100%.bin"},         {"a%2520b.bin", "a%20b.bin"},
        {"a%00.bin", "a%00.bin"},         {"Data\\Quad.bin", "Data/Quad.bin"},
    };
    subject *s = *state;
    const document d = document_make(LAYERS(quad));
    for (size_t i = 0; i < sizeof cases / sizeof cases[0]; i++) {
        shelf files = {cases[i][1], &d};
        s->desc.files = (toon_file_source){.open = open_from_shelf, .user = &files};
        assert_ok(subject_open(s, document_gltf(&d, cases[i][0]), &err));
        assert_corner(s, 1, 1, -1, 0);
        assert_fails(subject_open(s, document_gltf(&d, "lost.bin"), &err), TOON_ERROR_FILE,
                     "test.glb: buffers[0]: lost.bin");
    }
    json_decref(d.root);
}

static void a_byte_order_mark_and_nul_padding_are_skipped(void **state)
{
    subject *s = *state;
    const document d = document_make(LAYERS(quad));
    char uri[512];
    document_data_uri(&d, uri, sizeof uri);
    const blob plain = document_gltf(&d, uri);
    const uint8_t start[] = {0xEF, 0xBB, 0xBF, '\r', '\n'};
    const blob untidy = {calloc(plain.size + 8, 1), plain.size + 8};
    assert_non_null(untidy.data);
    memcpy(untidy.data, start, sizeof start);
    memcpy(&untidy.data[sizeof start], plain.data, plain.size);
    free(plain.data);
    json_decref(d.root);
    assert_ok(subject_open(s, untidy, &err));
    assert_corner(s, 2, 1, 1, 0);
}

static void other_versions_and_other_json_are_named(void **state)
{
    assert_refused(*state, TOON_ERROR_UNSUPPORTED, "not glTF 2.0", "'asset':{'version':'1.0'}");
    assert_refused(*state, TOON_ERROR_FORMAT, "it is not glTF", "'asset':null");
}

static void a_required_extension_is_named_with_a_remedy(void **state)
{
    static const char *const cases[][3] = {
#if !TOON_HAS_MESHOPTIMIZER
        {"'extensionsRequired':['EXT_meshopt_compression']", "EXT_meshopt_compression",
         "libmeshoptimizer-dev"},
#endif
#if !TOON_HAS_WEBP
        {"'extensionsRequired':['EXT_texture_webp']", "EXT_texture_webp", "libwebp-dev"},
#endif
        {"'extensionsRequired':['KHR_texture_basisu']", "KHR_texture_basisu", "ktxdecompress"},
        {"'extensionsRequired':['VRM', 'EXT_texture_avif']", "EXT_texture_avif",
         "gltf-transform png"},
        {"'extensionsRequired':['ACME_holograms']", "ACME_holograms", "export it again"},
    };
    for (size_t i = 0; i < sizeof cases / sizeof cases[0]; i++) {
        assert_refused(*state, TOON_ERROR_UNSUPPORTED, cases[i][1], cases[i][0]);
        assert_refused(*state, TOON_ERROR_UNSUPPORTED, cases[i][2], cases[i][0]);
    }
}

#define DRACO PRIMITIVE("'extensions':{'KHR_draco_mesh_compression':{'bufferView':0}}")
#define TEXTURED MATERIAL("'pbrMetallicRoughness':{'baseColorTexture':{'index':0}}")
#define KTX2 "'textures':[{'extensions':{'KHR_texture_basisu':{'source':1}}}]"

static void an_extension_that_is_only_used_falls_back(void **state)
{
    subject *s = *state;
    subject_load(s, "'extensionsUsed':['KHR_draco_mesh_compression', 'KHR_texture_basisu']", DRACO,
                 UNLIT, TEXTURED, IMAGE("1 1  0 255 0 255"), KTX2,
                 "'images':[{}, {'uri':'a.ktx2'}]");
    assert_shows(s, 0, 1, 0, 1);
    assert_string_equal(s->warnings, "");
}

static void without_fallback_data_it_is_required(void **state)
{
    assert_refused(*state, TOON_ERROR_UNSUPPORTED, "KHR_texture_basisu", TEXTURED, KTX2);
    assert_refused(*state, TOON_ERROR_UNSUPPORTED, "KHR_meshopt_compression",
                   ATTRIBUTES("'POSITION':0"),
                   "'accessors':[{'componentType':5126, 'type':'VEC3', 'count':4, 'bufferView':0}],"
                   "'bufferViews':[{'buffer':1, 'byteLength':48}],"
                   "'buffers':[{}, {'extensions':{'KHR_meshopt_compression':{'fallback':true}}}]");
}

static void a_fault_is_reported_with_its_place(void **state)
{
    static const char *const cases[][2] = {
        {PRIMITIVE("'material':7"),
         "test.glb: meshes[0].primitives[0].material: it names materials[7], but the file has 1"},
        {"'nodes':[{'scale':'big'}]", "nodes[0].scale: it is a string, but must be a list"},
        {"'nodes':[{'scale':[1, 2]}]", "nodes[0].scale: it has 2 numbers, but needs 3"},
        {"'nodes':[{'scale':[1, 2, 1e39]}]", "nodes[0].scale: a number is too large"},
        {"'nodes':[{'mesh':0.5}]", "nodes[0].mesh: a whole number"},
        {"'nodes':[{'children':[9]}]", "nodes[0].children: it names nodes[9]"},
        {PRIMITIVE("'indices':'@SCALAR u8 0 1 4'"),
         "meshes[0].primitives[0]: it uses vertex 4, but has 4"},
        {PRIMITIVE("'indices':'@SCALAR f32 0 1 2'"), "indices: they must be unsigned"},
        {ATTRIBUTES("'NORMAL':'@VEC3 f32 0 0 1'"), "has 1 elements, but this needs 4"},
        {ATTRIBUTES("'POSITION':'@VEC2 f32 0 0'"), "has 2 components, but this needs 3"},
    };
    for (size_t i = 0; i < sizeof cases / sizeof cases[0]; i++) {
        assert_refused(*state, TOON_ERROR_FORMAT, cases[i][1], cases[i][0]);
    }
}

static void minus_one_is_no_index(void **state)
{
    subject *s = *state;
    subject_load(s, "'nodes':[{'skin':-1}]", ATTRIBUTES("'TANGENT':-1, 'JOINTS_0':-1"));
    assert_corner(s, 0, -1, -1, 0);
}

static void a_lost_image_is_a_warning_unless_strict(void **state)
{
    static const char lost[] = "'textures':[{'source':0}], 'images':[{'uri':'lost%20skin.png'}]";
    subject *s = *state;
    subject_load(s, UNLIT, TEXTURED, lost);
    assert_warned(s, "lost skin.png");
    assert_shows(s, 1, 1, 1, 1);
    s->desc.strict = true;
    assert_refused(s, TOON_ERROR_FILE, "lost skin.png", TEXTURED, lost);
}

static void only_images_that_are_drawn_are_read(void **state)
{
    subject *s = *state;
    s->desc.strict = true;
    subject_load(s, IMAGE("1 1  9 9 9 255"), TEXTURED,
                 "'textures':[{}, {'source':1}, {'source':0}], 'images':[{}, {'uri':'lost.png'}],"
                 "'materials':[{'occlusionTexture':{'index':1}, 'emissiveFactor':[1, 1, 1],"
                 "              'emissiveTexture':{'index':2}}, {'normalTexture':{'index':1}}]");
    assert_int_equal(toon_model_describe(s->model).texture_count, 1);
}

static void an_unknown_choice_is_one_warning(void **state)
{
    subject *s = *state;
    subject_load(s, MATERIAL("'alphaMode':'FOG'"));
    assert_string_equal(
        s->warnings,
        "test.glb: materials[0].alphaMode: \"FOG\" is unknown, so it is read as \"OPAQUE\"\n");
    s->desc.strict = true;
    assert_refused(s, TOON_ERROR_FORMAT, "test.glb: materials[0].alphaMode",
                   MATERIAL("'alphaMode':'FOG'"));
}

static void numbers_read_alike_under_any_decimal_point(void **state)
{
    static const char *const locales[][4] = {{"comma", "tr_TR", "ISO-8859-9", ","},
                                             {"wide", "ps_AF", "UTF-8", "\xD9\xAB"}};
    const document d = document_make(LAYERS(quad, "'nodes':[{'translation':[0.5, 0, 0]}]"));
    for (size_t i = 0; i < 2; i++) {
        const blob file = document_glb(&d);
        enter_locale(locales[i][0], locales[i][1], locales[i][2]);
        assert_ok(subject_open(*state, file, &err));
        assert_string_equal(localeconv()->decimal_point, locales[i][3]);
        leave_comma_locale(NULL);
        assert_corner(*state, 0, -0.5, -1, 0);
    }
    json_decref(d.root);
}

static void a_later_version_is_read_unless_it_forbids_that(void **state)
{
    subject_load(*state, "'asset':{'version':'2.1', 'minVersion':'2.0'}");
    assert_refused(*state, TOON_ERROR_UNSUPPORTED, "asset.minVersion",
                   "'asset':{'version':'2.1', 'minVersion':'2.1'}");
}

static void what_is_skipped_and_could_show_is_a_warning(void **state)
{
    static const char *const cases[][2] = {
        {"'extensionsRequired':['KHR_materials_clearcoat']", "without KHR_materials_clearcoat"},
        {"'extensionsUsed':['KHR_materials_volume']", "without KHR_materials_volume"},
        {"'extensionsUsed':['ACME_holograms']", "without ACME_holograms"},
        {"'extensions':{'VRM':{'materialProperties':[{'shader':'VRM/MToon',"
         "'textureProperties':{'_ShadingGradeTexture':0}}]}}",
         "_ShadingGradeTexture"},
        {"'meshes':[{'primitives':[{}, {'attributes':{}}]}]", "primitives[1]: it has no POSITION"},
        {TEXTURED ", 'textures':[{}]", "textures[0]: it names no image"},
        {TEXTURED "," IMAGE("1 1  0 0 0 0") "," ATTRIBUTES("'TEXCOORD_0':null"), "UVs"},
        {ATTRIBUTES("'JOINTS_0':'@VEC4 u8 0 0 0 0  0 0 0 0  0 0 0 0  0 0 0 0'"), "its weights"},
    };
    subject *s = *state;
    for (size_t i = 0; i < sizeof cases / sizeof cases[0]; i++) {
        subject_load(s, cases[i][0]);
        assert_warned(s, cases[i][1]);
    }
    subject_load(s, "'extensionsUsed':['KHR_materials_clearcoat']");
    assert_string_equal(s->warnings, "");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        subject_test(a_buffer_may_be_a_data_uri_of_any_length),
        subject_test(a_file_name_is_unescaped_once),
        subject_test(a_byte_order_mark_and_nul_padding_are_skipped),
        subject_test(other_versions_and_other_json_are_named),
        subject_test(a_required_extension_is_named_with_a_remedy),
        subject_test(an_extension_that_is_only_used_falls_back),
        subject_test(without_fallback_data_it_is_required),
        subject_test(a_fault_is_reported_with_its_place),
        subject_test(minus_one_is_no_index),
        subject_test(a_lost_image_is_a_warning_unless_strict),
        subject_test(only_images_that_are_drawn_are_read),
        subject_test(an_unknown_choice_is_one_warning),
        subject_test(numbers_read_alike_under_any_decimal_point),
        subject_test(a_later_version_is_read_unless_it_forbids_that),
        subject_test(what_is_skipped_and_could_show_is_a_warning),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
