#include "band.h"

#include <math.h>
#include <stdio.h>

static const float SOFTNESS = 0.2f; /* Of the gradient ramp's top row. Its middle row is shown. */

static float clamp01(float x)
{
    return fminf(fmaxf(x, 0), 1);
}

static int edge_count(const band *b)
{
    if (b->type == TOON_BANDING_NONE) {
        return 0;
    }
    return b->type == TOON_BANDING_STEP ? 1 : 2;
}

void band_read(band *b, toon_scene *scene)
{
    const toon_object *object = toon_scene_object(scene, 0);
    const toon_material *material = object ? toon_pose_material(object->pose, 0) : NULL;
    const toon_banding banding = material ? material->banding : toon_material_default().banding;
    const bool is_step = banding.type == TOON_BANDING_STEP;
    const bool has_edges =
        banding.type == TOON_BANDING_SMOOTHSTEP || banding.type == TOON_BANDING_LINEARSTEP;
    b->type = banding.type;
    b->edges[0] = is_step ? banding.threshold : 0.6f;
    b->edges[1] = fmaxf(b->edges[0], 0.8f);
    if (has_edges) {
        b->edges[0] = clamp01(fminf(banding.min, banding.max));
        b->edges[1] = clamp01(fmaxf(banding.min, banding.max));
    }
}

/* Three tones, which change at the two edges. */
static toon_status make_ramp(band *b, toon_error *err)
{
    const toon_ramp_stop stops[] = {
        {0, {0, 0, 0}}, {b->edges[0], {0.5f, 0.5f, 0.5f}}, {b->edges[1], {1, 1, 1}}};
    const toon_ramp_desc desc = {
        .stops = stops,
        .stop_count = 3,
        .softness = b->type == TOON_BANDING_GRADIENT_RAMP ? SOFTNESS : 0,
    };
    toon_texture_destroy(b->ramp);
    return toon_ramp_create(&desc, &b->ramp, err);
}

toon_status band_apply(band *b, toon_scene *scene, toon_error *err)
{
    if (!b->chosen) {
        return TOON_OK;
    }
    toon_banding banding = toon_banding_smoothstep(b->edges[0], b->edges[1]);
    banding.type = b->type;
    banding.threshold = b->edges[0];
    toon_status status = TOON_OK;
    if (b->type == TOON_BANDING_RAMP || b->type == TOON_BANDING_GRADIENT_RAMP) {
        status = make_ramp(b, err);
        banding.ramp.texture = b->ramp;
    }
    for (size_t i = 0; i < toon_scene_object_count(scene); i++) {
        const toon_object *object = toon_scene_object(scene, i);
        for (size_t j = 0; j < toon_model_count(object->model, TOON_MODEL_MATERIALS); j++) {
            toon_pose_material(object->pose, j)->banding = banding;
        }
    }
    return status;
}

void band_grab(band *b, float h)
{
    b->held = edge_count(b) == 2 && h > (b->edges[0] + b->edges[1]) / 2;
    band_drag(b, h);
}

/* An edge pushes the other along, and never passes it. */
void band_drag(band *b, float h)
{
    h = clamp01(h);
    b->chosen = true;
    b->edges[0] = b->held == 0 ? h : fminf(b->edges[0], h);
    b->edges[1] = b->held == 1 ? h : fmaxf(b->edges[1], h);
}

void band_describe(const band *b, char *text, size_t size)
{
    static const char *const names[] = {"none",       "step", "smoothstep",
                                        "linearstep", "ramp", "gradient_ramp"};
    if (!b->chosen || edge_count(b) == 0) {
        snprintf(text, size, "%s", b->chosen ? names[b->type] : "its own banding");
    } else if (edge_count(b) == 1) {
        snprintf(text, size, "%s:%.3f", names[b->type], b->edges[0]);
    } else {
        snprintf(text, size, "%s:%.3f,%.3f", names[b->type], b->edges[0], b->edges[1]);
    }
}

static float rise(float h, float from, float to)
{
    return to > from ? clamp01((h - from) / (to - from)) : (float)(h >= from);
}

static float tone_at(const band *b, float h)
{
    const float x = rise(h, b->edges[0], b->edges[1]);
    const float blur = b->type == TOON_BANDING_GRADIENT_RAMP ? SOFTNESS / 4 : 0;
    switch (b->type) {
    case TOON_BANDING_NONE:
        return h;
    case TOON_BANDING_STEP:
        return rise(h, b->edges[0], b->edges[0]);
    case TOON_BANDING_SMOOTHSTEP:
        return x * x * (3 - 2 * x);
    case TOON_BANDING_LINEARSTEP:
        return x;
    default:
        return rise(h, b->edges[0] - blur, b->edges[0] + blur) / 2 +
               rise(h, b->edges[1] - blur, b->edges[1] + blur) / 2;
    }
}

void band_paint(const band *b, SDL_Surface *surface, SDL_Rect strip)
{
    for (int x = 0; x < strip.w; x++) {
        const Uint8 grey = (Uint8)(40 + 205 * tone_at(b, ((float)x + 0.5f) / (float)strip.w));
        SDL_FillRect(surface, &(SDL_Rect){strip.x + x, strip.y, 1, strip.h},
                     SDL_MapRGB(surface->format, grey, grey, grey));
    }
    for (int i = 0; i < edge_count(b); i++) {
        const int x = strip.x + (int)(b->edges[i] * (float)strip.w);
        SDL_FillRect(surface, &(SDL_Rect){x - 2, strip.y - 6, 5, strip.h + 12},
                     SDL_MapRGB(surface->format, 240, 110, 50));
    }
}
