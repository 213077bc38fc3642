/* The text of an OBJ file: its statements, numbers, names and faults. */
#include "files/fixtures.h"
#include "mesh/mesh.h"
#include "support/comma_locale.h"
#include "support/random.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const float *corner(const toon_model *model, toon_stream stream, size_t index)
{
    const toon_mesh *mesh = model->parts[0].mesh;
    return mesh->streams[stream][mesh->indices[index]];
}

static void assert_loads_as(const char *text, const char *clean)
{
    toon_model *actual = load_obj(text, NULL);
    toon_model *expected = load_obj(clean, NULL);
    assert_same_geometry(actual, expected);
    toon_model_destroy(actual);
    toon_model_destroy(expected);
}

static void corners_index_positions_uvs_and_normals_apart(void **state)
{
    (void)state;
    toon_model *model =
        load_obj(VERTICES "vt 0.25 0.5\nvt 0.75\nvn 0 3 4\nvn 1 0 0\nf 2/2/1 3/1/2 1//1\n", NULL);
    assert_memory_equal(corner(model, TOON_STREAM_POSITION, 0), ((float[]){1, 0, 0}), 12);
    assert_memory_equal(corner(model, TOON_STREAM_UV, 0), ((float[]){0.75f, 0}), 8);
    assert_memory_equal(corner(model, TOON_STREAM_UV, 1), ((float[]){0.25f, 0.5f}), 8);
    assert_memory_equal(corner(model, TOON_STREAM_UV, 2), ((float[]){0, 0}), 8);
    assert_near(corner(model, TOON_STREAM_NORMAL, 0)[2], 0.8, 1e-6);
    assert_near(corner(model, TOON_STREAM_NORMAL, 1)[0], 1, 1e-6);
    toon_model_destroy(model);
}

static void negative_indices_count_back_in_each_list(void **state)
{
    (void)state;
    assert_loads_as(VERTICES
                    "vt 0 0\nvn 0 0 1\nf -3/-1/-1 -2/-1/-1 -1/-1/-1\n"
                    "v 5 0 0\nv 6 0 0\nv 5 1 0\nvt 1 0\nvt 1 1\nf -3/-2/-1 -2/-1/-1 -1/-3/-1\n",
                    VERTICES "v 5 0 0\nv 6 0 0\nv 5 1 0\nvt 0 0\nvt 1 0\nvt 1 1\nvn 0 0 1\n"
                             "f 1/1/1 2/1/1 3/1/1\nf 4/2/1 5/3/1 6/1/1\n");
}

static void untidy_text_reads_as_clean_text(void **state)
{
    (void)state;
    static const char *const variants[] = {
        ("\xEF\xBB\xBF" TRIANGLE),
        "v 0 0 0\r\nv 1 0 0\r\nv 0 1 0\r\nf 1 2 3\r\n",
        "v 0 0 0\rv 1 0 0\r# a comment\rv 0 1 0\nf 1 2 3",
        "\n  v\t0  0 0 \n\n\tv 1 0 0\t\nv 0 1 0\n f 1 2  3 \n\x1A",
        "V 0 0 0\nV 1 0 0\nV 0 1 0\nF 1 2 3\n",
        "# from C:\\models\\\nv 0 0 0 # first\nv 1 0 0#second\nv 0 1 0\nf 1 2 3 # 4 5\n",
        "v 0 0 \\\r\n 0\nv 1 0 0\nv 0 1 0\nf 1\\\n2 \\\n3\n",
        "v 0 0 0 1\nv +1. .0 0e5\nv 0 100E-002 0.000\nf 1/ 2// +3\n",
        "v 0 0 0\n\xEF\xBB\xBFv 1 0 0\nv 0 1 0\nf 1 2 3\n",
        ("f 1 2 3\n" VERTICES),
    };
    for (size_t i = 0; i < sizeof variants / sizeof *variants; i++) {
        assert_loads_as(variants[i], TRIANGLE);
    }
}

static void utf16_reads_in_either_byte_order(void **state)
{
    (void)state;
    static const uint16_t text[] = u"\uFEFFo \u00E9\U0001F600\n" TRIANGLE;
    for (size_t high = 0; high < 2; high++) {
        uint8_t bytes[sizeof text - 2];
        for (size_t i = 0; i < sizeof bytes; i++) {
            bytes[i] = (uint8_t)(text[i / 2] >> (i % 2 == high ? 8 : 0));
        }
        toon_model *model = NULL;
        assert_ok(toon_model_load_memory(bytes, sizeof bytes, NULL, NULL, &model, &err));
        assert_string_equal(toon_model_name(model, TOON_MODEL_NODES, 0),
                            "\xC3\xA9\xF0\x9F\x98\x80");
        toon_model_destroy(model);
    }
}

static void points_and_commas_are_decimals_in_any_locale(void **state)
{
    (void)state;
    static const char *const texts[] = {"v 0.5 1.5 2\n" TRIANGLE, "v 0,5 1,5 2\n" TRIANGLE};
    for (size_t i = 0; i < 2; i++) {
        toon_model *model = load_obj(texts[i], NULL);
        assert_memory_equal(corner(model, TOON_STREAM_POSITION, 0), ((float[]){0.5f, 1.5f, 2}), 12);
        toon_model_destroy(model);
    }
}

static void numbers_match_the_c_library(void **state)
{
    (void)state;
    random_source random = {1};
    for (int i = 0; i < 500; i++) {
        char number[80];
        snprintf(number, sizeof number, "%.*fe%d", random_below(&random, 30),
                 (double)random_float(&random, -1000, 1000), random_below(&random, 60) - 30);
        buffer text = {0};
        buffer_print(&text, "v %s 0 0\n" TRIANGLE, number);
        toon_model *model = load_obj((char *)text.data, NULL);
        assert_true(corner(model, TOON_STREAM_POSITION, 0)[0] == (float)strtod(number, NULL));
        toon_model_destroy(model);
        free(text.data);
    }
}

static void normals_and_uvs_that_are_not_finite_are_zero(void **state)
{
    (void)state;
    assert_loads_as(
        VERTICES "vt nan 1\nvn -1.#IND00 1.#QNAN 1\nvn -nan(ind) INF 1e999\nf 1/1/1 2/1/2 3/1/1\n",
        VERTICES "vt 0 1\nvn 0 0 0\nvn 0 0 0\nf 1/1/1 2/1/2 3/1/1\n");
}

static void vertex_colors_run_to_1_or_to_255(void **state)
{
    (void)state;
    const char *unit = "v 0 0 0 1 0.2 0\nv 1 0 0 0 0 1 0.4\nv 0 1 0\nf 1 2 3\n";
    toon_model *model = load_obj(unit, NULL);
    assert_memory_equal(corner(model, TOON_STREAM_COLOR, 0), ((float[]){1, 0.2f, 0, 1}), 16);
    assert_memory_equal(corner(model, TOON_STREAM_COLOR, 1), ((float[]){0, 0, 1, 0.4f}), 16);
    assert_memory_equal(corner(model, TOON_STREAM_COLOR, 2), ((float[]){1, 1, 1, 1}), 16);
    toon_model_destroy(model);
    assert_loads_as("v 0 0 0 255 51 0\nv 1 0 0 0 0 255 102\nv 0 1 0\nf 1 2 3\n", unit);
}

static void a_fault_is_named_with_its_line(void **state)
{
    (void)state;
    static const char *const cases[][2] = {
        {"\r\n\nv 1, 2, 3\n", "model.obj: line 3: \"1,\" is not a number"},
        {"v 1,2,3\n", "line 1: \"1,2,3\" is not a number"},
        {"v 1 2 3x\n", "\"3x\" is not a number"},
        {"v 1 2 1e\n", "\"1e\" is not a number"},
        {TRIANGLE "v 1 2", "line 5: v needs 3 numbers, but has 2"},
        {"v 0 nan 0\n", "line 1: the position is NaN"},
        {"v 0 1e39 0\n", "beyond 3.4e38"},
        {VERTICES "f 1 2 4\n", "line 4: the corner \"4\" names a vertex that is not there"},
        {VERTICES "f 0 1 2\n", "numbered from 1"},
        {VERTICES "f -4 1 2\nv 1 1 1\n", "\"-4\" names a vertex"},
        {VERTICES "f 18446744073709551617 2 3\n", "names a vertex"},
        {VERTICES "f 1.0 2 3\n", "\"1.0\" is not a face's corner"},
        {VERTICES "f 1/1/1/1 2 3\n", "is not a face's corner"},
        {VERTICES "l 1 2 3\n", "has no faces"},
        {"", "model.obj: the file is empty"},
        {"# nothing\n", "no vertices and no faces"},
        {"Dear \x1B[2Jreader\n", "\"Dear\" is not OBJ"},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        assert_fails(try_obj(cases[i][0], NULL, &err), TOON_ERROR_FORMAT, cases[i][1]);
    }
}

static void another_format_is_named(void **state)
{
    (void)state;
    assert_fails(try_obj("Kaydara FBX Binary", NULL, &err), TOON_ERROR_UNSUPPORTED, "FBX");
    assert_fails(try_obj("solid cube\n", NULL, &err), TOON_ERROR_UNSUPPORTED, "STL");
    assert_fails(try_obj("version https://git-lfs", NULL, &err), TOON_ERROR_UNSUPPORTED,
                 "git lfs pull");
    toon_model *model = NULL;
    assert_fails(toon_model_load_memory("v\0 \0001\0", 6, NULL, NULL, &model, &err),
                 TOON_ERROR_FORMAT, "UTF-8");
}

static void obj_is_known_by_a_vertex_or_else_by_its_extension(void **state)
{
    (void)state;
    const char *text = "# Named as nothing.\n" TRIANGLE;
    toon_model *model = NULL;
    assert_int_equal(toon_model_load_memory(text, strlen(text), "a.txt", NULL, &model, NULL),
                     TOON_OK);
    toon_model_destroy(model);
    assert_fails(toon_model_load_memory("hello", 5, "a.txt", NULL, &model, &err), TOON_ERROR_FORMAT,
                 "a.txt: this is not in a known format");
    assert_fails(toon_model_load_memory("hello", 5, "a.OBJ", NULL, &model, &err), TOON_ERROR_FORMAT,
                 "a.OBJ: line 1");

    toon_motion *motion = NULL;
    assert_fails(toon_motion_load_memory(text, strlen(text), NULL, NULL, &motion, &err),
                 TOON_ERROR_FORMAT, "it has no clips");
    assert_fails(toon_motion_load_memory("; FBX", 5, NULL, NULL, &motion, &err),
                 TOON_ERROR_UNSUPPORTED, "cannot convert this FBX");
}

static void what_is_skipped_gets_one_warning_of_each_kind(void **state)
{
    (void)state;
    const char *text = VERTICES "l 1 2\np 1\nf 1 2\nvx 1\nvy 2\nvp 0.5\nf 1/7/7 2/7/7 3/7/7\n";
    warning_log log;
    toon_model *model = load_obj(text, &log);
    assert_int_equal(log.count, 4);
    assert_contains(log.text, "model.obj: line 4: \"l\" is skipped");
    assert_contains(log.text, "line 7: \"vx\" is not a known statement");
    assert_contains(log.text, "line 10: \"1/7/7\" names a vt");
    assert_contains(log.text, "line 10: \"1/7/7\" names a vn");
    toon_model *clean = load_obj(TRIANGLE, NULL);
    assert_same_geometry(model, clean);
    toon_model_destroy(model);
    toon_model_destroy(clean);

    toon_error strict;
    assert_int_equal(try_obj(text, &(toon_load_desc){.strict = true}, &strict), TOON_ERROR_FORMAT);
    assert_memory_equal(strict.message, log.text, strlen(strict.message));
}

static void objects_and_their_groups_become_nodes(void **state)
{
    (void)state;
    toon_model *model =
        load_obj(VERTICES "o left arm\ng skin\nf 1 2 3\ng empty\ng nail #2 # comment\nf 1 2 3\n"
                          "g skin\nf 1 2 3\no right\nf 1 2 3\ng skin\nf 1 2 3\n",
                 NULL);
    static const struct {
        const char *name;
        size_t parent, triangles;
    } nodes[] = {{"left arm", TOON_NO_INDEX, 0},
                 {"skin", 0, 2},
                 {"nail #2", 0, 1},
                 {"right", TOON_NO_INDEX, 1},
                 {"skin", 3, 1}};
    assert_int_equal(toon_model_count(model, TOON_MODEL_NODES), 5);
    for (size_t i = 0; i < 5; i++) {
        assert_string_equal(toon_model_name(model, TOON_MODEL_NODES, i), nodes[i].name);
        assert_int_equal(toon_model_describe_node(model, i).parent, nodes[i].parent);
        assert_int_equal(toon_model_describe_node(model, i).triangle_count, nodes[i].triangles);
    }
    toon_model_destroy(model);
}

static void a_group_for_every_face_is_one_draw(void **state)
{
    (void)state;
    buffer text = {0};
    for (int i = 0; i < 5000; i++) {
        buffer_print(&text, "g face%d\n" TRIANGLE, i);
    }
    toon_model *model = load_obj((char *)text.data, NULL);
    assert_int_equal(toon_model_describe(model).draw_count, 1);
    assert_int_equal(toon_model_describe(model).triangle_count, 5000);
    toon_model_destroy(model);
    free(text.data);
}

/* Over a megabyte, so that threads share it. `gap` goes between a face's corners. */
static buffer make_strip(size_t quads, const char *gap)
{
    buffer text = {0};
    buffer_print(&text, "v 0 0 0\r\nv 0 1 0\r\n");
    for (size_t i = 1; i <= quads; i++) {
        buffer_print(&text, "v %zu 0 %zu\r\nv %zu 1 0\r\ns %zu\r\nf -4%s-2%s-1%s-3\r\n", i, i % 3,
                     i, i / 7 % 3, gap, gap, gap);
    }
    return text;
}

static void threads_change_neither_a_large_model_nor_its_first_fault(void **state)
{
    (void)state;
    const size_t quads = 25000;
    buffer plain = make_strip(quads, " ");
    buffer joined = make_strip(quads, " \\\r\n");
    toon_model *models[2];
    assert_ok(toon_model_load_memory(plain.data, plain.size, NULL,
                                     &(toon_load_desc){.thread_count = 1}, &models[0], &err));
    assert_ok(toon_model_load_memory(joined.data, joined.size, NULL,
                                     &(toon_load_desc){.thread_count = 5}, &models[1], &err));
    assert_same_geometry(models[0], models[1]);
    assert_int_equal(toon_model_describe(models[0]).triangle_count, 2 * quads);
    for (size_t i = 0; i < quads; i++) {
        assert_true(corner(models[0], TOON_STREAM_POSITION, 6 * i + 1)[0] == (float)(i + 1));
    }
    toon_model_destroy(models[0]);
    toon_model_destroy(models[1]);

    /* Quad i starts on line 4i - 1. */
    strstr((char *)plain.data, "v 24000 0")[2] = 'y';
    strstr((char *)plain.data, "v 12000 0")[2] = 'x';
    assert_fails(try_obj((char *)plain.data, &(toon_load_desc){.thread_count = 5}, &err),
                 TOON_ERROR_FORMAT, "line 47999: \"x2000\"");
    free(plain.data);
    free(joined.data);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(corners_index_positions_uvs_and_normals_apart),
        cmocka_unit_test(negative_indices_count_back_in_each_list),
        cmocka_unit_test(untidy_text_reads_as_clean_text),
        cmocka_unit_test(utf16_reads_in_either_byte_order),
        comma_locale_test(points_and_commas_are_decimals_in_any_locale),
        cmocka_unit_test(numbers_match_the_c_library),
        cmocka_unit_test(normals_and_uvs_that_are_not_finite_are_zero),
        cmocka_unit_test(vertex_colors_run_to_1_or_to_255),
        cmocka_unit_test(a_fault_is_named_with_its_line),
        cmocka_unit_test(another_format_is_named),
        cmocka_unit_test(obj_is_known_by_a_vertex_or_else_by_its_extension),
        cmocka_unit_test(what_is_skipped_gets_one_warning_of_each_kind),
        cmocka_unit_test(objects_and_their_groups_become_nodes),
        cmocka_unit_test(a_group_for_every_face_is_one_draw),
        cmocka_unit_test(threads_change_neither_a_large_model_nor_its_first_fault),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
