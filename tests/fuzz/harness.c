#define _GNU_SOURCE

#include "fuzz/harness.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    SIDE = 24
};

static const char separator[] = "\n--- ";

static void require(bool condition, const char *promise)
{
    if (!condition) {
        fprintf(stderr, "broken: %s\n", promise);
        abort();
    }
}

static void check_message(void *user, const char *message)
{
    (void)user;
    require(message[0] != '\0', "a message is not empty");
    for (const char *c = message; *c; c++) {
        require((unsigned char)*c >= ' ', "a message has no control characters");
    }
}

bool fuzz_succeeded(toon_status status, const toon_error *err)
{
    if (status != TOON_OK) {
        require(err->status == status, "an error holds its call's status");
        check_message(NULL, err->message);
    }
    return status == TOON_OK;
}

size_t fuzz_first_size(const fuzz_input *input)
{
    const uint8_t *end = memmem(input->data, input->size, separator, strlen(separator));
    return end ? (size_t)(end - input->data) : input->size;
}

static fuzz_input find_file(const fuzz_input *input, const char *path)
{
    static const uint8_t tga[] = {0, 0, 2, 0,  0, 0,   0,   0,   0,   0,   0,   0,   2,
                                  0, 1, 0, 32, 8, 255, 128, 128, 255, 255, 128, 128, 0};
    char heading[256];
    const size_t length = (size_t)snprintf(heading, sizeof heading, "%s%.200s\n", separator, path);
    const uint8_t *found = memmem(input->data, input->size, heading, length);
    if (found) {
        const fuzz_input rest = {found + length,
                                 input->size - (size_t)(found - input->data) - length};
        return (fuzz_input){rest.data, fuzz_first_size(&rest)};
    }
    const char *dot = strrchr(path, '.');
    const bool image = dot && (strcmp(dot, ".png") == 0 || strcmp(dot, ".tga") == 0);
    return image ? (fuzz_input){tga, sizeof tga} : (fuzz_input){0};
}

/* A copy, so that a read past its end is caught, as is one that is never closed. */
static bool open_file(void *user, const char *path, const void **data, size_t *size)
{
    const fuzz_input file = find_file(user, path);
    void *copy = file.data ? malloc(file.size) : NULL;
    *data = copy ? memcpy(copy, file.data, file.size) : NULL;
    *size = file.size;
    return copy != NULL;
}

static void close_file(void *user, const void *data, size_t size)
{
    (void)user;
    (void)size;
    void *copy = NULL;
    memcpy((void *)&copy, (const void *)&data, sizeof copy);
    free(copy);
}

toon_load_desc fuzz_load_desc(fuzz_input *input)
{
    return (toon_load_desc){
        .limits = {.image_pixels = 1 << 16,
                   .vertices = 1 << 16,
                   .triangles = 1 << 14,
                   .nodes = 1 << 10,
                   .draws = 1 << 8,
                   .memory_bytes = 1 << 26},
        .files = {open_file, close_file, input},
        .warnings = {check_message, NULL},
        .thread_count = 1,
    };
}

static void draw_pose(toon_renderer *renderer, toon_pose *pose)
{
    toon_error err;
    toon_framing *framing = NULL;
    const toon_framing_desc desc = {.width = SIDE, .height = SIDE, .yaw = 30, .pitch = 20};
    require(toon_framing_create(&desc, &framing, &err) == TOON_OK, "a framing can be made");
    fuzz_succeeded(toon_framing_add_pose(framing, pose, NULL, NULL, 0, &err), &err);
    toon_frame frame = toon_frame_default();
    frame.camera = toon_framing_camera(framing, 0);
    frame.lights[0].shadows = true;
    toon_framing_destroy(framing);

    uint8_t pixels[SIDE * SIDE * 4];
    const toon_target target = {.pixels = pixels, .width = SIDE, .height = SIDE};
    if (fuzz_succeeded(toon_renderer_begin(renderer, &frame, &target, &err), &err)) {
        fuzz_succeeded(toon_pose_draw(pose, renderer, NULL, 0, &err), &err);
        fuzz_succeeded(toon_renderer_end(renderer, &err), &err);
    }
}

/* Whatever a spring's values are, it leaves its node a rotation. */
static void step_springs(const toon_model *model, toon_pose *pose)
{
    toon_pose_step_springs(pose, NULL, 0.04f);
    for (size_t i = 0; i < toon_model_count(model, TOON_MODEL_NODES); i++) {
        const toon_quat q = toon_pose_node_transform(pose, i)->rotation;
        require(!isnan(q.x + q.y + q.z + q.w), "a rotation is a number");
    }
}

void fuzz_draw_model(const toon_model *model, const toon_motion *motion)
{
    toon_renderer *renderer = NULL;
    toon_error err;
    const toon_renderer_desc desc = {.thread_count = 1};
    require(toon_renderer_create(&desc, &renderer, &err) == TOON_OK, "a renderer can be made");
    toon_pose *pose = NULL;
    require(toon_pose_create(model, &pose, &err) == TOON_OK, "a model can be posed");
    for (size_t i = 0; i < toon_model_count(model, TOON_MODEL_MATERIALS); i++) {
        if (!toon_model_material_is_mtoon(model, i)) {
            toon_pose_material(pose, i)->outline.width.value = 1;
        }
    }
    toon_pose_look_at(pose, TOON_GAZE_AUTO, (toon_vec3){0, 0, 0});
    toon_pose_settle_springs(pose, NULL, 0.05f);
    draw_pose(renderer, pose);

    for (size_t i = 0; i < toon_model_count(model, TOON_MODEL_EXPRESSIONS); i++) {
        toon_pose_set_expression(pose, i, 0.5f);
    }
    for (size_t i = 0; i < 2; i++) {
        const toon_motion *played = motion ? motion : toon_model_clip(model, i);
        const toon_playback playback = {.motion = played,
                                        .time = 0.4f + (float)i,
                                        .loop = true,
                                        .in_place = i == 1,
                                        .relaxed = true};
        const bool moves =
            played || (i == 0 && toon_model_count(model, TOON_MODEL_BONES) +
                                         toon_model_count(model, TOON_MODEL_EXPRESSIONS) >
                                     0);
        if (moves && fuzz_succeeded(toon_pose_play(pose, &playback, &err), &err)) {
            toon_pose_idle(pose, &(toon_idle){playback.time, .blink = true, .breathe = true});
            step_springs(model, pose);
            draw_pose(renderer, pose);
        }
    }
    toon_pose_destroy(pose);
    toon_renderer_destroy(renderer);
}

void fuzz_load_and_draw(fuzz_input input, const toon_motion *motion)
{
    const toon_load_desc desc = fuzz_load_desc(&input);
    toon_model *model = NULL;
    toon_error err;
    if (fuzz_succeeded(toon_model_load_memory(input.data, fuzz_first_size(&input), "model", &desc,
                                              &model, &err),
                       &err)) {
        fuzz_draw_model(model, motion);
    }
    toon_model_destroy(model);
}
