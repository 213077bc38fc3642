/* The alpha modes, and the order of blended draws. */
#include "support/stage.h"

static toon_material *add_layer(stage *s, toon_rgba color, float z)
{
    toon_material *material = stage_paint(s, color);
    stage_add_rect(s, 0, 0, STAGE_SIZE, STAGE_SIZE, z)->material = material;
    return material;
}

static void each_mode_treats_alpha_its_own_way(void **state)
{
    stage *s = *state;
    s->frame.background = (toon_rgba){0, 0, 1, 1};
    stage_add(s, SHAPE_QUAD);
    s->material.base_map = stage_flat_map(s, 255, 0, 0, 204);
    s->material.base_color.a = 0.75f;
    for (s->frame.samples = 1; s->frame.samples <= 4; s->frame.samples += 3) {
        s->material.alpha = TOON_ALPHA_STORE;
        assert_draws(s, 1, 0, 0, 0.6);
        s->material.alpha = TOON_ALPHA_OPAQUE;
        assert_draws(s, 1, 0, 0, 1);
        s->material.alpha = TOON_ALPHA_BLEND;
        assert_draws(s, 0.6, 0, 0.4, 1);

        s->material.alpha = TOON_ALPHA_MASK;
        s->material.alpha_cutoff = 0.59f;
        assert_draws(s, 1, 0, 0, 1);
        s->material.alpha_cutoff = 0.61f;
        assert_draws(s, 0, 0, 1, 1);
    }
}

static void a_mask_keeps_alpha_equal_to_its_cutoff(void **state)
{
    stage *s = *state;
    add_layer(s, (toon_rgba){1, 1, 1, 0.5f}, 0)->alpha = TOON_ALPHA_MASK;
    assert_draws_grey(s, 1);
}

static void a_hole_in_a_mask_shows_what_is_behind(void **state)
{
    stage *s = *state;
    toon_material *front = add_layer(s, (toon_rgba){1, 0, 0, 1}, 1);
    front->alpha = TOON_ALPHA_MASK;
    front->base_map = stage_map(s, 2, 1, (const uint8_t[]){255, 0, 0, 0, 255, 0, 0, 255}, 0);
    add_layer(s, (toon_rgba){0, 1, 0, 1}, 0);
    s->frame.samples = 4;
    stage_render(s);
    assert_pixel(s, 31, 9, 0, 1, 0, 1);
    assert_pixel(s, 32, 9, 1, 0, 0, 1);
}

static void blending_comes_last_and_is_tested_against_depth(void **state)
{
    stage *s = *state;
    add_layer(s, (toon_rgba){1, 0, 0, 0.25f}, 1);
    add_layer(s, (toon_rgba){0, 0, 1, 0.5f}, -1);
    add_layer(s, (toon_rgba){0, 1, 0, 1}, 0);
    assert_draws(s, 0.25, 0.75, 0, 1);
}

static void blended_draws_go_by_order_then_as_submitted(void **state)
{
    stage *s = *state;
    s->frame.background = (toon_rgba){0, 0, 0, 1};
    toon_material *near_red = add_layer(s, (toon_rgba){1, 0, 0, 0.5f}, 1);
    add_layer(s, (toon_rgba){0, 1, 0, 0.5f}, 0);
    assert_draws(s, 0.25, 0.5, 0, 1);

    near_red->depth_write = true;
    assert_draws(s, 0.5, 0, 0, 1);
    near_red->order = 1;
    assert_draws(s, 0.5, 0.25, 0, 1);
}

static void blended_triangles_keep_their_order_across_a_large_mesh(void **state)
{
    enum {
        VERTICES = 3 * 2000
    };
    static float positions[VERTICES][3], colors[VERTICES][4];
    for (int i = 0; i < VERTICES; i++) { /* Every 7th covers the middle; the rest lie scattered. */
        const int triangle = i / 3;
        const float shift = (float)(triangle % 7) * (triangle % 2 ? 0.3f : -0.3f);
        positions[i][0] = shift + (i % 3 == 1 ? 0.2f : -0.1f);
        positions[i][1] = i % 3 == 2 ? 0.2f : -0.1f;
        positions[i][2] = (float)(triangle % 5) / 8;
        colors[i][triangle % 3] = 1;
        colors[i][3] = 0.5f;
    }
    double expected[3] = {0};
    for (int triangle = 0; triangle < VERTICES / 3; triangle += 7) {
        for (int c = 0; c < 3; c++) {
            expected[c] = (expected[c] + (triangle % 3 == c)) / 2;
        }
    }

    stage *s = *state;
    stage_use_renderer(s, &(toon_renderer_desc){.thread_count = 3});
    const toon_mesh_desc desc = {
        .vertex_count = VERTICES, .positions = *positions, .colors = *colors};
    stage_add_mesh(s, stage_mesh(s, &desc));
    s->material.alpha = TOON_ALPHA_BLEND;
    s->material.tint_by_vertex_color = true;
    assert_draws(s, expected[0], expected[1], expected[2], 1);
}

/* Two half-clear panes in one mesh, the near and red one first. The far one is blue. */
static toon_mesh *two_panes(stage *s)
{
    static const float positions[] = {-1, -1, 1,  1, -1, 1,  0, 1, 1,
                                      -1, -1, -1, 1, -1, -1, 0, 1, -1};
    static const float colors[] = {1, 0, 0, 0.5f, 1, 0, 0, 0.5f, 1, 0, 0, 0.5f,
                                   0, 0, 1, 0.5f, 0, 0, 1, 0.5f, 0, 0, 1, 0.5f};
    return stage_mesh(
        s, &(toon_mesh_desc){.vertex_count = 6, .positions = positions, .colors = colors});
}

static void sorted_triangles_go_from_far_to_near_across_draws(void **state)
{
    stage *s = *state;
    s->frame.background = (toon_rgba){0, 0, 0, 1};
    stage_add_mesh(s, two_panes(s));
    s->material.alpha = TOON_ALPHA_BLEND;
    s->material.tint_by_vertex_color = true;
    assert_draws(s, 0.25, 0, 0.5, 1);
    s->material.sort_triangles = true;
    assert_draws(s, 0.5, 0, 0.25, 1);

    toon_material *between = add_layer(s, (toon_rgba){0, 1, 0, 0.5f}, 0);
    between->sort_triangles = true;
    assert_draws(s, 0.5, 0.25, 0.125, 1);
    between->order = 1;
    assert_draws(s, 0.25, 0.5, 0.125, 1);
}

/* One column in four is solid, so every mip but the first two is below the cutoff. */
static void a_cutout_tested_per_sample_keeps_its_coverage(void **state)
{
    enum {
        WIDTH = 4 * 257
    };
    static uint8_t stripes[WIDTH][4];
    for (int x = 0; x < WIDTH; x += 4) {
        stripes[x][3] = 255;
    }
    stage *s = *state;
    stage_add(s, SHAPE_QUAD);
    s->material.base_map = stage_map(s, WIDTH, 1, *stripes, TOON_MIPS_STORED);
    s->material.alpha = TOON_ALPHA_MASK;
    for (s->frame.samples = 1; s->frame.samples <= 4; s->frame.samples += 3) {
        s->material.alpha_per_sample = false;
        stage_render(s);
        assert_true(stage_total(s, TOON_CHANNEL_A) == 0);
        s->material.alpha_per_sample = true;
        stage_render(s);
        assert_true(fabs(stage_total(s, TOON_CHANNEL_A) / (STAGE_SIZE * STAGE_SIZE) - 0.25) < 0.02);
    }
}

static void a_cutout_tested_per_sample_has_a_smooth_edge(void **state)
{
    stage *s = *state;
    toon_material *cutout = stage_paint(s, (toon_rgba){1, 1, 1, 1});
    stage_add_rect(s, 0, 0, 65, STAGE_SIZE, 0)->material = cutout;
    cutout->base_map = stage_map(s, 2, 1, (const uint8_t[]){255, 0, 0, 0, 255, 0, 0, 255}, 0);
    cutout->alpha = TOON_ALPHA_MASK;
    cutout->alpha_per_sample = true;
    s->frame.samples = 4;
    assert_draws(s, 1, 0, 0, 0.5); /* The edge is at 32.5, between two pairs of samples. */
}

static void layers_over_a_clear_background_come_out_straight(void **state)
{
    stage *s = *state;
    add_layer(s, (toon_rgba){1, 0, 0, 0.5f}, 0);
    add_layer(s, (toon_rgba){0, 1, 0, 0.5f}, 0);
    assert_draws(s, 1.0 / 3, 2.0 / 3, 0, 0.75);
}

static void edges_on_a_clear_background_have_no_dark_fringe(void **state)
{
    stage *s = *state;
    stage_add(s, SHAPE_SPHERE)->transform = place(0, 0, 0, 0.9f);
    s->material.unlit = true;
    for (int i = 0; i < 3; i++) {
        s->frame.samples = i == 1 ? 1 : 4;
        s->frame.supersample = i + 1;
        stage_render(s);
        int partial = 0;
        for (const uint8_t *pixel = s->pixels; pixel < s->pixels + stage_bytes(s); pixel += 4) {
            assert_true(pixel[3] == 0 || (pixel[0] & pixel[1] & pixel[2]) == 255);
            partial += pixel[3] > 0 && pixel[3] < 255;
        }
        assert_true(partial > 50);
    }
}

static void samples_are_averaged_by_their_alpha(void **state)
{
    stage *s = *state;
    s->frame.background = (toon_rgba){0, 0, 1, 0.2f};
    s->material.base_color = (toon_rgba){1, 0, 0, 0.8f};
    stage_add_rect(s, 0, 0, 32.5f, 64, 0);
    s->frame.samples = 4;
    assert_draws(s, 0.8, 0, 0.2, 0.5);
    s->frame.samples = 1;
    s->frame.supersample = 2;
    assert_draws(s, 0.8, 0, 0.2, 0.5);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        stage_test(each_mode_treats_alpha_its_own_way),
        stage_test(a_mask_keeps_alpha_equal_to_its_cutoff),
        stage_test(a_hole_in_a_mask_shows_what_is_behind),
        stage_test(blending_comes_last_and_is_tested_against_depth),
        stage_test(blended_draws_go_by_order_then_as_submitted),
        stage_test(blended_triangles_keep_their_order_across_a_large_mesh),
        stage_test(sorted_triangles_go_from_far_to_near_across_draws),
        stage_test(a_cutout_tested_per_sample_keeps_its_coverage),
        stage_test(a_cutout_tested_per_sample_has_a_smooth_edge),
        stage_test(layers_over_a_clear_background_come_out_straight),
        stage_test(edges_on_a_clear_background_have_no_dark_fringe),
        stage_test(samples_are_averaged_by_their_alpha),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
