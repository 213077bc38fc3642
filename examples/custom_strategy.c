/* Plugs in a banding strategy of its own, which breaks each shadow's edge into pen strokes, and
 * draws the mascot with it into custom_strategy.png. */
#include <math.h>
#include <stdio.h>
#include <toonrast/toonrast.h>

enum {
    SIZE = 1024
};

typedef struct pen {
    float spacing;  /* Pixels from one stroke to the next. */
    float from, to; /* The strokes taper away between these light values. */
} pen;

/* Worker threads call this at the same time, so it only reads `user`. */
static void band_with_strokes(const toon_band_batch *batch, void *user)
{
    const pen *p = user;
    for (int i = 0; i < batch->count; i++) {
        const float across = (batch->x[i] + batch->y[i]) / p->spacing;
        const float from_stroke = 2 * fabsf(across - floorf(across) - 0.5f);
        const float stroke_width = (p->to - batch->h[i]) / (p->to - p->from);
        /* 1 is the base map and 0 the SSS map. The stroke's edge is one pixel wide. */
        const float t = fminf(fmaxf((from_stroke - stroke_width) * p->spacing / 3 + 0.5f, 0), 1);
        batch->t[0][i] = batch->t[1][i] = batch->t[2][i] = t;
    }
}

int main(void)
{
    static uint8_t pixels[SIZE * SIZE * 4];
    const toon_target target = {.pixels = pixels, .width = SIZE, .height = SIZE};
    const toon_image image = {.pixels = pixels, .width = SIZE, .height = SIZE};
    pen strokes = {.spacing = 12, .from = 0.5f, .to = 0.82f};

    toon_error err;
    toon_scene *scene = NULL;
    toon_renderer *renderer = NULL;
    bool failed = toon_scene_load(TOON_ASSETS_DIR "/mascot.json", NULL, &scene, &err) ||
                  toon_renderer_create(NULL, &renderer, &err);
    if (!failed) {
        const toon_object *mascot = toon_scene_object(scene, 0);
        for (size_t i = 0; i < toon_model_count(mascot->model, TOON_MODEL_MATERIALS); i++) {
            toon_material *material = toon_pose_material(mascot->pose, i);
            material->banding = toon_banding_custom(band_with_strokes, &strokes);
        }
        failed = toon_scene_render(scene, renderer, NULL, &target, &err) ||
                 toon_png_save("custom_strategy.png", &image, NULL, &err);
    }

    if (failed) {
        fprintf(stderr, "%s\n", err.message);
    }
    toon_renderer_destroy(renderer);
    toon_scene_destroy(scene);
    return failed;
}
