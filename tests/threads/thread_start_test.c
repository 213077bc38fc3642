/* Each thread start fails in turn. The linker sends the library's calls through the wrappers. */
#include "support/failing_allocator.h"
#include "support/stage.h"

#include <errno.h>
#include <pthread.h>

enum {
    THREADS = 4
};

static int starts, fail_at, running;

typedef int create_fn(pthread_t *, const pthread_attr_t *, void *(*)(void *), void *);
typedef int join_fn(pthread_t, void **);

create_fn real_create __asm__("__real_pthread_create");
create_fn wrap_create __asm__("__wrap_pthread_create");
join_fn real_join __asm__("__real_pthread_join");
join_fn wrap_join __asm__("__wrap_pthread_join");

int wrap_create(pthread_t *thread, const pthread_attr_t *attributes, void *(*run)(void *),
                void *argument)
{
    if (++starts == fail_at) {
        return EAGAIN;
    }
    running++;
    return real_create(thread, attributes, run, argument);
}

int wrap_join(pthread_t thread, void **result)
{
    running--;
    return real_join(thread, result);
}

/* Each failure must be an error that leaves no thread and no memory behind. */
static void sweep_thread_starts(allocating_fn *attempt, void *context)
{
    for (fail_at = 1;; fail_at++) {
        starts = 0;
        failing_allocator memory = {0};
        toon_error err = {0};
        const toon_status status = attempt(failing_allocator_use(&memory), context, &err);
        assert_int_equal(running, 0);
        assert_int_equal(memory.blocks, 0);
        if (starts < fail_at) {
            assert_int_equal(status, TOON_OK);
            assert_true(starts > 0);
            return;
        }
        check_status(status, &err, TOON_ERROR_SYSTEM, "threads", __FILE__, __LINE__);
    }
}

static toon_status draw(toon_allocator allocator, void *context, toon_error *err)
{
    const stage *s = context;
    const toon_renderer_desc desc = {.thread_count = THREADS, .allocator = allocator};
    toon_renderer *renderer;
    toon_status status = toon_renderer_create(&desc, &renderer, err);
    if (status == TOON_OK) {
        status = stage_try(s, renderer, &s->target, err);
    }
    toon_renderer_destroy(renderer);
    return status;
}

static void a_renderer_survives_each_failed_start(void **state)
{
    stage *s = *state;
    stage_add(s, SHAPE_QUAD);
    sweep_thread_starts(draw, s);
    assert_int_equal(starts, THREADS - 1);
    assert_grey(s, 9, 9, 1);
}

static void with_no_count_it_draws_with_the_threads_that_start(void **state)
{
    stage *s = *state;
    stage_add(s, SHAPE_QUAD);
    starts = 0;
    fail_at = 1;
    toon_renderer *renderer;
    assert_int_equal(toon_renderer_create(NULL, &renderer, NULL), TOON_OK);
    assert_int_equal(toon_renderer_thread_count(renderer), 1);
    assert_int_equal(stage_try(s, renderer, &s->target, NULL), TOON_OK);
    toon_renderer_destroy(renderer);
    assert_grey(s, 9, 9, 1);
}

static toon_status load(toon_allocator allocator, void *context, toon_error *err)
{
    (void)context;
    const toon_scene_desc desc = {.load = {.thread_count = THREADS, .allocator = allocator}};
    toon_scene *scene;
    const toon_status status =
        toon_scene_load(TOON_SOURCE_DIR "/assets/mascot.json", &desc, &scene, err);
    toon_scene_destroy(scene);
    return status;
}

static void a_load_survives_each_failed_start(void **state)
{
    (void)state;
    sweep_thread_starts(load, NULL);
}

static toon_status save(toon_allocator allocator, void *context, toon_error *err)
{
    (void)context;
    static uint8_t pixels[512 * 512 * 4];
    const toon_png_desc desc = {.thread_count = THREADS, .allocator = allocator};
    return toon_png_save("blank.png", &(toon_image){pixels, 512, 512, 0}, &desc, err);
}

static void a_png_survives_each_failed_start(void **state)
{
    (void)state;
    sweep_thread_starts(save, NULL);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        stage_test(a_renderer_survives_each_failed_start),
        stage_test(with_no_count_it_draws_with_the_threads_that_start),
        cmocka_unit_test(a_load_survives_each_failed_start),
        cmocka_unit_test(a_png_survives_each_failed_start),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
