/* Sampling, seen on an unlit quad that fills the frame. */
#include "support/stage.h"

/* Between the texels' centres, red is 2u - 1/2 and green 2v - 1/2. */
static const uint8_t corners[] = {0, 255, 0, 255, 255, 255, 0, 255, 0, 0, 0, 255, 255, 0, 0, 255};

static toon_map *show(stage *s, toon_map map)
{
    stage_add(s, SHAPE_QUAD);
    s->material.unlit = true;
    s->material.base_map = map;
    return &s->material.base_map;
}

static toon_map *show_corners(stage *s)
{
    return show(s, stage_map(s, 2, 2, corners, TOON_MIPS_NONE));
}

/* Asserts where in `corners` a pixel was read. */
#define assert_read_at(s, x, y, u, v)                                                              \
    (stage_render(s), assert_pixel(s, x, y, (2 * (u)) - 0.5, (2 * (v)) - 0.5, 0, 1))

static void v_runs_up_from_the_last_row(void **state)
{
    stage *s = *state;
    show_corners(s)->magnify = TOON_FILTER_NEAREST;
    stage_render(s);
    assert_pixel(s, 31, 31, 0, 1, 0, 1);
    assert_pixel(s, 32, 32, 1, 0, 0, 1);
}

static void bilinear_blends_the_four_nearest(void **state)
{
    stage *s = *state;
    show_corners(s);
    assert_read_at(s, 20, 25, centre(20), 1 - centre(25));
}

static void each_axis_wraps_its_own_way(void **state)
{
    stage *s = *state;
    toon_map *map = show_corners(s);
    s->material.uv_offset = (toon_vec2){-1, 1};
    const double u = centre(20), v = 1 - centre(25);
    assert_read_at(s, 20, 25, u, v);

    map->wrap_u = TOON_WRAP_MIRROR;
    map->wrap_v = TOON_WRAP_CLAMP;
    assert_read_at(s, 20, 25, 1 - u, 0.75);

    map->wrap_u = TOON_WRAP_CLAMP;
    map->wrap_v = TOON_WRAP_MIRROR;
    assert_read_at(s, 20, 25, 0.25, 1 - v);
}

static void only_repeat_blends_across_the_border(void **state)
{
    stage *s = *state;
    toon_map *map = show_corners(s);
    map->wrap_v = TOON_WRAP_CLAMP;
    stage_render(s);
    assert_pixel(s, 0, 0, 0.5 - 2 * centre(0), 1, 0, 1);
    map->wrap_u = TOON_WRAP_MIRROR;
    stage_render(s);
    assert_pixel(s, 0, 0, 0, 1, 0, 1);
}

static void an_odd_size_with_a_stride_repeats_exactly(void **state)
{
    stage *s = *state;
    uint8_t texels[5][4][4]; /* The fourth column is padding. */
    for (size_t i = 0; i < sizeof texels; i++) {
        texels[i / 16][i / 4 % 4][i % 4] = (uint8_t)(i % 4 == 3 ? 255 : 3 * i);
    }
    const toon_texture_desc desc = {.image = {&texels[0][0][0], 3, 5, sizeof texels[0]}};
    assert_ok(toon_texture_create(&desc, &s->textures[s->texture_count++], &err));
    show(s, (toon_map){.texture = s->textures[0], .mip = TOON_MIP_FILTER_OFF});
    s->target.width = s->target.height = 30;
    s->material.uv_scale = (toon_vec2){10, 6};
    s->material.uv_offset = (toon_vec2){-4, -3};
    stage_render(s);
    for (int i = 0; i < 30 * 30; i++) {
        const uint8_t *texel = texels[i / 30 % 5][i % 3];
        assert_pixel(s, i % 30, i / 30, texel[0] / 255.0, texel[1] / 255.0, texel[2] / 255.0, 1);
    }
}

static void the_material_tiles_both_uv_sets(void **state)
{
    stage *s = *state;
    toon_map *map = show_corners(s);
    s->material.uv_scale = (toon_vec2){0.5f, 0.25f};
    s->material.uv_offset = (toon_vec2){0.25f, 0.4f};
    const double u = centre(10), v = 1 - centre(5);
    assert_read_at(s, 10, 5, u / 2 + 0.25, v / 4 + 0.4);
    map->uv_set = 1;
    assert_read_at(s, 10, 5, v / 2 + 0.25, u / 4 + 0.4);
}

static void a_map_scales_then_turns_then_moves(void **state)
{
    stage *s = *state;
    toon_map *map = show_corners(s);
    map->scale = (toon_vec2){0.5f, 0.25f};
    map->rotation = 90;
    map->offset = (toon_vec2){0.6f, 0.3f};
    const double u = centre(10), v = 1 - centre(5);
    assert_read_at(s, 10, 5, 0.6 - v / 4, 0.3 + u / 2);
}

static void uv_animation_turns_then_scrolls_over_masked_time(void **state)
{
    stage *s = *state;
    show_corners(s);
    s->draws[0].time = 4;
    s->material.uv_animation.mask.value = 0.5f;
    s->material.uv_animation.scroll = (toon_vec2){0.05f, -0.025f};
    const double u = centre(24), v = 1 - centre(28);
    assert_read_at(s, 24, 28, u + 0.1, v - 0.05);

    s->material.uv_animation.rotation = 45;
    assert_read_at(s, 24, 28, 1 - v + 0.1, u - 0.05);
}

/* Each level loses one of the stripes: red ones are 1 texel wide, green 2 and blue 4. Every pixel
 * here reads near texel (0, 0), where a stripe that is left is bright; one that is lost is 0.4. */
static toon_map *show_stripes(stage *s, float texels_per_pixel)
{
    uint8_t texels[16][16][4];
    for (int i = 0; i < 16 * 16 * 4; i++) {
        const int x = i / 4 % 16, channel = i % 4;
        texels[i / 64][x][channel] = channel == 3 ? 255 : (uint8_t)(x >> channel & 1 ? 0 : 204);
    }
    toon_map *map = show(s, stage_map(s, 16, 16, &texels[0][0][0], TOON_MIPS_STORED));
    map->minify = map->magnify = TOON_FILTER_NEAREST;
    s->material.uv_scale = (toon_vec2){0, texels_per_pixel * STAGE_SIZE / 16};
    s->material.uv_offset = (toon_vec2){0.5f / 16, 0};
    return map;
}

static void the_level_is_log2_of_the_longer_derivative(void **state)
{
    stage *s = *state;
    toon_map *map = show_stripes(s, exp2f(1.25f));
    stage_render(s);
    const uint8_t *pixel = stage_pixel(s, 9, 9);
    assert_int_equal(pixel[0], 102);
    assert_near(pixel[1], 204 - 0.25 * 102, 2);
    assert_int_equal(pixel[2], 204);

    map->mip = TOON_MIP_FILTER_NEAREST;
    assert_draws(s, 0.4, 0.8, 0.8, 1);
    s->material.uv_scale.y *= exp2f(0.5f); /* Level 1.75. */
    assert_draws(s, 0.4, 0.4, 0.8, 1);
    s->material.uv_scale.y *= 1000;
    assert_draws_grey(s, 0.4);

    map->mip = TOON_MIP_FILTER_OFF;
    assert_draws_grey(s, 0.8);
}

static void the_derivative_is_a_length_along_a_screen_axis(void **state)
{
    stage *s = *state;
    show_stripes(s, 2 * sqrtf(2));
    s->frame.camera.up = (toon_vec3){1, 1, 0}; /* Now 2 texels along each axis. */
    assert_draws(s, 0.4, 0.8, 0.8, 1);
}

static void magnifying_and_minifying_have_their_own_filters(void **state)
{
    stage *s = *state;
    toon_map *map = show_stripes(s, 0.5f);
    map->mip = TOON_MIP_FILTER_OFF;
    map->minify = TOON_FILTER_LINEAR;
    s->material.uv_offset.x = 0.75f / 16;
    assert_draws_grey(s, 0.8);
    s->material.uv_scale.y *= 4;
    assert_draws(s, 0.6, 0.8, 0.8, 1);
}

static void wild_uvs_read_some_texel(void **state)
{
    stage *s = *state;
    const uint8_t texels[] = {51, 51, 51, 255, 51, 51, 51, 255, 51, 51, 51, 255};
    toon_map *map = show(s, stage_map(s, 3, 1, texels, TOON_MIPS_STORED));
    const float scales[] = {1e9f, -1e20f, 3e38f};
    for (int i = 0; i < 9; i++) {
        map->wrap_u = map->wrap_v = (toon_wrap)(TOON_WRAP_REPEAT + i % 3);
        s->material.uv_scale = (toon_vec2){scales[i / 3], scales[i / 3]};
        assert_draws_grey(s, 0.2);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        stage_test(v_runs_up_from_the_last_row),
        stage_test(bilinear_blends_the_four_nearest),
        stage_test(each_axis_wraps_its_own_way),
        stage_test(only_repeat_blends_across_the_border),
        stage_test(an_odd_size_with_a_stride_repeats_exactly),
        stage_test(the_material_tiles_both_uv_sets),
        stage_test(a_map_scales_then_turns_then_moves),
        stage_test(uv_animation_turns_then_scrolls_over_masked_time),
        stage_test(the_level_is_log2_of_the_longer_derivative),
        stage_test(the_derivative_is_a_length_along_a_screen_axis),
        stage_test(magnifying_and_minifying_have_their_own_filters),
        stage_test(wild_uvs_read_some_texel),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
