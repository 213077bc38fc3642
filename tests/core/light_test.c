/* Lights, normals and colour spaces. */
#include "support/stage.h"

static double decode(double value)
{
    return value <= 0.04045 ? value / 12.92 : pow((value + 0.055) / 1.055, 2.4);
}

static double encode(double value)
{
    return value <= 0.0031308 ? value * 12.92 : 1.055 * pow(value, 1 / 2.4) - 0.055;
}

/* The point of the quad that the middle pixel shows. */
static const float middle_x = 1.0f / STAGE_SIZE, middle_y = -1.0f / STAGE_SIZE;

static void the_light_colour_multiplies_both_tones(void **state)
{
    stage *s = *state;
    stage_add(s, SHAPE_QUAD);
    stage_light_at(s, 0.5);
    s->frame.lights[0].color = (toon_rgb){1, 0.5f, 2};
    s->material.sss_color = (toon_rgb){0.4f, 0.4f, 0.4f};
    assert_draws(s, 0.85, 0.425, 1, 1);
}

static void a_direction_need_not_be_of_unit_length(void **state)
{
    stage *s = *state;
    stage_add(s, SHAPE_QUAD);
    s->frame.lights[0].vector = (toon_vec3){0, 40, 30};
    assert_draws_grey(s, 0.8);
}

static void a_point_light_shines_from_its_position(void **state)
{
    stage *s = *state;
    stage_add(s, SHAPE_QUAD);
    s->frame.lights[0] = toon_light_point((toon_vec3){middle_x + 0.4f, middle_y, 0.3f});
    assert_draws_grey(s, 0.8); /* d = 0.3 / 0.5. */

    s->frame.lights[0].range = 1;
    assert_draws_grey(s, 0.8 * 0.75 * 0.75); /* (1 - 0.5^2)^2. */
    s->frame.lights[0].range = 0.45f;
    assert_draws_grey(s, 0);

    s->frame.lights[0].range = 0;
    s->material.normalize = false;
    assert_draws_grey(s, 0.65); /* L keeps its length, so d = 0.3. */
}

static void lights_add_up_over_the_ambient(void **state)
{
    stage *s = *state;
    stage_add(s, SHAPE_QUAD);
    s->material.base_color = (toon_rgba){0.8f, 0.8f, 0.8f, 1};
    s->material.sss_color = (toon_rgb){0.4f, 0.4f, 0.4f};
    s->frame.ambient = (toon_rgb){0.25f, 0, 0};
    s->frame.light_count = 0;
    assert_draws(s, 0.2, 0, 0, 1);

    stage_light_at(s, 0.5);
    s->frame.lights[0].color = (toon_rgb){0.05f, 0.05f, 0};
    for (int i = 1; i < TOON_MAX_LIGHTS; i++) {
        s->frame.lights[i] = s->frame.lights[0];
    }
    s->frame.light_count = TOON_MAX_LIGHTS;
    assert_draws(s, 0.2 + 0.8 * 0.7, 0.8 * 0.7, 0, 1);
}

static void a_fill_light_adds_no_shadow_colour(void **state)
{
    stage *s = *state;
    stage_add(s, SHAPE_QUAD);
    stage_light_at(s, 0.5);
    s->material.sss_color = (toon_rgb){0.4f, 0.4f, 0.4f};
    s->frame.lights[0].fill = true;
    assert_draws_grey(s, 0.75);
}

static void a_light_can_follow_the_camera(void **state)
{
    stage *s = *state;
    stage_add(s, SHAPE_QUAD)->transform = turn(0, 90, 0, 1);
    s->frame.camera.eye = (toon_vec3){5, 0, 0};
    stage_light_at(s, 0.6);
    assert_draws_grey(s, 0.9);
    s->frame.lights[0].follows_camera = true;
    assert_draws_grey(s, 0.8);

    s->frame.lights[0] = toon_light_point((toon_vec3){middle_x + 3, middle_y, -1});
    s->frame.lights[0].follows_camera = true;
    assert_draws_grey(s, 0.9); /* 4 in front of the quad and 3 aside. */
}

static void normals_go_through_the_inverse_transpose(void **state)
{
    stage *s = *state;
    const shape quad = shape_make(SHAPE_QUAD, 1);
    for (int i = 0; i < 4; i++) {
        quad.normals[3 * i] = 3;
        quad.normals[3 * i + 2] = 2;
    }
    stage_add_mesh(s, stage_take_shape(s, quad))->transform =
        toon_mat4_compose((toon_vec3){0}, (toon_vec3){0}, (toon_vec3){2, 1, 1});
    s->material.normalize = false; /* They are normalised at each vertex all the same. */
    assert_draws_grey(s, 0.9);     /* (3/2, 0, 2) is along (0.6, 0, 0.8). */
}

static void normals_are_normalised_at_each_pixel_unless_told_not_to(void **state)
{
    stage *s = *state;
    const shape quad = shape_make(SHAPE_QUAD, 1);
    for (int i = 0; i < 4; i++) {
        quad.normals[3 * i] = 0.8f * quad.positions[3 * i];
        quad.normals[3 * i + 2] = 0.6f;
    }
    stage_add_mesh(s, stage_take_shape(s, quad));
    assert_draws_grey(s, 1);
    s->material.normalize = false;
    assert_draws_grey(s, 0.8);
}

static void an_absent_zero_or_nan_normal_is_the_face_normal(void **state)
{
    stage *s = *state;
    shape quad = shape_make(SHAPE_QUAD, 1);
    toon_draw *draw = stage_add_mesh(s, NULL);
    draw->transform = turn(0, 60, 0, 1);
    const float bad[] = {0, NAN, INFINITY};
    for (int kind = 0; kind < 3; kind++) {
        for (int i = 0; i < 12; i++) {
            quad.normals[i] = bad[kind];
        }
        draw->mesh = stage_mesh(s, &quad.desc);
        assert_draws_grey(s, 0.75);
    }
    quad.desc.normals = NULL;
    draw->mesh = stage_take_shape(s, quad);
    assert_draws_grey(s, 0.75);

    draw->transform =
        toon_mat4_compose((toon_vec3){0}, (toon_vec3){0, 60, 0}, (toon_vec3){-1, 1, 1});
    assert_draws_grey(s, 0.75);
}

static void a_back_face_has_its_normal_negated(void **state)
{
    stage *s = *state;
    stage_add(s, SHAPE_QUAD)->transform = turn(0, 180, 0, 1);
    s->material.cull = TOON_CULL_NONE;
    stage_light_at(s, 0.6);
    assert_draws_grey(s, 0.8);
}

static void linear_space_decodes_colours_and_encodes_the_result(void **state)
{
    stage *s = *state;
    stage_add(s, SHAPE_QUAD);
    s->frame.color_space = TOON_COLOR_LINEAR;
    stage_light_at(s, 0.5);
    s->frame.lights[0].color = (toon_rgb){1, 1, 0.7f};
    s->frame.ambient = (toon_rgb){0, 0, 0.3f};
    s->material.base_map = stage_flat_map(s, 153, 255, 255, 102);
    s->material.base_color = (toon_rgba){1, 0.6f, 1, 1};
    s->material.sss_map = stage_flat_map(s, 51, 255, 255, 255);
    s->material.sss_color = (toon_rgb){1, 0.2f, 0};

    const double mixed = encode(0.75 * decode(0.6) + 0.25 * decode(0.2));
    assert_draws(s, mixed, mixed, encode(0.75 * decode(0.7) + decode(0.3)), 0.4);
}

static void linear_space_decodes_every_glow(void **state)
{
    stage *s = *state;
    stage_add(s, SHAPE_QUAD);
    s->frame.color_space = TOON_COLOR_LINEAR;
    s->material.base_color = (toon_rgba){0, 0, 0, 1};
    s->material.rim.map = stage_flat_map(s, 204, 255, 255, 255);
    s->material.rim.color = (toon_rgb){0.6f, 0, 0};
    s->material.rim.lift = 1;
    s->material.matcap = (toon_glow){{0, 0.6f, 0}, stage_flat_map(s, 255, 204, 255, 255)};
    s->material.emission = (toon_glow){{0, 0, 0.6f}, stage_flat_map(s, 255, 255, 204, 255)};
    assert_draws_grey(s, encode(decode(0.6) * decode(0.8)));

    s->material.specular.color = (toon_rgb){0.4f, 0.4f, 0.4f};
    assert_draws_grey(s, encode(decode(0.6) * decode(0.8) + decode(0.4)));
}

static void linear_space_returns_every_level_unchanged(void **state)
{
    stage *s = *state;
    uint8_t texels[256][4];
    for (int i = 0; i < 256 * 4; i++) {
        texels[i / 4][i % 4] = (uint8_t)(i / 4);
    }
    stage_add(s, SHAPE_QUAD);
    s->target.width = s->target.height = 16;
    s->frame.color_space = TOON_COLOR_LINEAR;
    s->material.base_map = stage_map(s, 16, 16, &texels[0][0], TOON_MIPS_SRGB);
    s->material.base_map.magnify = s->material.base_map.minify = TOON_FILTER_NEAREST;
    s->material.unlit = true;
    stage_render(s);
    assert_memory_equal(s->pixels + 4, texels[1], sizeof texels - 4); /* The first is clear. */
}

static void linear_space_decodes_before_filtering(void **state)
{
    stage *s = *state;
    stage_add(s, SHAPE_QUAD);
    s->frame.color_space = TOON_COLOR_LINEAR;
    const uint8_t texels[] = {0, 0, 0, 255, 255, 255, 255, 255};
    s->material.base_map = stage_map(s, 2, 1, texels, TOON_MIPS_SRGB);
    assert_draws_grey(s, encode(2 * centre(STAGE_MIDDLE) - 0.5));

    s->material.uv_scale = (toon_vec2){500, 500}; /* The last level. */
    assert_draws_grey(s, encode(0.5));
}

static void linear_space_leaves_data_as_it_is(void **state)
{
    stage *s = *state;
    stage_add(s, SHAPE_QUAD);
    s->frame.color_space = TOON_COLOR_LINEAR;
    const toon_map grey = stage_flat_map(s, 102, 102, 102, 255);
    s->material.banding = toon_banding_ramp(grey.texture);
    assert_draws_grey(s, encode(0.4));

    s->material.banding = toon_banding_none();
    s->material.line_mask = (toon_control){.source = TOON_CONTROL_MAP, .map = grey};
    s->material.tint_by_vertex_color = true;
    const double u = centre(STAGE_MIDDLE);
    assert_draws(s, encode(0.4 * u), encode(0.4 * (1 - u)), encode(0.4 * 0.25), 1);
}

static void linear_space_blends_encoded_values(void **state)
{
    stage *s = *state;
    s->frame.color_space = TOON_COLOR_LINEAR;
    s->frame.background = (toon_rgba){0.2f, 0.2f, 0.2f, 1};
    stage_add(s, SHAPE_QUAD)->material = stage_paint(s, (toon_rgba){1, 1, 1, 0.5f});
    assert_draws_grey(s, 0.6);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        stage_test(the_light_colour_multiplies_both_tones),
        stage_test(a_direction_need_not_be_of_unit_length),
        stage_test(a_point_light_shines_from_its_position),
        stage_test(lights_add_up_over_the_ambient),
        stage_test(a_fill_light_adds_no_shadow_colour),
        stage_test(a_light_can_follow_the_camera),
        stage_test(normals_go_through_the_inverse_transpose),
        stage_test(normals_are_normalised_at_each_pixel_unless_told_not_to),
        stage_test(an_absent_zero_or_nan_normal_is_the_face_normal),
        stage_test(a_back_face_has_its_normal_negated),
        stage_test(linear_space_decodes_colours_and_encodes_the_result),
        stage_test(linear_space_decodes_every_glow),
        stage_test(linear_space_returns_every_level_unchanged),
        stage_test(linear_space_decodes_before_filtering),
        stage_test(linear_space_leaves_data_as_it_is),
        stage_test(linear_space_blends_encoded_values),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
