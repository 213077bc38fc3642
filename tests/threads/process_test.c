/* The workers live in the application's process: among its signals, its forks and its quota. */
#define _POSIX_C_SOURCE 200809L

#include "base/thread.h"
#include "base/thread/quota.h"
#include "support/stage.h"

#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

static void read_mask(void *mask)
{
    pthread_sigmask(SIG_BLOCK, NULL, mask);
}

static void a_worker_takes_only_the_signals_of_its_own_faults(void **state)
{
    (void)state;
    sigset_t mask;
    toon_thread thread = {.run = read_mask, .context = &mask};
    assert_true(toon_thread_start(&thread));
    toon_thread_join(&thread);
    assert_true(sigismember(&mask, SIGINT) && sigismember(&mask, SIGCHLD));
    assert_false(sigismember(&mask, SIGSEGV));
    read_mask(&mask);
    assert_false(sigismember(&mask, SIGINT));
}

static void a_forked_child_can_draw_and_destroy(void **state)
{
    stage *s = *state;
    stage_add(s, SHAPE_QUAD);
    s->frame.supersample = 4; /* Several tiles, so that there are jobs to share. */
    toon_renderer *renderer;
    assert_int_equal(
        toon_renderer_create(&(toon_renderer_desc){.thread_count = 4}, &renderer, NULL), TOON_OK);
    nanosleep(&(struct timespec){.tv_nsec = 50000000}, NULL); /* The workers fall asleep. */
    const pid_t child = fork();
    if (child == 0) {
        alarm(20);
        const bool drew = stage_try(s, renderer, &s->target, NULL) == TOON_OK;
        toon_renderer_destroy(renderer);
        _exit(drew && s->pixels[0] == 255 ? 0 : 1);
    }
    int status = -1;
    assert_int_equal(waitpid(child, &status, 0), child);
    assert_int_equal(status, 0);
    toon_renderer_destroy(renderer);
}

static void put(const char *path, const char *text)
{
    char folder[256];
    for (const char *slash = strchr(path, '/'); slash; slash = strchr(slash + 1, '/')) {
        snprintf(folder, sizeof folder, "%.*s", (int)(slash - path), path);
        mkdir(folder, 0777);
    }
    FILE *file = fopen(path, "w");
    assert_true(file && fputs(text, file) >= 0 && fclose(file) == 0);
}

static void the_tightest_quota_counts_rounded_up(void **state)
{
    (void)state;
    put("v2/proc/self/cgroup", "0::/pods/one\n");
    put("v2/sys/fs/cgroup/pods/one/cpu.max", "max 100000\n");
    put("v2/sys/fs/cgroup/pods/cpu.max", "250000 100000\n");
    put("v2/sys/fs/cgroup/cpu.max", "800000 100000\n");
    assert_int_equal(toon_cores_within_quota(64, "v2"), 3);
    assert_int_equal(toon_cores_within_quota(2, "v2"), 2);

    put("v1/proc/self/cgroup", "5:cpuset:/\n3:cpu,cpuacct:/docker/abc\n0::/\n");
    put("v1/sys/fs/cgroup/cpu/cpu.cfs_period_us", "50000\n");
    put("v1/sys/fs/cgroup/cpu/cpu.cfs_quota_us", "100000\n");
    assert_int_equal(toon_cores_within_quota(64, "v1"), 2);
    put("v1/sys/fs/cgroup/cpu/cpu.cfs_quota_us", "-1\n");
    assert_int_equal(toon_cores_within_quota(64, "v1"), 64);
    assert_int_equal(toon_cores_within_quota(64, "nowhere"), 64);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_worker_takes_only_the_signals_of_its_own_faults),
        stage_test(a_forked_child_can_draw_and_destroy),
        cmocka_unit_test(the_tightest_quota_counts_rounded_up),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
