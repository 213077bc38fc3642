/* Normals made for a mesh that has none. */
#include "base/maths.h"
#include "mesh/normals.h"
#include "support/test.h"

/* Two triangles with no vertex in common, which meet along the Z axis. Their normals lie `degrees`
 * apart, either side of +Y. Returns the first one's normal on the ridge, and the second's. */
static void make_roof(float degrees, bool flip_second, toon_vec3 out[2])
{
    const float x = toon_cos_degrees(degrees / 2.0);
    const float y = -toon_sin_degrees(degrees / 2.0);
    const float positions[] = {0, 0, 0, 0, 0, 1, x, y, 0, 0, 0, 0, -x, y, 0, 0, 0, 1};
    const uint32_t indices[] = {0, 1, 2, 3, flip_second ? 5 : 4, flip_second ? 4 : 5};
    toon_mesh_desc desc = {
        .vertex_count = 6, .positions = positions, .indices = indices, .index_count = 6};
    toon_arena arena = {0};
    assert_true(toon_add_normals(&arena, &desc));
    for (size_t i = 0; i < 2; i++) {
        out[i] =
            toon_vec3_normalize(toon_vec3_load(&desc.normals[3 * (size_t)desc.indices[3 * i]]));
    }
    toon_arena_clear(&arena);
}

static void an_edge_is_hard_only_above_60_degrees(void **state)
{
    (void)state;
    toon_vec3 normals[2];
    make_roof(60, false, normals);
    assert_near(normals[0].y, 1, 1e-6);
    assert_near(normals[1].y, 1, 1e-6);
    make_roof(61, false, normals);
    assert_near(normals[0].x, toon_sin_degrees(30.5), 1e-6);
    assert_near(normals[1].x, -toon_sin_degrees(30.5), 1e-6);
}

static void a_face_wound_the_other_way_is_smoothed_on_its_own_front(void **state)
{
    (void)state;
    toon_vec3 normals[2];
    make_roof(40, true, normals);
    assert_near(normals[0].y, 1, 1e-6);
    assert_near(normals[1].y, -1, 1e-6);
}

static void a_split_vertex_keeps_its_attributes(void **state)
{
    (void)state;
    const float positions[] = {0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0, 1};
    const uint32_t indices[] = {0, 2, 1, 0, 1, 3, 0, 3, 2, 1, 2, 3};
    toon_mesh_desc desc = {.vertex_count = 4,
                           .positions = positions,
                           .indices = indices,
                           .index_count = 12,
                           .joints_per_vertex = 1,
                           .joints = (uint16_t[]){0, 1, 2, 3},
                           .weights = (float[]){1, 1, 1, 1},
                           .morph_targets = &(toon_morph_target){.positions = positions},
                           .morph_target_count = 1};
    toon_arena arena = {0};
    assert_true(toon_add_normals(&arena, &desc));
    assert_int_equal(desc.vertex_count, 12);
    for (size_t i = 0; i < 12; i++) {
        const size_t vertex = desc.indices[i];
        const float *place = &positions[3 * (size_t)indices[i]];
        assert_int_equal(desc.joints[vertex], indices[i]);
        assert_memory_equal(&desc.positions[3 * vertex], place, sizeof(float[3]));
        assert_memory_equal(&desc.morph_targets[0].positions[3 * vertex], place, sizeof(float[3]));
    }
    toon_arena_clear(&arena);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_edge_is_hard_only_above_60_degrees),
        cmocka_unit_test(a_face_wound_the_other_way_is_smoothed_on_its_own_front),
        cmocka_unit_test(a_split_vertex_keeps_its_attributes),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
