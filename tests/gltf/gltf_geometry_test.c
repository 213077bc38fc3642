/* Accessors, primitives, nodes and cameras. */
#include "gltf/subject.h"

static size_t triangles(const subject *s)
{
    return toon_model_describe(s->model).triangle_count;
}

static void integers_are_plain_or_normalised(void **state)
{
    static const struct {
        const char *layer;
        double x, y;
    } cases[] = {
        {ATTRIBUTES("'POSITION':'@VEC3 i8 -128 5 0  0 0 0  0 0 0  0 0 0'"), -128, 5},
        {ATTRIBUTES("'POSITION':'@VEC3 i8n -128 5 0  0 0 0  0 0 0  0 0 0'"), -1, 5 / 127.0},
        {ATTRIBUTES("'POSITION':'@VEC3 u8n 255 51 0  0 0 0  0 0 0  0 0 0'"), 1, 0.2},
        {ATTRIBUTES("'POSITION':'@VEC3 i16 -300 300 0  0 0 0  0 0 0  0 0 0'"), -300, 300},
        {ATTRIBUTES("'POSITION':'@VEC3 i16n -32768 -99 0  0 0 0  0 0 0  0 0 0'"), -1,
         -99 / 32767.0},
        {ATTRIBUTES("'POSITION':'@VEC3 u16n 65535 13107 0  0 0 0  0 0 0  0 0 0'"), 1, 0.2},
    };
    for (size_t i = 0; i < sizeof cases / sizeof cases[0]; i++) {
        subject_load(*state, cases[i].layer);
        assert_corner(*state, 0, cases[i].x, cases[i].y, 0);
    }
}

static void a_strided_view_ends_with_its_last_element(void **state)
{
    /* The accessor comes first, so its view is the first, which starts the buffer. */
    static const char strided[] =
        "'accessors':[{'componentType':5121, 'type':'VEC3', 'count':4, 'byteOffset':1,"
        "              'bufferView':'@VIEW u8 9 1 2 3  9 4 5 6  9 7 8 9  9 10 11 12'}]";
    const char *layers[] = {strided, quad, ATTRIBUTES("'POSITION':0"), NULL};
    document d = document_make(layers);
    json_t *view = json_array_get(json_object_get(d.root, "bufferViews"), 0);
    json_object_set_new(view, "byteStride", json_integer(4));
    assert_ok(subject_open(*state, document_glb(&d), &err));
    assert_corner(*state, 5, 10, 11, 12);

    json_object_set_new(view, "byteLength", json_integer(15));
    assert_fails(subject_open(*state, document_glb(&d), &err), TOON_ERROR_FORMAT,
                 "accessors[0]: its 4 elements run past the 15 bytes");
    json_decref(d.root);
}

static const char sparse[] =
    "'accessors':[{'componentType':5126, 'type':'VEC3', 'count':4, 'sparse':{'count':2,"
    "  'indices':{'componentType':5121, 'bufferView':'@VIEW u8 1 3'},"
    "  'values':{'bufferView':'@VIEW f32 1 2 3  4 5 6'}}}]," ATTRIBUTES("'POSITION':0");

static void sparse_values_lie_over_zeros_or_data(void **state)
{
    subject_load(*state, sparse);
    assert_corner(*state, 0, 0, 0, 0);
    assert_corner(*state, 1, 1, 2, 3);
    assert_corner(*state, 5, 4, 5, 6);
    subject_load(*state, sparse,
                 "'accessors':[{'bufferView':'@VIEW f32 7 7 7  8 8 8  9 9 9  0 0 0'}]");
    assert_corner(*state, 1, 1, 2, 3);
    assert_corner(*state, 2, 9, 9, 9);
    assert_refused(*state, TOON_ERROR_FORMAT, "sparse.indices: one is 4", sparse,
                   "'accessors':[{'sparse':{'indices':{'bufferView':'@VIEW u8 1 4'}}}]");
}

static void a_primitive_keeps_only_the_vertices_that_it_uses(void **state)
{
    subject *s = *state;
    subject_load(s, sparse, PRIMITIVE("'indices':'@SCALAR u32 3 0 2'"));
    assert_int_equal(toon_model_describe(s->model).vertex_count, 3);
    assert_corner(s, 0, 4, 5, 6);
    assert_corner(s, 2, 0, 0, 0);

    subject_load(
        s, sparse, ATTRIBUTES("'NORMAL':null, 'TEXCOORD_0':null"),
        PRIMITIVE("'indices':'@SCALAR u8 99 32 31'"),
        "'accessors':[{'count':100, 'sparse':{'indices':{'bufferView':'@VIEW u8 32 99'}}}]");
    assert_corner(s, 0, 4, 5, 6);
    assert_corner(s, 1, 1, 2, 3);
    assert_corner(s, 2, 0, 0, 0);
}

static void strips_and_fans_keep_their_winding(void **state)
{
    static const char row[] =
        PRIMITIVE("'indices':null, 'attributes':{'NORMAL':null, 'TEXCOORD_0':null,"
                  "'POSITION':'@VEC3 u8 0 0 0  1 0 0  2 0 0  3 0 0  4 0 0'}");
    static const char *const modes[] = {PRIMITIVE("'mode':5"), PRIMITIVE("'mode':6")};
    static const int corners[][9] = {{0, 1, 2, 1, 3, 2, 2, 3, 4}, {1, 2, 0, 2, 3, 0, 3, 4, 0}};
    for (size_t mode = 0; mode < 2; mode++) {
        subject_load(*state, row, modes[mode]);
        assert_int_equal(triangles(*state), 3);
        for (size_t i = 0; i < 9; i++) {
            assert_corner(*state, i, corners[mode][i], 0, 0);
        }
    }
    subject_load(*state, row); /* Two corners are left over. */
    assert_int_equal(triangles(*state), 1);
}

static void points_lines_and_empty_primitives_are_skipped(void **state)
{
    subject *s = *state;
    subject_load(s, "'meshes':[{'primitives':[{}, {'mode':1}, {'attributes':{}}]}]");
    assert_int_equal(triangles(s), 2);
    assert_warned(s, "test.glb: meshes[0].primitives[1]: points and lines are skipped");
    subject_load(s, PRIMITIVE("'mode':0"));
    assert_warned(s, "draws nothing");
    assert_shows(s, 0, 0, 0, 0);
}

static void a_missing_or_broken_normal_is_the_face_s(void **state)
{
    static const char *const cases[] = {
        ATTRIBUTES("'NORMAL':null"),
        ATTRIBUTES("'NORMAL':'@VEC3 f32 0 0 0  nan nan nan  inf 0 0  0 0 0'"),
    };
    subject *s = *state;
    stage_want_buffers(s->stage);
    for (size_t i = 0; i < 2; i++) {
        subject_load(s, cases[i], "'nodes':[{'rotation':[0, 0.258819, 0, 0.965926]}]");
        assert_ok(subject_try_draw(s, &err));
        assert_near(s->stage->normals[STAGE_MIDDLE * STAGE_SIZE + STAGE_MIDDLE].x, 0.5, 0.01);
    }
}

static void a_node_scales_turns_then_moves_within_its_parent(void **state)
{
    /* (1, -1, 0) is scaled to (2, -3, 0), turned to (3, 2, 0) and moved to (13, 2, 0). */
    subject_load(*state,
                 "'nodes':[{'scale':[2, 3, 1], 'rotation':[0, 0, 1, 1], 'translation':[10, 0, 0]},"
                 "         {'children':[0], 'matrix':[0,0,2,0, 0,1,0,0, 1,0,0,0, 0,5,0,1]}]");
    assert_corner(*state, 1, 0, 7, 26);
}

static void a_mirror_keeps_the_front_in_front(void **state)
{
    static const char *const cases[] = {
        "'nodes':[{'scale':[-1, 1, 1]}]",
        "'nodes':[{}, {'scale':[-1, 1, 1], 'children':[0]}]",
        "'nodes':[{'scale':[1, -1, 1]}, {'scale':[-1, 1, 1], 'children':[0]}]",
        "'nodes':[{'matrix':[1,0,0,0, 0,-1,0,0, 0,0,1,0, 0,0,0,1]}]",
    };
    for (size_t i = 0; i < sizeof cases / sizeof cases[0]; i++) {
        subject_load(*state, cases[i]);
        assert_shows((subject *)*state, 1, 1, 1, 1);
    }
}

static void only_the_chosen_scene_is_drawn(void **state)
{
    static const char scenes[] =
        "'scenes':[{'nodes':[0]}, {'nodes':[1]}],"
        "'nodes':[{}, {'children':[2]}, {'mesh':0, 'translation':[5, 0, 0]}]";
    subject_load(*state, scenes);
    assert_int_equal(triangles(*state), 2);
    assert_corner(*state, 0, -1, -1, 0);
    subject_load(*state, scenes, "'scene':1");
    assert_int_equal(triangles(*state), 2);
    assert_corner(*state, 0, 4, -1, 0);
}

static void instances_take_the_place_of_their_node(void **state)
{
    subject_load(
        *state,
        "'nodes':[{'scale':[2, 2, 2], 'extensions':{'EXT_mesh_gpu_instancing':{'attributes':{"
        "  'TRANSLATION':'@VEC3 f32 0 0 1  10 0 0', 'SCALE':'@VEC3 f32 1 1 1  3 1 1',"
        "  'ROTATION':'@VEC4 i8n 0 0 0 127  0 0 90 90'}}}}]");
    assert_int_equal(triangles(*state), 4);
    assert_corner(*state, 0, -2, -2, 2);
    assert_corner(*state, 6, 22, -6, 0);
}

static void a_camera_looks_down_its_node_s_minus_z(void **state)
{
    subject *s = *state;
    subject_load(s, "'cameras':[{'perspective':{'yfov':1, 'znear':0.5}},"
                    "           {'name':'plan', 'orthographic':{'ymag':3, 'znear':1, 'zfar':9}}],"
                    "'nodes':[{}, {'name':'side', 'camera':0, 'translation':[4, 0, 0],"
                    "              'rotation':[0, 1, 0, 1], 'scale':[5, 5, 5]}]");
    const toon_camera side = toon_pose_camera(s->pose, 0, NULL);
    assert_string_equal(toon_model_name(s->model, TOON_MODEL_CAMERAS, 0), "side");
    assert_vec3(side.eye, 4, 0, 0);
    assert_vec3(side.target, 0, 0, 0);
    assert_vec3(side.up, 0, 1, 0);
    assert_near(side.fov_y, 57.29578, 1e-4);
    assert_true(side.near_plane == 0.5f && side.far_plane == 0);

    const toon_camera plan = toon_pose_camera(s->pose, 1, NULL);
    assert_string_equal(toon_model_name(s->model, TOON_MODEL_CAMERAS, 1), "plan");
    assert_true(plan.ortho_height == 6 && plan.far_plane == 9);
}

static void a_large_mesh_is_built_like_a_small_one(void **state)
{
    subject *s = *state;
    s->desc.thread_count = 2;
    subject_load(s, sparse, ATTRIBUTES("'NORMAL':null, 'TEXCOORD_0':null"),
                 PRIMITIVE("'indices':null"),
                 "'accessors':[{'count':210000, 'sparse':{'indices':{'componentType':5125, "
                 "'bufferView':'@VIEW u32 1 209999'}}}]");
    assert_int_equal(triangles(s), 70000);
    assert_corner(s, 209999, 4, 5, 6);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        subject_test(integers_are_plain_or_normalised),
        subject_test(a_strided_view_ends_with_its_last_element),
        subject_test(sparse_values_lie_over_zeros_or_data),
        subject_test(a_primitive_keeps_only_the_vertices_that_it_uses),
        subject_test(strips_and_fans_keep_their_winding),
        subject_test(points_lines_and_empty_primitives_are_skipped),
        subject_test(a_missing_or_broken_normal_is_the_face_s),
        subject_test(a_node_scales_turns_then_moves_within_its_parent),
        subject_test(a_mirror_keeps_the_front_in_front),
        subject_test(only_the_chosen_scene_is_drawn),
        subject_test(instances_take_the_place_of_their_node),
        subject_test(a_camera_looks_down_its_node_s_minus_z),
        subject_test(a_large_mesh_is_built_like_a_small_one),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
