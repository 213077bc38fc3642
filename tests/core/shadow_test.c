/* Cast shadows. The light comes from +X +Z at 45 degrees, so a shadow falls as far to the left as
 * its caster stands above the wall. */
#include "support/stage.h"

#include <stdlib.h>
#include <string.h>

static const double lit = 0.5 + 0.5 * 0.70710678;

/* The caster's shadow covers pixels 8 to 24 across, and 16 to 48 down. Returns its material. */
static toon_material *wall_and_caster(stage *s)
{
    stage_light_at(s, sqrt(0.5));
    s->frame.lights[0].shadows = true;
    s->material.half_lambert = TOON_HALF_LAMBERT_WRAPPED;
    stage_add(s, SHAPE_QUAD);
    toon_material *caster = stage_material(s);
    stage_add_rect(s, 40, 16, 56, 48, 1)->material = caster;
    return caster;
}

static void assert_shadow(stage *s, bool falls)
{
    stage_render(s);
    assert_grey(s, 16, 32, falls ? 0 : lit);
}

static void a_shadow_sets_d_to_minus_one(void **state)
{
    stage *s = *state;
    wall_and_caster(s);
    assert_shadow(s, true);

    s->material.half_lambert = TOON_HALF_LAMBERT_CLAMPED;
    s->material.bias.value = -0.1f;
    s->frame.ambient = (toon_rgb){0.2f, 0, 0};
    stage_render(s);
    assert_pixel(s, 16, 32, 0.6, 0.4, 0.4, 1);
}

static void its_edges_are_crisp_at_any_scale_and_place(void **state)
{
    stage *s = *state;
    wall_and_caster(s);
    const toon_mat4 placed[] = {s->draws[0].transform = place(0, 0, 0, 1), s->draws[1].transform};
    const float scales[] = {1, 1e-6f, 1e6f, 1};
    for (int i = 0; i < 4; i++) {
        const float away = i == 3 ? 500 : 0;
        for (int draw = 0; draw < 2; draw++) {
            for (int k = 0; k < 15; k++) {
                s->draws[draw].transform.m[k] = placed[draw].m[k] * scales[i];
            }
            s->draws[draw].transform.m[12] += away;
        }
        s->frame.camera = (toon_camera){
            .eye = {away, 0, 5 * scales[i]}, .target = {away, 0, 0}, .ortho_height = 2 * scales[i]};
        stage_render(s);
        for (int p = 0; p < STAGE_SIZE * STAGE_SIZE; p++) {
            const int x = p % STAGE_SIZE, y = p / STAGE_SIZE;
            const double outside = fmax(fabs(x - 15.5) - 8, fabs(y - 31.5) - 16);
            if (fabs(outside) > 1) {
                assert_grey(s, x, y, outside < 0 ? 0 : lit);
            }
        }
    }
}

/* Unsmoothed, the edge would move by a whole pixel at a time. It should move by 0.14 a row, and the
 * map places it to a quarter of a texel: 0.5 pixels on this wall. */
static void a_slanted_edge_is_smooth_even_under_a_hard_band(void **state)
{
    stage *s = *state;
    wall_and_caster(s);
    s->draws[1].transform =
        toon_mat4_compose((toon_vec3){0.5f, 0, 1}, (toon_vec3){0, 0, 8}, (toon_vec3){0.3f, 2, 1});
    s->material.banding = toon_banding_step(0.7f);
    s->material.antialias = true;
    stage_render(s);
    double before = 0;
    for (int y = 12; y < 52; y++) {
        double light = 0;
        for (int x = 16; x < 34; x++) {
            light += stage_pixel(s, x, y)[0] / 255.0;
        }
        assert_true(light > 1 && light < 17);
        assert_true(y == 12 || fabs(light - before) < 0.4);
        before = light;
    }
}

static void casting_and_receiving_can_be_turned_off(void **state)
{
    stage *s = *state;
    toon_material *caster = wall_and_caster(s);
    caster->cast_shadows = false;
    assert_shadow(s, false);
    caster->cast_shadows = true;
    s->material.receive_shadows = false;
    assert_shadow(s, false);
    s->material.receive_shadows = true;
    s->frame.lights[0].shadows = false;
    assert_shadow(s, false);
}

static void both_sides_cast_and_so_does_what_is_out_of_view(void **state)
{
    stage *s = *state;
    wall_and_caster(s);
    s->draws[1].transform.m[10] = -1;
    assert_shadow(s, true);
    s->draws[1].transform.m[12] += 9;
    s->draws[1].transform.m[14] += 9;
    assert_shadow(s, true);
}

static void cutouts_cast_through_their_alpha_and_blends_not_at_all(void **state)
{
    stage *s = *state;
    toon_material *caster = wall_and_caster(s);
    const uint8_t top_only[] = {255, 255, 255, 255, 255, 255, 255, 0};
    caster->base_map = stage_map(s, 1, 2, top_only, TOON_MIPS_NONE);
    caster->alpha = TOON_ALPHA_MASK;
    stage_render(s);
    assert_grey(s, 16, 24, 0);
    assert_grey(s, 16, 40, lit);

    caster->alpha = TOON_ALPHA_BLEND;
    stage_render(s);
    assert_grey(s, 16, 24, lit);
}

/* The map leaves out the far side of a solid, but an open box casts with whichever side is lit. */
static void a_box_casts_whether_closed_open_or_inside_out(void **state)
{
    stage *s = *state;
    wall_and_caster(s);
    s->draws[1].transform = place(0.5f, 0, 1, 0.25f);
    for (int kind = 0; kind < 3; kind++) {
        shape box = shape_make(SHAPE_CUBE, 1);
        uint32_t indices[36];
        memcpy(indices, box.desc.indices, sizeof indices);
        box.desc.indices = indices;
        for (size_t i = 0; kind > 0 && i < box.desc.index_count; i += 3) {
            uint32_t *corners = &indices[i];
            const float *normal = &box.normals[3 * corners[0]];
            const bool lit_side = normal[0] + normal[2] > 0.5f;
            const uint32_t second = corners[1];
            if (kind == 1 || lit_side) {
                corners[1] = kind == 1 ? corners[2] : corners[0];
                corners[2] = second;
            }
        }
        s->draws[1].mesh = stage_take_shape(s, box);
        assert_shadow(s, true);
    }
}

static void outlines_do_not_cast(void **state)
{
    stage *s = *state;
    toon_material *caster = wall_and_caster(s);
    caster->outline.width.value = 0.2f;
    caster->outline.units = TOON_OUTLINE_WORLD;
    s->draws[1].mesh = stage_shape(s, SHAPE_SPHERE);
    s->draws[1].transform = place(0.5f, 0, 1, 0.25f);
    assert_shadow(s, true);
    assert_grey(s, 16, 32 + 10, lit);
}

static void each_light_has_its_own_shadow(void **state)
{
    stage *s = *state;
    wall_and_caster(s);
    s->frame.light_count = 2;
    s->frame.lights[0].color = (toon_rgb){1, 0, 0};
    s->frame.lights[1] = s->frame.lights[0];
    s->frame.lights[1].color = (toon_rgb){0, 1, 0};
    s->frame.lights[1].vector = (toon_vec3){0, 1, 1};
    stage_render(s);
    assert_pixel(s, 16, 32, 0, lit, 0, 1);
    assert_pixel(s, 48, 56, lit, 0, 0, 1);
}

static void shadows_fall_only_within_given_bounds(void **state)
{
    stage *s = *state;
    wall_and_caster(s);
    s->frame.shadow_bounds = (toon_box){{-1, 0.1f, -0.1f}, {1, 1, 1.1f}};
    stage_render(s);
    assert_grey(s, 16, 22, 0);
    assert_grey(s, 16, 45, lit);
}

static void a_shadow_starts_at_the_foot_of_its_caster(void **state)
{
    stage *s = *state;
    wall_and_caster(s);
    s->draws[1].mesh = stage_shape(s, SHAPE_CUBE);
    s->draws[1].transform = place(0.25f, 0, 0.25f, 0.25f);
    stage_render(s);
    assert_grey(s, 31, 32, 0);
}

static void a_lone_sphere_looks_as_it_does_without_shadows(void **state)
{
    stage *s = *state;
    s->target.width = s->target.height = 160;
    stage_add(s, SHAPE_SPHERE)->transform = turn(20, 10, 30, 0.95f);
    static uint8_t plain[4 * STAGE_MAX_PIXELS];
    const float thresholds[] = {0.75f, 0.6f, 0.52f};
    for (int i = 0; i < 3 * 3; i++) {
        s->material.banding = toon_banding_step(thresholds[i % 3]);
        s->material.antialias = true;
        const int light = i / 3;
        stage_light_at(s, 0.6 - 0.5 * light);
        stage_render(s);
        memcpy(plain, s->pixels, sizeof plain);
        s->frame.lights[0].shadows = true;
        stage_render(s);
        for (size_t at = 0; at < sizeof plain; at++) {
            assert_true(abs(s->pixels[at] - plain[at]) <= 2);
        }
    }
}

/* Artists point a face's normals forward. Where it does face the light, all of it stays lit. */
static void bent_normals_bring_no_acne(void **state)
{
    stage *s = *state;
    s->target.width = s->target.height = 160;
    shape ball = shape_make(SHAPE_SPHERE, 32);
    for (size_t i = 0; i < 3 * ball.desc.vertex_count; i++) {
        ball.normals[i] = i % 3 == 2 ? 1 : 0;
    }
    stage_add_mesh(s, stage_take_shape(s, ball));
    stage_light_at(s, sqrt(0.5));
    s->frame.lights[0].shadows = s->material.antialias = true;
    s->material.banding = toon_banding_step(0.7f);
    stage_render(s);
    for (int p = 0; p < 160 * 160; p++) {
        const int column = p % 160, row = p / 160;
        const double x = (column - 79.5) / 80, y = (row - 79.5) / 80;
        if (hypot(x, y) < 0.95 && (x + sqrt(1 - x * x - y * y)) * sqrt(0.5) > 0.12) {
            assert_grey(s, column, row, 1);
        }
    }
}

static void a_lone_wall_has_no_acne_at_any_angle(void **state)
{
    stage *s = *state;
    stage_add(s, SHAPE_QUAD)->transform = turn(0, 0, 30, 2);
    s->material.half_lambert = TOON_HALF_LAMBERT_WRAPPED;
    const double cosines[] = {1, 0.7, 0.3, 0.1, 0.03};
    for (int i = 0; i < 5; i++) {
        stage_light_at(s, cosines[i]);
        s->frame.lights[0].shadows = true;
        stage_render(s);
        for (int p = 0; p < STAGE_SIZE * STAGE_SIZE; p++) {
            assert_grey(s, p % STAGE_SIZE, p / STAGE_SIZE, 0.5 + 0.5 * cosines[i]);
        }
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        stage_test(a_shadow_sets_d_to_minus_one),
        stage_test(its_edges_are_crisp_at_any_scale_and_place),
        stage_test(a_slanted_edge_is_smooth_even_under_a_hard_band),
        stage_test(casting_and_receiving_can_be_turned_off),
        stage_test(both_sides_cast_and_so_does_what_is_out_of_view),
        stage_test(cutouts_cast_through_their_alpha_and_blends_not_at_all),
        stage_test(a_box_casts_whether_closed_open_or_inside_out),
        stage_test(outlines_do_not_cast),
        stage_test(each_light_has_its_own_shadow),
        stage_test(shadows_fall_only_within_given_bounds),
        stage_test(a_shadow_starts_at_the_foot_of_its_caster),
        stage_test(a_lone_sphere_looks_as_it_does_without_shadows),
        stage_test(bent_normals_bring_no_acne),
        stage_test(a_lone_wall_has_no_acne_at_any_angle),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
