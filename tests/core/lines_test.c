/* Screen-space lines, in red on black. */
#include "support/stage.h"

static stage *lined(void **state, float width)
{
    stage *s = *state;
    s->frame.samples = 4;
    s->frame.background = s->material.base_color = (toon_rgba){0, 0, 0, 1};
    s->frame.lines.width = width;
    s->frame.lines.color = (toon_rgba){1, 0, 0, 1};
    return s;
}

/* The ink along part of a row, in pixels. */
static double ink_across(const stage *s, int from, int to, int y)
{
    double sum = 0;
    for (int x = from; x < to; x++) {
        sum += stage_pixel(s, x, y)[0] / 255.0;
    }
    return sum;
}

static double distance_to_segment(toon_vec2 p, toon_vec2 a, toon_vec2 b)
{
    const double dx = b.x - a.x, dy = b.y - a.y;
    const double along = ((p.x - a.x) * dx + (p.y - a.y) * dy) / (dx * dx + dy * dy);
    const double t = fmin(fmax(along, 0), 1);
    return hypot(a.x + t * dx - p.x, a.y + t * dy - p.y);
}

/* The bits of `corner` are its signs along X, Y and Z. */
static toon_vec2 corner_pixel(const toon_mat4 *transform, int corner)
{
    toon_vec2 pixel = {STAGE_MIDDLE, STAGE_MIDDLE};
    for (int axis = 0; axis < 3; axis++) {
        const float reach = corner >> axis & 1 ? STAGE_MIDDLE : -STAGE_MIDDLE;
        pixel.x += reach * transform->m[4 * axis];
        pixel.y -= reach * transform->m[4 * axis + 1];
    }
    return pixel;
}

static void a_cube_shows_its_nine_visible_edges_and_no_more(void **state)
{
    stage *s = lined(state, 3);
    toon_draw *cube = stage_add(s, SHAPE_CUBE);
    cube->transform = turn(30, -35, 0, 0.5f); /* Corner 0 is the hidden one. */
    stage_render(s);

    toon_vec2 edges[9][2];
    int count = 0;
    for (int i = 3; i < 8 * 3; i++) {
        const int corner = i / 3, bit = 1 << i % 3;
        if (!(corner & bit)) {
            edges[count][0] = corner_pixel(&cube->transform, corner);
            edges[count++][1] = corner_pixel(&cube->transform, corner | bit);
        }
    }
    assert_int_equal(count, 9);

    for (int i = 0; i < STAGE_SIZE * STAGE_SIZE; i++) {
        const int x = i % STAGE_SIZE, y = i / STAGE_SIZE;
        const toon_vec2 p = {(float)x + 0.5f, (float)y + 0.5f};
        double distance = INFINITY;
        for (int e = 0; e < 9; e++) {
            distance = fmin(distance, distance_to_segment(p, edges[e][0], edges[e][1]));
        }
        assert_true(distance > 0.5 || stage_pixel(s, x, y)[0] > 200);
        assert_true(distance < 3 || stage_pixel(s, x, y)[0] == 0);
    }
}

static void a_sphere_has_only_its_silhouette(void **state)
{
    stage *s = lined(state, 2);
    toon_draw *sphere = stage_add(s, SHAPE_SPHERE);
    for (int radius = 7; radius <= 28; radius *= 2) {
        sphere->transform = turn(30, 20, 0, (float)radius / STAGE_MIDDLE);
        stage_render(s);
        for (int i = 0; i < STAGE_SIZE * STAGE_SIZE; i++) {
            const int x = i % STAGE_SIZE, y = i / STAGE_SIZE;
            const double off = fabs(hypot(x - 31.5, y - 31.5) - radius);
            assert_true(off < 2.5 || stage_pixel(s, x, y)[0] == 0);
        }
        assert_near(stage_total(s, TOON_CHANNEL_R) / (6.2832 * radius), 2, 0.4);
    }
}

static void a_floor_at_a_grazing_angle_has_only_its_horizon(void **state)
{
    stage *s = lined(state, 2);
    s->frame.camera = (toon_camera){.eye = {0, 0.2f, 0}, .target = {0, 0.2f, -1}};
    stage_add(s, SHAPE_QUAD)->transform = turn(-90, 25, 0, 1000);
    stage_render(s);
    assert_true(ink_across(s, 0, STAGE_SIZE, 32) > 48);
    for (int y = 35; y < STAGE_SIZE; y++) {
        assert_near(ink_across(s, 0, STAGE_SIZE, y), 0, 0);
    }
}

static void a_line_is_as_wide_as_asked(void **state)
{
    stage *s = lined(state, 1);
    stage_add_rect(s, -9, -9, 32, 99, 0);
    const float widths[] = {0.5f, 1, 1.5f, 2, 3.25f, 8, 20};
    for (int i = 0; i < 7 * 2; i++) {
        s->frame.lines.width = widths[i / 2];
        s->frame.supersample = 1 + i % 2;
        stage_render(s);
        assert_near(ink_across(s, 0, STAGE_SIZE, 20), widths[i / 2], 0.25);
    }
}

static void with_one_sample_a_thin_line_goes_round_the_shape(void **state)
{
    stage *s = lined(state, 1);
    s->frame.samples = 1;
    stage_add_rect(s, 30, -9, 32, 99, 0);
    stage_render(s);
    assert_near(ink_across(s, 0, STAGE_SIZE, 20), 2, 0);
    assert_near(ink_across(s, 30, 32, 20), 0, 0);
}

static void a_slanted_line_is_smooth(void **state)
{
    stage *s = lined(state, 2);
    toon_draw *draw = stage_add(s, SHAPE_QUAD);
    draw->transform =
        toon_mat4_compose((toon_vec3){-3, 0, 0}, (toon_vec3){0, 0, 5}, (toon_vec3){3, 3, 3});
    stage_render(s);

    /* Stairs would move the line's middle by a whole pixel from one row to the next. */
    double before = 0;
    for (int y = 4; y < 60; y++) {
        const double ink = ink_across(s, 0, STAGE_SIZE, y);
        double middle = 0;
        for (int x = 0; x < STAGE_SIZE; x++) {
            middle += x * stage_pixel(s, x, y)[0] / 255.0 / ink;
        }
        assert_near(ink, 2, 0.4);
        assert_true(y == 4 || fabs(middle - before) < 0.55);
        before = middle;
    }
}

static void lines_mark_other_ids_and_jumps_in_depth(void **state)
{
    stage *s = lined(state, 2);
    stage_add_rect(s, -9, -9, 32, 99, 0)->id = 1;
    toon_draw *right = stage_add_rect(s, 32, -9, 99, 99, 0);
    right->id = 2;
    assert_draws(s, 1, 0, 0, 1);
    right->id = 1;
    assert_draws_grey(s, 0);
    right->transform.m[14] = 0.5f;
    assert_draws(s, 1, 0, 0, 1);

    s->frame.lines.color.a = 0.4f;
    assert_draws(s, 0.4, 0, 0, 1);
}

static void the_crease_angle_decides_which_folds_show(void **state)
{
    stage *s = lined(state, 2);
    /* A roof whose sides slope at 25 degrees, so that their normals differ by 50. */
    const float z = -2 * 0.4663f;
    const float roof[] = {0, -2, 0, 0, 2, 0, -2, 0, z, 0, 2, 0, 0, -2, 0, 2, 0, z};
    stage_add_mesh(s, stage_mesh(s, &(toon_mesh_desc){.vertex_count = 6, .positions = roof}));
    assert_draws(s, 1, 0, 0, 1);
    s->frame.lines.crease_angle = 55;
    assert_draws_grey(s, 0);
}

static void lines_on_a_clear_background_keep_their_colour(void **state)
{
    stage *s = lined(state, 5);
    s->frame.background.a = 0;
    stage_add_rect(s, -9, -9, 32, 99, 0);
    stage_render(s);
    assert_pixel(s, 33, 9, 1, 0, 0, 1);
    assert_int_equal(stage_pixel(s, 34, 9)[0], 255);
    assert_in_range(stage_pixel(s, 34, 9)[3], 64, 192);
    assert_clear(s, 36, 9);
}

/* The other side of the frame is empty, which must not count as the next pixel. */
static void a_jump_in_depth_shows_beside_the_edge_of_the_frame(void **state)
{
    stage *s = lined(state, 1);
    s->frame.samples = 1;
    stage_add_rect(s, 0, 0, 32, 24, 0)->id = 1;
    stage_add_rect(s, 1, 0, 32, 24, 1)->id = 1;
    stage_add_rect(s, 32, 40, 64, 64, 0)->id = 1;
    stage_add_rect(s, 32, 40, 63, 64, 1)->id = 1;
    stage_render(s);
    assert_pixel(s, 0, 12, 1, 0, 0, 1);
    assert_pixel(s, 63, 52, 1, 0, 0, 1);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        stage_test(a_cube_shows_its_nine_visible_edges_and_no_more),
        stage_test(a_sphere_has_only_its_silhouette),
        stage_test(a_floor_at_a_grazing_angle_has_only_its_horizon),
        stage_test(a_line_is_as_wide_as_asked),
        stage_test(with_one_sample_a_thin_line_goes_round_the_shape),
        stage_test(a_slanted_line_is_smooth),
        stage_test(lines_mark_other_ids_and_jumps_in_depth),
        stage_test(a_jump_in_depth_shows_beside_the_edge_of_the_frame),
        stage_test(the_crease_angle_decides_which_folds_show),
        stage_test(lines_on_a_clear_background_keep_their_colour),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
