/* A scene for a test to change and draw, which owns whatever is made through it.
 *
 * It starts 64 pixels square with one sample, on a clear background. An orthographic camera at z =
 * 5 sees -1..1, so the quad fills the frame. The light is at the camera, and the material is white
 * over black with no banding, so that a pixel shows t. */
#ifndef TOON_TESTS_STAGE_H
#define TOON_TESTS_STAGE_H

#include "support/shapes.h"
#include "support/test.h"

#include <math.h>

enum {
    STAGE_SIZE = 64,
    STAGE_MIDDLE = STAGE_SIZE / 2,
    STAGE_MAX_PIXELS = 160 * 160,
    STAGE_MAX_ITEMS = 32,
};

typedef struct stage {
    toon_renderer *renderer;
    toon_frame frame;
    toon_target target;
    toon_material material; /* Of every draw that is not given another. */
    toon_draw draws[STAGE_MAX_ITEMS];
    int draw_count;

    uint8_t pixels[4 * STAGE_MAX_PIXELS];
    float depth[STAGE_MAX_PIXELS]; /* These three are filled after stage_want_buffers(). */
    toon_vec3 normals[STAGE_MAX_PIXELS];
    uint32_t ids[STAGE_MAX_PIXELS];

    toon_material materials[STAGE_MAX_ITEMS];
    toon_mesh *meshes[STAGE_MAX_ITEMS];
    toon_texture *textures[STAGE_MAX_ITEMS];
    int material_count, mesh_count, texture_count;
    toon_mat4 joints[2];
    float morph_weights[2];
} stage;

stage *stage_create(void);
void stage_destroy(stage *s);

/* A test whose state is a new stage. */
#define stage_test(test) cmocka_unit_test_setup_teardown(test, stage_set_up, stage_tear_down)
int stage_set_up(void **state);
int stage_tear_down(void **state);

/* ---- Making things ---- */

toon_mesh *stage_mesh(stage *s, const toon_mesh_desc *desc);
toon_mesh *stage_shape(stage *s, shape_kind kind);
toon_mesh *stage_take_shape(stage *s, shape made); /* Releases its arrays. */
toon_map stage_map(stage *s, int width, int height, const uint8_t *pixels, toon_mips mips);
toon_map stage_flat_map(stage *s, uint8_t r, uint8_t g, uint8_t b, uint8_t a);
toon_texture *stage_ramp(stage *s, const toon_ramp_desc *desc);

/* A copy of the stage's material as it is now. */
toon_material *stage_material(stage *s);

/* An unlit material. It blends if the colour is not opaque. */
toon_material *stage_paint(stage *s, toon_rgba color);

/* ---- Placing things ---- */

toon_draw *stage_add_mesh(stage *s, const toon_mesh *mesh);
toon_draw *stage_add(stage *s, shape_kind kind);

/* A quad, placed in pixels from the top left of the first camera's frame. */
toon_draw *stage_add_rect(stage *s, float left, float top, float right, float bottom, float z);

toon_mat4 place(float x, float y, float z, float scale);
toon_mat4 turn(float x_degrees, float y_degrees, float z_degrees, float scale);

/* Turns the first light toward +X until its cosine with +Z is `d`. */
void stage_light_at(stage *s, double d);

/* ---- Drawing and looking ---- */

void stage_want_buffers(stage *s);
void stage_use_renderer(stage *s, const toon_renderer_desc *desc);

/* Moves to the next back end that this CPU has, starting from TOON_BACKEND_AUTO; false at the end.
 */
bool stage_next_backend(stage *s, toon_backend *backend);

/* Asserts nothing, so any thread may call it. */
toon_status stage_try(const stage *s, toon_renderer *renderer, const toon_target *target,
                      toon_error *err);
void stage_render(stage *s);

const uint8_t *stage_pixel(const stage *s, int x, int y);
size_t stage_bytes(const stage *s);

/* The sum over the frame of one channel, in units of 255. */
double stage_total(const stage *s, toon_channel channel);

/* Where a pixel's centre lies along a side of the first frame: 0 to 1. */
double centre(int pixel);

/* The channels are given from 0 to 1, and must be right to one level of 255. */
#define assert_pixel(s, x, y, r, g, b, a)                                                          \
    check_pixel(s, x, y, (const double[]){r, g, b, a}, __FILE__, __LINE__)
#define assert_grey(s, x, y, value) assert_pixel(s, x, y, value, value, value, 1)
#define assert_clear(s, x, y) assert_int_equal(stage_pixel(s, x, y)[3], 0)

/* These draw the stage first, and look at its middle. */
#define assert_draws(s, r, g, b, a)                                                                \
    (stage_render(s), assert_pixel(s, STAGE_MIDDLE, STAGE_MIDDLE, r, g, b, a))
#define assert_draws_grey(s, value) assert_draws(s, value, value, value, 1)

void check_pixel(const stage *s, int x, int y, const double expected[4], const char *file,
                 int line);

#endif
