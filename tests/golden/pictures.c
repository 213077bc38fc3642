#include "golden/pictures.h"

enum {
    SIDE = 32, /* Of a painted map. */
    BALL = 0,  /* The still life's draws. */
    RING,
    BOX,
};

static const toon_rgb ink = {0.2f, 0.05f, 0.15f};

/* ---- Maps ---- */

typedef void paint_fn(int x, int y, int rgba[4]);

static toon_map painted(stage *s, paint_fn *paint)
{
    uint8_t texels[SIDE * SIDE][4];
    for (int i = 0; i < SIDE * SIDE; i++) {
        int rgba[4] = {255, 255, 255, 255};
        paint(i % SIDE, i / SIDE, rgba);
        for (int channel = 0; channel < 4; channel++) {
            texels[i][channel] = (uint8_t)rgba[channel];
        }
    }
    return stage_map(s, SIDE, SIDE, *texels, TOON_MIPS_STORED);
}

static void chequers(int x, int y, int rgba[4])
{
    rgba[1] = (x ^ y) & 8 ? 90 + 4 * x : 255;
    rgba[2] = (x ^ y) & 8 ? 40 + 6 * y : 255;
}

static void bars(int x, int y, int rgba[4])
{
    (void)y;
    rgba[0] = rgba[1] = rgba[2] = rgba[3] = x % 4 < 2 ? 255 : 0;
}

static void ripples(int x, int y, int rgba[4])
{
    (void)y;
    rgba[0] = x % 4 < 2 ? 40 : 215;
    rgba[1] = 128;
}

static void wedge(int x, int y, int rgba[4])
{
    rgba[0] = 6 * x + (y % 8 < 4 ? 50 : 0);
}

static void sky(int x, int y, int rgba[4])
{
    rgba[0] = x > 24 ? 255 : 0;
    rgba[1] = rgba[2] = y < 9 ? 255 : 0;
}

/* ---- The still life ---- */

static void add(stage *s, shape_kind kind, toon_vec3 position, toon_vec3 degrees, float scale)
{
    stage_add(s, kind)->transform =
        toon_mat4_compose(position, degrees, (toon_vec3){scale, scale, scale});
}

static void add_floor(stage *s, float reach)
{
    add(s, SHAPE_QUAD, (toon_vec3){0, -0.8f, 0}, (toon_vec3){-90, 0, 0}, reach);
}

stage *picture_stage(const picture *which)
{
    stage *s = stage_create();
    s->target.width = 150;
    s->target.height = 100;
    s->frame.camera = (toon_camera){.eye = {0, 1.8f, 4.6f}, .target = {0, -0.1f, 0}};
    s->frame.lights[0] = toon_light_directional((toon_vec3){-2, 2, 1.2f});
    s->frame.background = (toon_rgba){0.75f, 0.85f, 0.9f, 1};
    s->frame.samples = 4;
    s->material.base_color = (toon_rgba){1, 0.7f, 0.35f, 1};
    s->material.sss_color = (toon_rgb){0.5f, 0.25f, 0.4f};
    s->material.banding = toon_banding_smoothstep(0.66f, 0.7f);
    add(s, SHAPE_SPHERE, (toon_vec3){-0.8f, 0, 0}, (toon_vec3){0}, 0.8f);
    add(s, SHAPE_TORUS, (toon_vec3){0.8f, 0.1f, -0.5f}, (toon_vec3){50, 0, 15}, 0.85f);
    add(s, SHAPE_CUBE, (toon_vec3){0.5f, -0.48f, 0.8f}, (toon_vec3){0, 35, 0}, 0.32f);
    which->change(s);
    return s;
}

/* ---- Banding ---- */

static void none(stage *s)
{
    s->material.banding = toon_banding_none();
}

static void step(stage *s)
{
    s->material.banding = toon_banding_step(0.75f);
}

static void smoothstep(stage *s)
{
    s->material.banding = toon_banding_smoothstep(0.6f, 0.85f);
}

static void linearstep(stage *s)
{
    s->material.banding = toon_banding_linearstep(0.6f, 0.85f);
}

static const toon_texture *three_tones(stage *s, float softness)
{
    const toon_ramp_stop stops[] = {{0, {0, 0, 0}}, {0.65f, {0.8f, 0.3f, 0}}, {0.85f, {1, 1, 1}}};
    return stage_ramp(s, &(toon_ramp_desc){.stops = stops, .stop_count = 3, .softness = softness});
}

static void ramp(stage *s)
{
    s->material.banding = toon_banding_ramp(three_tones(s, 0));
}

static void gradient_ramp(stage *s)
{
    const toon_control row = {.source = TOON_CONTROL_VERTEX_COLOR, .channel = TOON_CHANNEL_G};
    s->material.banding = toon_banding_gradient_ramp(three_tones(s, 0.2f), row);
}

static void posterize(const toon_band_batch *batch, void *user)
{
    (void)user;
    for (int i = 0; i < batch->count; i++) {
        batch->t[0][i] = batch->t[1][i] = batch->t[2][i] = floorf(batch->h[i] * 10 - 5) / 4;
    }
}

static void custom(stage *s)
{
    s->material.banding = toon_banding_custom(posterize, NULL);
    s->material.antialias = true;
}

static void band_view(stage *s)
{
    ramp(s);
    s->frame.view = TOON_VIEW_BAND;
}

static void antialias(stage *s)
{
    step(s);
    s->material.antialias = true;
}

static void wrapped(stage *s)
{
    none(s);
    s->material.half_lambert = TOON_HALF_LAMBERT_WRAPPED;
}

static void squared(stage *s)
{
    none(s);
    s->material.half_lambert = TOON_HALF_LAMBERT_SQUARED;
}

/* ---- Textures, cameras and samples ---- */

static void maps(stage *s)
{
    s->material.base_color = (toon_rgba){1, 1, 1, 1};
    s->material.sss_color = (toon_rgb){0.5f, 0.45f, 0.7f};
    s->material.base_map = s->material.sss_map = painted(s, chequers);
    s->material.uv_scale = (toon_vec2){3, 2};
}

static void trilinear(stage *s)
{
    maps(s);
    s->frame.camera.eye.y = 0.3f;
    s->material.uv_scale = (toon_vec2){30, 30};
    s->draw_count = 0;
    add_floor(s, 30);
}

static void nearest(stage *s)
{
    trilinear(s);
    toon_map *map = &s->material.base_map;
    map->magnify = map->minify = TOON_FILTER_NEAREST;
    map->mip = TOON_MIP_FILTER_OFF;
}

static void wraps(stage *s)
{
    maps(s);
    s->material.base_map.wrap_u = TOON_WRAP_MIRROR;
    s->material.base_map.wrap_v = TOON_WRAP_CLAMP;
    s->material.uv_offset = (toon_vec2){-1, -0.5f};
    s->draw_count = 0;
    add_floor(s, 1.6f);
    s->frame.camera.eye.y = 4;
}

static void linear(stage *s)
{
    maps(s);
    smoothstep(s);
    s->frame.color_space = TOON_COLOR_LINEAR;
}

static void vertex_colors(stage *s)
{
    s->material.tint_by_vertex_color = true;
}

static void unlit(stage *s)
{
    maps(s);
    s->material.unlit = true;
}

static void orthographic(stage *s)
{
    s->frame.camera.ortho_height = 2.6f;
}

static void clipped(stage *s)
{
    s->frame.camera.near_plane = 4.3f;
    s->frame.camera.far_plane = 5.7f;
    s->material.cull = TOON_CULL_NONE;
}

static void one_sample(stage *s)
{
    s->frame.samples = 1;
}

static void supersample(stage *s)
{
    step(s);
    s->frame.supersample = 3;
    s->frame.background = (toon_rgba){0};
}

static void skinned(stage *s)
{
    shape ball = shape_make(SHAPE_SPHERE, 15);
    uint16_t joints[16 * 16][2];
    float weights[16 * 16][2];
    for (size_t i = 0; i < ball.desc.vertex_count; i++) {
        joints[i][0] = 0;
        joints[i][1] = 1;
        weights[i][1] = ball.desc.uvs[0][2 * i + 1];
        weights[i][0] = 1 - weights[i][1];
    }
    ball.desc.joints_per_vertex = 2;
    ball.desc.joints = *joints;
    ball.desc.weights = *weights;
    ball.desc.morph_targets = &(toon_morph_target){.positions = ball.normals};
    ball.desc.morph_target_count = 1;
    s->joints[0] = place(0, 0, 0, 1.3f);
    s->joints[1] = place(-0.4f, 1, 0, 0.3f);
    s->morph_weights[0] = -0.2f;
    s->draws[BALL].mesh = stage_take_shape(s, ball);
    s->draws[BALL].joints = s->joints;
    s->draws[BALL].joint_count = 2;
    s->draws[BALL].morph_weights = s->morph_weights;
}

/* ---- Light ---- */

static void lights(stage *s)
{
    add_floor(s, 3);
    s->frame.ambient = (toon_rgb){0.1f, 0.1f, 0.2f};
    s->frame.light_count = 2;
    s->frame.lights[0] = toon_light_point((toon_vec3){0.1f, 0.6f, 1.4f});
    s->frame.lights[0].range = 4;
    s->frame.lights[1] = toon_light_directional((toon_vec3){-1, 0.2f, -0.4f});
    s->frame.lights[1].color = (toon_rgb){0, 0.5f, 1};
    s->frame.lights[1].fill = true;
}

static void shadows(stage *s)
{
    add_floor(s, 2.2f);
    s->frame.lights[0].shadows = s->material.antialias = true;
}

static void bias(stage *s)
{
    s->material.bias = (toon_control){
        .source = TOON_CONTROL_MAP, .map = painted(s, bars), .scale = 0.2f, .value = -0.1f};
}

static void second_shade(stage *s)
{
    s->material.half_lambert = TOON_HALF_LAMBERT_WRAPPED;
    s->material.second_shade = (toon_second_shade){{0.4f, 0.4f, 0.7f}, 0.4f, 0.42f};
}

static void specular(stage *s)
{
    s->material.specular.color = (toon_rgb){1, 1, 1};
    s->material.antialias = true;
}

static void rim(stage *s)
{
    s->material.rim.color = (toon_rgb){0.1f, 0.5f, 0.5f};
    s->material.rim.power = 2;
    s->material.rim.banding = toon_banding_smoothstep(0.25f, 0.3f);
}

static void matcap(stage *s)
{
    s->material.matcap = (toon_glow){{0.5f, 0.4f, 0.6f}, painted(s, sky)};
}

static void emission(stage *s)
{
    s->material.emission = (toon_glow){{0, 0.6f, 0.5f}, painted(s, bars)};
}

static void line_mask(stage *s)
{
    s->material.line_mask = (toon_control){.source = TOON_CONTROL_MAP, .map = painted(s, bars)};
}

static void normal_map(stage *s)
{
    smoothstep(s);
    s->material.normal_map.map = painted(s, ripples);
}

static void face(stage *s)
{
    s->material.face.map = painted(s, wedge);
    s->material.antialias = true;
}

static void pattern(stage *s, toon_pattern_type type)
{
    s->material.banding = toon_banding_linearstep(0.5f, 0.9f);
    s->material.pattern = (toon_pattern){.type = type, .size = 5, .angle = 30};
}

static void dots(stage *s)
{
    pattern(s, TOON_PATTERN_DOTS);
}

static void hatching(stage *s)
{
    pattern(s, TOON_PATTERN_LINES);
}

static void dither(stage *s)
{
    pattern(s, TOON_PATTERN_DITHER);
}

/* ---- Alpha and ink ---- */

static void mask(stage *s)
{
    s->material.alpha = TOON_ALPHA_MASK;
    s->material.base_map = painted(s, bars);
    s->material.cull = TOON_CULL_NONE;
}

static void mask_shadows(stage *s)
{
    shadows(s);
    s->draws[BOX + 1].material = stage_material(s);
    mask(s);
}

static void blend(stage *s)
{
    s->draws[RING].material = stage_material(s);
    s->draws[BALL].transform.m[12] = -0.2f;
    s->material.alpha = TOON_ALPHA_BLEND;
    s->material.base_color = (toon_rgba){0.2f, 0.6f, 1, 0.6f};
}

static void outline(stage *s)
{
    s->material.outline.width.value = 2;
    s->material.outline.color = ink;
}

static void outline_tinted(stage *s)
{
    maps(s);
    s->material.outline = (toon_outline){.width = {.value = 0.08f},
                                         .units = TOON_OUTLINE_WORLD,
                                         .color = {0.5f, 0.5f, 0.5f},
                                         .light_mix = 1};
}

static void lines(stage *s)
{
    s->frame.lines.width = 1.5f;
    add_floor(s, 30);
}

#define PICTURE(name)                                                                              \
    {                                                                                              \
#name, name                                                                                \
    }

const picture pictures[] = {
    PICTURE(none),          PICTURE(step),           PICTURE(smoothstep),   PICTURE(linearstep),
    PICTURE(ramp),          PICTURE(gradient_ramp),  PICTURE(custom),       PICTURE(band_view),
    PICTURE(antialias),     PICTURE(wrapped),        PICTURE(squared),      PICTURE(maps),
    PICTURE(trilinear),     PICTURE(nearest),        PICTURE(wraps),        PICTURE(linear),
    PICTURE(vertex_colors), PICTURE(unlit),          PICTURE(orthographic), PICTURE(clipped),
    PICTURE(one_sample),    PICTURE(supersample),    PICTURE(skinned),      PICTURE(lights),
    PICTURE(shadows),       PICTURE(bias),           PICTURE(second_shade), PICTURE(specular),
    PICTURE(rim),           PICTURE(matcap),         PICTURE(emission),     PICTURE(line_mask),
    PICTURE(normal_map),    PICTURE(face),           PICTURE(dots),         PICTURE(hatching),
    PICTURE(dither),        PICTURE(mask),           PICTURE(mask_shadows), PICTURE(blend),
    PICTURE(outline),       PICTURE(outline_tinted), PICTURE(lines),
};
const size_t picture_count = sizeof pictures / sizeof *pictures;
