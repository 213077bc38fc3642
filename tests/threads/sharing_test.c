/* Renderers on separate threads share one model. ThreadSanitizer watches this one. */
#include "support/test.h"

#include <pthread.h>

enum {
    ARTISTS = 3,
    FRAMES = 3,
    SIZE = 96,
};

typedef struct artist {
    const toon_model *model;
    float start; /* Seconds into the walk. */
    toon_status status;
    uint8_t pixels[FRAMES][SIZE * SIZE * 4];
} artist;

static toon_status draw_frame(artist *self, toon_renderer *renderer, toon_pose *pose, int index)
{
    toon_frame frame = toon_frame_default();
    frame.camera = (toon_camera){.eye = {1, 1, 3}, .target = {0, 0.7f, 0}};
    frame.lights[0].shadows = true;
    frame.lines.width = 1;
    const toon_target target = {.pixels = self->pixels[index], .width = SIZE, .height = SIZE};
    const toon_playback walk = {.motion = toon_model_clip(self->model, 0),
                                .time = self->start + 0.1f * (float)index};

    toon_status status = toon_pose_play(pose, &walk, NULL);
    status = status == TOON_OK ? toon_renderer_begin(renderer, &frame, &target, NULL) : status;
    status = status == TOON_OK ? toon_pose_draw(pose, renderer, NULL, 1, NULL) : status;
    return status == TOON_OK ? toon_renderer_end(renderer, NULL) : status;
}

static void *draw_walk(void *context)
{
    artist *self = context;
    toon_renderer *renderer = NULL;
    toon_pose *pose = NULL;
    self->status = toon_renderer_create(&(toon_renderer_desc){.thread_count = 2}, &renderer, NULL);
    if (self->status == TOON_OK) {
        self->status = toon_pose_create(self->model, &pose, NULL);
    }
    for (size_t i = 0; pose && i < toon_model_count(self->model, TOON_MODEL_MATERIALS); i++) {
        toon_pose_material(pose, i)->outline.width.value = 1;
    }
    for (int i = 0; i < FRAMES && self->status == TOON_OK; i++) {
        self->status = draw_frame(self, renderer, pose, i);
    }
    toon_pose_destroy(pose);
    toon_renderer_destroy(renderer);
    return NULL;
}

/* The threads go first, so that they meet anything that the model makes on its first use. */
static void renderers_that_share_a_model_draw_as_they_do_alone(void **state)
{
    (void)state;
    toon_model *model;
    const toon_load_desc desc = {.thread_count = 3};
    assert_ok(toon_model_load(TOON_SOURCE_DIR "/assets/mascot.glb", &desc, &model, &err));

    static artist together[ARTISTS], alone;
    pthread_t threads[ARTISTS];
    for (int i = 0; i < ARTISTS; i++) {
        together[i] = (artist){.model = model, .start = 0.15f * (float)i};
        assert_int_equal(pthread_create(&threads[i], NULL, draw_walk, &together[i]), 0);
    }
    for (int i = 0; i < ARTISTS; i++) {
        assert_int_equal(pthread_join(threads[i], NULL), 0);
    }
    for (int i = 0; i < ARTISTS; i++) {
        alone = (artist){.model = model, .start = together[i].start};
        draw_walk(&alone);
        assert_int_equal(together[i].status, TOON_OK);
        assert_memory_equal(together[i].pixels, alone.pixels, sizeof alone.pixels);
    }
    assert_memory_not_equal(together[0].pixels, together[1].pixels, sizeof alone.pixels);
    toon_model_destroy(model);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(renderers_that_share_a_model_draw_as_they_do_alone),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
