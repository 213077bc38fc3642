#include "support/random_scene.h"

#include "support/random.h"

#include <string.h>

enum {
    MAP_COUNT = 3,
    MAX_DETAIL = 24,
    MAX_VERTICES = 6 * (MAX_DETAIL + 1) * (MAX_DETAIL + 1),
};

/* Each number is drawn in a statement of its own, as an expression has no set order. */
typedef struct maker {
    random_source random;
    stage *s;
} maker;

static int below(maker *m, int count)
{
    return random_below(&m->random, count);
}

static bool one_in(maker *m, int count)
{
    return random_one_in(&m->random, count);
}

static float between(maker *m, float low, float high)
{
    return random_float(&m->random, low, high);
}

static toon_vec2 some_vec2(maker *m, float low, float high)
{
    const toon_vec3 v = random_vec3(&m->random, low, high);
    return (toon_vec2){v.x, v.y};
}

static toon_rgb some_rgb(maker *m)
{
    const toon_vec3 v = random_vec3(&m->random, 0, 1);
    return (toon_rgb){v.x, v.y, v.z};
}

static toon_rgba some_rgba(maker *m)
{
    const toon_rgb rgb = some_rgb(m);
    return (toon_rgba){rgb.r, rgb.g, rgb.b, one_in(m, 2) ? 1 : between(m, 0.3f, 1)};
}

static toon_mat4 some_transform(maker *m, float reach, float degrees)
{
    const toon_vec3 translation = random_vec3(&m->random, -reach, reach);
    const toon_vec3 rotation = random_vec3(&m->random, -degrees, degrees);
    return toon_mat4_compose(translation, rotation, random_vec3(&m->random, 0.6f, 1.3f));
}

static void make_texture(maker *m)
{
    uint8_t texels[32 * 32 * 4];
    for (size_t i = 0; i < sizeof texels; i++) {
        texels[i] = (uint8_t)below(m, 256);
    }
    const int width = one_in(m, 2) ? 32 : 1 + below(m, 32);
    const int height = one_in(m, 2) ? 16 : 1 + below(m, 32);
    stage_map(m->s, width, height, texels, (toon_mips)below(m, 3));
}

static toon_map some_map(maker *m)
{
    toon_map map = {.texture = m->s->textures[below(m, MAP_COUNT)]};
    if (one_in(m, 2)) {
        map.magnify = (toon_filter)below(m, 2);
        map.minify = (toon_filter)below(m, 2);
        map.mip = (toon_mip_filter)below(m, 3);
        map.wrap_u = (toon_wrap)below(m, 4);
        map.wrap_v = (toon_wrap)below(m, 4);
        map.uv_set = below(m, 2);
    }
    if (one_in(m, 4)) {
        map.offset = some_vec2(m, -2, 2);
        map.scale = some_vec2(m, -4, 4);
        map.rotation = between(m, -180, 180);
    }
    return map;
}

static toon_map maybe_map(maker *m, int odds)
{
    return one_in(m, odds) ? some_map(m) : (toon_map){0};
}

static toon_control some_control(maker *m, float low, float high)
{
    toon_control control = {.value = between(m, low, high), .scale = high - low};
    control.source = one_in(m, 2) ? TOON_CONTROL_CONSTANT : (toon_control_source)below(m, 3);
    control.channel = (toon_channel)below(m, 4);
    control.map = control.source == TOON_CONTROL_MAP ? some_map(m) : (toon_map){0};
    return control;
}

static void use_every_input(const toon_band_batch *batch, void *user)
{
    (void)user;
    for (int i = 0; i < batch->count; i++) {
        batch->t[0][i] = batch->h[i] > batch->row[i] ? 1 : batch->w[i];
        batch->t[1][i] = batch->u[i] * batch->v[i];
        batch->t[2][i] = (batch->x[i] + batch->y[i]) / 256;
    }
}

static toon_banding some_banding(maker *m)
{
    toon_banding banding = toon_banding_custom(use_every_input, NULL);
    banding.type = (toon_banding_type)below(m, TOON_BANDING_CUSTOM + 1);
    banding.threshold = between(m, 0.4f, 0.9f);
    banding.min = between(m, 0.4f, 0.9f);
    banding.max = one_in(m, 4) ? banding.min : between(m, 0.4f, 0.9f);
    banding.ramp = some_map(m);
    banding.row = some_control(m, 0, 0.5f);
    banding.callback_filters = one_in(m, 2);
    return banding;
}

static void add_lighting(maker *m, toon_material *material)
{
    if (one_in(m, 4)) {
        material->bias = some_control(m, -0.2f, 0.1f);
        material->second_shade.color = some_rgb(m);
    }
    if (one_in(m, 4)) {
        material->specular.color = some_rgb(m);
        material->specular.size = some_control(m, 0, 0.2f);
        material->specular.strength = some_control(m, 0, 0.5f);
        material->specular.softness = one_in(m, 2) ? 0 : 0.1f;
    }
    if (one_in(m, 4)) {
        material->rim.color = some_rgb(m);
        material->rim.power = between(m, 0, 4);
        material->rim.lift = between(m, -0.2f, 0.2f);
        material->rim.banding = some_banding(m);
        material->rim.light_mix = between(m, 0, 1);
        material->rim.map = maybe_map(m, 2);
        material->rim.width = material->rim.lift > 0 ? 3 : 0;
    }
    if (one_in(m, 5)) {
        material->matcap = (toon_glow){{0.3f, 0.2f, 0.4f}, some_map(m)};
    }
    if (one_in(m, 5)) {
        material->emission = (toon_glow){{0.2f, 0.1f, 0}, maybe_map(m, 2)};
        material->line_mask = some_control(m, 0.3f, 0.7f);
    }
    material->normal_map.map = maybe_map(m, 5);
    material->face.map = maybe_map(m, 8);
    material->face.softness = one_in(m, 2) ? 0 : 0.1f;
}

/* Leaves it as the styles do, whose lighting has a way of its own. */
static void make_cel(toon_material *material)
{
    material->banding.type = material->rim.banding.type = TOON_BANDING_SMOOTHSTEP;
    material->antialias = material->normalize = true;
    material->bias.source = material->specular.size.source = TOON_CONTROL_CONSTANT;
    material->normal_map.map = material->face.map = material->rim.map = (toon_map){0};
    material->matcap.color = (toon_rgb){0};
    material->second_shade.color = material->sss_color;
    material->rim.color = (toon_rgb){0.3f, 0.2f, 0.1f};
    material->rim.power = 1;
}

static const toon_material *some_material(maker *m)
{
    toon_material *material = stage_material(m->s);
    material->base_map = maybe_map(m, 2);
    material->base_color = some_rgba(m);
    material->sss_map = one_in(m, 3) ? material->base_map : maybe_map(m, 2);
    material->sss_color = some_rgb(m);
    material->tint_by_vertex_color = one_in(m, 4);
    material->uv_scale = some_vec2(m, -3, 3);
    material->uv_offset = some_vec2(m, -1, 1);
    material->banding = some_banding(m);
    material->half_lambert = (toon_half_lambert)below(m, 3);
    material->normalize = !one_in(m, 5);
    material->antialias = one_in(m, 2);
    material->unlit = one_in(m, 10);
    material->alpha = (toon_alpha)below(m, 4);
    material->order = below(m, 2);
    material->alpha_per_sample = material->order == 1;
    material->sort_triangles = material->antialias;
    material->atlas = material->half_lambert == TOON_HALF_LAMBERT_WRAPPED;
    material->depth_write = one_in(m, 3);
    material->cull = one_in(m, 2) ? TOON_CULL_BACK : (toon_cull)below(m, 3);
    material->cast_shadows = !one_in(m, 5);
    material->receive_shadows = !one_in(m, 5);
    add_lighting(m, material);
    if (one_in(m, 3)) {
        make_cel(material);
    }
    if (one_in(m, 5)) {
        material->pattern.type = (toon_pattern_type)(1 + below(m, 3));
        material->pattern.angle = between(m, 0, 90);
        material->pattern.smooth = material->antialias;
    }
    if (one_in(m, 3)) {
        material->outline.units = (toon_outline_units)below(m, 3);
        const bool pixels = material->outline.units == TOON_OUTLINE_PIXELS;
        material->outline.width = some_control(m, 0, pixels ? 3 : 0.04f);
        material->outline.color = some_rgb(m);
        material->outline.light_mix = one_in(m, 2) ? 0 : 0.5f;
        material->outline.vertex_normals = one_in(m, 3);
        material->outline.method = (toon_outline_method)below(m, 2);
        material->outline.crease_angle = one_in(m, 2) ? 0 : 30;
    }
    if (one_in(m, 6)) {
        material->uv_animation = (toon_uv_animation){{0.1f, 0.3f}, 20, some_control(m, 0, 1)};
    }
    return material;
}

static const toon_mesh *some_mesh(maker *m, bool deformed)
{
    static float noise[4 * MAX_VERTICES], weights[2 * MAX_VERTICES];
    static uint16_t joints[2 * MAX_VERTICES];

    const shape_kind kind = (shape_kind)below(m, 4);
    shape made = shape_make(kind, (kind > SHAPE_CUBE ? 5 : 1) + below(m, MAX_DETAIL - 4));
    for (size_t i = 0; i < 4 * made.desc.vertex_count; i++) {
        noise[i] = between(m, -0.1f, 0.1f);
        weights[i / 2] = between(m, 0.1f, 1);
        joints[i / 2] = (uint16_t)below(m, 2);
    }
    made.desc.normals = one_in(m, 5) ? NULL : made.normals;
    made.desc.tangents = one_in(m, 3) ? noise : NULL;
    const toon_morph_target targets[] = {{noise, noise + 1}, {made.normals, NULL}};
    if (deformed) {
        made.desc.joints_per_vertex = 2;
        made.desc.joints = joints;
        made.desc.weights = weights;
        made.desc.morph_targets = targets;
        made.desc.morph_target_count = 2;
    }
    return stage_take_shape(m->s, made);
}

static void add_draw(maker *m)
{
    const bool deformed = one_in(m, 3);
    toon_draw *draw = stage_add_mesh(m->s, some_mesh(m, deformed));
    draw->material = some_material(m);
    draw->transform = some_transform(m, 1, 180);
    const float stretch = one_in(m, 8) ? 30 : 1, mirror = one_in(m, 4) ? -1 : 1;
    for (int i = 0; i < 3; i++) {
        draw->transform.m[i] *= stretch * mirror;
    }
    draw->id = (uint32_t)below(m, 3);
    draw->time = between(m, 0, 5);
    if (deformed) {
        draw->joints = m->s->joints;
        draw->joint_count = 2;
        draw->morph_weights = m->s->morph_weights;
    }
}

static toon_light some_light(maker *m)
{
    toon_light light = toon_light_directional(random_vec3(&m->random, -3, 3));
    light.color = some_rgb(m);
    if (one_in(m, 3)) {
        light.type = TOON_LIGHT_POINT;
        light.range = one_in(m, 2) ? 0 : 6;
    } else {
        light.shadows = one_in(m, 4);
    }
    light.fill = one_in(m, 5);
    light.follows_camera = one_in(m, 5);
    return light;
}

static void set_frame(maker *m, toon_frame *frame)
{
    frame->camera = (toon_camera){.eye = random_vec3(&m->random, -3, 3)};
    frame->camera.fov_y = between(m, 30, 90);
    frame->camera.ortho_height = one_in(m, 4) ? 4 : 0;
    if (one_in(m, 4)) {
        frame->camera.near_plane = 1.5f;
        frame->camera.far_plane = 4;
    }
    frame->light_count = one_in(m, 2) ? 1 : below(m, 4);
    for (int i = 0; i < frame->light_count; i++) {
        frame->lights[i] = some_light(m);
    }
    frame->ambient = one_in(m, 2) ? (toon_rgb){0.2f, 0.2f, 0.3f} : (toon_rgb){0};
    frame->background = one_in(m, 2) ? some_rgba(m) : (toon_rgba){0};
    frame->samples = one_in(m, 2) ? 4 : 1;
    frame->supersample = one_in(m, 6) ? 2 + below(m, 2) : 1;
    frame->color_space = (toon_color_space)below(m, 2);
    frame->view = one_in(m, 12) ? TOON_VIEW_BAND : TOON_VIEW_SHADED;
    frame->lines.width = one_in(m, 5) ? between(m, 0.5f, 5) : 0;
}

stage *random_scene(uint32_t seed)
{
    maker m = {.random = {seed}, .s = stage_create()};
    stage *s = m.s;
    for (int i = 0; i < MAP_COUNT; i++) {
        make_texture(&m);
    }
    for (int i = 0; i < 2; i++) {
        s->joints[i] = some_transform(&m, 0.1f, 10);
        s->morph_weights[i] = between(&m, -0.3f, 0.6f);
    }
    for (int count = 2 + below(&m, 4); count > 0; count--) {
        add_draw(&m);
    }
    set_frame(&m, &s->frame);

    s->target.width = 40 + below(&m, 100);
    s->target.height = 40 + below(&m, 50);
    s->target.order = (toon_pixel_order)below(&m, 2);
    s->target.premultiplied = one_in(&m, 3);
    s->target.draw_over = one_in(&m, 4);
    if (one_in(&m, 3)) {
        stage_want_buffers(s);
    }
    return s;
}

toon_map random_patchy_map(stage *s, random_source *random, int width, int height, toon_mips mips)
{
    static uint32_t texels[PATCHY_MAX_SIDE * PATCHY_MAX_SIDE];
    for (int patch = 0; patch < 7; patch++) {
        const uint32_t color =
            (uint32_t)random_below(random, 1 << 24) | (patch == 5 ? 0 : 0xFF000000);
        const int side = patch == 0 ? PATCHY_MAX_SIDE : 1 + patch % 2 * random_below(random, 50);
        const int left = patch == 0 ? 0 : random_below(random, width);
        const int top = patch == 0 ? 0 : random_below(random, height);
        for (int y = top; y < top + side && y < height; y++) {
            for (int x = left; x < left + side && x < width; x++) {
                texels[y * width + x] = color;
            }
        }
    }
    return stage_map(s, width, height, (const uint8_t *)texels, mips);
}

static const toon_material *plain_material(maker *m)
{
    toon_material *material = stage_material(m->s);
    material->base_map = maybe_map(m, 1 + below(m, 2));
    material->sss_map = one_in(m, 3) ? material->base_map : maybe_map(m, 2);
    material->sss_color = some_rgb(m);
    const float tiling = exp2f((float)(below(m, 9) - 5));
    material->uv_scale = some_vec2(m, -tiling, tiling);
    material->banding = some_banding(m);
    material->banding.type = one_in(m, 2) ? TOON_BANDING_STEP : material->banding.type;
    material->banding.row.source = TOON_CONTROL_CONSTANT;
    material->half_lambert = (toon_half_lambert)below(m, 3);
    material->bias.value = one_in(m, 2) ? 0 : between(m, -0.3f, 0.3f);
    material->second_shade.color = one_in(m, 4) ? some_rgb(m) : material->second_shade.color;
    material->antialias = false;
    material->alpha = one_in(m, 2) ? TOON_ALPHA_OPAQUE : (toon_alpha)below(m, 4);
    material->cull = (toon_cull)below(m, 3);
    material->outline.width.value = one_in(m, 4) ? 2 : 0;
    return material;
}

static void add_large_draw(maker *m)
{
    const shape_kind kind = (shape_kind)below(m, 4);
    const shape made = shape_make(kind, kind > SHAPE_CUBE ? 5 + below(m, 8) : 1);
    toon_draw *draw = stage_add_mesh(m->s, stage_take_shape(m->s, made));
    draw->material = plain_material(m);
    draw->transform = some_transform(m, 1, 180);
    const float size = one_in(m, 6) ? 1000 : between(m, 1, 4);
    for (int i = 0; i < 12; i++) {
        draw->transform.m[i] *= size;
    }
}

stage *random_plain_scene(uint32_t seed)
{
    maker m = {.random = {seed}, .s = stage_create()};
    stage *s = m.s;
    make_texture(&m);
    for (int i = 1; i < MAP_COUNT; i++) {
        const int width = 128 + 4 * below(&m, 2) * below(&m, 33);
        random_patchy_map(s, &m.random, width, 128, (toon_mips)below(&m, 2));
    }
    for (int count = 1 + below(&m, 3); count > 0; count--) {
        add_large_draw(&m);
    }
    set_frame(&m, &s->frame);
    s->frame.light_count = 1;
    s->frame.lights[0] = toon_light_directional(random_vec3(&m.random, -1, 1));
    s->frame.supersample = 1;
    s->frame.lines.width = 0;
    s->target.width = 100 + below(&m, 60);
    s->target.height = 60 + below(&m, 60);
    return s;
}

/* FNV-1a. */
static uint64_t hash(uint64_t value, const void *data, size_t size)
{
    for (const uint8_t *byte = data; size > 0; size--) {
        value = (value ^ *byte++) * 0x100000001b3U;
    }
    return value;
}

uint64_t scene_fingerprint(stage *s)
{
    const size_t count = (size_t)s->target.width * (size_t)s->target.height;
    memset(s->pixels, 99, 4 * count);
    memset(s->depth, 99, count * sizeof *s->depth);
    memset(s->normals, 99, count * sizeof *s->normals);
    memset(s->ids, 99, count * sizeof *s->ids);
    stage_render(s);
    uint64_t value = hash(0xcbf29ce484222325U, s->pixels, 4 * count);
    value = hash(value, s->depth, count * sizeof *s->depth);
    value = hash(value, s->normals, count * sizeof *s->normals);
    return hash(value, s->ids, count * sizeof *s->ids);
}
