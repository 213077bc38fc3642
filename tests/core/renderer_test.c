/* The life of a frame: the order of calls, cancelling, and memory. */
#include "support/failing_allocator.h"
#include "support/random_scene.h"

#include <stdlib.h>
#include <string.h>

static void draws_and_ends_need_a_frame(void **state)
{
    stage *s = *state;
    const toon_draw *draw = stage_add(s, SHAPE_QUAD);
    assert_fails(toon_renderer_draw(s->renderer, draw, &err), TOON_ERROR_ARGUMENT, "begin");
    stage_render(s);
    assert_fails(toon_renderer_end(s->renderer, &err), TOON_ERROR_ARGUMENT, "begin");
}

static void beginning_drops_an_unfinished_frame(void **state)
{
    stage *s = *state;
    const toon_draw draw = {.mesh = stage_shape(s, SHAPE_QUAD)};
    assert_ok(toon_renderer_begin(s->renderer, &s->frame, &s->target, &err));
    assert_ok(toon_renderer_draw(s->renderer, &draw, &err));
    assert_draws(s, 0, 0, 0, 0);
}

static void a_frame_copies_its_structs_and_outlives_a_refused_draw(void **state)
{
    stage *s = *state;
    const toon_draw *draw = stage_add(s, SHAPE_QUAD);
    s->material.base_color.g = 0.4f;
    toon_target target = s->target;
    assert_ok(toon_renderer_begin(s->renderer, &s->frame, &target, &err));
    memset(&target, 0xff, sizeof target);
    memset(&s->frame, 0xff, sizeof s->frame);
    assert_ok(toon_renderer_draw(s->renderer, draw, &err));
    s->material.base_color.g = NAN;
    assert_fails(toon_renderer_draw(s->renderer, draw, &err), TOON_ERROR_ARGUMENT, "base_color");
    assert_ok(toon_renderer_end(s->renderer, &err));
    assert_pixel(s, 9, 9, 1, 0.4, 1, 1);
}

static void the_defaults_draw_a_white_model(void **state)
{
    stage *s = *state;
    stage_use_renderer(s, NULL);
    assert_int_not_equal(toon_renderer_backend(s->renderer), TOON_BACKEND_AUTO);
    assert_in_range(toon_renderer_thread_count(s->renderer), 1, TOON_MAX_THREADS);
    s->frame = toon_frame_default();
    stage_add(s, SHAPE_SPHERE)->material = NULL;
    assert_draws_grey(s, 1);
    assert_clear(s, 0, 0);
}

/* Says yes once it has been asked a given number of times. */
static bool after_some_polls(void *user)
{
    return atomic_fetch_sub((atomic_int *)user, 1) <= 0;
}

static void a_frame_can_be_cancelled_at_any_point(void **state)
{
    (void)state;
    for (uint32_t seed = 0; seed < 6; seed++) {
        stage *s = random_scene(seed);
        stage_use_renderer(s, &(toon_renderer_desc){.thread_count = 2});
        const uint64_t expected = scene_fingerprint(s);
        toon_status status = TOON_ERROR_CANCELLED;
        for (int polls = 0; status == TOON_ERROR_CANCELLED; polls += 1 + polls / 2) {
            atomic_int left = polls;
            s->frame.cancel = (toon_cancel){after_some_polls, &left};
            status = stage_try(s, s->renderer, &s->target, NULL);
            assert_int_equal(status, left < 0 || polls == 0 ? TOON_ERROR_CANCELLED : TOON_OK);
            s->frame.cancel = (toon_cancel){0};
            assert_true(scene_fingerprint(s) == expected);
        }
        stage_destroy(s);
    }
}

static void a_repeated_frame_allocates_nothing(void **state)
{
    (void)state;
    for (uint32_t seed = 0; seed < 24; seed++) {
        failing_allocator counter = {0};
        stage *s = random_scene(seed);
        stage_use_renderer(s, &(toon_renderer_desc){.thread_count = 1 + (int)seed % 3,
                                                    .allocator = failing_allocator_use(&counter)});
        stage_render(s);
        const size_t calls = counter.calls;
        for (int repeat = 0; repeat < 4; repeat++) {
            stage_render(s);
        }
        if (counter.calls != calls) {
            fail_msg("scene %u allocated %zu more times", seed, counter.calls - calls);
        }
        stage_destroy(s);
        assert_int_equal(counter.bytes, 0);
    }
}

/* Whatever fails, the renderer must then draw the right picture. */
static toon_status draw_and_recover(toon_allocator allocator, void *context, toon_error *err)
{
    stage *s = context;
    const uint64_t expected = scene_fingerprint(s);
    toon_renderer *reliable = s->renderer;
    const toon_renderer_desc desc = {.thread_count = 2, .allocator = allocator};
    toon_status status = toon_renderer_create(&desc, &s->renderer, err);
    if (status == TOON_OK) {
        status = stage_try(s, s->renderer, &s->target, err);
        if (status != TOON_OK) {
            assert_true(scene_fingerprint(s) == expected);
        }
    } else {
        assert_null(s->renderer);
    }
    toon_renderer_destroy(s->renderer);
    s->renderer = reliable;
    return status;
}

static void a_frame_survives_each_failed_allocation(void **state)
{
    (void)state;
    for (uint32_t seed = 0; seed < 2; seed++) {
        stage *s = random_scene(seed);
        if (seed == 0) { /* With every pass. */
            s->frame.lights[0] = toon_light_directional((toon_vec3){1, 2, 3});
            s->frame.lights[0].shadows = true;
            s->frame.light_count = 1;
            s->frame.lines.width = 2;
            s->frame.supersample = 2;
            s->materials[0].outline.width.value = 0.05f;
            s->target.width = s->target.height = 24;
            stage_want_buffers(s);
        }
        sweep_allocations(draw_and_recover, s);
        stage_destroy(s);
    }
}

static toon_status make_resources(toon_allocator allocator, void *context, toon_error *err)
{
    const stage *s = context;
    shape cube = shape_make(SHAPE_CUBE, 1);
    cube.desc.allocator = allocator;
    cube.desc.joints_per_vertex = 1;
    cube.desc.joints = (const uint16_t[24]){0};
    cube.desc.weights = cube.desc.colors;
    cube.desc.tangents = cube.desc.colors;
    cube.desc.morph_targets = &(toon_morph_target){cube.normals, cube.normals};
    cube.desc.morph_target_count = 1;
    const toon_texture_desc image = {.image = {s->pixels, 9, 5, 0}, .allocator = allocator};
    const toon_ramp_stop stops[] = {{.h = 0}, {.h = 0.7f}};
    const toon_ramp_desc tones = {
        .stops = stops, .stop_count = 2, .softness = 0.2f, .allocator = allocator};

    toon_mesh *mesh = NULL;
    toon_texture *texture = NULL, *ramp = NULL;
    toon_status status = toon_mesh_create(&cube.desc, &mesh, err);
    status = status == TOON_OK ? toon_mesh_update(mesh, &cube.desc, err) : status;
    status = status == TOON_OK ? toon_texture_create(&image, &texture, err) : status;
    status = status == TOON_OK ? toon_ramp_create(&tones, &ramp, err) : status;
    toon_texture_destroy(ramp);
    toon_texture_destroy(texture);
    toon_mesh_destroy(mesh);
    free(cube.positions);
    return status;
}

static void meshes_and_textures_survive_each_failed_allocation(void **state)
{
    sweep_allocations(make_resources, *state);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        stage_test(draws_and_ends_need_a_frame),
        stage_test(beginning_drops_an_unfinished_frame),
        stage_test(a_frame_copies_its_structs_and_outlives_a_refused_draw),
        stage_test(the_defaults_draw_a_white_model),
        cmocka_unit_test(a_frame_can_be_cancelled_at_any_point),
        cmocka_unit_test(a_repeated_frame_allocates_nothing),
        cmocka_unit_test(a_frame_survives_each_failed_allocation),
        stage_test(meshes_and_textures_survive_each_failed_allocation),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
