/* The geometry that comes of an OBJ file: triangles, made normals and the origin. */
#include "base/maths.h"
#include "files/fixtures.h"
#include "mesh/mesh.h"
#include "support/random.h"

#include <math.h>
#include <stdlib.h>

static toon_vec3 at_corner(const toon_mesh *mesh, toon_stream stream, size_t index)
{
    return toon_vec3_load(mesh->streams[stream][mesh->indices[index]]);
}

static void assert_direction(toon_vec3 actual, toon_vec3 expected)
{
    const toon_vec3 unit = toon_vec3_normalize(expected);
    assert_near(toon_vec3_length(toon_vec3_sub(actual, unit)), 0, 2e-4);
}

/* The outline, from corner `start`, in the plane across `axis`; backwards if `flip`. */
static toon_model *load_face(const toon_vec2 *points, size_t count, size_t start, size_t axis,
                             bool flip)
{
    buffer text = {0};
    for (size_t i = 0; i < count; i++) {
        double p[3] = {0};
        p[(axis + 1) % 3] = points[i].x;
        p[(axis + 2) % 3] = points[i].y;
        buffer_print(&text, "v %.17g %.17g %.17g\n", p[0], p[1], p[2]);
    }
    buffer_print(&text, "f");
    for (size_t i = 0; i < count; i++) {
        buffer_print(&text, " %zu", (start + (flip ? count - i : i)) % count + 1);
    }
    toon_model *model = load_obj((char *)text.data, NULL);
    free(text.data);
    return model;
}

/* The signed areas of any triangulation add up to the face's. So if their sizes do too, none is
 * turned over, and none lies outside or over another. */
static void assert_filled(const toon_vec2 *points, size_t count, size_t start, size_t axis,
                          bool flip)
{
    double expected = 0;
    for (size_t i = 0; i < count; i++) {
        const toon_vec2 next = points[(i + 1) % count];
        expected += (points[i].x * next.y - points[i].y * next.x) / 2;
    }
    toon_model *model = load_face(points, count, start, axis, flip);
    const toon_mesh *mesh = model->parts[0].mesh;
    double area = 0;
    double facing = 0;
    for (size_t i = 0; i < 3 * mesh->triangle_count; i += 3) {
        const toon_vec3 origin = at_corner(mesh, TOON_STREAM_POSITION, i);
        const toon_vec3 twice =
            toon_vec3_cross(toon_vec3_sub(at_corner(mesh, TOON_STREAM_POSITION, i + 1), origin),
                            toon_vec3_sub(at_corner(mesh, TOON_STREAM_POSITION, i + 2), origin));
        area += toon_vec3_length(twice) / 2;
        facing += (twice.x + twice.y + twice.z) / 2;
    }
    assert_near(area, expected, 1e-5 * expected);
    assert_near(facing, flip ? -expected : expected, 1e-5 * expected);
    toon_model_destroy(model);
}

static void assert_filled_every_way(const toon_vec2 *points, size_t count)
{
    for (size_t i = 0; i < 6 * count; i++) {
        assert_filled(points, count, i / 6, i % 3, i % 6 >= 3);
    }
}

static void a_notch_stays_empty_from_every_starting_corner(void **state)
{
    (void)state;
    assert_filled_every_way((toon_vec2[]){{0, 0}, {2, 0}, {2, 1}, {1, 1}, {1, 2}, {0, 2}}, 6);
    assert_filled_every_way((toon_vec2[]){{0, 0}, {2, 1}, {4, 0}, {2, 4}}, 4);
}

static void repeated_and_straight_corners_do_no_harm(void **state)
{
    (void)state;
    assert_filled_every_way(
        (toon_vec2[]){
            {0, 0}, {1, 0}, {2, 0}, {2, 1}, {1, 1}, {1, 1}, {1, 2}, {0, 2}, {0, 1}, {0, 0}},
        10);
}

static void a_hole_at_the_end_of_a_slit_stays_empty(void **state)
{
    (void)state;
    assert_filled_every_way(
        (toon_vec2[]){
            {0, 0}, {3, 0}, {3, 3}, {0, 3}, {0, 0}, {1, 1}, {1, 2}, {2, 2}, {2, 1}, {1, 1}},
        10);
}

static void random_stars_and_skylines_are_filled_exactly(void **state)
{
    (void)state;
    random_source random = {2};
    for (int round = 0; round < 300; round++) {
        toon_vec2 points[82];
        const size_t half = 2 + (size_t)random_below(&random, 39);
        const size_t count = 2 * half + 2;
        for (size_t i = 0; i < count; i++) {
            const double degrees = 360.0 * (double)i / (double)count;
            const float radius = random_float(&random, 0.1f, 1);
            points[i] =
                (toon_vec2){radius * toon_cos_degrees(degrees), radius * toon_sin_degrees(degrees)};
        }
        assert_filled(points, count, 0, 2, false);

        /* On a grid, many corners are in line, and some are repeated. */
        points[0] = (toon_vec2){0, 0};
        points[1] = (toon_vec2){(float)half, 0};
        for (size_t i = 0; i < half; i++) {
            const float height = (float)(1 + random_below(&random, 4));
            points[2 + 2 * i] = (toon_vec2){(float)(half - i), height};
            points[3 + 2 * i] = (toon_vec2){(float)(half - i - 1), height};
        }
        assert_filled(points, count, (size_t)random_below(&random, (int)count), 2, false);
    }
}

static void a_concave_face_past_the_limit_is_refused(void **state)
{
    (void)state;
    buffer text = {0};
    buffer_print(&text, "v 0 0 0\nv 2 1 0\nv 4 0 0\nv 2 4 0\nf 1 2 3");
    for (int i = 3; i < 16385; i++) {
        buffer_print(&text, " 4");
    }
    assert_fails(try_obj((char *)text.data, NULL, &err), TOON_ERROR_LIMIT, "16385 corners");
    free(text.data);
}

/* Two faces meet along the Y axis. At the origin, the one that faces +Z has 90 degrees and the one
 * that faces +X has 45, but far more area. */
#define FOLD "v 0 0 0\nv 1 0 0\nv 0 1 0\nv 0 9 9\n"
#define FRONT "f 1 2 3\n"
#define SIDE "f 1 3 4\n"

static void assert_normal_at_origin(const char *text, toon_vec3 expected)
{
    toon_model *model = load_obj(text, NULL);
    assert_direction(at_corner(model->parts[0].mesh, TOON_STREAM_NORMAL, 0), expected);
    toon_model_destroy(model);
}

static void made_normals_weigh_faces_by_their_angles(void **state)
{
    (void)state;
    const toon_vec3 smooth = {45, 0, 90};
    assert_normal_at_origin("s 1\n" FOLD FRONT SIDE, smooth);
    assert_normal_at_origin("s 1\n" FOLD "g a\n" FRONT "g b\n" SIDE, smooth);
    assert_normal_at_origin("s 1\n" FOLD "vt 0 0\nvt 1 1\nf 1/1 2/1 3/1\nf 1/2 3/2 4/2\n", smooth);
    /* The origin is the notch of a dart here, with 270 degrees. */
    assert_normal_at_origin("s 1\n" FOLD "v -2 -2 0\nv 0 9 -9\nf 1 3 5 2\nf 1 6 3\n",
                            (toon_vec3){45, 0, 270});
}

static void smoothing_groups_split_made_normals(void **state)
{
    (void)state;
    const toon_vec3 flat = {0, 0, 1};
    assert_normal_at_origin(FOLD "s 1\n" FRONT "s 2\ns 1\n" SIDE, (toon_vec3){45, 0, 90});
    assert_normal_at_origin(FOLD "s 1\n" FRONT "s 2\n" SIDE, flat);
    assert_normal_at_origin(FOLD FRONT SIDE, flat); /* With no `s` line, 90 degrees is hard. */
    assert_normal_at_origin(FOLD "s off\n" FRONT SIDE, flat);
    assert_normal_at_origin(FOLD "s 0\n" FRONT SIDE, flat);
    assert_normal_at_origin(FOLD FRONT SIDE "s 1\n", flat);
    assert_normal_at_origin(FOLD "vn 0 1 0\ns off\nf 1//1 2 3\n", (toon_vec3){0, 1, 0});
}

static void an_outline_closes_where_groups_meet(void **state)
{
    (void)state;
    toon_model *model = load_obj(FOLD "s off\ng a\n" FRONT "g b\n" SIDE, NULL);
    for (size_t part = 0; part < 2; part++) {
        assert_direction(at_corner(model->parts[part].mesh, TOON_STREAM_HULL, 0),
                         (toon_vec3){1, 0, 1});
    }
    toon_model_destroy(model);
}

static void only_a_far_off_model_is_moved_to_the_origin(void **state)
{
    (void)state;
    toon_model *models[] = {
        load_obj("v 9999999.875 1e7 -1e7\nv 10000000.125 1e7 -1e7\nv 1e7 10000000.5 -1e7\nv 0 0 "
                 "0\nf 1 2 3\n",
                 NULL),
        load_obj("v -0.125 -0.25 0\nv 0.125 -0.25 0\nv 0 0.25 0\nf 1 2 3\n", NULL),
        load_obj("v 1000 0 0\nv 1001 0 0\nv 1000 1 0\nf 1 2 3\n", NULL),
    };
    assert_same_geometry(models[0], models[1]);
    assert_true(toon_mesh_bounds(models[2]->parts[0].mesh).min.x == 1000);
    for (size_t i = 0; i < 3; i++) {
        toon_model_destroy(models[i]);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_notch_stays_empty_from_every_starting_corner),
        cmocka_unit_test(repeated_and_straight_corners_do_no_harm),
        cmocka_unit_test(a_hole_at_the_end_of_a_slit_stays_empty),
        cmocka_unit_test(random_stars_and_skylines_are_filled_exactly),
        cmocka_unit_test(a_concave_face_past_the_limit_is_refused),
        cmocka_unit_test(made_normals_weigh_faces_by_their_angles),
        cmocka_unit_test(smoothing_groups_split_made_normals),
        cmocka_unit_test(an_outline_closes_where_groups_meet),
        cmocka_unit_test(only_a_far_off_model_is_moved_to_the_origin),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
