/* Links, modes, descriptors and streams that fail. */
#define _XOPEN_SOURCE 700

#include "files/outputs.h"

#include <fcntl.h>
#include <signal.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>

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

int main(void)
{
    const struct CMUnitTest tests[] = {
        folder_test(a_link_and_the_permissions_are_kept),
        folder_test(a_closed_output_waits_without_a_descriptor),
        folder_test(a_full_disk_is_an_error_that_spares_the_old_file),
        folder_test(a_pipe_gets_the_bytes_at_once_and_may_close),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
