/* Where a load finds the files that a model names, and where it may not look. */
#define _XOPEN_SOURCE 700

#include "files/fixtures.h"
#include "support/system.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static const char obj[] = "mtllib a.mtl\nusemtl a\n" TRIANGLE;

/* Loads in/model.obj, whose one map is `name`, and gives the map's colour. */
static toon_status load_map(const char *name, const char *confine, uint32_t *color, toon_error *err)
{
    buffer mtl = {0};
    buffer_print(&mtl, "newmtl a\nmap_Kd %s\n", name);
    write_file("in/a.mtl", mtl.data, mtl.size);
    free(mtl.data);
    write_text("in/model.obj", obj);
    toon_model *model = NULL;
    const toon_load_desc desc = {.confine = confine, .strict = true};
    const toon_status status = toon_model_load("in/model.obj", &desc, &model, err);
    *color = model ? first_texel(model->textures[0]) : 0;
    toon_model_destroy(model);
    return status;
}

static void assert_finds(const char *name, const char *confine, uint32_t expected)
{
    uint32_t color = 0;
    assert_ok(load_map(name, confine, &color, &err));
    assert_int_equal(color, expected);
}

static void assert_refused(const char *name, const char *confine, const char *message)
{
    uint32_t color = 0;
    assert_fails(load_map(name, confine, &color, &err), TOON_ERROR_FILE, message);
}

static const char *absolute(const char *prefix, const char *path)
{
    static char whole[8192];
    char folder[4096];
    assert_non_null(getcwd(folder, sizeof folder));
    snprintf(whole, sizeof whole, "%s%s/%s", prefix, folder, path);
    return whole;
}

static void case_and_backslashes_are_forgiven_but_an_exact_match_wins(void **state)
{
    (void)state;
    write_pixel("in/tex/skin.png", 1);
    assert_finds("Tex\\Skin.PNG", NULL, 1);
    assert_finds(".\\tex\\\\skin.png", NULL, 1);
    if (access("IN", F_OK) == 0) {
        return; /* This file system cannot hold both. */
    }
    write_pixel("in/Tex/Skin.PNG", 2);
    assert_finds("Tex\\Skin.PNG", NULL, 2);
    assert_finds("tex/skin.png", NULL, 1);
}

static void a_path_of_another_machine_is_found_by_its_end(void **state)
{
    (void)state;
    write_pixel("textures/skin.png", 4);
    assert_finds("skin.png", NULL, 4);
    assert_refused("skin.png", "in", "missing, or outside in");
    write_pixel("in/a.fbm/skin.png", 5);
    assert_finds("C:\\art\\skin.png", NULL, 5);
    write_pixel("in/textures/skin.png", 1);
    assert_finds("skin.png", NULL, 1);
    write_pixel("in/skin.png", 2);
    write_pixel("in/face/skin.png", 3);
    assert_finds("C:\\Users\\someone\\skin.png", NULL, 2);
    assert_finds("C:skin.png", NULL, 2);
    assert_finds("/no/such/folder/Skin.png", NULL, 2);
    assert_finds("\\\\server\\share\\face\\skin.png", NULL, 3);
    assert_finds("file:///D:/work/face/skin.png", NULL, 3);
}

static void a_copy_in_another_format_stands_in_with_a_warning(void **state)
{
    (void)state;
    write_pixel("in/textures/skin.v2.png", 7);
    assert_refused("skin.v2.tif", NULL, "it is missing, so in/textures/skin.v2.png is used");
    write_text("in/skin.v2.tif", "II*");
    warning_log log;
    const toon_load_desc desc = logging_to(&log);
    toon_model *model = NULL;
    assert_ok(toon_model_load("in/model.obj", &desc, &model, &err));
    assert_int_equal(first_texel(model->textures[0]), 7);
    assert_int_equal(log.count, 1);
    toon_model_destroy(model);
}

static void without_confinement_any_path_may_be_read(void **state)
{
    (void)state;
    write_pixel("out/secret.png", 1);
    assert_finds("../out/secret.png", NULL, 1);
    assert_finds(absolute("", "out/secret.png"), NULL, 1);
}

static void assert_only_confinement_stops(const char *name)
{
    assert_finds(name, NULL, 1);
    assert_refused(name, "in", "missing, or outside in");
}

static void confinement_holds_against_paths(void **state)
{
    (void)state;
    write_pixel("out/secret.png", 1);
    write_pixel("inner/secret.png", 1);
    write_pixel("in/sub/own.png", 2);
    assert_only_confinement_stops("../out/secret.png");
    assert_only_confinement_stops("..\\OUT\\secret.png");
    assert_only_confinement_stops("../inner/secret.png");
    assert_only_confinement_stops(absolute("", "out/secret.png"));
    assert_only_confinement_stops(absolute("file://", "out/secret.png"));
    assert_refused("../out/absent.png", "in", "missing, or outside in");

    assert_finds("SUB/../sub/Own.png", "in/", 2);
    assert_finds("sub/own.png", "/", 2);
    assert_refused("own.png", "in/sub", "in/model.obj: the file is missing, or outside");
    assert_refused("sub/own.png", "nowhere", "nowhere: cannot confine");
}

static void confinement_holds_against_links(void **state)
{
    (void)state;
    write_pixel("out/secret.png", 1);
    write_pixel("in/sub/own.png", 2);
    make_link("../out/secret.png", "in/link.png");
    make_link("../out", "in/door");
    make_link("sub/own.png", "in/alias.png");
    make_link("in", "other-name");
    assert_only_confinement_stops("link.png");
    assert_only_confinement_stops("LINK.png");
    assert_only_confinement_stops("door/secret.png");
    assert_finds("alias.png", "in", 2);
    assert_finds("sub/../sub/own.png", "other-name/", 2);
}

static void only_regular_files_are_read(void **state)
{
    (void)state;
    write_text("in/folder.png/file", "");
    assert_refused("folder.png", NULL, "missing");
    assert_refused("https://example.invalid/t.png", NULL, "nothing is read from the network");
    toon_model *model = NULL;
    assert_fails(toon_model_load("in", NULL, &model, &err), TOON_ERROR_FILE,
                 "in: this is a folder");
    assert_fails(toon_model_load("no.obj", NULL, &model, &err), TOON_ERROR_FILE,
                 "no.obj: cannot open");
    assert_fails(toon_model_load(NULL, NULL, &model, &err), TOON_ERROR_ARGUMENT, "path");
}

static void a_pipe_is_not_read(void **state)
{
    (void)state;
    write_text("in/model.obj", obj);
    make_pipe("in/pipe.png");
    assert_refused("pipe.png", NULL, "missing");
    toon_model *model = NULL;
    assert_fails(toon_model_load("in/pipe.png", NULL, &model, &err), TOON_ERROR_FILE,
                 "pipe or device");
}

static void the_system_resolves_the_path_that_the_caller_gives(void **state)
{
    (void)state;
    write_text("far/away/model.obj", "mtllib ../a.mtl\nusemtl a\n" TRIANGLE);
    write_text("far/a.mtl", "newmtl a\n");
    write_text("far/b.obj", TRIANGLE);
    make_link("far/away", "link");
    static const char *const paths[] = {"link/../b.obj", "link/model.obj"};
    for (size_t i = 0; i < 2; i++) {
        toon_model *model = NULL;
        assert_ok(toon_model_load(paths[i], &(toon_load_desc){.strict = true}, &model, &err));
        toon_model_destroy(model);
    }
}

static void bytes_without_a_path_read_no_file(void **state)
{
    (void)state;
    write_text("a.mtl", "newmtl a\n");
    toon_model *model = NULL;
    assert_fails(toon_model_load_memory(obj, strlen(obj), NULL, &(toon_load_desc){.strict = true},
                                        &model, &err),
                 TOON_ERROR_FILE, "no folder to look in");
}

static void list_path(void *user, const char *path)
{
    buffer_print(user, "%s\n", path);
}

static void every_file_that_is_read_is_listed_as_it_was_found(void **state)
{
    (void)state;
    write_pixel("in/t.png", 1);
    assert_finds("C:\\t.png", NULL, 1);
    buffer list = {0};
    toon_model *model = NULL;
    assert_ok(toon_model_load("in/model.obj", &(toon_load_desc){.reads = {list_path, &list}},
                              &model, &err));
    assert_string_equal((char *)list.data, "in/model.obj\nin/a.mtl\nin/t.png\n");
    toon_model_destroy(model);
    free(list.data);
}

typedef struct archive {
    buffer png;
    int open_count;
} archive;

static bool open_in_archive(void *user, const char *path, const void **data, size_t *size)
{
    archive *a = user;
    const char *text =
        strcmp(path, "pack/a.mtl") == 0 ? "newmtl a\nmap_Kd .\\x\\..\\..\\art\\t.png" : NULL;
    text = strcmp(path, "pack/model.obj") == 0 ? obj : text;
    *data = strcmp(path, "art/t.png") == 0 ? (const void *)a->png.data : text;
    *size = text ? strlen(text) : a->png.size;
    a->open_count += *data != NULL;
    return *data != NULL;
}

static void close_in_archive(void *user, const void *data, size_t size)
{
    (void)data;
    (void)size;
    ((archive *)user)->open_count--;
}

static void the_application_may_stand_in_for_the_file_system(void **state)
{
    (void)state;
    write_pixel("t.png", 7);
    write_text("disk.obj", TRIANGLE);
    archive a = {read_file("t.png"), 0};
    toon_load_desc desc = {.files = {open_in_archive, close_in_archive, &a}, .strict = true};
    toon_model *model = NULL;
    assert_ok(toon_model_load("./pack//model.obj", &desc, &model, &err));
    assert_int_equal(first_texel(model->textures[0]), 7);
    toon_model_destroy(model);
    assert_fails(toon_model_load("disk.obj", &desc, &model, &err), TOON_ERROR_FILE, "no such file");
    desc.limits.file_bytes = a.png.size - 1;
    assert_fails(toon_model_load("pack/model.obj", &desc, &model, &err), TOON_ERROR_LIMIT, "t.png");
    assert_int_equal(a.open_count, 0);
    free(a.png.data);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        folder_test(case_and_backslashes_are_forgiven_but_an_exact_match_wins),
        folder_test(a_path_of_another_machine_is_found_by_its_end),
        folder_test(a_copy_in_another_format_stands_in_with_a_warning),
        folder_test(without_confinement_any_path_may_be_read),
        folder_test(confinement_holds_against_paths),
        folder_test(confinement_holds_against_links),
        folder_test(only_regular_files_are_read),
        folder_test(a_pipe_is_not_read),
        folder_test(the_system_resolves_the_path_that_the_caller_gives),
        folder_test(bytes_without_a_path_read_no_file),
        folder_test(every_file_that_is_read_is_listed_as_it_was_found),
        folder_test(the_application_may_stand_in_for_the_file_system),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
