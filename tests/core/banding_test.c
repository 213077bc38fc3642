/* The strategies. The quad faces +Z, so a light at cosine d gives h = d / 2 + 1/2 all over it. */
#include "support/stage.h"

static stage *quad_at(void **state, double h)
{
    stage *s = *state;
    stage_add(s, SHAPE_QUAD);
    stage_light_at(s, 2 * h - 1);
    return s;
}

static void the_tone_blends_the_two_maps(void **state)
{
    stage *s = quad_at(state, 0.75);
    s->material.base_map = stage_flat_map(s, 255, 102, 0, 255);
    s->material.base_color = (toon_rgba){0.8f, 1, 1, 1};
    s->material.sss_map = stage_flat_map(s, 0, 204, 255, 0);
    s->material.sss_color = (toon_rgb){1, 1, 0.4f};
    assert_draws(s, 0.8 * 0.75, 0.4 * 0.75 + 0.8 * 0.25, 0.4 * 0.25, 1);
}

static void half_lambert_is_clamped_wrapped_or_squared(void **state)
{
    stage *s = quad_at(state, 0.3);
    assert_draws_grey(s, 0.5);
    s->material.half_lambert = TOON_HALF_LAMBERT_WRAPPED;
    assert_draws_grey(s, 0.3);
    s->material.half_lambert = TOON_HALF_LAMBERT_SQUARED;
    assert_draws_grey(s, 0.09);
}

static void the_default_is_smoothstep_from_0_to_1(void **state)
{
    stage *s = quad_at(state, 0.75);
    s->material.banding = toon_material_default().banding;
    assert_draws_grey(s, 0.75 * 0.75 * 1.5);
}

static void step_is_lit_from_its_threshold_on(void **state)
{
    stage *s = quad_at(state, 0.7);
    s->material.banding = toon_banding_step(0.699f);
    assert_draws_grey(s, 1);
    s->material.banding = toon_banding_step(0.701f);
    assert_draws_grey(s, 0);

    stage_light_at(s, -0.5); /* Clamped, so h is exactly 0.5. */
    s->material.banding = toon_banding_step(0.5f);
    assert_draws_grey(s, 1);
}

static void smoothstep_is_cubic_and_linearstep_linear(void **state)
{
    stage *s = quad_at(state, 0.65);
    s->material.banding = toon_banding_smoothstep(0.6f, 0.8f);
    assert_draws_grey(s, 5.0 / 32); /* x = 1/4. */
    s->material.banding = toon_banding_linearstep(0.6f, 0.8f);
    assert_draws_grey(s, 0.25);

    s->material.banding = toon_banding_smoothstep(0.7f, 0.8f);
    assert_draws_grey(s, 0);
    s->material.banding = toon_banding_smoothstep(0.5f, 0.6f);
    assert_draws_grey(s, 1);
}

static void reversed_edges_follow_the_formula(void **state)
{
    stage *s = quad_at(state, 0.65);
    s->material.banding = toon_banding_smoothstep(0.8f, 0.6f);
    assert_draws_grey(s, 27.0 / 32); /* x = 3/4. */
    s->material.banding = toon_banding_linearstep(0.8f, 0.6f);
    assert_draws_grey(s, 0.75);
}

static void equal_edges_are_a_step_defined_at_the_edge(void **state)
{
    stage *s = quad_at(state, 0.25); /* Clamped to exactly 0.5. */
    for (int antialias = 0; antialias < 2; antialias++) {
        s->material.antialias = antialias;
        s->material.banding = toon_banding_smoothstep(0.5f, 0.5f);
        assert_draws_grey(s, 1);
        s->material.banding = toon_banding_linearstep(0.5f, 0.5f);
        assert_draws_grey(s, 1);
        s->material.banding = toon_banding_smoothstep(0.501f, 0.501f);
        assert_draws_grey(s, 0);
    }
}

static void a_ramp_blends_each_channel_on_its_own(void **state)
{
    stage *s = quad_at(state, 0.6875); /* A quarter of the way from texel 2's centre to 3's. */
    const uint8_t texels[] = {9, 9, 9, 255, 9, 9, 9, 255, 0, 255, 102, 255, 255, 0, 102, 255};
    s->material.banding = toon_banding_ramp(stage_map(s, 4, 1, texels, TOON_MIPS_NONE).texture);
    s->material.sss_color = (toon_rgb){0, 0, 0.5f};
    assert_draws(s, 0.25, 0.75, 0.4 + 0.5 * 0.6, 1);
}

static const uint8_t black_white[] = {0, 0, 0, 255, 255, 255, 255, 255};

static void a_ramp_ends_on_its_end_texels(void **state)
{
    stage *s = quad_at(state, 1);
    s->material.half_lambert = TOON_HALF_LAMBERT_WRAPPED;
    s->material.banding =
        toon_banding_ramp(stage_map(s, 2, 1, black_white, TOON_MIPS_STORED).texture);
    assert_draws_grey(s, 1);
    stage_light_at(s, -1);
    assert_draws_grey(s, 0);

    s->material.banding.ramp.wrap_u = TOON_WRAP_REPEAT;
    assert_draws_grey(s, 0.5);
}

static void a_nearest_ramp_on_a_tiny_sphere_has_only_its_colours(void **state)
{
    stage *s = *state;
    s->target.width = s->target.height = 8;
    stage_add(s, SHAPE_SPHERE);
    stage_light_at(s, 0);
    uint8_t texels[64][4] = {{0}};
    for (int i = 0; i < 64; i++) {
        texels[i][0] = i & 2 ? 200 : 40;
    }
    s->material.half_lambert = TOON_HALF_LAMBERT_WRAPPED;
    s->material.banding =
        toon_banding_ramp(stage_map(s, 64, 1, &texels[0][0], TOON_MIPS_STORED).texture);
    s->material.banding.ramp.magnify = TOON_FILTER_NEAREST;
    stage_render(s);

    for (int i = 0; i < 36; i++) {
        const uint8_t *pixel = stage_pixel(s, 1 + i % 6, 1 + i / 6);
        assert_true(pixel[0] == 40 || pixel[0] == 200);
    }
}

/* The ramp is black at the bottom and white at the top, so t = 2 * row - 1/2. */
static void a_gradient_ramp_takes_its_row_from_a_control(void **state)
{
    stage *s = quad_at(state, 0.75);
    const uint8_t texels[] = {255, 255, 255, 255, 0, 0, 0, 255};
    const toon_texture *ramp = stage_map(s, 1, 2, texels, TOON_MIPS_NONE).texture;
    s->material.banding = toon_banding_ramp(ramp);
    assert_draws_grey(s, 0.5);

    s->material.banding = toon_banding_gradient_ramp(ramp, (toon_control){.value = 0.35f});
    assert_draws_grey(s, 0.2);

    s->material.banding.row =
        (toon_control){.source = TOON_CONTROL_VERTEX_COLOR, .channel = TOON_CHANNEL_G};
    stage_render(s);
    assert_grey(s, 3, 24, 2 * (1 - centre(24)) - 0.5);

    s->material.banding.row = (toon_control){.source = TOON_CONTROL_MAP,
                                             .map = stage_flat_map(s, 0, 0, 51, 0),
                                             .channel = TOON_CHANNEL_B,
                                             .scale = 2,
                                             .value = 0.2f};
    assert_draws_grey(s, 2 * 0.6 - 0.5);
}

static const toon_ramp_stop stops[] = {
    {0.6f, {0.2f, 0, 0}}, {0.7f, {0.6f, 0.4f, 0}}, {0.9f, {1, 1, 1}}};

static void stops_hold_their_colour_or_fade(void **state)
{
    stage *s = quad_at(state, 0.75);
    toon_ramp_desc desc = {.stops = stops, .stop_count = 3};
    s->material.banding = toon_banding_ramp(stage_ramp(s, &desc));
    assert_draws(s, 0.6, 0.4, 0, 1);
    stage_light_at(s, 0); /* Below the first stop. */
    assert_draws(s, 0.2, 0, 0, 1);
    stage_light_at(s, 0.82);
    assert_draws_grey(s, 1);

    desc.smooth = true;
    s->material.banding = toon_banding_ramp(stage_ramp(s, &desc));
    stage_light_at(s, 0.5);
    assert_draws(s, 0.7, 0.55, 0.25, 1);
}

static void a_soft_ramp_is_hard_at_the_bottom_and_soft_at_the_top(void **state)
{
    stage *s = quad_at(state, 0.72);
    const toon_ramp_stop two[] = {{0, {0, 0, 0}}, {0.75f, {1, 1, 1}}};
    const toon_ramp_desc desc = {.stops = two, .stop_count = 2, .softness = 0.2f};
    s->material.banding = toon_banding_gradient_ramp(stage_ramp(s, &desc), (toon_control){0});
    assert_draws_grey(s, 0);

    s->material.banding.row.value = 1;
    stage_render(s);
    assert_in_range(stage_pixel(s, 0, 0)[0], 40, 120);
    stage_light_at(s, 2 * 0.64 - 1); /* The edge spans 0.65 to 0.85. */
    assert_draws_grey(s, 0);
    stage_light_at(s, 2 * 0.86 - 1);
    assert_draws_grey(s, 1);
}

/* `user` says which three inputs to show. */
static void show_inputs(const toon_band_batch *batch, void *user)
{
    const bool places = *(const bool *)user;
    for (int i = 0; i < batch->count && batch->count % 16 == 0; i++) {
        batch->t[0][i] = places ? batch->x[i] / 64 : batch->h[i];
        batch->t[1][i] = places ? batch->y[i] / 64 : batch->u[i];
        batch->t[2][i] = places ? batch->row[i] + batch->w[i] : batch->v[i];
    }
}

static void a_custom_strategy_sees_each_pixel(void **state)
{
    stage *s = quad_at(state, 0.8);
    bool places = false;
    s->material.banding = toon_banding_custom(show_inputs, &places);
    s->material.banding.row.value = 0.3f;
    for (s->frame.supersample = 1; s->frame.supersample <= 2; s->frame.supersample++) {
        places = false;
        stage_render(s);
        assert_pixel(s, 50, 9, 0.8, centre(50), 1 - centre(9), 1);
        places = true;
        stage_render(s);
        assert_pixel(s, 50, 9, centre(50), centre(9), 0.3, 1);
    }
}

static void the_band_view_shows_the_tone_opaque(void **state)
{
    stage *s = quad_at(state, 0.65);
    s->frame.view = TOON_VIEW_BAND;
    s->frame.lights[0].color = (toon_rgb){1, 0, 0};
    s->material.base_color = (toon_rgba){0, 1, 0, 0.2f};
    s->material.banding = toon_banding_linearstep(0.6f, 0.8f);
    assert_draws_grey(s, 0.25);
}

/* The normal's x, and so d, is 0.6 * X across the frame: h = 0.2 + 0.6 u, and w = 0.6 / 64. */
static const double slope_w = 0.6 / STAGE_SIZE;

static stage *slope(void **state)
{
    stage *s = *state;
    const shape quad = shape_make(SHAPE_QUAD, 1);
    for (int i = 0; i < 4; i++) {
        quad.normals[3 * i] = 0.6f * quad.positions[3 * i];
        quad.normals[3 * i + 2] = 0.8f;
    }
    stage_add_mesh(s, stage_take_shape(s, quad));
    stage_light_at(s, 0);
    s->material.half_lambert = TOON_HALF_LAMBERT_WRAPPED;
    s->material.normalize = false;
    s->material.antialias = true;
    return s;
}

/* The h at `x` pixels from the left edge. */
static float slope_h(double x)
{
    return (float)(0.2 + x * slope_w);
}

static void assert_column_40(stage *s, double t)
{
    stage_render(s);
    assert_grey(s, 39, 7, 0);
    assert_grey(s, 40, 7, t);
    assert_grey(s, 41, 7, 1);
}

static void antialiasing_is_the_mean_over_the_pixel(void **state)
{
    stage *s = slope(state);
    s->material.banding = toon_banding_step(slope_h(40.75));
    assert_column_40(s, 0.25);

    /* Either edge is half lit on average, over half the pixel. */
    s->material.banding = toon_banding_smoothstep(slope_h(40.5), slope_h(41));
    assert_column_40(s, 0.25);
    s->material.banding = toon_banding_linearstep(slope_h(40), slope_h(40.5));
    assert_column_40(s, 0.75);

    s->material.antialias = false;
    assert_column_40(s, 1);
}

static void antialiasing_smooths_a_nearest_ramp(void **state)
{
    stage *s = slope(state);
    s->material.banding =
        toon_banding_ramp(stage_map(s, 2, 1, black_white, TOON_MIPS_NONE).texture);
    s->material.banding.ramp.magnify = TOON_FILTER_NEAREST;
    s->material.bias.value = 0.5f - slope_h(40.75);
    assert_column_40(s, 0.25);
}

static void step_at(const toon_band_batch *batch, void *user)
{
    for (int i = 0; i < batch->count; i++) {
        const float t = batch->h[i] >= *(const float *)user ? 1.0f : 0.0f;
        batch->t[0][i] = batch->t[1][i] = batch->t[2][i] = t;
    }
}

static void show_w(const toon_band_batch *batch, void *user)
{
    (void)user;
    for (int i = 0; i < batch->count; i++) {
        batch->t[0][i] = batch->t[1][i] = batch->t[2][i] = 50 * batch->w[i];
    }
}

static void antialiasing_covers_a_custom_strategy(void **state)
{
    stage *s = slope(state);
    float threshold = slope_h(40.75);
    s->material.banding = toon_banding_custom(step_at, &threshold);
    assert_column_40(s, 0.25);

    s->material.banding = toon_banding_custom(show_w, NULL);
    s->material.banding.callback_filters = true;
    assert_draws_grey(s, 50 * slope_w);

    /* w is the gradient's length, whichever way it points. */
    s->frame.camera.up = (toon_vec3){1, 1, 0};
    assert_draws_grey(s, 50 * slope_w);
}

static void antialiasing_follows_a_varying_bias(void **state)
{
    stage *s = quad_at(state, 0.5);
    s->material.antialias = true;
    s->material.bias = (toon_control){.source = TOON_CONTROL_VERTEX_COLOR, .scale = 0.5f};
    s->material.banding = toon_banding_step(0.5f + 0.5f * 40.75f / STAGE_SIZE);
    assert_column_40(s, 0.25);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        stage_test(the_tone_blends_the_two_maps),
        stage_test(half_lambert_is_clamped_wrapped_or_squared),
        stage_test(the_default_is_smoothstep_from_0_to_1),
        stage_test(step_is_lit_from_its_threshold_on),
        stage_test(smoothstep_is_cubic_and_linearstep_linear),
        stage_test(reversed_edges_follow_the_formula),
        stage_test(equal_edges_are_a_step_defined_at_the_edge),
        stage_test(a_ramp_blends_each_channel_on_its_own),
        stage_test(a_ramp_ends_on_its_end_texels),
        stage_test(a_nearest_ramp_on_a_tiny_sphere_has_only_its_colours),
        stage_test(a_gradient_ramp_takes_its_row_from_a_control),
        stage_test(stops_hold_their_colour_or_fade),
        stage_test(a_soft_ramp_is_hard_at_the_bottom_and_soft_at_the_top),
        stage_test(a_custom_strategy_sees_each_pixel),
        stage_test(the_band_view_shows_the_tone_opaque),
        stage_test(antialiasing_is_the_mean_over_the_pixel),
        stage_test(antialiasing_smooths_a_nearest_ramp),
        stage_test(antialiasing_covers_a_custom_strategy),
        stage_test(antialiasing_follows_a_varying_bias),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
