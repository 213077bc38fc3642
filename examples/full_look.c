/* Builds the mascot's whole look in C, as assets/mascot.json does in a scene file, and draws it
 * into full_look.png. docs/look.md shows what each setting does. */
#include <stdio.h>
#include <string.h>
#include <toonrast/toonrast.h>

enum {
    WIDTH = 840,
    HEIGHT = 1024
};

typedef struct maps {
    toon_texture *sss, *control, *face;
} maps;

static toon_status load_map(const char *path, toon_texture **out, toon_error *err)
{
    return toon_texture_load(path, TOON_MIPS_STORED, NULL, out, err);
}

static toon_control channel(const toon_texture *map, toon_channel which, float scale, float offset)
{
    return (toon_control){.source = TOON_CONTROL_MAP,
                          .map.texture = map,
                          .channel = which,
                          .scale = scale,
                          .value = offset};
}

static toon_rgb rgb(int r, int g, int b)
{
    return (toon_rgb){(float)r / 255, (float)g / 255, (float)b / 255};
}

static void dress(toon_material *m, const char *name, const maps *with)
{
    /* Two painted tones, with a crisp edge between them. */
    m->sss_map.texture = with->sss;
    m->sss_color = (toon_rgb){1, 1, 1};
    m->half_lambert = TOON_HALF_LAMBERT_WRAPPED;
    m->banding = toon_banding_smoothstep(0.63f, 0.64f);
    m->antialias = true;

    /* One map's four channels say what shines, where shadow comes early, and where ink lies. */
    m->specular.color = rgb(128, 128, 128);
    m->specular.strength = channel(with->control, TOON_CHANNEL_R, 1, 0);
    m->bias = channel(with->control, TOON_CHANNEL_G, 1, -0.5f);
    m->specular.size = channel(with->control, TOON_CHANNEL_B, 0.04f, 0);
    m->line_mask = channel(with->control, TOON_CHANNEL_A, 1, 0);

    if (strcmp(name, "eyes") == 0) { /* They lie on the face like paint. */
        m->cast_shadows = m->receive_shadows = false;
        return;
    }

    /* Each part is outlined in a dark shade of its own colour. */
    m->outline = (toon_outline){.width.value = 0.003f,
                                .units = TOON_OUTLINE_HEIGHT,
                                .color = rgb(107, 64, 92),
                                .light_mix = 0.8f};

    if (strcmp(name, "face") == 0) { /* Its shadow is painted, and turns with the head. */
        m->face.map.texture = with->face;
        m->face.bone = "head";
        m->face.softness = 0.01f;
        return;
    }

    /* A darker tone deep in the shadow, and a thin light along the edge. */
    m->second_shade = (toon_second_shade){.color = rgb(240, 232, 250), .min = 0.3f, .max = 0.31f};
    m->rim.color = rgb(41, 31, 26);
    m->rim.banding = toon_banding_step(0.72f);
    m->receive_shadows = strcmp(name, "tail") != 0; /* Her body would shade all of it. */
}

static toon_status draw(const toon_model *model, toon_pose *pose, const maps *with,
                        toon_renderer *renderer, toon_error *err)
{
    static uint8_t pixels[WIDTH * HEIGHT * 4];
    const toon_target target = {.pixels = pixels, .width = WIDTH, .height = HEIGHT};
    const toon_image image = {.pixels = pixels, .width = WIDTH, .height = HEIGHT};

    for (size_t i = 0; i < toon_model_count(model, TOON_MODEL_MATERIALS); i++) {
        dress(toon_pose_material(pose, i), toon_model_name(model, TOON_MODEL_MATERIALS, i), with);
    }

    toon_frame frame = toon_frame_default();
    frame.camera =
        (toon_camera){.eye = {0.35f, 0.95f, 4}, .target = {-0.01f, 0.69f, 0}, .fov_y = 21};
    frame.lights[0] = toon_light_directional((toon_vec3){-0.52f, 0.55f, 0.66f});
    frame.lights[0].shadows = true;

    toon_status status = toon_renderer_begin(renderer, &frame, &target, err);
    if (status == TOON_OK) {
        status = toon_pose_draw(pose, renderer, NULL, 0, err);
    }
    if (status == TOON_OK) {
        status = toon_renderer_end(renderer, err);
    }
    if (status == TOON_OK) {
        status = toon_png_save("full_look.png", &image, NULL, err);
    }
    return status;
}

int main(void)
{
    const toon_load_desc gamma = {.color_space = TOON_LOAD_COLOR_GAMMA};
    toon_error err;
    toon_model *model = NULL;
    toon_pose *pose = NULL;
    toon_renderer *renderer = NULL;
    maps with = {0};
    const bool failed = toon_model_load(TOON_ASSETS_DIR "/mascot.glb", &gamma, &model, &err) ||
                        load_map(TOON_ASSETS_DIR "/mascot-sss.png", &with.sss, &err) ||
                        load_map(TOON_ASSETS_DIR "/mascot-control.png", &with.control, &err) ||
                        load_map(TOON_ASSETS_DIR "/mascot-face.png", &with.face, &err) ||
                        toon_pose_create(model, &pose, &err) ||
                        toon_renderer_create(NULL, &renderer, &err) ||
                        draw(model, pose, &with, renderer, &err);

    if (failed) {
        fprintf(stderr, "%s\n", err.message);
    }
    toon_renderer_destroy(renderer);
    toon_pose_destroy(pose);
    toon_texture_destroy(with.face);
    toon_texture_destroy(with.control);
    toon_texture_destroy(with.sss);
    toon_model_destroy(model);
    return failed;
}
