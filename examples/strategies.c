/* Draws the mascot unbanded, then with a ramp, a gradient ramp, a step and a smoothstep, each over
 * its band view, into strategies.png. */
#include <stdio.h>
#include <toonrast/toonrast.h>

enum {
    COLUMNS = 5,
    CELL_WIDTH = 360,
    CELL_HEIGHT = 450,
    WIDTH = COLUMNS * CELL_WIDTH,
    HEIGHT = 2 * CELL_HEIGHT
};

static uint8_t pixels[HEIGHT][WIDTH][4];

/* With the default half-Lambert, h runs from 0.5 to 1, so that is where the stops go. */
static const toon_ramp_stop four_tones[] = {
    {0, {0, 0, 0}}, {0.56f, {0.6f, 0.25f, 0.2f}}, {0.7f, {0.9f, 0.7f, 0.6f}}, {0.84f, {1, 1, 1}}};
static const toon_ramp_stop two_tones[] = {{0, {0, 0, 0}}, {0.7f, {1, 1, 1}}};

static void set_banding(const toon_object *object, toon_banding banding)
{
    for (size_t i = 0; i < toon_model_count(object->model, TOON_MODEL_MATERIALS); i++) {
        toon_pose_material(object->pose, i)->banding = banding;
    }
}

/* A stride lets a frame go straight into its cell of the larger picture. */
static toon_status draw_cell(const toon_scene *scene, toon_renderer *renderer, int column,
                             toon_view view, toon_error *err)
{
    const int top = view == TOON_VIEW_BAND ? CELL_HEIGHT : 0;
    const toon_target cell = {.pixels = pixels[top][column * CELL_WIDTH],
                              .width = CELL_WIDTH,
                              .height = CELL_HEIGHT,
                              .stride = sizeof pixels[0]};
    toon_frame frame = *toon_scene_frame(scene);
    frame.view = view;
    return toon_scene_render(scene, renderer, &frame, &cell, err);
}

int main(void)
{
    const toon_setting settings[] = {
        {"style", "none"},
        {"size", "360x450"},
        {"color_space", "gamma"},
        {"background", "#8d93b8"},
        {"camera.yaw", "5"},
        {"camera.pitch", "4"},
        {"lights.0.to_light", "-0.8,0.45,0.5"},
        {"material.sss_map", TOON_ASSETS_DIR "/mascot-sss.png"},
        {"material.antialias", "true"},
        {"material.outline.width", "1.25"},
        {"material.outline.color", "#3a2545"},
        {"materials.eyes.outline", "false"},
    };
    const toon_scene_desc desc = {.settings = settings,
                                  .setting_count = sizeof settings / sizeof *settings};
    const toon_ramp_desc tones = {.stops = four_tones, .stop_count = 4};
    const toon_ramp_desc hard_to_soft = {.stops = two_tones, .stop_count = 2, .softness = 0.36f};
    const toon_image image = {.pixels = pixels[0][0], .width = WIDTH, .height = HEIGHT};

    toon_error err;
    toon_scene *scene = NULL;
    toon_texture *ramp = NULL, *gradient = NULL;
    toon_renderer *renderer = NULL;
    bool failed = toon_scene_load(TOON_ASSETS_DIR "/mascot.glb", &desc, &scene, &err) ||
                  toon_ramp_create(&tones, &ramp, &err) ||
                  toon_ramp_create(&hard_to_soft, &gradient, &err) ||
                  toon_renderer_create(NULL, &renderer, &err);

    /* The alpha of the mascot's vertex colours is 0 on her hair and 1 on her skin. */
    const toon_control softness = {
        .source = TOON_CONTROL_VERTEX_COLOR, .channel = TOON_CHANNEL_A, .scale = 1};
    const toon_banding bandings[COLUMNS] = {
        toon_banding_none(),
        toon_banding_ramp(ramp),
        toon_banding_gradient_ramp(gradient, softness),
        toon_banding_step(0.7f),
        toon_banding_smoothstep(0.62f, 0.78f),
    };
    for (int column = 0; column < COLUMNS && !failed; column++) {
        set_banding(toon_scene_object(scene, 0), bandings[column]);
        failed = draw_cell(scene, renderer, column, TOON_VIEW_SHADED, &err) ||
                 draw_cell(scene, renderer, column, TOON_VIEW_BAND, &err);
    }
    failed = failed || toon_png_save("strategies.png", &image, NULL, &err);

    if (failed) {
        fprintf(stderr, "%s\n", err.message);
    }
    toon_renderer_destroy(renderer);
    toon_texture_destroy(gradient);
    toon_texture_destroy(ramp);
    toon_scene_destroy(scene);
    return failed;
}
