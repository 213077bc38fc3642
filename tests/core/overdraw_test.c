/* A tile's lists have fixed sizes, and filling them must change no pixel. */
#include "support/stage.h"

#include <string.h>

enum {
    LAYERS = 600 /* More passes than a tile lists, and many times more covers. */
};

/* Draws the stage's first draw as each layer from `first` on, every one nearer than the last. */
static void draw_layers(stage *s, int first, float size)
{
    assert_ok(toon_renderer_begin(s->renderer, &s->frame, &s->target, &err));
    for (int i = first; i < LAYERS; i++) {
        toon_draw draw = s->draws[0];
        draw.transform = place(0, 0, (float)i / LAYERS, size);
        s->material.base_color.r = (float)i / LAYERS;
        assert_ok(toon_renderer_draw(s->renderer, &draw, &err));
    }
    assert_ok(toon_renderer_end(s->renderer, &err));
}

static void only_the_nearest_of_many_layers_shows(void **state)
{
    static uint8_t nearest[4 * STAGE_SIZE * STAGE_SIZE];
    static const uint8_t holed[] = {255, 255, 255, 255, 255, 255, 255, 0};
    stage *s = *state;
    stage_add(s, SHAPE_QUAD)->material = &s->material;
    s->material.unlit = true;
    s->material.base_map = stage_map(s, 2, 1, holed, TOON_MIPS_NONE);
    for (int i = 0; i < 8; i++) {
        const float size = i & 1 ? 1 : 0.1f;
        s->frame.samples = i & 2 ? 4 : 1;
        s->material.alpha = i & 4 ? TOON_ALPHA_MASK : TOON_ALPHA_OPAQUE;
        draw_layers(s, LAYERS - 1, size);
        assert_pixel(s, STAGE_MIDDLE - 2, STAGE_MIDDLE, 1, 1, 1, 1);
        memcpy(nearest, s->pixels, sizeof nearest);
        draw_layers(s, 0, size);
        assert_memory_equal(nearest, s->pixels, sizeof nearest);
    }
}

/* Each triangle is smaller than a pixel, so every cover is one fragment in a slot of its own. */
static void a_mesh_finer_than_the_pixels_is_blended_once(void **state)
{
    stage *s = *state;
    stage_add_mesh(s, stage_take_shape(s, shape_make(SHAPE_QUAD, 200)))->material =
        stage_paint(s, (toon_rgba){1, 1, 1, 0.5f});
    s->frame.background = (toon_rgba){0, 0, 0, 1};
    for (s->frame.samples = 1; s->frame.samples <= 4; s->frame.samples += 3) {
        stage_render(s);
        for (int i = 0; i < STAGE_SIZE * STAGE_SIZE; i++) {
            assert_grey(s, i % STAGE_SIZE, i / STAGE_SIZE, 0.5);
        }
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        stage_test(only_the_nearest_of_many_layers_shows),
        stage_test(a_mesh_finer_than_the_pixels_is_blended_once),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
