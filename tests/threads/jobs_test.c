/* An application's job system in place of the renderer's threads. */
#include "support/random_scene.h"

#include <pthread.h>

enum {
    TASKS = 3
};

typedef struct queued {
    toon_task *task;
    void *context;
    int index;
} queued;

static void run_backward(void *batches, toon_task *task, void *context, int count)
{
    assert_in_range(count, 1, TASKS);
    ++*(int *)batches;
    while (count-- > 0) {
        task(context, count);
    }
}

static void *run_queued(void *item)
{
    const queued *own = item;
    own->task(own->context, own->index);
    return NULL;
}

static void run_at_once(void *batches, toon_task *task, void *context, int count)
{
    pthread_t threads[TASKS];
    queued items[TASKS];
    assert_in_range(count, 1, TASKS);
    ++*(int *)batches;
    for (int i = 0; i < count; i++) {
        items[i] = (queued){task, context, i};
        assert_int_equal(pthread_create(&threads[i], NULL, run_queued, &items[i]), 0);
    }
    for (int i = 0; i < count; i++) {
        assert_int_equal(pthread_join(threads[i], NULL), 0);
    }
}

static void any_job_system_gives_the_same_bytes(void **state)
{
    (void)state;
    int batches[2] = {0, 0};
    const toon_jobs systems[] = {{run_backward, &batches[0]}, {run_at_once, &batches[1]}};
    for (uint32_t seed = 0; seed < 10; seed++) {
        stage *s = random_scene(seed);
        const uint64_t expected = scene_fingerprint(s);
        for (size_t i = 0; i < 2; i++) {
            stage_use_renderer(s, &(toon_renderer_desc){.thread_count = TASKS, .jobs = systems[i]});
            assert_true(scene_fingerprint(s) == expected);
        }
        stage_destroy(s);
    }
    assert_true(batches[0] >= 10 && batches[0] == batches[1]);
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(any_job_system_gives_the_same_bytes)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
