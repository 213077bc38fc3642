/* Compressed meshes, and formats that come through a converter. */
#include "gltf/subject.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#if TOON_HAS_MESHOPTIMIZER
#include <meshoptimizer.h>

/* Returns a layer that makes bufferViews[0] the elements, compressed. The quad's own views go
 * after it. */
static const char *packed_view(const void *elements, size_t count, size_t stride, const char *keys)
{
    static char layer[4096];
    uint8_t packed[512];
    const size_t size = meshopt_encodeVertexBuffer(packed, sizeof packed, elements, count, stride);
    int at = sprintf(layer, "'buffers':[{}, {'uri':'data:;base64,");
    for (size_t bit = 0; bit < 8 * size; bit += 6) {
        const unsigned next = bit / 8 + 1 < size ? packed[bit / 8 + 1] : 0;
        const unsigned digit = ((unsigned)packed[bit / 8] << 8 | next) >> (10 - bit % 8) & 63;
        layer[at++] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/"[digit];
    }
    sprintf(layer + at,
            "'}], 'bufferViews':[{'extensions':{'EXT_meshopt_compression':{'buffer':1, "
            "'byteLength':%zu, 'count':%zu, 'byteStride':%zu, %s}}, 'byteStride':%zu}]",
            size, count, stride, keys, stride);
    return layer;
}

#define POSITIONS(type)                                                                            \
    ATTRIBUTES("'POSITION':0"),                                                                    \
        "'accessors':[{'bufferView':0, 'type':'VEC3', 'count':4, 'componentType':" type "}]"
#define SHORTS POSITIONS("5122, 'normalized':true")

static void an_exponent_scales_its_mantissa(void **state)
{
    const uint32_t words[12] = {0xFE000003, 0x01FFFFFB, 0x00000007};
    subject_load(*state, POSITIONS("5126"), packed_view(words, 4, 12, "'filter':'EXPONENTIAL'"));
    assert_corner(*state, 0, 3.0 / 4, -5.0 * 2, 7);
}

static void the_far_half_of_an_octahedron_is_folded_over(void **state)
{
    /* (2, -1, -2) / 5 unfolds to (1 - 1/5, -(1 - 2/5)). */
    const int16_t points[16] = {4000, -3000, 5000, 0, 1000, 2000, 5000};
    subject_load(*state, SHORTS, packed_view(points, 4, 8, "'filter':'OCTAHEDRAL'"));
    assert_corner(*state, 0, 21845 / 32767.0, -10922 / 32767.0, -21845 / 32767.0);
    assert_corner(*state, 1, 10922 / 32767.0, 21845 / 32767.0, 21845 / 32767.0);
}

static void a_quaternion_gets_its_largest_part_back(void **state)
{
    /* The largest is y, and z, w and x follow it. 1023 stands for the root of a half. */
    const int16_t parts[16] = {341, 0, -682, 1021};
    subject_load(*state, SHORTS, packed_view(parts, 4, 8, "'filter':'QUATERNION'"));
    const double third = sqrt(0.5) / 3;
    const double expected[] = {-2 * third, sqrt(1 - 5 * third * third), third};
    assert_corner(*state, 0, round(expected[0] * 32767) / 32767, round(expected[1] * 32767) / 32767,
                  round(expected[2] * 32767) / 32767);
}

static void what_the_decoder_would_not_survive_is_refused(void **state)
{
    const int16_t zeros[24] = {0};
    assert_refused(*state, TOON_ERROR_FORMAT, "do not agree", SHORTS,
                   packed_view(zeros, 4, 12, "'filter':'QUATERNION'"));
    assert_refused(*state, TOON_ERROR_FORMAT, "do not agree", SHORTS,
                   packed_view(zeros, 4, 4, "'mode':'TRIANGLES'"));
    assert_refused(*state, TOON_ERROR_FORMAT, "damaged", SHORTS,
                   packed_view(zeros, 4, 4, "'mode':'INDICES'"));
}
#endif

typedef struct canned {
    const char *const *layers; /* NULL to fail. */
    char asked[64];
} canned;

static toon_status convert(void *user, const char *extension, const void *data, size_t size,
                           toon_output *glb, toon_error *err)
{
    canned *c = user;
    snprintf(c->asked, sizeof c->asked, "%s %.*s", extension, (int)size, (const char *)data);
    if (!c->layers) {
        snprintf(err->message, sizeof err->message, "no\033luck");
        return TOON_ERROR_FORMAT;
    }
    const document d = document_make(c->layers);
    const blob file = document_glb(&d);
    const toon_status status = toon_output_write(glb, file.data, file.size, err);
    free(file.data);
    json_decref(d.root);
    return status;
}

static toon_status try_converting(subject *s, const char *text, canned *c, toon_error *err)
{
    s->desc.converter = (toon_converter){convert, c};
    const blob file = {malloc(strlen(text)), strlen(text)};
    memcpy(file.data, text, file.size);
    const toon_status status = subject_open(s, file, err);
    s->desc.converter = (toon_converter){0};
    return status;
}

static void the_converter_is_told_the_format(void **state)
{
    static const char *const cases[][3] = {
        {"; FBX 7.4", ".fbx ; FBX 7.4", "FBX"},
        {"<?xml?><COLLADA>", ".dae <?xml?><COLLADA>", "COLLADA"},
        {"\xEF\xBB\xBFsolid\r\n", ".stl solid\r\n", "STL"},
        {"ply\n", ".ply ply\n", "PLY"},
        {"HIERARCHY\n", ".bvh HIERARCHY\n", "BVH"},
    };
    subject *s = *state;
    for (size_t i = 0; i < sizeof cases / sizeof cases[0]; i++) {
        canned c = {.layers = LAYERS(quad)};
        assert_ok(try_converting(s, cases[i][0], &c, &err));
        assert_string_equal(c.asked, cases[i][1]);
        assert_string_equal(toon_model_describe(s->model).format, cases[i][2]);
    }
}

static void a_conversion_is_held_to_the_load(void **state)
{
    subject *s = *state;
    canned c = {0};
    assert_fails(try_converting(s, "ply\n", &c, &err), TOON_ERROR_FORMAT,
                 "cannot convert this PLY file: no?luck");
    c = (canned){.layers = LAYERS(quad)};
    s->desc.limits.file_bytes = 100;
    assert_fails(try_converting(s, "ply\n", &c, &err), TOON_ERROR_LIMIT, "limits.file_bytes");
    c.asked[0] = '\0';
    s->desc.confine = ".";
    assert_fails(try_converting(s, "ply\n", &c, &err), TOON_ERROR_UNSUPPORTED, "confined");
    assert_string_equal(c.asked, "");
}

static void a_texture_replaces_the_colour_and_its_alpha_cuts(void **state)
{
    subject *s = *state;
    canned c = {.layers = LAYERS(quad, IMAGE("2 1  0 255 0 255  0 0 0 0"),
                                 MATERIAL("'pbrMetallicRoughness':{'baseColorTexture':{'index':0},"
                                          "'baseColorFactor':[0, 0, 0, 1]}"))};
    assert_ok(try_converting(s, "; FBX", &c, &err));
    assert_true(subject_material(s).base_color.g == 1);
    assert_int_equal(subject_material(s).alpha, TOON_ALPHA_MASK);
}

static void an_fbx_is_stood_upright_in_metres(void **state)
{
    canned c = {.layers =
                    LAYERS(quad, ATTRIBUTES("'POSITION':'@VEC3 f32 1 2 3 0 0 0 0 0 0 0 0 0'"))};
    assert_ok(try_converting(*state,
                             "; FBX\nGlobalSettings: {\nP: \"UpAxis\", \"int\", \"\", 2\r\n"
                             "P: \"UnitScaleFactor\", \"double\", \"\",50\n",
                             &c, &err));
    assert_corner(*state, 0, 0.5, 1.5, -1);
}

static void draco_needs_a_converter(void **state)
{
    assert_refused(*state, TOON_ERROR_UNSUPPORTED, "Draco meshes",
                   PRIMITIVE("'attributes':{'POSITION':0}, 'extensions':{"
                             "'KHR_draco_mesh_compression':{'bufferView':0,"
                             "'attributes':{'POSITION':0}}}"),
                   "'accessors':[{'componentType':5126, 'type':'VEC3', 'count':4}]");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
#if TOON_HAS_MESHOPTIMIZER
        subject_test(an_exponent_scales_its_mantissa),
        subject_test(the_far_half_of_an_octahedron_is_folded_over),
        subject_test(a_quaternion_gets_its_largest_part_back),
        subject_test(what_the_decoder_would_not_survive_is_refused),
#endif
        subject_test(the_converter_is_told_the_format),
        subject_test(a_conversion_is_held_to_the_load),
        subject_test(a_texture_replaces_the_colour_and_its_alpha_cuts),
        subject_test(an_fbx_is_stood_upright_in_metres),
        subject_test(draco_needs_a_converter),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
