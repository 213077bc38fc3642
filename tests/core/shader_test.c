/* The parts of the shader that are off by default. The quad's N and the view's V are both +Z. */
#include "support/stage.h"

#define DEGREE (3.141592653589793 / 180)

/* A dark quad, turned about Y. */
static stage *dark_quad(void **state, float degrees)
{
    stage *s = *state;
    stage_add(s, SHAPE_QUAD)->transform = turn(0, degrees, 0, 1);
    s->material.base_color = (toon_rgba){0, 0, 0, 1};
    return s;
}

static stage *white_quad(void **state, double d)
{
    stage *s = *state;
    stage_add(s, SHAPE_QUAD);
    stage_light_at(s, d);
    return s;
}

static void vertex_colours_tint_both_maps_only_when_asked(void **state)
{
    stage *s = white_quad(state, 0);
    s->material.sss_color = (toon_rgb){0.6f, 0.6f, 0.6f};
    assert_draws_grey(s, 0.8);
    s->material.tint_by_vertex_color = true;
    stage_render(s);
    assert_pixel(s, 50, 20, 0.8 * centre(50), 0.8 * (1 - centre(20)), 0.8 * 0.25, 1);
}

static void unlit_is_the_base_colour_alone(void **state)
{
    stage *s = white_quad(state, 0);
    s->material.unlit = true;
    s->material.base_color = (toon_rgba){0.2f, 0.4f, 0.6f, 1};
    s->material.emission.color = s->material.rim.color = s->frame.ambient = (toon_rgb){1, 1, 1};
    s->material.line_mask.value = 0;
    assert_draws(s, 0.2, 0.4, 0.6, 1);
}

static void bias_is_added_after_half_lambert(void **state)
{
    stage *s = white_quad(state, -0.5);
    s->material.bias.value = -0.2f;
    assert_draws_grey(s, 0.3);
}

static void a_control_map_reads_its_own_uv_set(void **state)
{
    stage *s = white_quad(state, 1);
    const uint8_t texels[] = {0, 0, 0, 51, 0, 0, 0, 204};
    s->material.line_mask = (toon_control){.source = TOON_CONTROL_MAP,
                                           .channel = TOON_CHANNEL_A,
                                           .map = stage_map(s, 2, 1, texels, TOON_MIPS_NONE)};
    s->material.line_mask.map.magnify = TOON_FILTER_NEAREST;
    stage_render(s);
    assert_grey(s, 10, 10, 0.2);
    s->material.line_mask.map.uv_set = 1;
    stage_render(s);
    assert_grey(s, 10, 10, 0.8);
}

static void the_second_shade_darkens_the_shadow_colour(void **state)
{
    stage *s = white_quad(state, 0.2); /* h = 0.6. */
    s->material.banding = toon_banding_step(0.9f);
    s->material.sss_color = (toon_rgb){0.8f, 0.8f, 0.8f};
    s->material.second_shade.color = (toon_rgb){0.5f, 0, 1};
    assert_draws_grey(s, 0.8);

    s->material.second_shade.min = 0.55f;
    s->material.second_shade.max = 0.75f;
    const double edge = 5.0 / 32;
    assert_draws(s, 0.8 * (0.5 + 0.5 * edge), 0.8 * edge, 0.8, 1);
}

static void a_highlight_shows_where_the_half_vector_is_near_the_normal(void **state)
{
    stage *s = dark_quad(state, 0);
    stage_light_at(s, 0.28); /* dot(N, H) = sqrt((1 + d) / 2) = 0.8, and t = 0.64. */
    s->material.specular.color = (toon_rgb){1, 0.5f, 0};
    s->material.specular.size.value = 0.19f;
    assert_draws_grey(s, 0);
    s->material.specular.size.value = 0.21f;
    assert_draws(s, 0.64, 0.32, 0, 1);

    s->material.specular.strength.value = 0.5f;
    s->material.specular.size.value = 0.35f;
    s->material.specular.softness = 0.2f; /* x = 3/4. */
    assert_draws(s, 0.32 * 27 / 32, 0.16 * 27 / 32, 0, 1);
}

/* H is 60 degrees from N, to its side or above it. Only the first gap shrinks, by (1 - 1/2)^2. */
static void a_stretched_highlight_reaches_farther_sideways_only(void **state)
{
    stage *s = dark_quad(state, 0);
    s->material.banding = toon_banding_step(0);
    s->material.specular.color = (toon_rgb){1, 1, 1};
    s->material.specular.stretch = 0.5f;
    const toon_vec3 lights[] = {{0.866f, 0, -0.5f}, {0, 0.866f, -0.5f}};
    const float sizes[] = {0.5f / 4, 0.5f};
    for (int i = 0; i < 4; i++) {
        s->material.antialias = i / 2;
        s->frame.lights[0].vector = lights[i % 2];
        s->material.specular.size.value = sizes[i % 2] - 0.01f;
        assert_draws_grey(s, 0);
        s->material.specular.size.value = sizes[i % 2] + 0.01f;
        assert_draws_grey(s, 1);
    }
}

static void the_rim_follows_its_formula(void **state)
{
    stage *s = dark_quad(state, 60); /* dot(N, V) = 1/2. */
    s->material.rim.color = (toon_rgb){1, 0.5f, 0};
    assert_draws(s, 0.5, 0.25, 0, 1);

    s->material.rim.lift = 0.2f;
    s->material.rim.power = 2.5f;
    const double rim = pow(0.7, 2.5);
    assert_draws(s, rim, rim / 2, 0, 1);

    s->material.rim.banding = toon_banding_step((float)rim + 0.01f);
    assert_draws_grey(s, 0);
    s->material.rim.banding = toon_banding_step((float)rim - 0.01f);
    assert_draws(s, 1, 0.5, 0, 1);

    s->material.rim.map = stage_flat_map(s, 204, 255, 255, 255);
    s->material.rim.light_mix = 0.5f;
    s->frame.ambient = (toon_rgb){0.1f, 0.1f, 0.1f};
    s->frame.lights[0].color = (toon_rgb){0.3f, 0.3f, 0.3f};
    assert_draws(s, 0.8 * 0.7, 0.5 * 0.7, 0, 1);
}

static void the_view_vector_of_a_perspective_camera_varies(void **state)
{
    stage *s = dark_quad(state, 0);
    s->frame.camera = (toon_camera){.eye = {0, 0, 1}, .fov_y = 90};
    s->material.rim.color = (toon_rgb){1, 1, 1};
    stage_render(s);
    const double x = 2 * centre(60) - 1, y = 1 - 2 * centre(5);
    assert_grey(s, 60, 5, 1 - 1 / sqrt(x * x + y * y + 1));
}

static void a_matcap_is_read_by_the_view_space_normal(void **state)
{
    stage *s = dark_quad(state, 0);
    s->draws[0].transform = turn(-20, 25, 0, 1);
    /* Between the texels' centres, red is 2u - 1/2 and green 2v - 1/2. */
    const uint8_t texels[] = {0, 255, 0, 255, 255, 255, 0, 255, 0, 0, 0, 255, 255, 0, 0, 255};
    s->material.matcap.map = stage_map(s, 2, 2, texels, TOON_MIPS_NONE);
    s->material.matcap.color = (toon_rgb){1, 0.5f, 1};
    const double nx = cos(20 * DEGREE) * sin(25 * DEGREE), ny = sin(20 * DEGREE);
    assert_draws(s, 0.5 + 0.99 * nx, 0.5 * (0.5 + 0.99 * ny), 0, 1);

    s->frame.camera.up = (toon_vec3){0, -1, 0};
    assert_draws(s, 0.5 - 0.99 * nx, 0.5 * (0.5 - 0.99 * ny), 0, 1);
}

static void the_line_mask_darkens_all_but_emission(void **state)
{
    stage *s = white_quad(state, 1);
    s->frame.lights[0].color = (toon_rgb){2, 1, 1}; /* Not clamped before the mask. */
    s->material.line_mask.value = 0.25f;
    s->material.emission.color = (toon_rgb){0, 0.5f, 1};
    s->material.emission.map = stage_flat_map(s, 255, 204, 255, 255);
    assert_draws(s, 0.5, 0.25 + 0.4, 1, 1);
}

/* The d of a light along `axis`, once a texel of (204, 51, 255) has tilted the normal. */
static double tilted_d(int axis, double scale)
{
    const double n[] = {0.6 * scale, -0.6 * scale, 1};
    return n[axis] / sqrt(n[0] * n[0] + n[1] * n[1] + 1);
}

static void a_normal_map_tilts_along_the_uvs(void **state)
{
    stage *s = white_quad(state, 0);
    s->material.half_lambert = TOON_HALF_LAMBERT_WRAPPED;
    s->material.normal_map.map = stage_flat_map(s, 204, 51, 255, 255);
    assert_draws_grey(s, 0.5 + 0.5 * tilted_d(0, 1));

    s->frame.lights[0].vector = (toon_vec3){0, 1, 0};
    s->material.normal_map.scale = 0.5f;
    assert_draws_grey(s, 0.5 + 0.5 * tilted_d(1, 0.5));
}

static void a_normal_map_prefers_the_mesh_tangents(void **state)
{
    stage *s = *state;
    shape quad = shape_make(SHAPE_QUAD, 1);
    /* T = +Y, and B = -cross(N, T) = +X. */
    quad.desc.tangents = (const float[]){0, 1, 0, -1, 0, 1, 0, -1, 0, 1, 0, -1, 0, 1, 0, -1};
    stage_add_mesh(s, stage_take_shape(s, quad));
    stage_light_at(s, 0);
    s->material.half_lambert = TOON_HALF_LAMBERT_WRAPPED;
    s->material.normal_map.map = stage_flat_map(s, 204, 51, 255, 255);
    assert_draws_grey(s, 0.5 + 0.5 * tilted_d(1, 1));
}

static void a_face_map_replaces_the_band_and_mirrors_with_the_light(void **state)
{
    stage *s = white_quad(state, 0);
    const uint8_t texels[] = {51, 0, 0, 255, 153, 0, 0, 255};
    s->material.face.map = stage_map(s, 2, 1, texels, TOON_MIPS_NONE);
    s->material.face.map.magnify = TOON_FILTER_NEAREST;

    /* Only the light's bearing counts: l = (0.96, 0, 0.28), so s must reach 0.36. */
    s->frame.lights[0].vector = (toon_vec3){0.96f, 5, 0.28f};
    stage_render(s);
    assert_grey(s, 10, 10, 0);
    assert_grey(s, 50, 10, 1);

    s->frame.lights[0].vector.x = -0.96f;
    s->material.face.softness = 0.32f; /* At s = 0.2, x = 1/4. */
    stage_render(s);
    assert_grey(s, 50, 10, 5.0 / 32);

    /* The axes turn with the object. */
    s->draws[0].transform = turn(0, 0, 90, 1);
    s->frame.lights[0].vector = (toon_vec3){-5, -0.96f, 0.28f};
    stage_render(s);
    assert_grey(s, 10, 10, 5.0 / 32);
}

static double threshold(toon_pattern pattern, int column, int row)
{
    const double x = column + 0.5, y = row + 0.5;
    const double c = cos(pattern.angle * DEGREE), s = sin(pattern.angle * DEGREE);
    const double along = (x * c + y * s) / pattern.size, across = (y * c - x * s) / pattern.size;
    const double qx = along - floor(along) - 0.5, qy = across - floor(across) - 0.5;
    return pattern.type == TOON_PATTERN_DOTS ? 1 - 2 * (qx * qx + qy * qy) : 1 - 2 * fabs(qy);
}

static void dots_and_lines_threshold_the_tone(void **state)
{
    stage *s = white_quad(state, 0.4); /* t = 0.7. */
    const toon_pattern patterns[] = {{TOON_PATTERN_DOTS, 9, 30, false},
                                     {TOON_PATTERN_LINES, 5, -20, false}};
    for (int p = 0; p < 2; p++) {
        s->material.pattern = patterns[p];
        stage_render(s);
        for (int i = 0; i < STAGE_SIZE * STAGE_SIZE; i++) {
            const int x = i % STAGE_SIZE, y = i / STAGE_SIZE;
            const double limit = threshold(patterns[p], x, y);
            if (fabs(limit - 0.7) > 1e-3) {
                assert_grey(s, x, y, 0.7 > limit);
            }
        }
        stage_light_at(s, 1);
        stage_render(s);
        assert_near(stage_total(s, TOON_CHANNEL_R), STAGE_SIZE * STAGE_SIZE, 0);
        stage_light_at(s, 0.4);
    }
}

static void smooth_lines_have_the_share_of_each_pixel_that_they_cover(void **state)
{
    stage *s = white_quad(state, 0.1); /* t = 0.55: of 8 rows, 2.2 at each end are lit. */
    s->material.pattern = (toon_pattern){TOON_PATTERN_LINES, 8, 0, true};
    stage_render(s);
    const double shares[] = {1, 1, 0.2, 0, 0, 0.2, 1, 1};
    for (int y = 0; y < 16; y++) {
        assert_grey(s, 5, y, shares[y % 8]);
    }
    s->material.pattern.type = TOON_PATTERN_DOTS;
    for (int lit = 0; lit < 2; lit++) {
        s->material.bias.value = lit ? 0.45f : -0.55f;
        stage_render(s);
        assert_near(stage_total(s, TOON_CHANNEL_R), lit * STAGE_SIZE * STAGE_SIZE, 0);
    }
}

/* The sphere's radius is 72 pixels. Both ways of lighting must find the same rim. */
static void a_thin_rim_has_its_width_on_the_lit_side_and_none_on_a_plane(void **state)
{
    stage *s = *state;
    s->target.width = s->target.height = 160;
    toon_draw *draw = stage_add(s, SHAPE_SPHERE);
    s->frame.lights[0].vector = (toon_vec3){1, 0, 0.5f};
    s->material.base_color = (toon_rgba){0.16f, 0, 0, 1}; /* The rim adds its root, 0.4. */
    s->material.banding = toon_banding_step(0.1f);
    s->material.rim.color = (toon_rgb){1, 1, 1};
    s->material.rim.banding = toon_banding_step(0.01f);
    s->material.rim.width = 4;
    draw->transform = place(0, 0, 0, 0.9f);
    for (int antialias = 0; antialias < 2; antialias++) {
        s->material.antialias = antialias;
        stage_render(s);
        double sides[2] = {0};
        for (int x = 0; x < 160; x++) {
            sides[x / 80] += fmax(stage_pixel(s, x, 80)[0] - 41, 0) / 255.0 / 0.4;
        }
        assert_near(sides[0], 0, 0);
        assert_near(sides[1], 4, 1);
    }
    draw->mesh = stage_shape(s, SHAPE_QUAD);
    draw->transform = turn(0, 75, 0, 0.9f);
    stage_render(s);
    assert_true(stage_total(s, TOON_CHANNEL_A) > 100);
    assert_near(stage_total(s, TOON_CHANNEL_R), stage_total(s, TOON_CHANNEL_A) * 41 / 255, 0.01);
}

static void dither_lights_one_more_pixel_in_16_at_each_level(void **state)
{
    stage *s = white_quad(state, 0);
    s->material.pattern.type = TOON_PATTERN_DITHER;
    for (int level = 0; level <= 16; level++) {
        s->material.bias.value = (float)level / 16 - 0.5f;
        stage_render(s);
        assert_near(stage_total(s, TOON_CHANNEL_R), level * 256, 0);
    }

    s->material.bias.value = 0; /* Half of a Bayer matrix is a chessboard. */
    stage_render(s);
    for (int i = 0; i < 16; i++) {
        assert_grey(s, i % 4, i / 4, (i % 4 + i / 4) % 2 == 0);
    }
}

static void a_pattern_keeps_its_size_when_supersampled(void **state)
{
    stage *s = white_quad(state, 0); /* t = 1/2: the outer quarters of each period are lit. */
    s->material.pattern = (toon_pattern){.type = TOON_PATTERN_LINES, .size = 8};
    s->frame.supersample = 3;
    stage_render(s);
    for (int y = 0; y < 16; y++) {
        assert_grey(s, 5, y, y % 8 < 2 || y % 8 >= 6);
    }
}

/* How many pixels are neither black nor white. */
static int count_greys(stage *s, bool antialias)
{
    s->material.antialias = antialias;
    stage_render(s);
    int count = 0;
    for (size_t i = 0; i < stage_bytes(s); i += 4) {
        count += s->pixels[i] > 8 && s->pixels[i] < 247;
    }
    return count;
}

static void antialiasing_smooths_every_kind_of_edge(void **state)
{
    stage *s = *state;
    stage_add(s, SHAPE_SPHERE);
    s->material.banding = toon_banding_step(-1);
    s->material.base_color = (toon_rgba){0, 0, 0, 1};
    toon_material parts[] = {s->material, s->material, s->material, s->material};
    const toon_rgb white = {1, 1, 1};

    parts[0].specular.color = white;
    parts[0].specular.size.value = 0.2f;
    parts[1].rim.color = white;
    parts[1].rim.banding = toon_banding_step(0.2f);
    parts[2].banding = toon_banding_step(2);
    parts[2].sss_color = white;
    parts[2].second_shade = (toon_second_shade){{0, 0, 0}, 0.9f, 0.9f};
    parts[3].base_color = (toon_rgba){1, 1, 1, 1};
    parts[3].face.map =
        stage_map(s, 2, 1, (const uint8_t[]){0, 0, 0, 0, 255, 0, 0, 0}, TOON_MIPS_NONE);
    s->frame.lights[0].vector = (toon_vec3){0.6f, 0.1f, 0.8f};

    for (int i = 0; i < 4; i++) {
        s->material = parts[i];
        assert_int_equal(count_greys(s, false), 0);
        assert_in_range(count_greys(s, true), 30, 200); /* One pixel wide, along the edge. */
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        stage_test(vertex_colours_tint_both_maps_only_when_asked),
        stage_test(unlit_is_the_base_colour_alone),
        stage_test(bias_is_added_after_half_lambert),
        stage_test(a_control_map_reads_its_own_uv_set),
        stage_test(the_second_shade_darkens_the_shadow_colour),
        stage_test(a_highlight_shows_where_the_half_vector_is_near_the_normal),
        stage_test(a_stretched_highlight_reaches_farther_sideways_only),
        stage_test(the_rim_follows_its_formula),
        stage_test(the_view_vector_of_a_perspective_camera_varies),
        stage_test(a_matcap_is_read_by_the_view_space_normal),
        stage_test(the_line_mask_darkens_all_but_emission),
        stage_test(a_normal_map_tilts_along_the_uvs),
        stage_test(a_normal_map_prefers_the_mesh_tangents),
        stage_test(a_face_map_replaces_the_band_and_mirrors_with_the_light),
        stage_test(dots_and_lines_threshold_the_tone),
        stage_test(smooth_lines_have_the_share_of_each_pixel_that_they_cover),
        stage_test(a_thin_rim_has_its_width_on_the_lit_side_and_none_on_a_plane),
        stage_test(dither_lights_one_more_pixel_in_16_at_each_level),
        stage_test(a_pattern_keeps_its_size_when_supersampled),
        stage_test(antialiasing_smooths_every_kind_of_edge),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
