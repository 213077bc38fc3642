/* The materials that come of MTL files. */
#include "files/fixtures.h"

#include <stdlib.h>
#include <string.h>

#define USES_A "mtllib a.mtl\nusemtl a\n" TRIANGLE

static const uint32_t orange = 0xFF8000FF;
static const uint32_t flat_normal = 0x8080FFFF;

/* A material, with its maps' first texels in place of the textures. */
typedef struct outcome {
    toon_material material;
    uint32_t base, normal, emission;
} outcome;

static uint32_t texel_or_zero(toon_map map)
{
    return map.texture ? first_texel(map.texture) : 0;
}

static outcome load_with(const char *obj, warning_log *log)
{
    toon_model *model = load_obj(obj, log);
    const toon_material m = model->materials[0].settings;
    const outcome result = {m, texel_or_zero(m.base_map), texel_or_zero(m.normal_map.map),
                            texel_or_zero(m.emission.map)};
    toon_model_destroy(model);
    return result;
}

static outcome load_mtl(const char *mtl, warning_log *log)
{
    write_text("a.mtl", mtl);
    return load_with(USES_A, log);
}

static void assert_base_color(outcome actual, toon_rgba expected)
{
    assert_memory_equal(&actual.material.base_color, &expected, sizeof expected);
}

static void untidy_text_reads_as_clean_text(void **state)
{
    (void)state;
    static const char *const variants[] = {
        "newmtl a\nKd 0.25 0.5 1\n",
        "\xEF\xBB\xBFnewmtl a\r\nKd 0.25 0.5 1\r\n",
        "  NEWMTL  a \n\tkD 0,25 0,5 1 # blue",
        "newmtl A\nPr 0.5\nsheen yes\nKd .25 .5 1 1\nnewmtl b\nKd 0 0 0\n",
        "newmtl A\nKd 0 0 0\nnewmtl \"a\"\nKd 0.25 0.5 1\nnewmtl a\nKd 0 0 0\n",
    };
    for (size_t i = 0; i < sizeof variants / sizeof *variants; i++) {
        assert_base_color(load_mtl(variants[i], NULL), (toon_rgba){0.25f, 0.5f, 1, 1});
    }
    assert_base_color(load_with("\xEF\xBB\xBF" USES_A, NULL), (toon_rgba){0.25f, 0.5f, 1, 1});
    assert_base_color(load_mtl("newmtl a\nKd 0.5\n", NULL), (toon_rgba){0.5f, 0.5f, 0.5f, 1});
}

static void dissolve_wins_over_transparency(void **state)
{
    (void)state;
    static const struct {
        const char *mtl;
        float alpha;
    } cases[] = {{"newmtl a\nd 0.25", 0.25f},
                 {"newmtl a\nTr 0.75", 0.25f},
                 {"newmtl a\nd 1\nTr 1", 1},
                 {"newmtl a\nTr 1\nd 1", 1},
                 {"newmtl a\nd -halo 0.5", 0.5f}};
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        const outcome result = load_mtl(cases[i].mtl, NULL);
        assert_base_color(result, (toon_rgba){1, 1, 1, cases[i].alpha});
        assert_true((result.material.alpha == TOON_ALPHA_BLEND) == (cases[i].alpha < 1));
    }
}

static void options_stand_on_either_side_of_a_name_with_spaces(void **state)
{
    (void)state;
    write_pixel("my tex.png", orange);
    write_pixel("n.png", flat_normal);
    const outcome result =
        load_mtl("newmtl a\nmap_Kd -s 2 3 -o 0.5 -clamp on my tex.png\nbump n.png -bm 0.5\n", NULL);
    const toon_map map = result.material.base_map;
    assert_int_equal(result.base, orange);
    assert_true(map.scale.x == 2 && map.scale.y == 3 && map.offset.x == 0.5f && map.offset.y == 0);
    assert_true(map.wrap_u == TOON_WRAP_CLAMP && map.wrap_v == TOON_WRAP_CLAMP);
    assert_int_equal(result.normal, flat_normal);
    assert_true(result.material.normal_map.scale == 0.5f);

    assert_int_equal(
        load_mtl("newmtl a\nMAP_KD -mm 0 1 -imfchan r \"my tex.png\" # skin", NULL).base, orange);
    write_pixel("-2 #1.png", orange);
    assert_int_equal(load_mtl("newmtl a\nmap_Kd -2 #1.png", NULL).base, orange);
}

static void a_map_is_tinted_unless_its_color_is_absent_or_black(void **state)
{
    (void)state;
    write_pixel("t.png", orange);
    assert_base_color(load_mtl("newmtl a\nmap_Kd t.png", NULL), (toon_rgba){1, 1, 1, 1});
    assert_base_color(load_mtl("newmtl a\nKd 0 0 0\nmap_Kd t.png", NULL), (toon_rgba){1, 1, 1, 1});
    assert_base_color(load_mtl("newmtl a\nKd 0 0 0.5\nmap_Kd t.png", NULL),
                      (toon_rgba){0, 0, 0.5f, 1});
    const outcome glowing = load_mtl("newmtl a\nmap_Ke t.png", NULL);
    assert_true(glowing.emission == orange && glowing.material.emission.color.g == 1);
    assert_true(load_mtl("newmtl a\nKe 0 0.5 0", NULL).material.emission.color.g == 0.5f);
}

static void the_shadow_follows_the_base(void **state)
{
    (void)state;
    write_pixel("t.png", orange);
    const toon_material m = load_mtl("newmtl a\nKd 1 0 1\nmap_Kd t.png", NULL).material;
    assert_ptr_equal(m.sss_map.texture, m.base_map.texture);
    assert_true(m.sss_color.g == 0 && m.sss_color.r > 0 && m.sss_color.r < m.sss_color.b);
}

static void a_bump_map_of_heights_is_left_out(void **state)
{
    (void)state;
    write_pixel("grey.png", 0x808080FF);
    warning_log log;
    assert_int_equal(load_mtl("newmtl a\nmap_Bump grey.png", &log).normal, 0);
    assert_contains(log.text, "grey.png is a height map");
    assert_int_equal(load_mtl("newmtl a\nnorm grey.png", NULL).normal, 0x808080FF);
}

static void the_alpha_of_the_maps_picks_the_mode(void **state)
{
    (void)state;
    write_pixel("t.png", orange);
    write_pixel("clear.png", 0xFF800000);
    write_pixel("grey.png", 0x404040FF);
    static const struct {
        const char *mtl;
        uint32_t texel;
        toon_alpha alpha;
    } cases[] = {
        {"newmtl a\nmap_Kd t.png", 0xFF8000FF, TOON_ALPHA_OPAQUE},
        {"newmtl a\nmap_Kd t.png\nmap_d t.png", 0xFF8000FF, TOON_ALPHA_OPAQUE},
        {"newmtl a\nmap_Kd clear.png", 0xFF800000, TOON_ALPHA_MASK},
        {"newmtl a\nmap_Kd t.png\nmap_d clear.png", 0xFF800000, TOON_ALPHA_MASK},
        {"newmtl a\nmap_Kd t.png\nmap_d grey.png", 0xFF800040, TOON_ALPHA_BLEND},
        {"newmtl a\nmap_d grey.png", 0xFFFFFF40, TOON_ALPHA_BLEND},
        {"newmtl a\nmap_Kd grey.png\nmap_d -imfchan b t.png", 0x40404000, TOON_ALPHA_MASK},
        {"newmtl a\nmap_Kd t.png\nmap_d -imfchan G t.png", 0xFF800080, TOON_ALPHA_BLEND},
        {"newmtl a\nmap_d -imfchan r clear.png", 0xFFFFFFFF, TOON_ALPHA_OPAQUE},
        {"newmtl a\nmap_d -imfchan m grey.png", 0xFFFFFFFF, TOON_ALPHA_OPAQUE},
        /* 0.21 * 255 + 0.715 * 128 = 145 */
        {"newmtl a\nmap_d -imfchan l t.png", 0xFFFFFF91, TOON_ALPHA_BLEND},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        const outcome result = load_mtl(cases[i].mtl, NULL);
        assert_int_equal(result.base, cases[i].texel);
        assert_int_equal(result.material.alpha, cases[i].alpha);
    }
}

static void only_used_materials_are_read_and_they_share_textures(void **state)
{
    (void)state;
    write_pixel("t.png", orange);
    write_text("a.mtl", "newmtl unused\nmap_Kd missing.png\nnewmtl Material #2\nmap_Kd t.png\n"
                        "newmtl Material #1\nmap_Kd t.png\n");
    toon_model *model = load_obj("mtllib a.mtl\n" TRIANGLE "usemtl Material #1\nf 1 2 3\n"
                                 "usemtl Material #2\nf 1 2 3\nusemtl Material #1\nf 1 2 3\n",
                                 NULL);
    static const char *const names[] = {"Material #1", "Material #2", "default"};
    assert_int_equal(toon_model_count(model, TOON_MODEL_MATERIALS), 3);
    assert_int_equal(toon_model_describe(model).draw_count, 3);
    for (size_t i = 0; i < 3; i++) {
        assert_string_equal(toon_model_name(model, TOON_MODEL_MATERIALS, i), names[i]);
        assert_int_equal(model->parts[i].material, (i + 2) % 3);
    }
    assert_int_equal(toon_model_describe(model).texture_count, 1);
    toon_model_destroy(model);
}

static void libraries_are_found_however_they_are_listed(void **state)
{
    (void)state;
    write_text("one.mtl", "newmtl b\n");
    write_text("sub/my own.mtl", "newmtl a\nmap_Kd t.png\n");
    write_pixel("sub/t.png", orange);
    static const char *const texts[] = {
        "mtllib one.mtl sub/my own.mtl\nusemtl a\n" TRIANGLE,
        "mtllib sub/my\\ own.mtl one.mtl\nusemtl a\n" TRIANGLE,
        "mtllib \"one.mtl\" \"Sub\\My Own.MTL\"\nusemtl a\n" TRIANGLE,
        "mtllib one.mtl\nusemtl a\n" TRIANGLE "mtllib sub/my own.mtl",
    };
    for (size_t i = 0; i < sizeof texts / sizeof *texts; i++) {
        assert_int_equal(load_with(texts[i], NULL).base, orange);
    }
    write_text("model.mtl", "newmtl a\nmap_Kd sub/t.png\n");
    assert_int_equal(load_with("usemtl a\n" TRIANGLE, NULL).base, orange);
}

static void assert_warns(const char *message, toon_status strict_status)
{
    warning_log log;
    assert_base_color(load_with(USES_A, &log), (toon_rgba){1, 1, 1, 1});
    assert_int_equal(log.count, 1);
    assert_contains(log.text, message);
    assert_fails(try_obj(USES_A, &(toon_load_desc){.strict = true}, &err), strict_status,
                 strchr(message, ':'));
}

static void what_is_missing_or_broken_is_a_warning_unless_strict(void **state)
{
    (void)state;
    assert_warns("material library a.mtl: the file is missing", TOON_ERROR_FILE);
    write_text("a.mtl", "newmtl b\n");
    assert_warns("model.obj: line 2: no MTL file defines the material \"a\"", TOON_ERROR_FORMAT);
    write_text("a.mtl", "\nnewmtl a\nKd 1, 0, 0\n");
    assert_warns("a.mtl: line 3: \"Kd 1, 0, 0\" is skipped", TOON_ERROR_FORMAT);
    write_text("a.mtl", "newmtl a\nmap_Kd t.png\n");
    assert_warns("texture t.png: the file is missing", TOON_ERROR_FILE);
    write_text("t.png", "GIF89a");
    assert_warns("t.png: GIF images are not supported", TOON_ERROR_UNSUPPORTED);
}

static void warnings_stop_after_a_hundred(void **state)
{
    (void)state;
    buffer mtl = {0};
    for (int i = 0; i < 300; i++) {
        buffer_print(&mtl, i == 0 ? "newmtl a\n" : "Kd red\n");
    }
    warning_log log;
    load_mtl((char *)mtl.data, &log);
    assert_int_equal(log.count, 101);
    free(mtl.data);
}

static void what_is_skipped_and_would_show_is_a_warning(void **state)
{
    (void)state;
    write_pixel("t.png", orange);
    warning_log log;
    load_mtl("newmtl a\ndisp t.png\nmap_Kd -mm 0.2 1 t.png\nmap_Ks t.png\nNs 9\n", &log);
    assert_int_equal(log.count, 2);
    assert_contains(log.text, "line 2: displacement");
    assert_contains(log.text, "line 3: -mm");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        folder_test(untidy_text_reads_as_clean_text),
        folder_test(dissolve_wins_over_transparency),
        folder_test(options_stand_on_either_side_of_a_name_with_spaces),
        folder_test(a_map_is_tinted_unless_its_color_is_absent_or_black),
        folder_test(the_shadow_follows_the_base),
        folder_test(a_bump_map_of_heights_is_left_out),
        folder_test(the_alpha_of_the_maps_picks_the_mode),
        folder_test(only_used_materials_are_read_and_they_share_textures),
        folder_test(libraries_are_found_however_they_are_listed),
        folder_test(what_is_missing_or_broken_is_a_warning_unless_strict),
        folder_test(warnings_stop_after_a_hundred),
        folder_test(what_is_skipped_and_would_show_is_a_warning),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
