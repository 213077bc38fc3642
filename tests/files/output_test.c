/* Files that are replaced whole or not at all, and streams that fail. */
#define _XOPEN_SOURCE 700

#include "files/fixtures.h"

#include <dirent.h>
#include <fcntl.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>

static void assert_holds(const char *path, const char *text)
{
    const buffer content = read_file(path);
    assert_string_equal((char *)content.data, text);
    free(content.data);
}

static int count_files(void)
{
    DIR *folder = opendir(".");
    int count = -2;
    while (folder && readdir(folder)) {
        count++;
    }
    assert_true(folder && closedir(folder) == 0);
    return count;
}

static toon_output *start(const char *path)
{
    toon_output *output = NULL;
    assert_ok(toon_output_create(&(toon_output_desc){.path = path}, &output, &err));
    assert_ok(toon_output_write(output, "new", 3, &err));
    return output;
}

static void finish(toon_output *output)
{
    assert_ok(toon_output_commit(output, &err));
    assert_fails(toon_output_write(output, "more", 4, &err), TOON_ERROR_FILE, "committed");
    toon_output_destroy(output);
}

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

static void a_link_and_the_permissions_are_kept(void **state)
{
    (void)state;
    write_text("sub/real", "old");
    assert_int_equal(chmod("sub/real", 0640), 0);
    assert_int_equal(symlink("sub/real", "link"), 0);
    finish(start("link"));
    assert_holds("sub/real", "new");
    struct stat info = {0};
    assert_true(lstat("link", &info) == 0 && S_ISLNK(info.st_mode));
    assert_true(stat("sub/real", &info) == 0 && (info.st_mode & 0777) == 0640);
}

static void a_closed_output_waits_without_a_descriptor(void **state)
{
    (void)state;
    const int lowest_free = dup(STDERR_FILENO);
    close(lowest_free);
    toon_output *output = start("out");
    assert_ok(toon_output_close(output, &err));
    assert_int_equal(fcntl(lowest_free, F_GETFD), -1);
    assert_fails(toon_output_write(output, "more", 4, &err), TOON_ERROR_FILE, "closed");
    assert_int_equal(access("out", F_OK), -1);
    finish(output);
    assert_holds("out", "new");
}

/* A limit on file size stands in for a full disk, and would also raise SIGXFSZ. */
static void a_full_disk_is_an_error_that_spares_the_old_file(void **state)
{
    (void)state;
    write_text("out", "old");
    toon_output *output = start("out");
    struct rlimit before;
    assert_int_equal(getrlimit(RLIMIT_FSIZE, &before), 0);
    assert_int_equal(setrlimit(RLIMIT_FSIZE, &(struct rlimit){5, before.rlim_max}), 0);
    toon_error problem = {0};
    const toon_status status = toon_output_write(output, "too much", 8, &problem);
    assert_int_equal(setrlimit(RLIMIT_FSIZE, &before), 0);

    check_status(status, &problem, TOON_ERROR_FILE, "out: cannot write", __FILE__, __LINE__);
    assert_fails(toon_output_commit(output, &err), TOON_ERROR_FILE, "failed");
    toon_output_destroy(output);
    assert_holds("out", "old");
    assert_int_equal(count_files(), 1);
}

static void a_pipe_gets_the_bytes_at_once_and_may_close(void **state)
{
    (void)state;
    signal(SIGPIPE, SIG_DFL);
    assert_int_equal(mkfifo("pipe", 0600), 0);
    const int reader = open("pipe", O_RDONLY | O_NONBLOCK);
    toon_output *output = start("pipe");
    char text[8] = "";
    assert_int_equal(read(reader, text, sizeof text), 3);
    assert_string_equal(text, "new");
    close(reader);
    assert_fails(toon_output_write(output, "more", 4, &err), TOON_ERROR_FILE, "pipe: cannot write");
    toon_output_destroy(output);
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
            assert_int_equal(mkdir("last", 0700), 0);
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
        folder_test(a_link_and_the_permissions_are_kept),
        folder_test(a_closed_output_waits_without_a_descriptor),
        folder_test(a_full_disk_is_an_error_that_spares_the_old_file),
        folder_test(a_pipe_gets_the_bytes_at_once_and_may_close),
        folder_test(a_commit_that_fails_half_way_is_undone),
        folder_test(a_place_that_takes_nothing_is_named),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
