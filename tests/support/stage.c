#include "support/stage.h"

#include <stdlib.h>

stage *stage_create(void)
{
    stage *s = calloc(1, sizeof *s);
    if (!s) {
        abort();
    }
    stage_use_renderer(s, &(toon_renderer_desc){.thread_count = 1});
    s->target = (toon_target){.pixels = s->pixels, .width = STAGE_SIZE, .height = STAGE_SIZE};

    s->frame = toon_frame_default();
    s->frame.camera = (toon_camera){.eye = {0, 0, 5}, .ortho_height = 2};
    s->frame.samples = 1;
    stage_light_at(s, 1);

    s->material = toon_material_default();
    s->material.sss_color = (toon_rgb){0, 0, 0};
    s->material.banding = toon_banding_none();
    return s;
}

void stage_destroy(stage *s)
{
    toon_renderer_destroy(s->renderer);
    for (int i = 0; i < STAGE_MAX_ITEMS; i++) {
        toon_mesh_destroy(s->meshes[i]);
        toon_texture_destroy(s->textures[i]);
    }
    free(s);
}

int stage_set_up(void **state)
{
    *state = stage_create();
    return 0;
}

int stage_tear_down(void **state)
{
    stage_destroy(*state);
    return 0;
}

static int take_slot(int *count)
{
    assert_true(*count < STAGE_MAX_ITEMS);
    return (*count)++;
}

toon_mesh *stage_mesh(stage *s, const toon_mesh_desc *desc)
{
    toon_mesh **mesh = &s->meshes[take_slot(&s->mesh_count)];
    assert_ok(toon_mesh_create(desc, mesh, &err));
    return *mesh;
}

toon_mesh *stage_shape(stage *s, shape_kind kind)
{
    return stage_take_shape(s, shape_make(kind, kind == SHAPE_QUAD || kind == SHAPE_CUBE ? 1 : 48));
}

toon_mesh *stage_take_shape(stage *s, shape made)
{
    toon_mesh *mesh = stage_mesh(s, &made.desc);
    free(made.positions);
    return mesh;
}

toon_map stage_map(stage *s, int width, int height, const uint8_t *pixels, toon_mips mips)
{
    toon_texture **texture = &s->textures[take_slot(&s->texture_count)];
    const toon_texture_desc desc = {.image = {.pixels = pixels, .width = width, .height = height},
                                    .mips = mips};
    assert_ok(toon_texture_create(&desc, texture, &err));
    return (toon_map){.texture = *texture};
}

toon_map stage_flat_map(stage *s, uint8_t r, uint8_t g, uint8_t b, uint8_t a)
{
    return stage_map(s, 1, 1, (const uint8_t[]){r, g, b, a}, TOON_MIPS_STORED);
}

toon_texture *stage_ramp(stage *s, const toon_ramp_desc *desc)
{
    toon_texture **texture = &s->textures[take_slot(&s->texture_count)];
    assert_ok(toon_ramp_create(desc, texture, &err));
    return *texture;
}

toon_material *stage_material(stage *s)
{
    toon_material *material = &s->materials[take_slot(&s->material_count)];
    *material = s->material;
    return material;
}

toon_material *stage_paint(stage *s, toon_rgba color)
{
    toon_material *material = stage_material(s);
    *material = toon_material_default();
    material->unlit = true;
    material->base_color = color;
    material->alpha = color.a < 1 ? TOON_ALPHA_BLEND : TOON_ALPHA_OPAQUE;
    return material;
}

toon_draw *stage_add_mesh(stage *s, const toon_mesh *mesh)
{
    toon_draw *draw = &s->draws[take_slot(&s->draw_count)];
    *draw = (toon_draw){.mesh = mesh, .material = &s->material};
    return draw;
}

toon_draw *stage_add(stage *s, shape_kind kind)
{
    return stage_add_mesh(s, stage_shape(s, kind));
}

toon_draw *stage_add_rect(stage *s, float left, float top, float right, float bottom, float z)
{
    toon_draw *draw = stage_add(s, SHAPE_QUAD);
    const toon_vec3 middle = {(left + right) / STAGE_SIZE - 1, 1 - (top + bottom) / STAGE_SIZE, z};
    const toon_vec3 scale = {(right - left) / STAGE_SIZE, (bottom - top) / STAGE_SIZE, 1};
    draw->transform = toon_mat4_compose(middle, (toon_vec3){0}, scale);
    return draw;
}

toon_mat4 place(float x, float y, float z, float scale)
{
    return toon_mat4_compose((toon_vec3){x, y, z}, (toon_vec3){0},
                             (toon_vec3){scale, scale, scale});
}

toon_mat4 turn(float x_degrees, float y_degrees, float z_degrees, float scale)
{
    return toon_mat4_compose((toon_vec3){0}, (toon_vec3){x_degrees, y_degrees, z_degrees},
                             (toon_vec3){scale, scale, scale});
}

void stage_light_at(stage *s, double d)
{
    s->frame.lights[0] = toon_light_directional((toon_vec3){(float)sqrt(1 - d * d), 0, (float)d});
}

void stage_want_buffers(stage *s)
{
    s->target.depth = s->depth;
    s->target.normals = s->normals;
    s->target.ids = s->ids;
}

void stage_use_renderer(stage *s, const toon_renderer_desc *desc)
{
    toon_renderer_destroy(s->renderer);
    assert_ok(toon_renderer_create(desc, &s->renderer, &err));
}

bool stage_next_backend(stage *s, toon_backend *backend)
{
    while (toon_backend_name(++*backend)) {
        if (toon_backend_available(*backend)) {
            stage_use_renderer(s, &(toon_renderer_desc){.thread_count = 1, .backend = *backend});
            assert_int_equal(toon_renderer_backend(s->renderer), *backend);
            return true;
        }
    }
    return false;
}

toon_status stage_try(const stage *s, toon_renderer *renderer, const toon_target *target,
                      toon_error *err)
{
    toon_status status = toon_renderer_begin(renderer, &s->frame, target, err);
    for (int i = 0; i < s->draw_count && status == TOON_OK; i++) {
        status = toon_renderer_draw(renderer, &s->draws[i], err);
    }
    return status == TOON_OK ? toon_renderer_end(renderer, err) : status;
}

void stage_render(stage *s)
{
    assert_true(stage_bytes(s) <= sizeof s->pixels);
    assert_ok(stage_try(s, s->renderer, &s->target, &err));
}

static size_t stride(const stage *s)
{
    return s->target.stride ? s->target.stride : 4 * (size_t)s->target.width;
}

const uint8_t *stage_pixel(const stage *s, int x, int y)
{
    return &s->pixels[(size_t)y * stride(s) + 4 * (size_t)x];
}

size_t stage_bytes(const stage *s)
{
    return stride(s) * (size_t)s->target.height;
}

double stage_total(const stage *s, toon_channel channel)
{
    double sum = 0;
    for (int y = 0; y < s->target.height; y++) {
        for (int x = 0; x < s->target.width; x++) {
            sum += stage_pixel(s, x, y)[channel];
        }
    }
    return sum / 255;
}

double centre(int pixel)
{
    return (pixel + 0.5) / STAGE_SIZE;
}

void check_pixel(const stage *s, int x, int y, const double expected[4], const char *file, int line)
{
    const uint8_t *pixel = stage_pixel(s, x, y);
    for (int i = 0; i < 4; i++) {
        if (!(fabs(pixel[i] - 255 * expected[i]) <= 1.001)) {
            print_error("pixel (%d, %d) is %d %d %d %d, not %.1f %.1f %.1f %.1f\n", x, y, pixel[0],
                        pixel[1], pixel[2], pixel[3], 255 * expected[0], 255 * expected[1],
                        255 * expected[2], 255 * expected[3]);
            _fail(file, line);
        }
    }
}
