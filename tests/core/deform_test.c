/* Skins, morphs and updates, each against the picture that a plain transform gives. */
#include "support/stage.h"

#include <stdlib.h>
#include <string.h>

/* The quad at a quarter of its size: 16 pixels square, in the middle. */
static shape small_quad(void)
{
    const shape quad = shape_make(SHAPE_QUAD, 1);
    for (int i = 0; i < 12; i++) {
        quad.positions[i] /= 4;
    }
    return quad;
}

static void assert_square_at(stage *s, int left, int top)
{
    stage_render(s);
    assert_near(stage_total(s, TOON_CHANNEL_A), 16 * 16, 0);
    assert_int_equal(stage_pixel(s, left, top)[3], 255);
    assert_int_equal(stage_pixel(s, left + 15, top + 15)[3], 255);
}

static const float rightward[] = {1, 0, 0, 1, 0, 0, 1, 0, 0, 1, 0, 0};
static const float upward[] = {0, 1, 0, 0, 1, 0, 0, 1, 0, 0, 1, 0};

static void add_two_joints(stage *s, toon_draw *draw, toon_mat4 first, toon_mat4 second)
{
    s->joints[0] = first;
    s->joints[1] = second;
    draw->joints = s->joints;
    draw->joint_count = 2;
}

/* Each vertex is a quarter joint 0 and three quarters joint 1, by weights that do not sum to 1. */
static shape skinned_quad(void)
{
    static const uint16_t joints[] = {0, 1, 1, 0, 0, 1, 1, 0};
    static const float weights[] = {1, 3, 3, 1, 0.1f, 0.3f, 0.75f, 0.25f};
    shape quad = small_quad();
    quad.desc.joints_per_vertex = 2;
    quad.desc.joints = joints;
    quad.desc.weights = weights;
    return quad;
}

static void morphs_add_up_with_unclamped_weights(void **state)
{
    stage *s = *state;
    shape quad = small_quad();
    quad.desc.morph_targets =
        (const toon_morph_target[]){{.positions = rightward}, {.positions = upward}};
    quad.desc.morph_target_count = 2;
    toon_draw *draw = stage_add_mesh(s, stage_take_shape(s, quad));
    assert_square_at(s, 24, 24);

    draw->transform = place(-2, 0, 0, 1); /* Out of view, until the morph brings it back. */
    draw->morph_weights = (const float[]){2.5f, -0.25f};
    assert_square_at(s, 40, 32);
}

static void a_morph_turns_the_normals(void **state)
{
    stage *s = *state;
    shape quad = small_quad();
    quad.desc.morph_targets = &(toon_morph_target){.normals = rightward};
    quad.desc.morph_target_count = 1;
    stage_add_mesh(s, stage_take_shape(s, quad))->morph_weights = (const float[]){0.75f};
    assert_draws_grey(s, 0.9); /* (0.75, 0, 1) is along (0.6, 0, 0.8). */
}

static void joints_blend_by_normalised_weights(void **state)
{
    stage *s = *state;
    toon_draw *draw = stage_add_mesh(s, stage_take_shape(s, skinned_quad()));
    assert_square_at(s, 24, 24);

    draw->transform = place(-3, 0, 0, 1);
    add_two_joints(s, draw, place(0, 1, 0, 1), place(4.5f, 0, 0, 1));
    assert_square_at(s, 24 + 12, 24 - 8);
}

static void morphs_come_first_then_joints_then_the_transform(void **state)
{
    stage *s = *state;
    shape quad = skinned_quad();
    quad.desc.morph_targets = &(toon_morph_target){.positions = rightward};
    quad.desc.morph_target_count = 1;
    toon_draw *draw = stage_add_mesh(s, stage_take_shape(s, quad));
    draw->morph_weights = (const float[]){0.5f};
    add_two_joints(s, draw, turn(0, 0, 90, 1), turn(0, 0, 90, 1));
    draw->transform = place(-0.25f, 0, 0, 1);
    assert_square_at(s, 24 - 8, 24 - 16);
}

static void a_skinned_mesh_is_lit_outlined_and_shadowed_in_its_pose(void **state)
{
    enum {
        VERTICES = 6 * 4
    };
    stage *s = *state;
    shape cube = shape_make(SHAPE_CUBE, 1);
    uint16_t joints[VERTICES];
    float weights[VERTICES];
    for (int i = 0; i < VERTICES; i++) {
        weights[i] = joints[i] = 1;
    }
    cube.desc.joints_per_vertex = 1;
    cube.desc.joints = joints;
    cube.desc.weights = weights;
    toon_draw *draw = stage_add_mesh(s, stage_take_shape(s, cube));
    stage_add_rect(s, 0, 0, 64, 64, -0.6f);
    stage_light_at(s, 0.8);
    s->frame.lights[0].shadows = true;
    s->material.outline.width.value = 3;

    const toon_mat4 pose = toon_mat4_compose((toon_vec3){0.3f, 0, 0}, (toon_vec3){20, 50, 10},
                                             (toon_vec3){0.3f, 0.3f, 0.3f});
    draw->transform = pose;
    stage_render(s);
    uint8_t rigid[4 * STAGE_SIZE * STAGE_SIZE];
    memcpy(rigid, s->pixels, sizeof rigid);

    draw->transform = (toon_mat4){0};
    add_two_joints(s, draw, place(0, 0, 0, 1), pose);
    stage_render(s);
    int different = 0;
    for (size_t i = 0; i < sizeof rigid; i += 4) {
        different += abs(s->pixels[i] - rigid[i]) > 1;
    }
    assert_in_range(different, 0, 40); /* The shadow map may be fitted otherwise. */
}

static void an_update_replaces_only_the_arrays_given(void **state)
{
    stage *s = *state;
    const shape quad = small_quad();
    for (int i = 0; i < 4; i++) {
        quad.positions[3 * i] += 8;
    }
    toon_mesh *mesh = stage_mesh(s, &quad.desc);
    stage_add_mesh(s, mesh);
    for (int i = 0; i < 4; i++) {
        quad.positions[3 * i] -= 7.875f;
    }
    const toon_mesh_desc moved = {.vertex_count = 4, .positions = quad.positions};
    assert_ok(toon_mesh_update(mesh, &moved, &err));
    assert_square_at(s, 28, 24);
    assert_draws_grey(s, 1);
    assert_near(toon_mesh_bounds(mesh).max.x, 0.375, 0);

    const toon_mesh_desc turned = {.vertex_count = 4, .normals = upward};
    assert_ok(toon_mesh_update(mesh, &turned, &err));
    assert_square_at(s, 28, 24);
    assert_draws_grey(s, 0.5);

    quad.positions[0] = -1;
    quad.positions[11] = NAN;
    assert_fails(toon_mesh_update(mesh, &quad.desc, &err), TOON_ERROR_ARGUMENT, "positions");
    free(quad.positions);
    assert_square_at(s, 28, 24);
    assert_draws_grey(s, 0.5);
}

static void an_updated_mesh_draws_as_a_new_one(void **state)
{
    stage *s = *state;
    s->material.outline.width.value = 3;
    s->material.tint_by_vertex_color = true;
    toon_draw *draw = stage_add(s, SHAPE_SPHERE);
    draw->transform = turn(50, 0, 20, 0.8f);
    stage_render(s);

    const shape torus = shape_make(SHAPE_TORUS, 48);
    assert_ok(toon_mesh_update(s->meshes[0], &torus.desc, &err));
    stage_render(s);
    uint8_t updated[4 * STAGE_SIZE * STAGE_SIZE];
    memcpy(updated, s->pixels, sizeof updated);

    draw->mesh = stage_take_shape(s, torus);
    stage_render(s);
    assert_memory_equal(s->pixels, updated, sizeof updated);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        stage_test(morphs_add_up_with_unclamped_weights),
        stage_test(a_morph_turns_the_normals),
        stage_test(joints_blend_by_normalised_weights),
        stage_test(morphs_come_first_then_joints_then_the_transform),
        stage_test(a_skinned_mesh_is_lit_outlined_and_shadowed_in_its_pose),
        stage_test(an_update_replaces_only_the_arrays_given),
        stage_test(an_updated_mesh_draws_as_a_new_one),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
