/* What only a C program can see of atlases, batches and the cache. */
#include "support/failing_allocator.h"
#include "support/test.h"

#include <string.h>

#define MODEL TOON_SOURCE_DIR "/tests/scene/version-1/cube.obj"

static toon_scene *load(const char *size)
{
    const toon_setting settings[] = {{"size", size}, {"pixel_art.colors", "4"}};
    const toon_scene_desc desc = {.settings = settings, .setting_count = 2};
    toon_scene *scene = NULL;
    assert_ok(toon_scene_load(MODEL, &desc, &scene, &err));
    return scene;
}

static toon_status save_atlas(toon_allocator allocator, void *scene, toon_error *err)
{
    const toon_sheet_desc desc = {.directions = 2,
                                  .yaw = 20,
                                  .depth = true,
                                  .pack = true,
                                  .max_size = 16,
                                  .godot = true,
                                  .strips = true,
                                  .allocator = allocator};
    toon_renderer *renderer = NULL;
    toon_atlas *atlas = NULL;
    toon_sheet *sheet = NULL;
    const bool failed =
        toon_renderer_create(&(toon_renderer_desc){1, .allocator = allocator}, &renderer, err) ||
        toon_atlas_create(&desc, &atlas, err) || toon_atlas_add(atlas, scene, renderer, "a", err) ||
        toon_atlas_add(atlas, scene, renderer, "b", err) || toon_atlas_finish(atlas, &sheet, err) ||
        toon_sheet_save(sheet, "atlas.png", NULL, err);
    toon_sheet_destroy(sheet);
    toon_atlas_destroy(atlas);
    toon_renderer_destroy(renderer);
    return failed ? err->status : TOON_OK;
}

static void any_allocation_of_an_atlas_may_fail(void **state)
{
    (void)state;
    toon_scene *scene = load("16");
    sweep_allocations(save_atlas, scene);
    toon_scene_destroy(scene);
}

static void an_atlas_outlives_its_scenes_and_wants_one_size(void **state)
{
    (void)state;
    toon_renderer *renderer = NULL;
    toon_atlas *atlas = NULL;
    toon_sheet *sheet = NULL;
    const toon_sheet_desc desc = {.directions = 2, .prefix = "x", .max_size = 40};
    assert_ok(toon_renderer_create(NULL, &renderer, &err));
    assert_ok(toon_atlas_create(&desc, &atlas, &err));
    for (char name[] = "a"; *name < 'd'; ++*name) {
        toon_scene *scene = load("20");
        assert_ok(toon_atlas_add(atlas, scene, renderer, name, &err));
        toon_scene_destroy(scene);
    }
    assert_ok(toon_atlas_finish(atlas, &sheet, &err));
    toon_atlas_destroy(atlas);
    const toon_sheet_info info = toon_sheet_describe(sheet);
    assert_int_equal(info.page_count, 2); /* Four cells fit on one. */
    assert_string_equal(info.cells[5].tag, "xc_1");
    assert_string_equal(info.cells[5].scene, "c");
    assert_true(info.cells[5].page == 1 && info.cells[5].x == 20 && info.cells[5].y == 0);
    assert_int_equal(toon_sheet_page(sheet, 1, TOON_SHEET_COLOR).height, 20);
    assert_null(toon_sheet_page(sheet, 2, TOON_SHEET_COLOR).pixels);
    toon_sheet_destroy(sheet);

    toon_scene *scenes[] = {load("20"), load("21")};
    assert_ok(toon_atlas_create(NULL, &atlas, &err));
    assert_ok(toon_atlas_add(atlas, scenes[0], renderer, "a", &err));
    assert_fails(toon_atlas_add(atlas, scenes[1], renderer, "b", &err), TOON_ERROR_ARGUMENT,
                 "21x21");
    toon_atlas_destroy(atlas);
    toon_scene_destroy(scenes[0]);
    toon_scene_destroy(scenes[1]);
    toon_renderer_destroy(renderer);
}

typedef struct tally {
    int done, failed, stop_at;
    const failing_allocator *memory;
    size_t most_bytes;
} tally;

/* It fails for an input that starts with "bad". */
static toon_status load_mascot(void *user, const toon_batch_job *job, toon_error *err)
{
    (void)user;
    if (strncmp(job->input, "bad", 3) == 0) {
        return toon_model_load(job->input, NULL, &(toon_model *){NULL}, err);
    }
    toon_model *model = NULL;
    const toon_load_desc desc = {.thread_count = 1, .cache = job->cache};
    const toon_status status =
        toon_model_load(TOON_SOURCE_DIR "/assets/mascot.glb", &desc, &model, err);
    toon_model_destroy(model);
    return status;
}

static void count(void *user, size_t index, const toon_error *failure)
{
    (void)index;
    tally *t = user;
    t->done++;
    t->failed += failure != NULL;
    if (t->memory && t->memory->bytes > t->most_bytes) {
        t->most_bytes = t->memory->bytes;
    }
}

static bool is_enough(void *user)
{
    const tally *t = user;
    return t->done == t->stop_at;
}

static void a_batch_goes_on_past_a_failure_but_not_past_a_cancel(void **state)
{
    (void)state;
    const char *const inputs[] = {"a", "bad1", "b", "bad2"};
    tally t = {0};
    toon_batch_desc desc = {inputs, 4, .run = load_mascot, .done = count, .user = &t};
    assert_fails(toon_batch_run(&desc, &err), TOON_ERROR_FILE, "2 of 4 files failed");
    assert_true(t.done == 4 && t.failed == 2);

    t = (tally){.stop_at = 1};
    desc.renderer.thread_count = 1;
    desc.cancel = (toon_cancel){is_enough, &t};
    assert_fails(toon_batch_run(&desc, &err), TOON_ERROR_CANCELLED, "");
    assert_int_equal(t.done, 1);
    assert_fails(toon_batch_run(&(toon_batch_desc){.inputs = inputs}, &err), TOON_ERROR_ARGUMENT,
                 "run");
}

static size_t bytes_for(size_t count_of_inputs)
{
    const char *const inputs[] = {"a", "b", "c", "d"};
    failing_allocator memory = {0};
    tally t = {.memory = &memory};
    const toon_batch_desc desc = {inputs,
                                  count_of_inputs,
                                  .run = load_mascot,
                                  .done = count,
                                  .user = &t,
                                  .renderer = {1, .allocator = failing_allocator_use(&memory)}};
    assert_ok(toon_batch_run(&desc, &err));
    assert_int_equal(memory.blocks, 0);
    return t.most_bytes;
}

static void a_batch_keeps_a_texture_once_it_is_met_twice(void **state)
{
    (void)state;
    const size_t kept = bytes_for(2);
    assert_true(bytes_for(1) < kept);
    assert_int_equal(bytes_for(4), kept);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(any_allocation_of_an_atlas_may_fail),
        cmocka_unit_test(an_atlas_outlives_its_scenes_and_wants_one_size),
        cmocka_unit_test(a_batch_goes_on_past_a_failure_but_not_past_a_cancel),
        cmocka_unit_test(a_batch_keeps_a_texture_once_it_is_met_twice),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
