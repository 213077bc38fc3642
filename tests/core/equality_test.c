/* One input gives the same bytes, however it is drawn. */
#include "support/random_scene.h"

enum {
    SCENE_COUNT = 48
};

static void assert_same(stage *s, uint64_t expected, uint32_t seed)
{
    if (scene_fingerprint(s) != expected) {
        fail_msg("scene %u differs with %s on %d threads", seed,
                 toon_backend_name(toon_renderer_backend(s->renderer)),
                 toon_renderer_thread_count(s->renderer));
    }
}

static void every_back_end_gives_the_bytes_of_the_scalar_one(void **state)
{
    (void)state;
    for (uint32_t seed = 0; seed < SCENE_COUNT; seed++) {
        stage *s = random_scene(seed);
        toon_backend backend = TOON_BACKEND_AUTO;
        assert_true(stage_next_backend(s, &backend) && backend == TOON_BACKEND_SCALAR);
        const uint64_t expected = scene_fingerprint(s);
        while (stage_next_backend(s, &backend)) {
            assert_same(s, expected, seed);
        }
        stage_destroy(s);
    }
}

/* The renderers last from scene to scene, so that anything left over from a frame shows too. */
static void neither_threads_nor_earlier_frames_change_a_byte(void **state)
{
    (void)state;
    const int thread_counts[] = {2, 3, 9};
    toon_renderer *used[3];
    for (int i = 0; i < 3; i++) {
        const toon_renderer_desc desc = {.thread_count = thread_counts[i]};
        assert_ok(toon_renderer_create(&desc, &used[i], &err));
    }
    for (uint32_t seed = SCENE_COUNT; seed < 2 * SCENE_COUNT; seed++) {
        stage *s = random_scene(seed);
        const uint64_t expected = scene_fingerprint(s);
        toon_renderer *fresh = s->renderer;
        for (int i = 0; i < 3; i++) {
            s->renderer = used[i];
            assert_same(s, expected, seed);
        }
        s->renderer = fresh;
        stage_destroy(s);
    }
    for (int i = 0; i < 3; i++) {
        toon_renderer_destroy(used[i]);
    }
}

/* Else the comparisons above would prove little. */
static void most_random_scenes_show_something(void **state)
{
    (void)state;
    int showing = 0;
    for (uint32_t seed = 0; seed < SCENE_COUNT; seed++) {
        stage *s = random_scene(seed);
        const uint64_t full = scene_fingerprint(s);
        s->draw_count = 0;
        showing += scene_fingerprint(s) != full;
        stage_destroy(s);
    }
    assert_true(showing > SCENE_COUNT * 9 / 10);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_back_end_gives_the_bytes_of_the_scalar_one),
        cmocka_unit_test(neither_threads_nor_earlier_frames_change_a_byte),
        cmocka_unit_test(most_random_scenes_show_something),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
