/* Files that are replaced whole or not at all. */
#define _XOPEN_SOURCE 700

#include "files/outputs.h"
#include "io/system.h"

#include <unistd.h>

static void a_file_changes_only_at_the_commit(void **state)
{
    (void)state;
    write_text("out", "old");
    toon_output_destroy(start("out"));
    toon_output_destroy(start("never"));
    toon_output *output = start("out");
    assert_holds("out", "old");
    finish(output);
    assert_holds("out", "new");
    assert_int_equal(count_files(), 1);
}

static void a_commit_that_fails_half_way_is_undone(void **state)
{
    (void)state;
    write_text("old", "old");
    for (int blocked = 1; blocked >= 0; blocked--) {
        toon_saver *saver = NULL;
        assert_ok(toon_saver_create(&(toon_saver_desc){0}, &saver, &err));
        const char *const names[] = {"old", "fresh", "last"};
        for (size_t i = 0; i < 3; i++) {
            toon_output *output = NULL;
            assert_ok(toon_saver_add_file(saver, names[i], &output, &err));
            assert_ok(toon_output_write(output, "new", 3, &err));
        }
        if (blocked) {
            toon_system_make_folder("last");
            assert_fails(toon_saver_commit(saver, &err), TOON_ERROR_FILE, "last: cannot write");
            assert_int_equal(rmdir("last"), 0);
        } else {
            assert_ok(toon_saver_commit(saver, &err));
        }
        toon_saver_destroy(saver);
        assert_holds("old", blocked ? "old" : "new");
        assert_int_equal(count_files(), blocked ? 1 : 3);
    }
}

static bool refuse(void *user, const void *data, size_t size)
{
    (void)user;
    (void)data;
    (void)size;
    return false;
}

static void a_place_that_takes_nothing_is_named(void **state)
{
    (void)state;
    toon_output *output = NULL;
    assert_fails(toon_output_create(&(toon_output_desc){.path = "no/out"}, &output, &err),
                 TOON_ERROR_FILE, "no/out: cannot write: its folder does not exist");
    assert_fails(toon_output_create(&(toon_output_desc){.path = "."}, &output, &err),
                 TOON_ERROR_FILE, "directory");
    assert_fails(toon_output_create(&(toon_output_desc){0}, &output, &err), TOON_ERROR_ARGUMENT,
                 "path");
    assert_ok(toon_output_create(&(toon_output_desc){.write = refuse}, &output, &err));
    assert_fails(
        toon_png_write(output, &(toon_image){(const uint8_t *)"rgba", 1, 1, 0}, NULL, &err),
        TOON_ERROR_FILE, "`write`");
    toon_output_destroy(output);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        folder_test(a_file_changes_only_at_the_commit),
        folder_test(a_commit_that_fails_half_way_is_undone),
        folder_test(a_place_that_takes_nothing_is_named),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
