/* One input gives the same bytes, however it is drawn. */
#include "support/random_scene.h"

enum {
    SCENE_COUNT = 96
};

static stage *either_scene(uint32_t seed)
{
    return seed % 2 ? random_plain_scene(seed / 2) : random_scene(seed / 2);
}

static void assert_same(stage *s, uint64_t expected, uint32_t seed)
{
    if (scene_fingerprint(s) != expected) {
        fail_msg("scene %u differs with %s on %d threads", seed,
                 toon_backend_name(toon_renderer_backend(s->renderer)),
                 toon_renderer_thread_count(s->renderer));
    }
}

static void assert_back_ends_agree(stage *s, uint32_t seed)
{
    toon_backend backend = TOON_BACKEND_AUTO;
    assert_true(stage_next_backend(s, &backend) && backend == TOON_BACKEND_SCALAR);
    const uint64_t expected = scene_fingerprint(s);
    while (stage_next_backend(s, &backend)) {
        assert_same(s, expected, seed);
    }
}

static void every_back_end_gives_the_bytes_of_the_scalar_one(void **state)
{
    (void)state;
    for (uint32_t seed = 0; seed < SCENE_COUNT; seed++) {
        stage *s = either_scene(seed);
        assert_back_ends_agree(s, seed);
        stage_destroy(s);
    }
}

/* Numbers that are valid, but overflow or vanish on their way through the shader. */
static void make_extreme(stage *s, random_source *random)
{
    static const float values[] = {0, 1e-42f, 1e-30f, 1e-12f, 1e7f, 1e12f, 1e20f, 3e38f};
    toon_material *m = &s->materials[random_below(random, s->material_count)];
    toon_draw *draw = &s->draws[random_below(random, s->draw_count)];
    float *const fields[] = {
        &m->uv_scale.x,         &m->uv_offset.y, &m->bias.value,        &m->base_color.r,
        &m->base_color.a,       &m->sss_color.g, &m->banding.min,       &m->banding.max,
        &m->normal_map.scale,   &m->rim.lift,    &draw->transform.m[0], &draw->transform.m[6],
        &draw->transform.m[14], &draw->time,     &s->morph_weights[0],  &s->frame.lights[0].color.b,
        &s->frame.ambient.r,
    };
    const float value = values[random_below(random, sizeof values / sizeof *values)];
    const float sign = random_one_in(random, 2) ? 1 : -1;
    *fields[random_below(random, sizeof fields / sizeof *fields)] = sign * value;
}

static void extreme_numbers_give_the_same_bytes_too(void **state)
{
    (void)state;
    for (uint32_t seed = 0; seed < SCENE_COUNT / 2; seed++) {
        stage *s = either_scene(seed);
        random_source random = {seed};
        for (int i = 0; i < 4; i++) {
            make_extreme(s, &random);
        }
        assert_back_ends_agree(s, seed);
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
        stage *s = either_scene(seed);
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
        stage *s = either_scene(seed);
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
        cmocka_unit_test(extreme_numbers_give_the_same_bytes_too),
        cmocka_unit_test(neither_threads_nor_earlier_frames_change_a_byte),
        cmocka_unit_test(most_random_scenes_show_something),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
