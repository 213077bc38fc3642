/* Tiles of an atlas, and sheets with a lining. */
#include "support/stage.h"

enum {
    ATLAS = 64,
    TILE = 16,
};

static const float square[] = {-1, -1, 0, 1, -1, 0, 1, 1, 0, -1, -1, 0, 1, 1, 0, -1, 1, 0};

/* Two triangles that share no vertex, with UVs from `low` to `high`. */
static toon_mesh_desc square_showing(float low, float high, float uvs[12])
{
    for (int i = 0; i < 12; i++) {
        uvs[i] = square[i / 2 * 3 + i % 2] < 0 ? low : high;
    }
    return (toon_mesh_desc){.vertex_count = 6, .positions = square, .uvs = {uvs}};
}

/* Red, but for one green tile from 0.25 to 0.5. */
static toon_map atlas_map(stage *s)
{
    static uint8_t texels[ATLAS][ATLAS][4];
    for (int y = 0; y < ATLAS; y++) {
        for (int x = 0; x < ATLAS; x++) {
            texels[y][x][x / TILE == 1 && y / TILE == 2] = texels[y][x][3] = 255;
        }
    }
    return stage_map(s, ATLAS, ATLAS, **texels, TOON_MIPS_STORED);
}

static double red_drawn(stage *s)
{
    stage_render(s);
    assert_true(stage_total(s, TOON_CHANNEL_A) > 0);
    return stage_total(s, TOON_CHANNEL_R);
}

static void no_edge_or_mip_shows_the_next_tile(void **state)
{
    stage *s = *state;
    float uvs[12];
    const toon_mesh_desc desc = square_showing(0.25f, 0.5f, uvs);
    toon_draw *draw = stage_add_mesh(s, stage_mesh(s, &desc));
    s->material.unlit = true;
    s->material.base_map = atlas_map(s);
    s->frame.samples = 4;
    for (int size = 1; size <= 64; size *= 2) {
        draw->transform = turn(50, 10, 20, 0.015f * (float)size);
        s->material.atlas = false;
        assert_true(red_drawn(s) > 0);
        s->material.atlas = true;
        assert_true(red_drawn(s) == 0);
    }
}

static void islands_follow_an_update_and_a_transform(void **state)
{
    stage *s = *state;
    float uvs[12];
    toon_mesh_desc desc = square_showing(0, 0.25f, uvs);
    toon_mesh *mesh = stage_mesh(s, &desc);
    stage_add_mesh(s, mesh);
    s->material.unlit = s->material.atlas = true;
    s->material.base_map = atlas_map(s);
    assert_draws(s, 1, 0, 0, 1);

    desc = square_showing(0, 1, uvs);
    assert_ok(toon_mesh_update(mesh, &desc, &err));
    s->material.uv_scale = (toon_vec2){-0.25f, 0.25f};
    s->material.base_map.offset = (toon_vec2){0.5f, 0.25f};
    assert_true(red_drawn(s) == 0);
}

static void a_lining_shows_and_the_back_of_its_sheet_does_not(void **state)
{
    stage *s = *state;
    toon_draw *lining = stage_add(s, SHAPE_QUAD);
    toon_draw *sheet = stage_add(s, SHAPE_QUAD);
    toon_material *green = stage_paint(s, (toon_rgba){0, 1, 0, 1});
    toon_material *red = stage_paint(s, (toon_rgba){1, 0, 0, 1});
    green->cull = red->cull = TOON_CULL_NONE;
    lining->material = green;
    sheet->material = red;
    for (int degrees = -70; degrees <= 70; degrees += 10) {
        lining->transform = turn(0, (float)degrees, 0, 0.7f);
        sheet->transform = turn(0, (float)degrees + 180, 0, 0.7f);
        assert_true(red_drawn(s) == 0);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        stage_test(no_edge_or_mip_shows_the_next_tile),
        stage_test(islands_follow_an_update_and_a_transform),
        stage_test(a_lining_shows_and_the_back_of_its_sheet_does_not),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
