/* Blends, and the other calls of a game loop. */
#include "base/maths.h"
#include "base/transform.h"
#include "gltf/subject.h"
#include "support/failing_allocator.h"

#include <math.h>

#define CLIP(node, path, output)                                                                   \
    "{'channels':[{'sampler':0, 'target':{'node':" #node ", 'path':'" path "'}}],"                 \
    " 'samplers':[{'input':'@SCALAR f32 0 1', 'output':'" output "'}]}"

enum {
    ALONG_X,
    UP_AND_ON,
    QUARTER_TURN,
    MORPH,
    OTHER_NODE,
};

/* clang-format off */
static const char clips[] =
    "'nodes':[{'translation':[0, 0, 1]}, {}],"
    "'meshes':[{'primitives':[{'targets':[{'POSITION':'@VEC3 i8 1 0 0  1 0 0  1 0 0  1 0 0'}]}]}],"
    "'animations':["
    CLIP(0, "translation", "@VEC3 f32 0 0 0  8 0 0") ","
    CLIP(0, "translation", "@VEC3 f32 0 0 0  0 4 4") ","
    CLIP(0, "rotation", "@VEC4 f32 0 0 0 1  0 0 0.70710678 0.70710678") ","
    CLIP(0, "weights", "@SCALAR f32 0 1") ","
    CLIP(1, "translation", "@VEC3 f32 0 0 0  0 0 5") "]";
/* clang-format on */

static toon_playback two(const subject *s, size_t a, float a_weight, size_t b, float b_weight)
{
    static toon_layer layers[2];
    layers[0] = (toon_layer){toon_model_clip(s->model, a), 0, a_weight};
    layers[1] = (toon_layer){toon_model_clip(s->model, b), 0, b_weight};
    return (toon_playback){.time = 1, .layers = layers, .layer_count = 2};
}

static toon_vec3 origin(const subject *s, size_t node)
{
    const toon_mat4 matrix = toon_pose_node_matrix(s->pose, node);
    return toon_mat4_origin(&matrix);
}

static void a_value_is_the_weighted_mean_and_rest_takes_what_is_left(void **state)
{
    subject *s = *state;
    subject_load(s, clips);
    subject_play(s, two(s, ALONG_X, 3, UP_AND_ON, 1));
    assert_vec3(origin(s, 0), 6, 1, 1);
    subject_play(s, two(s, ALONG_X, 0.25f, UP_AND_ON, 0.25f));
    assert_vec3(origin(s, 0), 2, 1, 1 + 0.5);

    subject_play(s, two(s, QUARTER_TURN, 1 / 3.0f, MORPH, 0.25f));
    assert_near(toon_pose_node_transform(s->pose, 0)->rotation.z, sin(TOON_PI / 12), 1e-5);
    size_t count = 0;
    assert_near(*toon_pose_morph_weights(s->pose, 0, &count), 0.25, 1e-6);

    const toon_playback negative = two(s, ALONG_X, -1, MORPH, 1);
    assert_fails(toon_pose_play(s->pose, &negative, &err), TOON_ERROR_ARGUMENT, "weight");
}

static void clips_of_separate_nodes_play_whole(void **state)
{
    subject *s = *state;
    subject_load(s, clips);
    subject_play(s, two(s, ALONG_X, 1, OTHER_NODE, 1));
    assert_vec3(origin(s, 0), 8, 0, 0);
    assert_vec3(origin(s, 1), 0, 0, 5);
}

static void a_blend_stays_in_place(void **state)
{
    subject *s = *state;
    subject_load(s, clips);
    toon_playback playback = two(s, ALONG_X, 0.5f, UP_AND_ON, 0.5f);
    playback.in_place = true;
    subject_play(s, playback);
    assert_vec3(origin(s, 0), 0, 2, 1);
}

static void morph_weights_are_set_by_hand_without_allocating(void **state)
{
    static failing_allocator counter;
    subject *s = *state;
    s->desc.allocator = failing_allocator_use(&counter);
    subject_load(s, clips);
    const size_t calls = counter.calls;
    subject_play(s, two(s, ALONG_X, 1, MORPH, 1));
    size_t count = 0;
    *toon_pose_morph_weights(s->pose, 0, &count) = 3;
    assert_int_equal(count, 1);
    assert_corner(s, 0, -1 + 8 + 3, -1, 0);
    assert_int_equal(counter.calls, calls);
    assert_null(toon_pose_morph_weights(s->pose, 1, &count));
    assert_int_equal(count, 0);
}

static void a_product_applies_its_second_matrix_first(void **state)
{
    (void)state;
    const toon_mat4 doubled =
        toon_transform_matrix(&(toon_transform){.rotation = {0, 0, 0, 1}, .scale = {2, 2, 2}});
    const toon_mat4 moved =
        toon_mat4_compose((toon_vec3){1, 2, 3}, (toon_vec3){0, 0, 0}, (toon_vec3){1, 1, 1});
    const toon_mat4 product = toon_mat4_multiply(&doubled, &moved);
    assert_vec3(toon_mat4_origin(&product), 2, 4, 6);
}

static uint32_t id_in_the_middle(subject *s)
{
    stage *st = s->stage;
    assert_ok(toon_renderer_begin(st->renderer, &st->frame, &st->target, &err));
    assert_ok(toon_pose_draw_nodes(s->pose, st->renderer, NULL, 100, &err));
    assert_ok(toon_renderer_end(st->renderer, &err));
    return st->ids[STAGE_MIDDLE * STAGE_SIZE + STAGE_MIDDLE];
}

static void an_id_names_its_node_whatever_is_hidden(void **state)
{
    subject *s = *state;
    stage_want_buffers(s->stage);
    subject_load(s, "'nodes':[{'translation':[0, 0, 0.1]}, {}, {'mesh':0}]");
    assert_int_equal(id_in_the_middle(s), 100);
    toon_pose_set_hidden(s->pose, 0, true);
    assert_int_equal(id_in_the_middle(s), 102);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        subject_test(a_value_is_the_weighted_mean_and_rest_takes_what_is_left),
        subject_test(clips_of_separate_nodes_play_whole),
        subject_test(a_blend_stays_in_place),
        subject_test(morph_weights_are_set_by_hand_without_allocating),
        cmocka_unit_test(a_product_applies_its_second_matrix_first),
        subject_test(an_id_names_its_node_whatever_is_hidden),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
