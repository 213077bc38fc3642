/* Windows' own kinds of path, and files that other programs hold. */
#include "files/outputs.h"
#include "io/output.h"
#include "io/relative.h"

#include <stdlib.h>
#define WIN32_LEAN_AND_MEAN
#include <windows.h>

static HANDLE hold(const char *path)
{
    HANDLE file = CreateFileA(path, GENERIC_READ, FILE_SHARE_READ, NULL, OPEN_EXISTING, 0, NULL);
    assert_true(file != INVALID_HANDLE_VALUE);
    return file;
}

static void a_path_is_utf8_whatever_the_code_page(void **state)
{
    (void)state;
    finish(start("\xE7\x8C\xAB\xF0\x9F\x90\xB1"));
    assert_true(DeleteFileW(L"\x732B\xD83D\xDC31"));
    toon_output *output = NULL;
    assert_fails(toon_output_create(&(toon_output_desc){.path = "caf\xE9"}, &output, &err),
                 TOON_ERROR_FILE, "not UTF-8");
    assert_fails(toon_output_create(&(toon_output_desc){.path = "a|b"}, &output, &err),
                 TOON_ERROR_FILE, "Windows allows none of");
}

static void a_name_follows_a_root_or_either_slash(void **state)
{
    (void)state;
    static const char *const paths[] = {"a",   "C:a",    "c:\\a",
                                        "\\a", "b/c\\a", "\\\\server\\share\\a"};
    for (size_t i = 0; i < sizeof paths / sizeof *paths; i++) {
        assert_string_equal(toon_path_name(paths[i]), "a");
    }
    assert_int_equal(toon_system_root("//server/share/b/a"), strlen("//server/share/"));
}

static void the_way_to_another_drive_is_absolute(void **state)
{
    (void)state;
    write_text("models/a.obj", "");
    write_text("scenes/a.json", "");
    char way[TOON_PATH_SIZE];
    assert_true(toon_relative_path("scenes\\a.json", "models\\a.obj", way));
    assert_string_equal(way, "../models/a.obj");
    assert_true(toon_relative_path("scenes\\a.json", "c:\\a.obj", way));
    assert_string_equal(way, "C:/a.obj");
}

static void a_held_file_is_refused_before_the_work(void **state)
{
    (void)state;
    write_text("out", "old");
    HANDLE held = hold("out");
    toon_output *output = NULL;
    assert_fails(toon_output_create(&(toon_output_desc){.path = "out"}, &output, &err),
                 TOON_ERROR_FILE, "out: cannot write: another program has it open");
    CloseHandle(held);
    assert_int_equal(count_files(), 1);
}

static void a_file_held_at_the_commit_undoes_the_others(void **state)
{
    (void)state;
    write_text("old", "old");
    write_text("held", "old");
    toon_output *const outputs[] = {start("old"), start("fresh"), start("held")};
    HANDLE held = hold("held");
    assert_fails(toon_output_commit_all(outputs, 3, &err), TOON_ERROR_FILE, "held: cannot write");
    CloseHandle(held);
    for (size_t i = 0; i < 3; i++) {
        toon_output_destroy(outputs[i]);
    }
    assert_holds("old", "old");
    assert_holds("held", "old");
    assert_int_equal(count_files(), 2);
}

static void a_device_is_written_but_never_read(void **state)
{
    (void)state;
    finish(start("NUL"));
    assert_int_equal(count_files(), 0);
    toon_model *model = NULL;
    assert_fails(toon_model_load("nul", NULL, &model, &err), TOON_ERROR_FILE, "pipe or device");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        folder_test(a_path_is_utf8_whatever_the_code_page),
        folder_test(a_name_follows_a_root_or_either_slash),
        folder_test(the_way_to_another_drive_is_absolute),
        folder_test(a_held_file_is_refused_before_the_work),
        folder_test(a_file_held_at_the_commit_undoes_the_others),
        folder_test(a_device_is_written_but_never_read),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
