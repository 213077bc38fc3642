/* Outlines drawn as contours. Ink is red here, and surfaces are green. */
#include "support/stage.h"

#include <string.h>

static const double pi = 3.14159265358979;

static void use_contours(stage *s, float width)
{
    s->frame.samples = 4;
    s->material.unlit = true;
    s->material.base_color = (toon_rgba){0, 1, 0, 1};
    s->frame.background = (toon_rgba){0, 0, 0, 1};
    s->material.outline = (toon_outline){
        .width = {.value = width}, .color = {1, 0, 0}, .method = TOON_OUTLINE_CONTOURS};
}

static double ink_area(stage *s)
{
    stage_render(s);
    return stage_total(s, TOON_CHANNEL_R);
}

/* A line of even width round any convex shape covers its perimeter times the width, and a disc. */
static void assert_ring(stage *s, double perimeter, double width)
{
    const double expected = perimeter * width + pi * width * width;
    const double found = ink_area(s);
    if (!(fabs(found - expected) <= 0.02 * expected)) {
        fail_msg("the ink covers %.1f pixels, not %.1f", found, expected);
    }
}

static void a_sphere_gets_an_even_ring_in_each_unit(void **state)
{
    stage *s = *state;
    use_contours(s, 3);
    stage_add_mesh(s, stage_take_shape(s, shape_make(SHAPE_SPHERE, 24)))->transform =
        place(0, 0, 0, 0.5f);
    assert_ring(s, 2 * pi * 16, 3);
    s->frame.supersample = 2;
    assert_ring(s, 2 * pi * 16, 3);
    s->material.outline.width.value = 0.125f;
    s->material.outline.units = TOON_OUTLINE_WORLD;
    assert_ring(s, 2 * pi * 16, 4);
    s->material.outline.units = TOON_OUTLINE_HEIGHT;
    assert_ring(s, 2 * pi * 16, 8);
}

static void a_sharp_open_triangle_is_ringed_from_each_side_that_shows(void **state)
{
    static const float needle[] = {-0.75f, -0.0625f, 0, 0.75f, 0, 0, -0.75f, 0.0625f, 0};
    stage *s = *state;
    use_contours(s, 3);
    toon_draw *draw =
        stage_add_mesh(s, stage_mesh(s, &(toon_mesh_desc){.vertex_count = 3, .positions = needle}));
    const double perimeter = 4 + 2 * hypot(48, 2);
    draw->transform = turn(0, 0, 20, 1);
    assert_ring(s, perimeter, 3);
    draw->transform = turn(180, 0, 20, 1);
    assert_true(ink_area(s) == 0);
    s->material.cull = TOON_CULL_NONE;
    assert_ring(s, perimeter, 3);
}

static void winding_and_doubled_faces_change_no_line(void **state)
{
    static uint32_t indices[2 * 36];
    static uint8_t tidy[4 * STAGE_SIZE * STAGE_SIZE];
    stage *s = *state;
    use_contours(s, 2);
    s->material.cull = TOON_CULL_NONE;
    toon_draw *draw = stage_add_mesh(s, stage_take_shape(s, shape_make(SHAPE_CUBE, 1)));
    draw->transform = turn(25, 35, 0, 0.45f);
    assert_true(ink_area(s) > 200);
    memcpy(tidy, s->pixels, sizeof tidy);
    for (size_t copies = 1; copies <= 2; copies++) {
        shape cube = shape_make(SHAPE_CUBE, 1);
        for (size_t i = 0; i < 36 * copies; i++) {
            const bool reversed = (i / 3 % 3 == 0) != (i >= 36);
            indices[i] = cube.desc.indices[reversed ? i % 36 / 3 * 3 + 2 - i % 3 : i % 36];
        }
        cube.desc.indices = indices;
        cube.desc.index_count = 36 * copies;
        draw->mesh = stage_take_shape(s, cube);
        stage_render(s);
        assert_memory_equal(tidy, s->pixels, sizeof tidy);
    }
}

/* The stroke sinks from 1 to 5 widths behind its edge, so a gap of 3 shows half of it. */
/* The share of its width is the root of (gap - 1.5) / 12.5, with the gap in widths. */
static void a_line_thins_out_as_its_gap_closes(void **state)
{
    static const double gaps[] = {0, 1.5, 4.625, 14, 20};
    static const double shares[] = {0, 0, 0.5, 1, 1};
    stage *s = *state;
    use_contours(s, 4);
    stage_add_rect(s, -20, -20, 84, 84, 0);
    toon_draw *decal = stage_add_rect(s, -20, -20, 32, 84, 0);
    for (size_t i = 0; i < 5; i++) {
        decal->transform.m[14] = (float)gaps[i] * 4 / 32;
        assert_true(fabs(ink_area(s) - shares[i] * 4 * STAGE_SIZE) <= 2);
    }
}

static void a_cutout_is_ringed_along_its_alpha_and_not_its_card(void **state)
{
    static uint8_t texels[64][64][4];
    for (int i = 0; i < 64 * 64; i++) {
        const int row = i / 64;
        const double inside = 16.5 - hypot(i % 64 - 31.5, row - 31.5);
        memset(texels[row][i % 64], 255, 3);
        texels[row][i % 64][3] = (uint8_t)(255 * fmin(fmax(inside / 4 + 0.375, 0), 1));
    }
    stage *s = *state;
    use_contours(s, 4);
    s->material.base_map = stage_map(s, 64, 64, texels[0][0], TOON_MIPS_STORED);
    s->material.alpha = TOON_ALPHA_MASK;
    stage_add(s, SHAPE_QUAD)->transform = place(0, 0, 0, 0.875f);
    assert_ring(s, 2 * pi * 14, 4);
}

static void ink_takes_the_base_colour_and_the_light(void **state)
{
    stage *s = *state;
    use_contours(s, 4);
    s->material.unlit = false;
    s->material.base_color = (toon_rgba){0.5f, 1, 0.25f, 1};
    s->material.outline.color = (toon_rgb){1, 0.5f, 1};
    s->material.outline.light_mix = 0.5f;
    s->frame.lights[0].color = (toon_rgb){1, 1, 0.5f};
    stage_add_rect(s, 16, 16, 48, 48, 0);
    stage_want_buffers(s);
    stage_render(s);
    assert_pixel(s, 49, 32, 0.75, 0.5, 0.5625, 1);
    assert_int_equal(s->ids[32 * STAGE_SIZE + 49], 1);
    assert_true(s->normals[32 * STAGE_SIZE + 49].x > 0.99f);
}

static void faint_glass_keeps_its_line(void **state)
{
    stage *s = *state;
    use_contours(s, 3);
    s->material.alpha = TOON_ALPHA_BLEND;
    s->material.base_color.a = 0.1f;
    stage_add_rect(s, 16, 16, 48, 48, 0);
    const double seen_through = 0.9 * (32 * 32 - 31.5 * 31.5); /* It starts 1/4 pixel inside. */
    assert_near(ink_area(s), 4 * 32 * 3 + pi * 3 * 3 + seen_through, 4);
}

static void a_lining_has_its_own_ink(void **state)
{
    stage *s = *state;
    use_contours(s, 3);
    s->material.cull = TOON_CULL_NONE;
    toon_material *hidden = stage_material(s);
    hidden->outline.color = (toon_rgb){0, 0, 1};
    stage_add(s, SHAPE_QUAD)->transform = place(0, 0, 0, 0.5f);
    toon_draw *sheet = stage_add(s, SHAPE_QUAD);
    sheet->transform = turn(0, 180, 0, 0.5f);
    sheet->material = hidden;
    assert_ring(s, 4 * 32, 3);
}

static void a_crease_past_the_angle_gets_a_line_half_as_wide(void **state)
{
    stage *s = *state;
    use_contours(s, 4);
    stage_add(s, SHAPE_CUBE)->transform = turn(0, 45, 0, 1.5f);
    s->material.outline.crease_angle = 91;
    assert_true(ink_area(s) == 0);
    s->material.outline.crease_angle = 89;
    assert_true(fabs(ink_area(s) - 2 * STAGE_SIZE) <= 2);
}

/* The floor's far edge is level on the screen, and its sides run behind the eye. */
static void an_edge_that_crosses_the_near_plane_keeps_its_line(void **state)
{
    stage *s = *state;
    use_contours(s, 2);
    s->frame.camera = (toon_camera){.eye = {0, 1, 0}, .target = {0, 1, -1}, .fov_y = 90};
    stage_add(s, SHAPE_QUAD)->transform =
        toon_mat4_compose((toon_vec3){0}, (toon_vec3){-90, 0, 0}, (toon_vec3){0.5f, 8, 1});
    stage_render(s);
    /* At row 60 the floor is 28.5 pixels below the horizon, and reaches half that to each side. */
    assert_pixel(s, 32 + 13, 60, 0, 1, 0, 1);
    assert_pixel(s, 32 + 15, 60, 1, 0, 0, 1);
    assert_pixel(s, 31 - 15, 60, 1, 0, 0, 1);
    assert_pixel(s, 32 + 17, 60, 0, 0, 0, 1);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        stage_test(a_sphere_gets_an_even_ring_in_each_unit),
        stage_test(a_sharp_open_triangle_is_ringed_from_each_side_that_shows),
        stage_test(winding_and_doubled_faces_change_no_line),
        stage_test(a_line_thins_out_as_its_gap_closes),
        stage_test(a_cutout_is_ringed_along_its_alpha_and_not_its_card),
        stage_test(ink_takes_the_base_colour_and_the_light),
        stage_test(faint_glass_keeps_its_line),
        stage_test(a_lining_has_its_own_ink),
        stage_test(a_crease_past_the_angle_gets_a_line_half_as_wide),
        stage_test(an_edge_that_crosses_the_near_plane_keeps_its_line),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
