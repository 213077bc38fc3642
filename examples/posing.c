/* Loads the mascot once and draws her four times into posing.png: as she stands, in mid-stride,
 * with her eyes shut, and bowing, posed by hand. */
#include <stdio.h>
#include <toonrast/toonrast.h>

enum {
    WIDTH = 1280,
    HEIGHT = 512,
    POSE_COUNT = 4
};

static toon_status stride(const toon_model *model, toon_pose *pose, toon_error *err)
{
    size_t index = 0;
    const toon_status status = toon_model_find(model, TOON_MODEL_CLIPS, "walk", &index, err);
    if (status != TOON_OK) {
        return status;
    }
    const toon_motion *walk = toon_model_clip(model, index);
    const toon_playback playback = {.motion = walk, .time = toon_motion_duration(walk) / 2};
    return toon_pose_play(pose, &playback, err);
}

/* An expression lasts until it is set again, whatever is played meanwhile. */
static toon_status shut_eyes(const toon_model *model, toon_pose *pose, toon_error *err)
{
    size_t blink = TOON_NO_INDEX;
    const toon_status status = toon_model_find(model, TOON_MODEL_EXPRESSIONS, "blink", &blink, err);
    toon_pose_set_expression(pose, blink, 1);
    return status;
}

/* Each turn is about the model's axes, and carries all that hangs from the node. */
static toon_status bow(const toon_model *model, toon_pose *pose, toon_error *err)
{
    static const struct {
        const char *node;
        toon_vec3 degrees;
    } turns[] = {
        {"chest", {16, 0, 0}},     {"head", {8, 0, 8}},       {"left_upper_arm", {0, 0, -50}},
        {"left_ear", {0, 0, -35}}, {"right_ear", {0, 0, 35}},
    };
    toon_status status = TOON_OK;
    for (size_t i = 0; i < sizeof turns / sizeof *turns && status == TOON_OK; i++) {
        size_t node = TOON_NO_INDEX;
        status = toon_model_find(model, TOON_MODEL_NODES, turns[i].node, &node, err);
        toon_pose_turn_node(pose, node, turns[i].degrees);
    }
    return status;
}

static toon_status strike(const toon_model *model, toon_pose *pose, int which, toon_error *err)
{
    const toon_status status = toon_pose_play(pose, &(toon_playback){0}, err); /* At rest. */
    if (status != TOON_OK || which == 0) {
        return status;
    }
    if (which == 1) {
        return stride(model, pose, err);
    }
    return which == 2 ? shut_eyes(model, pose, err) : bow(model, pose, err);
}

static toon_status draw(const toon_model *model, toon_pose *pose, toon_renderer *renderer,
                        toon_error *err)
{
    static uint8_t pixels[WIDTH * HEIGHT * 4];
    const toon_target target = {.pixels = pixels, .width = WIDTH, .height = HEIGHT};
    const toon_image image = {.pixels = pixels, .width = WIDTH, .height = HEIGHT};

    toon_frame frame = toon_frame_default();
    frame.camera = (toon_camera){.eye = {0, 2, 12}, .target = {0, 0.7f, 0}, .fov_y = 8.4f};
    frame.color_space = toon_model_describe(model).color_space;
    toon_style_frame(TOON_STYLE_CEL, WIDTH, HEIGHT, &frame);
    toon_status status = toon_style_pose(TOON_STYLE_CEL, WIDTH, HEIGHT, &frame, pose, err);
    if (status != TOON_OK) {
        return status;
    }

    /* A draw copies what it needs of the pose, so one pose serves for all four. */
    status = toon_renderer_begin(renderer, &frame, &target, err);
    for (int i = 0; i < POSE_COUNT && status == TOON_OK; i++) {
        const toon_mat4 place =
            toon_mat4_compose((toon_vec3){1.08f * ((float)i - 1.5f), 0, 0},
                              (toon_vec3){0, i == 1 ? -35 : 0, 0}, (toon_vec3){1, 1, 1});
        status = strike(model, pose, i, err);
        if (status == TOON_OK) {
            status = toon_pose_draw(pose, renderer, &place, 0, err);
        }
    }
    if (status == TOON_OK) {
        status = toon_renderer_end(renderer, err);
    }
    return status == TOON_OK ? toon_png_save("posing.png", &image, NULL, err) : status;
}

int main(void)
{
    toon_error err;
    toon_model *model = NULL;
    toon_pose *pose = NULL;
    toon_renderer *renderer = NULL;
    const bool failed = toon_model_load(TOON_ASSETS_DIR "/mascot.glb", NULL, &model, &err) ||
                        toon_pose_create(model, &pose, &err) ||
                        toon_renderer_create(NULL, &renderer, &err) ||
                        draw(model, pose, renderer, &err);

    if (failed) {
        fprintf(stderr, "%s\n", err.message);
    }
    toon_renderer_destroy(renderer);
    toon_pose_destroy(pose);
    toon_model_destroy(model);
    return failed;
}
