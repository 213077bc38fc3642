/* Meshes and textures that change in place. */
#include "mesh/islands.h"
#include "mesh/neighbours.h"
#include "support/failing_allocator.h"
#include "support/random_scene.h"

#include <stdlib.h>

enum {
    SIDE = 64
};

/* Two triangles that share an edge by position, and fold along it by `lift`. */
static toon_mesh_desc hinge(float positions[18], float gap, float lift)
{
    const float corners[] = {0, 0, 0, 0, 1, 0, -1, 0, 0, gap, 1, 0, gap, 0, 0, 1, 0, lift};
    memcpy(positions, corners, sizeof corners);
    return (toon_mesh_desc){.vertex_count = 6, .positions = positions};
}

static void edges_and_islands_follow_an_update(void **state)
{
    static const struct {
        float gap, lift;
        uint32_t across;
    } steps[] = {{0, 0, 5}, {0, 1, 5 | TOON_HARD_EDGE}, {0.5f, 1, 2}, {0, 0, 5}};
    float positions[18];
    toon_mesh_desc desc = hinge(positions, 0, 0);
    desc.uvs[0] = (const float[]){0, 0, 0, 1, -1, 0, 0, 1, 0, 0, 1, 0};
    toon_mesh *mesh = stage_mesh(*state, &desc);
    for (size_t i = 0; i < 4; i++) {
        desc = hinge(positions, steps[i].gap, steps[i].lift);
        assert_ok(toon_mesh_update(mesh, &desc, &err));
        assert_int_equal(toon_mesh_neighbours(mesh)[2], steps[i].across);
        assert_near(toon_mesh_islands(mesh)[0][2], steps[i].across == 5, 0); /* Its highest u. */
    }
}

static void only_the_first_update_of_a_mesh_allocates(void **state)
{
    failing_allocator memory = {0};
    shape cube = shape_make(SHAPE_CUBE, 4);
    cube.desc.allocator = failing_allocator_use(&memory);
    toon_mesh *mesh = NULL;
    (void)state;
    assert_ok(toon_mesh_create(&cube.desc, &mesh, &err));
    assert_non_null(toon_mesh_neighbours(mesh));
    assert_ok(toon_mesh_update(mesh, &cube.desc, &err));
    const size_t calls = memory.calls;
    assert_ok(toon_mesh_update(mesh, &cube.desc, &err));
    assert_non_null(toon_mesh_neighbours(mesh));
    assert_int_equal(memory.calls, calls);
    toon_mesh_destroy(mesh);
    free(cube.positions);
    assert_int_equal(memory.blocks, 0);
}

/* Flat and opaque at first, so that all that is known of it turns false. */
static void an_updated_texture_draws_as_a_new_one(void **state)
{
    static uint8_t white[4 * SIDE * SIDE], noise[4 * SIDE * SIDE];
    memset(white, 255, sizeof white);
    for (size_t i = 0; i < sizeof noise; i++) {
        noise[i] = (uint8_t)(i * i / 7);
    }
    stage *s = *state;
    s->material.alpha = TOON_ALPHA_MASK;
    stage_add(s, SHAPE_SPHERE);
    for (toon_mips mips = TOON_MIPS_STORED; mips <= TOON_MIPS_NONE; mips++) {
        s->material.base_map = stage_map(s, SIDE, SIDE, white, mips);
        toon_texture *texture = s->textures[s->texture_count - 1];
        const uint64_t before = scene_fingerprint(s);
        assert_fails(toon_texture_update(texture, &(toon_image){noise, SIDE, 2, 0}, &err),
                     TOON_ERROR_ARGUMENT, "64x2, but the texture is 64x64");
        assert_true(scene_fingerprint(s) == before);

        assert_ok(toon_texture_update(texture, &(toon_image){noise, SIDE, SIDE, 0}, &err));
        const uint64_t updated = scene_fingerprint(s);
        s->material.base_map = stage_map(s, SIDE, SIDE, noise, mips);
        assert_true(updated != before && updated == scene_fingerprint(s));
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        stage_test(edges_and_islands_follow_an_update),
        cmocka_unit_test(only_the_first_update_of_a_mesh_allocates),
        stage_test(an_updated_texture_draws_as_a_new_one),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
