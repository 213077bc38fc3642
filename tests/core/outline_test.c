/* The inverted hull. Surfaces are green and outlines red, so that each channel's total is an area.
 */
#include "support/stage.h"

#define PI 3.141592653589793

/* Its radius is 16 pixels. */
static stage *inked(void **state, shape_kind kind, float width)
{
    stage *s = *state;
    s->frame.samples = 4;
    s->material.banding = toon_banding_step(0);
    s->material.base_color = (toon_rgba){0, 1, 0, 1};
    s->material.outline.color = (toon_rgb){1, 0, 0};
    s->material.outline.width.value = width;
    stage_add(s, kind)->transform = place(0, 0, 0, 0.5f);
    return s;
}

/* How far the ink reaches beyond a round surface, in pixels. */
static double ring_width(stage *s)
{
    s->target.premultiplied = true;
    stage_render(s);
    return sqrt(stage_total(s, TOON_CHANNEL_A) / PI) - sqrt(stage_total(s, TOON_CHANNEL_G) / PI);
}

static void a_width_in_pixels_holds_at_any_distance_shape_and_supersample(void **state)
{
    stage *s = inked(state, SHAPE_SPHERE, 3);
    assert_near(ring_width(s), 3, 0.1);
    assert_draws(s, 0, 1, 0, 1);
    assert_pixel(s, 49, 32, 1, 0, 0, 1);

    s->target.width = 150;
    assert_near(ring_width(s), 3, 0.1);
    s->frame.camera = (toon_camera){.eye = {0, 0, 4}};
    assert_near(ring_width(s), 3, 0.1);
    s->frame.camera.eye.z = 8;
    assert_near(ring_width(s), 3, 0.1);
    s->frame.supersample = 2;
    assert_near(ring_width(s), 3, 0.1);
}

static void world_units_ignore_the_object_scale(void **state)
{
    stage *s = inked(state, SHAPE_SPHERE, 0.125f);
    s->material.outline.units = TOON_OUTLINE_WORLD;
    assert_near(ring_width(s), 4, 0.1);
    s->frame.camera.ortho_height = 4;
    assert_near(ring_width(s), 2, 0.1);
}

static void height_units_are_shares_of_the_frame(void **state)
{
    stage *s = inked(state, SHAPE_SPHERE, 1.0f / 16);
    s->material.outline.units = TOON_OUTLINE_HEIGHT;
    s->target.width = 100;
    assert_near(ring_width(s), 4, 0.1);
    s->frame.camera = (toon_camera){.eye = {0, 0, 8}};
    assert_near(ring_width(s), 4, 0.1);
}

static void the_width_is_a_control_read_at_each_vertex(void **state)
{
    stage *s = inked(state, SHAPE_SPHERE, 1);
    s->material.outline.width.source = TOON_CONTROL_VERTEX_COLOR;
    s->material.outline.width.channel = TOON_CHANNEL_B;
    s->material.outline.width.scale = 8;
    assert_near(ring_width(s), 1 + 8 * 0.25, 0.1);

    s->material.outline.width = (toon_control){
        .source = TOON_CONTROL_MAP, .map = stage_flat_map(s, 102, 0, 0, 0), .scale = 10};
    assert_near(ring_width(s), 4, 0.1);
}

/* Every pixel next to the surface must be surface or ink. */
static bool is_closed(stage *s)
{
    s->frame.samples = 1;
    stage_render(s);
    bool closed = true;
    for (int i = 0; i < 62 * 62 * 9; i++) {
        const int x = 1 + i / 9 % 62, y = 1 + i / 9 / 62;
        const uint8_t *beside = stage_pixel(s, x + i % 3 - 1, y + i / 3 % 3 - 1);
        closed = closed && (stage_pixel(s, x, y)[1] == 0 || beside[3] == 255);
    }
    return closed;
}

static void a_cube_is_closed_at_every_corner(void **state)
{
    stage *s = inked(state, SHAPE_CUBE, 4);
    for (int i = 0; i < 8; i++) {
        s->draws[0].transform = turn(25 * (float)i, 35 * (float)i, 10 * (float)i, 0.4f);
        assert_true(is_closed(s));
    }
    s->material.outline.vertex_normals = true;
    assert_false(is_closed(s));
}

static void a_mirror_keeps_the_hull_outside(void **state)
{
    stage *s = inked(state, SHAPE_SPHERE, 3);
    s->draws[0].transform.m[0] *= -1;
    assert_near(ring_width(s), 3, 0.1);
    assert_draws(s, 0, 1, 0, 1);
}

static void the_surface_tints_it_as_lit_by_the_outward_normal(void **state)
{
    stage *s = inked(state, SHAPE_SPHERE, 4);
    stage_light_at(s, 0);
    s->material.banding = toon_banding_step(0.6f);
    s->material.base_color = (toon_rgba){0.6f, 1, 1, 0.3f};
    s->material.sss_color = (toon_rgb){0.2f, 1, 1};
    s->material.outline.light_mix = 0.5f;
    stage_render(s);
    assert_pixel(s, 49, 32, 0.8, 0, 0, 1);
    assert_pixel(s, 14, 32, 0.6, 0, 0, 1);
}

static void the_hull_takes_the_alpha_test(void **state)
{
    stage *s = inked(state, SHAPE_SPHERE, 4);
    s->material.alpha = TOON_ALPHA_MASK;
    const uint8_t top_only[] = {255, 255, 255, 255, 255, 255, 255, 0};
    s->material.base_map = stage_map(s, 1, 2, top_only, TOON_MIPS_NONE);
    s->material.base_map.wrap_v = TOON_WRAP_CLAMP;
    stage_render(s);
    assert_pixel(s, 32, 14, 1, 0, 0, 1);
    assert_clear(s, 32, 40);
    assert_clear(s, 32, 49);
}

static void the_hull_of_a_blended_surface_is_blended(void **state)
{
    stage *s = inked(state, SHAPE_SPHERE, 4);
    s->material.alpha = TOON_ALPHA_BLEND;
    s->material.base_color.a = 0.4f;
    stage_render(s);
    assert_pixel(s, 49, 32, 1, 0, 0, 0.4);
}

static void a_hull_shows_when_its_surface_is_out_of_view(void **state)
{
    stage *s = inked(state, SHAPE_SPHERE, 6);
    s->draws[0].transform = place(1.55f, 0, 0, 0.5f);
    s->target.ids = s->ids;
    stage_render(s);
    assert_pixel(s, 62, 32, 1, 0, 0, 1);
    assert_int_equal(s->ids[32 * STAGE_SIZE + 62], 1);
}

static void a_nearer_surface_hides_the_hull(void **state)
{
    stage *s = inked(state, SHAPE_SPHERE, 4);
    stage_add_rect(s, 32, 0, 64, 64, 0.1f)->material = stage_paint(s, (toon_rgba){0, 0, 1, 1});
    stage_add_rect(s, 0, 0, 32, 64, -0.6f)->material = s->draws[1].material;
    stage_render(s);
    assert_pixel(s, 49, 32, 0, 0, 1, 1);
    assert_pixel(s, 14, 32, 1, 0, 0, 1);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        stage_test(a_width_in_pixels_holds_at_any_distance_shape_and_supersample),
        stage_test(world_units_ignore_the_object_scale),
        stage_test(height_units_are_shares_of_the_frame),
        stage_test(the_width_is_a_control_read_at_each_vertex),
        stage_test(a_cube_is_closed_at_every_corner),
        stage_test(a_mirror_keeps_the_hull_outside),
        stage_test(the_surface_tints_it_as_lit_by_the_outward_normal),
        stage_test(the_hull_takes_the_alpha_test),
        stage_test(the_hull_of_a_blended_surface_is_blended),
        stage_test(a_hull_shows_when_its_surface_is_out_of_view),
        stage_test(a_nearer_surface_hides_the_hull),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
