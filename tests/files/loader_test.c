/* A load under strain: limits, memory that runs out, a cancel, and damaged text. */
#include "files/fixtures.h"
#include "support/failing_allocator.h"
#include "support/gauge.h"
#include "support/random.h"

#include <stdlib.h>
#include <string.h>

#define SEEDS TOON_SOURCE_DIR "/tests/fuzz/seeds/"

/* It has 7 vertices in 2 draws, 3 triangles, 3 nodes, and images of 9 x 7 pixels. */
static const char obj[] = "mtllib a.mtl\n" VERTICES "v 0.25 0.25 0 1 0 0\nvt 0 0\no o\n"
                          "g a\nusemtl a\nf 1/1 2/1 4/1 3/1\ng b\nusemtl b\ns 1\nf -4 -3 -2\n";
static const char mtl[] =
    "newmtl a\nKd 1 0.5 0\nmap_Kd -s 2 2 " SEEDS "image/rgba.png\nmap_d " SEEDS
    "image/palette.png\n"
    "newmtl b\nd 0.5\nmap_Ke " SEEDS "image/baseline.jpg\nnorm " SEEDS "image/palette.bmp\n";

static toon_status load_files(toon_load_desc desc, toon_error *err)
{
    toon_model *model = NULL;
    const toon_status status = toon_model_load("model.obj", &desc, &model, err);
    assert_true((status == TOON_OK) == (model != NULL));
    toon_model_destroy(model);
    return status;
}

static void write_files(void)
{
    write_text("model.obj", obj);
    write_text("a.mtl", mtl);
}

static void each_limit_admits_its_value_and_refuses_one_more(void **state)
{
    (void)state;
    write_files();
    toon_load_desc desc = {
        .limits = {.vertices = 7, .triangles = 3, .nodes = 3, .draws = 2, .image_pixels = 63},
        .strict = true};
    const struct {
        size_t *limit;
        const char *name;
    } limits[] = {{&desc.limits.vertices, "limits.vertices"},
                  {&desc.limits.triangles, "limits.triangles"},
                  {&desc.limits.nodes, "limits.nodes"},
                  {&desc.limits.draws, "limits.draws"},
                  {&desc.limits.image_pixels, "limits.image_pixels"}};
    assert_ok(load_files(desc, &err));
    for (size_t i = 0; i < sizeof limits / sizeof *limits; i++) {
        --*limits[i].limit;
        assert_fails(load_files(desc, &err), TOON_ERROR_LIMIT, limits[i].name);
        ++*limits[i].limit;
    }
    write_text("model.obj", TRIANGLE);
    desc.limits.file_bytes = strlen(TRIANGLE);
    assert_ok(load_files(desc, &err));
    desc.limits.file_bytes--;
    assert_fails(load_files(desc, &err), TOON_ERROR_LIMIT, "limits.file_bytes");
    assert_fails(try_obj(TRIANGLE, &desc, &err), TOON_ERROR_LIMIT, "limits.file_bytes");
    assert_fails(load_files((toon_load_desc){.thread_count = -1}, &err), TOON_ERROR_ARGUMENT,
                 "thread_count");
}

static void a_file_that_threads_read_in_pieces_is_whole(void **state)
{
    (void)state;
    buffer text = {0};
    for (int i = 0; text.size < 17 << 20; i++) {
        buffer_print(&text, "v %d 0 0\nv 0 1 0\nv 0 0 1\nf -3 -2 -1 # %400s\n", i, "");
    }
    write_file("model.obj", text.data, text.size);
    toon_model *from_disk = NULL;
    assert_ok(toon_model_load("model.obj", &(toon_load_desc){.thread_count = 3}, &from_disk, &err));
    toon_model *from_memory = load_obj((char *)text.data, NULL);
    assert_same_geometry(from_disk, from_memory);
    toon_model_destroy(from_disk);
    toon_model_destroy(from_memory);
    free(text.data);
}

static void memory_never_passes_its_limit(void **state)
{
    (void)state;
    write_files();
    const size_t own_record = 256;
    toon_status status = TOON_ERROR_LIMIT;
    for (size_t limit = 1; status != TOON_OK; limit += 1 + limit / 8) {
        gauge g = {0};
        toon_error err;
        status = load_files((toon_load_desc){.limits.memory_bytes = limit,
                                             .thread_count = 1,
                                             .allocator = gauge_use(&g)},
                            &err);
        assert_true(g.held == 0 && g.peak <= limit + own_record);
        if (status != TOON_OK) {
            assert_int_equal(status, TOON_ERROR_LIMIT);
            assert_contains(err.message, "limits.memory_bytes");
        }
    }
}

static void a_loaded_model_is_free_of_the_limit(void **state)
{
    (void)state;
    toon_model *model = NULL;
    const toon_load_desc desc = {.limits.memory_bytes = 1 << 20};
    assert_ok(toon_model_load_memory(TRIANGLE, strlen(TRIANGLE), NULL, &desc, &model, &err));
    static toon_pose *poses[2000];
    for (size_t i = 0; i < 2000; i++) {
        assert_ok(toon_pose_create(model, &poses[i], &err));
    }
    for (size_t i = 0; i < 2000; i++) {
        toon_pose_destroy(poses[i]);
    }
    toon_model_destroy(model);
}

static void a_strict_load_refuses_huge_images_before_any_is_decoded(void **state)
{
    (void)state;
    /* 8192 x 8192 in runs of 128 grey pixels: a megabyte that asks for 256 and its mips. */
    buffer tga = {0};
    buffer_append(&tga, (uint8_t[]){0, 0, 11, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 32, 0, 32, 8, 0}, 18);
    for (int i = 0; i < 8192 * 64; i++) {
        buffer_append(&tga, "\xFF\x80", 2);
    }
    write_file("t.tga", tga.data, tga.size);
    free(tga.data);
    write_text("model.obj", obj);
    write_text(
        "a.mtl",
        "newmtl a\nmap_Kd t.tga\nmap_Ke t.tga\nnorm t.tga\nnewmtl b\nmap_Kd T.tga\nnorm T.tga\n");
    gauge g = {0};
    assert_fails(
        load_files((toon_load_desc){.thread_count = 1, .strict = true, .allocator = gauge_use(&g)},
                   &err),
        TOON_ERROR_LIMIT, "limits.memory_bytes");
    assert_true(g.peak < 8 << 20);
}

static toon_status load_with_allocator(toon_allocator allocator, void *threads, toon_error *err)
{
    return load_files(
        (toon_load_desc){.confine = "/", .thread_count = *(int *)threads, .allocator = allocator},
        err);
}

static void any_allocation_may_fail(void **state)
{
    (void)state;
    write_files();
    sweep_allocations(load_with_allocator, &(int){1});
    sweep_allocations(load_with_allocator, &(int){3});
}

static bool count_down(void *user)
{
    return --*(int *)user < 0;
}

static void a_load_stops_at_any_poll(void **state)
{
    (void)state;
    write_files();
    int polls = 0;
    for (toon_status status = TOON_ERROR_CANCELLED; status != TOON_OK; polls++) {
        int left = polls;
        failing_allocator memory = {0};
        status = load_files((toon_load_desc){.thread_count = 1,
                                             .cancel = {count_down, &left},
                                             .allocator = failing_allocator_use(&memory)},
                            NULL);
        assert_int_equal(status, left < 0 ? TOON_ERROR_CANCELLED : TOON_OK);
        assert_int_equal(memory.blocks, 0);
    }
    assert_true(polls > 10);
}

/* Whatever still loads must be fit to draw. */
static void load_and_draw(toon_renderer *renderer)
{
    toon_model *model = NULL;
    toon_error problem;
    const toon_status status =
        toon_model_load("model.obj", &(toon_load_desc){.thread_count = 1}, &model, &problem);
    if (status != TOON_OK) {
        assert_int_equal(status, TOON_ERROR_FORMAT);
        assert_contains(problem.message, "model.obj: ");
        return;
    }
    uint8_t pixels[8 * 8 * 4];
    const toon_frame frame = toon_frame_default();
    toon_pose *pose = NULL;
    assert_ok(toon_pose_create(model, &pose, &err));
    assert_ok(toon_renderer_begin(renderer, &frame,
                                  &(toon_target){.pixels = pixels, .width = 8, .height = 8}, &err));
    assert_ok(toon_pose_draw(pose, renderer, NULL, 0, &err));
    assert_ok(toon_renderer_end(renderer, &err));
    toon_pose_destroy(pose);
    toon_model_destroy(model);
}

static void damage(const char *path, const char *text, toon_renderer *renderer)
{
    static const char marks[] = "09-./\\# \n\"e\xFF";
    random_source random = {3};
    const size_t size = strlen(text);
    char *copy = malloc(size + 1);
    for (size_t i = 0; i < size; i++) {
        write_file(path, text, i);
        load_and_draw(renderer);
        memcpy(copy, text, size + 1);
        copy[i] = marks[random_below(&random, sizeof marks)];
        write_file(path, copy, size);
        load_and_draw(renderer);
    }
    write_text(path, text);
    free(copy);
}

static void text_may_be_cut_or_changed_anywhere(void **state)
{
    (void)state;
    write_files();
    write_pixel("t.png", 0x8080FF80);
    toon_renderer *renderer = NULL;
    assert_ok(toon_renderer_create(&(toon_renderer_desc){.thread_count = 1}, &renderer, &err));
    damage("a.mtl",
           "newmtl a\nKd 1 0.5 0\nKe 0.1\nmap_Kd -s 2 2 -o 1 t.png\nnewmtl b\nd 0.5\nnorm -bm 2 "
           "t.png\n",
           renderer);
    damage("model.obj", obj, renderer);
    toon_renderer_destroy(renderer);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        folder_test(each_limit_admits_its_value_and_refuses_one_more),
        folder_test(a_file_that_threads_read_in_pieces_is_whole),
        folder_test(memory_never_passes_its_limit),
        folder_test(a_loaded_model_is_free_of_the_limit),
        folder_test(a_strict_load_refuses_huge_images_before_any_is_decoded),
        folder_test(any_allocation_may_fail),
        folder_test(a_load_stops_at_any_poll),
        folder_test(text_may_be_cut_or_changed_anywhere),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
