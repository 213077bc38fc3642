/* Draws that hide what is behind them, and do not show. */
#include "support/stage.h"

static const toon_rgba RED = {1, 0, 0, 1};

/* A red sheet over the whole frame, with holdouts in front of its left and behind its right. */
static stage *held(void **state, float alpha)
{
    stage *s = *state;
    s->frame.background = (toon_rgba){0, 0, 0, 0};
    stage_add_rect(s, 0, 0, 2 * STAGE_MIDDLE, 2 * STAGE_MIDDLE, 0)->material = stage_paint(s, RED);
    toon_draw *front = stage_add_rect(s, 2, 2, 10.5f, 20, 0.5f);
    toon_draw *behind = stage_add_rect(s, 12, 2, 20, 20, -0.5f);
    front->material = behind->material = stage_paint(s, (toon_rgba){0, 1, 0, alpha});
    front->holdout = behind->holdout = true;
    return s;
}

static void a_holdout_clears_the_samples_where_it_is_nearest(void **state)
{
    stage *s = held(state, 1);
    s->frame.samples = 4;
    stage_render(s);
    assert_clear(s, 9, 10);
    assert_pixel(s, 10, 10, 1, 0, 0, 0.5);
    assert_pixel(s, 15, 10, 1, 0, 0, 1);
}

static void a_blended_holdout_counts_from_half_alpha(void **state)
{
    stage *s = held(state, 0.75f);
    stage_render(s);
    assert_clear(s, 5, 10);
    s->draws[1].material = stage_paint(s, (toon_rgba){0, 1, 0, 0.25f});
    stage_render(s);
    assert_pixel(s, 5, 10, 1, 0, 0, 1);
}

static void holdouts_alone_get_no_lines_and_no_outline(void **state)
{
    stage *s = *state;
    s->frame.background = (toon_rgba){0, 0, 0, 0};
    s->frame.lines.width = 2;
    s->material.outline.width.value = 2;
    toon_draw *cube = stage_add(s, SHAPE_CUBE);
    cube->transform = turn(30, -35, 0, 0.5f);
    cube->holdout = true;
    stage_render(s);
    assert_true(stage_total(s, TOON_CHANNEL_A) == 0);
    s->material.outline.method = TOON_OUTLINE_CONTOURS;
    stage_render(s);
    assert_true(stage_total(s, TOON_CHANNEL_A) == 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        stage_test(a_holdout_clears_the_samples_where_it_is_nearest),
        stage_test(a_blended_holdout_counts_from_half_alpha),
        stage_test(holdouts_alone_get_no_lines_and_no_outline),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
