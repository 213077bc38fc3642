/* Coverage, culling, depth, clipping and cameras. */
#include "support/random.h"
#include "support/stage.h"

#include <string.h>

static const toon_rgba red = {1, 0, 0, 1}, green = {0, 1, 0, 1}, half_white = {1, 1, 1, 0.5f};

static double covered(stage *s)
{
    stage_render(s);
    return stage_total(s, TOON_CHANNEL_A);
}

static void top_and_left_edges_own_the_centres_on_them(void **state)
{
    stage *s = *state;
    stage_add_rect(s, 10.5f, 20.5f, 40.5f, 24.5f, 0);
    assert_near(covered(s), 30 * 4, 0);
    assert_grey(s, 10, 20, 1);
    assert_grey(s, 39, 23, 1);
}

static void positions_have_eight_sub_pixel_bits(void **state)
{
    stage *s = *state;
    stage_add_rect(s, 10.5f + 1.0f / 256, 0, 20, 1, 0);
    stage_add_rect(s, 10.5f + 1.0f / 1024, 1, 20, 2, 0);
    stage_render(s);
    assert_clear(s, 10, 0);
    assert_grey(s, 10, 1, 1);
}

static void the_four_samples_lie_on_a_rotated_grid(void **state)
{
    stage *s = *state;
    s->frame.samples = 4;
    for (int i = 0; i < 16; i++) { /* Pixel i gets a speck in cell i of a 4x4 grid. */
        const int column = i % 4, row = i / 4;
        const float x = (float)i + (float)column / 4, y = (float)row / 4;
        stage_add_rect(s, x + 0.115f, y + 0.115f, x + 0.135f, y + 0.135f, 0);
    }
    assert_near(covered(s), 1, 0.01);
    const int cells[] = {1, 7, 8, 14};
    for (int i = 0; i < 4; i++) {
        assert_pixel(s, cells[i], 0, 1, 1, 1, 0.25);
    }
}

static void a_pixel_is_shaded_at_its_centre_even_outside_the_triangle(void **state)
{
    stage *s = *state;
    s->frame.samples = 4;
    s->material.tint_by_vertex_color = true;
    s->material.base_color.r = 0.5f;
    stage_add_rect(s, 9.25f, 0, 10.25f, 64, 0);
    stage_render(s);
    assert_pixel(s, 10, 7, 0.5 * 1.25, 1 - centre(7), 0.25, 0.25);
}

static void supersampling_averages_a_finer_grid(void **state)
{
    stage *s = *state;
    stage_add_rect(s, 0, 0, 10.6f, 20.3f, 0);
    s->frame.supersample = 3;
    stage_render(s);
    assert_pixel(s, 10, 20, 1, 1, 1, 2.0 / 9);
    s->frame.supersample = 4;
    stage_render(s);
    assert_pixel(s, 10, 20, 1, 1, 1, 2.0 / 16);
}

static void culling_follows_the_winding_and_any_mirror(void **state)
{
    stage *s = *state;
    toon_draw *draw = stage_add(s, SHAPE_QUAD);
    for (int i = 0; i < 8; i++) {
        const toon_vec3 scale = {i & 1 ? -1 : 1, i & 2 ? -1 : 1, i & 4 ? -1 : 1};
        draw->transform = toon_mat4_compose((toon_vec3){0}, (toon_vec3){0}, scale);
        const bool faces_us = scale.z > 0;
        s->material.cull = TOON_CULL_BACK;
        assert_int_equal(covered(s) > 0, faces_us);
        s->material.cull = TOON_CULL_FRONT;
        assert_int_equal(covered(s) > 0, !faces_us);
        s->material.cull = TOON_CULL_NONE;
        assert_draws_grey(s, 1);
    }
}

static void the_nearer_wins_and_the_later_wins_a_tie(void **state)
{
    stage *s = *state;
    stage_add_rect(s, 0, 0, 64, 64, 0)->material = stage_paint(s, red);
    stage_add_rect(s, 0, 0, 64, 64, 0)->material = stage_paint(s, green);
    for (s->frame.samples = 1; s->frame.samples <= 4; s->frame.samples += 3) {
        s->draws[1].transform.m[14] = 0;
        assert_draws(s, 0, 1, 0, 1);
        s->draws[1].transform.m[14] = -0.001f;
        assert_draws(s, 1, 0, 0, 1);
    }
}

static void depth_is_tested_at_each_sample(void **state)
{
    stage *s = *state;
    s->frame.samples = 4;
    stage_add(s, SHAPE_QUAD)->material = stage_paint(s, red);
    toon_draw *slanted = stage_add(s, SHAPE_QUAD); /* It cuts the first at x = 32.25 pixels. */
    slanted->material = stage_paint(s, green);
    slanted->transform = turn(0, 45, 0, 1);
    slanted->transform.m[12] = 0.25f / 32;
    assert_draws(s, 0.75, 0.25, 0, 1);
}

static void triangles_are_cut_at_the_near_and_far_planes(void **state)
{
    stage *s = *state;
    stage_add(s, SHAPE_QUAD)->transform = turn(0, 45, 0, 2); /* z = -x. */
    s->frame.camera.near_plane = 4.75f;
    s->frame.camera.far_plane = 5.5f;
    assert_near(covered(s), 24 * 64, 0);
    assert_clear(s, 23, 5);
    assert_clear(s, 48, 5);
}

static void the_field_of_view_is_vertical(void **state)
{
    stage *s = *state;
    s->target.width = 128;
    s->frame.camera = (toon_camera){.eye = {0, 0, 4}, .fov_y = 90};
    stage_add(s, SHAPE_QUAD);
    assert_near(covered(s), 16 * 16, 0);
    assert_grey(s, 56, 24, 1);
}

/* The eye is 1 above the floor and looks along -Z. Red is x / 40 + 1/2, and green z / 40 + 1/2. */
static void assert_floor_matches_rays(stage *s, const float corners[3][2])
{
    float positions[3][3], colors[3][4];
    for (int i = 0; i < 3; i++) {
        const float x = corners[i][0], z = corners[i][1];
        memcpy(positions[i], (const float[]){x, -1, z}, sizeof positions[i]);
        memcpy(colors[i], (const float[]){x / 40 + 0.5f, z / 40 + 0.5f, 0, 1}, sizeof colors[i]);
    }
    const toon_mesh_desc desc = {.vertex_count = 3, .positions = *positions, .colors = *colors};
    s->draw_count = 0;
    stage_add_mesh(s, stage_mesh(s, &desc));
    stage_render(s);

    int inside_count = 0;
    for (int i = 0; i < STAGE_SIZE * STAGE_SIZE; i++) {
        const int column = i % STAGE_SIZE, row = i / STAGE_SIZE;
        const double z = 1 / (1 - 2 * centre(row)), x = (1 - 2 * centre(column)) * z;
        double inside = z < 0 ? INFINITY : -INFINITY;
        for (int k = 0; k < 3; k++) {
            const float *a = corners[k], *b = corners[(k + 1) % 3];
            inside = fmin(inside, (b[1] - a[1]) * (x - a[0]) - (b[0] - a[0]) * (z - a[1]));
        }
        if (inside > 0.5) {
            assert_pixel(s, column, row, x / 40 + 0.5, z / 40 + 0.5, 0, 1);
            inside_count++;
        } else if (inside < -0.5) {
            assert_clear(s, column, row);
        }
    }
    assert_true(inside_count > 100);
}

static void a_floor_is_perspective_correct_with_corners_behind_the_eye(void **state)
{
    stage *s = *state;
    s->frame.camera = (toon_camera){.target = {0, 0, -1}, .fov_y = 90, .near_plane = 0.1f};
    s->material.unlit = s->material.tint_by_vertex_color = true;
    assert_floor_matches_rays(s, (const float[][2]){{-2, -1.5f}, {2, -1.5f}, {1, -18}});
    assert_floor_matches_rays(s, (const float[][2]){{0, 9}, {8, -15}, {-7, -12}});
    assert_floor_matches_rays(s, (const float[][2]){{-9, 4}, {6, 15}, {1, -18}});
    assert_floor_matches_rays(s, (const float[][2]){{-9, 0}, {9, 0}, {1, -18}});
}

static void assert_blended_once_everywhere(stage *s)
{
    for (s->frame.samples = 1; s->frame.samples <= 4; s->frame.samples += 3) {
        stage_render(s);
        for (int i = 0; i < STAGE_SIZE * STAGE_SIZE; i++) {
            assert_pixel(s, i % STAGE_SIZE, i / STAGE_SIZE, 1, 1, 1, 0.5);
        }
    }
}

static void a_fan_through_pixel_centres_is_blended_once(void **state)
{
    stage *s = *state;
    s->material = *stage_paint(s, half_white);
    s->material.cull = TOON_CULL_NONE;
    const float rim[] = {0, 0,  0, 2, 0,  0,  2, 2, 0,  0, 2, 0,  -2, 2,
                         0, -2, 0, 0, -2, -2, 0, 0, -2, 0, 2, -2, 0};
    uint32_t indices[8][3];
    for (uint32_t winding = 0; winding < 2; winding++) {
        for (uint32_t i = 0; i < 8; i++) {
            indices[i][0] = 0;
            indices[i][1 + winding] = 1 + i;
            indices[i][2 - winding] = 1 + (i + 1) % 8;
        }
        const toon_mesh_desc desc = {
            .vertex_count = 9, .positions = rim, .indices = *indices, .index_count = 24};
        s->draw_count = 0;
        stage_add_mesh(s, stage_mesh(s, &desc))->transform = place(1.0f / 64, 1.0f / 64, 0, 1);
        assert_blended_once_everywhere(s);
    }
}

/* Cells go from far larger than the frame to smaller than a pixel. On even seeds the corners lie on
 * eighths of a pixel, so that many edges pass through samples. */
static void shared_edges_of_random_grids_are_drawn_once(void **state)
{
    (void)state;
    const int details[] = {2, 3, 7, 16, 40, 100};
    for (uint32_t seed = 0; seed < 24; seed++) {
        random_source random = {seed};
        const int detail = details[seed / 4];
        const float size = detail < 7 ? 30 : 1.25f, jitter = 0.3f / (float)detail;
        const shape grid = shape_make(SHAPE_QUAD, detail);
        for (size_t i = 0; i < 3 * grid.desc.vertex_count; i++) {
            const float moved = size * (grid.positions[i] + random_float(&random, -jitter, jitter));
            grid.positions[i] = seed % 2 ? moved : roundf(moved * 256) / 256;
        }
        stage *s = stage_create();
        s->frame.camera.eye.z = 50;
        s->material = *stage_paint(s, half_white);
        stage_add_mesh(s, stage_take_shape(s, grid));
        assert_blended_once_everywhere(s);
        stage_destroy(s);
    }
}

/* Many of its triangles are cut by the near plane or the sides. */
static void a_closed_mesh_round_the_eye_is_drawn_once(void **state)
{
    stage *s = *state;
    s->material = *stage_paint(s, half_white);
    s->material.cull = TOON_CULL_FRONT;
    s->frame.camera = (toon_camera){.target = {0, 0, -1}, .fov_y = 120, .near_plane = 0.001f};
    const toon_mesh *meshes[] = {stage_shape(s, SHAPE_CUBE), stage_shape(s, SHAPE_SPHERE)};
    toon_draw *draw = stage_add_mesh(s, NULL);
    random_source random = {1};
    for (int i = 0; i < 40; i++) {
        draw->mesh = meshes[i % 2];
        const toon_vec3 position = random_vec3(&random, -0.5f, 0.5f);
        draw->transform =
            toon_mat4_compose(position, random_vec3(&random, 0, 360), (toon_vec3){1, 1, 1});
        assert_blended_once_everywhere(s);
    }
}

static void a_huge_triangle_keeps_its_edge(void **state)
{
    stage *s = *state;
    const float positions[] = {-1e5f, -1e5f, 0, 1e5f, -1e5f, 0, 1e5f, 1e5f, 0};
    stage_add_mesh(s, stage_mesh(s, &(toon_mesh_desc){.vertex_count = 3, .positions = positions}));
    assert_near(covered(s), 64 * 32, 32); /* The diagonal runs through 64 centres. */
    assert_grey(s, 63, 1, 1);
    assert_clear(s, 62, 0);
}

static void triangles_of_no_area_draw_nothing(void **state)
{
    stage *s = *state;
    const float positions[] = {-1, -1, 0, 0, 0, 0, 1, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0};
    stage_add_mesh(s, stage_mesh(s, &(toon_mesh_desc){.vertex_count = 6, .positions = positions}));
    stage_add(s, SHAPE_CUBE)->transform = place(0, 0, 0, 0);
    s->material.cull = TOON_CULL_NONE;
    assert_near(covered(s), 0, 0);
}

static void a_cube_looks_the_same_at_any_scale(void **state)
{
    stage *s = *state;
    toon_draw *draw = stage_add(s, SHAPE_CUBE);
    const float scales[] = {1, 1e-6f, 1e6f};
    double area = 0, light = 0;
    for (int i = 0; i < 3; i++) {
        draw->transform = turn(20, 30, 0, scales[i]);
        s->frame.camera = (toon_camera){.eye = {0, 0, 7 * scales[i]}};
        if (i == 0) {
            area = covered(s);
            light = stage_total(s, TOON_CHANNEL_R);
        }
        assert_near(covered(s), area, 2);
        assert_near(stage_total(s, TOON_CHANNEL_R), light, 2);
    }
    assert_in_range(area, 1000, 3000);
}

static void a_camera_may_look_straight_down_or_up(void **state)
{
    stage *s = *state;
    stage_add(s, SHAPE_CUBE)->transform = place(0, 0, -0.5f, 0.25f);
    for (int side = -1; side <= 1; side += 2) {
        s->frame.camera.eye = (toon_vec3){0, 5 * (float)side, 0};
        assert_near(covered(s), 16 * 16, 0);
        assert_grey(s, 32, 16, 0.5); /* -Z is up. */
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        stage_test(top_and_left_edges_own_the_centres_on_them),
        stage_test(positions_have_eight_sub_pixel_bits),
        stage_test(the_four_samples_lie_on_a_rotated_grid),
        stage_test(a_pixel_is_shaded_at_its_centre_even_outside_the_triangle),
        stage_test(supersampling_averages_a_finer_grid),
        stage_test(culling_follows_the_winding_and_any_mirror),
        stage_test(the_nearer_wins_and_the_later_wins_a_tie),
        stage_test(depth_is_tested_at_each_sample),
        stage_test(triangles_are_cut_at_the_near_and_far_planes),
        stage_test(the_field_of_view_is_vertical),
        stage_test(a_floor_is_perspective_correct_with_corners_behind_the_eye),
        stage_test(a_fan_through_pixel_centres_is_blended_once),
        cmocka_unit_test(shared_edges_of_random_grids_are_drawn_once),
        stage_test(a_closed_mesh_round_the_eye_is_drawn_once),
        stage_test(a_huge_triangle_keeps_its_edge),
        stage_test(triangles_of_no_area_draw_nothing),
        stage_test(a_cube_looks_the_same_at_any_scale),
        stage_test(a_camera_may_look_straight_down_or_up),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
