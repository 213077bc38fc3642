/* Scenes from strangers, and memory that runs out. */
#include "scene/fixture.h"
#include "support/failing_allocator.h"

#include <stdio.h>
#include <string.h>

static void assert_limited(const char *input, toon_limits limits, const char *message)
{
    toon_scene *scene = NULL;
    const toon_load_desc desc = {.limits = limits};
    assert_fails(try_load(INPUT(input), &desc, &scene, &err), TOON_ERROR_LIMIT, message);
}

static const char *write_crowd(const char *path, int count)
{
    FILE *file = fopen(path, "w");
    assert_non_null(file);
    fputs("{\"size\": 32, \"objects\": [", file);
    for (int i = 0; i < count; i++) {
        fprintf(file, "{\"model\": \"%sfigure.gltf\", \"translation\": [%d, 0, 0]},", FIXTURES, i);
    }
    fputs("]}", file);
    assert_int_equal(fclose(file), 0);
    return path;
}

static void each_use_of_a_model_counts(void **state)
{
    (void)state;
    /* A figure is 15 nodes, and 5 draws of 12 triangles. */
    const char *crowd = write_crowd("./crowd.json", 10);
    assert_limited(crowd, (toon_limits){.triangles = 599}, "objects[9].model");
    assert_limited(crowd, (toon_limits){.draws = 49}, "limits.draws");
    assert_limited(crowd, (toon_limits){.nodes = 149}, "limits.nodes");

    toon_scene *scene = NULL;
    const toon_load_desc enough = {.limits = {.triangles = 600, .draws = 50, .nodes = 150}};
    assert_ok(try_load(INPUT(crowd), &enough, &scene, &err));
    toon_scene_destroy(scene);
}

static void too_many_objects_are_refused_before_any_is_made(void **state)
{
    (void)state;
    failing_allocator counter = {0};
    const toon_load_desc desc = {.limits.memory_bytes = 4 << 20,
                                 .allocator = failing_allocator_use(&counter)};
    toon_scene *scene = NULL;
    assert_fails(try_load(INPUT(write_crowd("./crowd.json", 2000)), &desc, &scene, &err),
                 TOON_ERROR_LIMIT, "limits.memory_bytes");
    assert_in_range(counter.calls, 1, 1000);
}

static void the_text_has_limits(void **state)
{
    (void)state;
    assert_limited("placed.json", (toon_limits){.json_bytes = 100}, "limits.json_bytes");
    assert_limited("{'extras': [[[[1]]]]}", (toon_limits){.nesting = 4}, "limits.nesting");

    char lights[1024] = "{'lights': [";
    for (int i = 0; i <= TOON_MAX_LIGHTS; i++) {
        const size_t length = strlen(lights);
        snprintf(lights + length, sizeof lights - length, "{'to_light': [0, 0, 1]}%s",
                 i < TOON_MAX_LIGHTS ? "," : "]}");
    }
    assert_refused(TOON_ERROR_FORMAT, "lights[16]: a scene has at most 16", lights);
}

static void a_confined_scene_reads_nothing_outside(void **state)
{
    (void)state;
    const toon_load_desc desc = {.confine = FIXTURES};
    toon_scene *scene = NULL;
    const char *outside = "{'objects': [{'model': '../../../assets/mascot.glb'}]}";
    assert_fails(try_load(INPUT(outside), &desc, &scene, &err), TOON_ERROR_FILE, "outside");
    assert_ok(try_load(INPUT("materials.json"), &desc, &scene, &err));
    toon_scene_destroy(scene);
}

static bool count_down(void *polls)
{
    return --*(int *)polls < 0;
}

static void a_load_stops_at_any_poll(void **state)
{
    (void)state;
    toon_scene *scene = NULL;
    int limit = 0;
    for (; !scene; limit++) {
        int polls = limit;
        const toon_load_desc desc = {.cancel = {count_down, &polls}};
        const toon_status status = try_load(INPUT("materials.json"), &desc, &scene, NULL);
        assert_int_equal(status, polls < 0 ? TOON_ERROR_CANCELLED : TOON_OK);
    }
    assert_true(limit > 10);
    toon_scene_destroy(scene);
}

static toon_status load_and_save(toon_allocator allocator, void *input, toon_error *err)
{
    toon_scene *scene = NULL;
    const toon_load_desc desc = {.allocator = allocator};
    toon_status status = try_load(*(const char *const **)input, &desc, &scene, err);
    if (status == TOON_OK) {
        status = toon_scene_save(scene, "swept.json", err);
    }
    toon_scene_destroy(scene);
    return status;
}

static void any_allocation_may_fail(void **state)
{
    (void)state;
    const char *const *inputs[] = {
        INPUT("placed.json"),
        INPUT("materials.json", "camera.frame=head"),
        INPUT("borrowed.json", "hide=hat"),
        INPUT("cube.obj", "material.base_map=" FIXTURES "tiles.png", "camera.eye=1,2,3"),
    };
    for (size_t i = 0; i < 4; i++) {
        sweep_allocations(load_and_save, (void *)&inputs[i]);
    }
}

static void a_repeated_frame_allocates_nothing(void **state)
{
    (void)state;
    static uint8_t pixels[4 * 32 * 32];
    const toon_target target = {.pixels = pixels, .width = 32, .height = 32};
    failing_allocator counter = {0};
    const toon_load_desc load_desc = {.allocator = failing_allocator_use(&counter)};
    const toon_renderer_desc desc = {.thread_count = 1, .allocator = load_desc.allocator};
    toon_scene *scene = NULL;
    toon_renderer *renderer = NULL;
    assert_ok(try_load(INPUT(write_crowd("./crowd.json", 100), "style=comic", "animation.clip=0"),
                       &load_desc, &scene, &err));
    assert_ok(toon_renderer_create(&desc, &renderer, &err));
    assert_ok(toon_scene_render(scene, renderer, NULL, &target, &err));

    const size_t calls = counter.calls;
    toon_scene_set_time(scene, 2, true);
    assert_ok(toon_scene_render(scene, renderer, NULL, &target, &err));
    assert_int_equal(counter.calls, calls);
    toon_renderer_destroy(renderer);
    toon_scene_destroy(scene);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        scene_test(each_use_of_a_model_counts),
        scene_test(too_many_objects_are_refused_before_any_is_made),
        scene_test(the_text_has_limits),
        scene_test(a_confined_scene_reads_nothing_outside),
        scene_test(a_load_stops_at_any_poll),
        scene_test(any_allocation_may_fail),
        scene_test(a_repeated_frame_allocates_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
