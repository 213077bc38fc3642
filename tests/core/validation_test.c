/* A bad value is refused with a message that names its field. */
#include "support/stage.h"

/* Sets a field of the stage, expects a refusal that holds `name`, and puts the stage back. */
#define assert_refused(s, field, value, name)                                                      \
    do {                                                                                           \
        const saved_stage saved = save(s);                                                         \
        (s)->field = (value);                                                                      \
        assert_fails(stage_try(s, (s)->renderer, &(s)->target, &err), TOON_ERROR_ARGUMENT, name);  \
        restore(s, &saved);                                                                        \
    } while (0)
#define assert_material_refused(s, field, value) assert_refused(s, material.field, value, #field)
#define assert_frame_refused(s, field, value) assert_refused(s, frame.field, value, #field)

typedef struct saved_stage {
    toon_frame frame;
    toon_target target;
    toon_material material;
    toon_draw draw;
} saved_stage;

static saved_stage save(const stage *s)
{
    return (saved_stage){s->frame, s->target, s->material, s->draws[0]};
}

/* The renderer must work again, too. */
static void restore(stage *s, const saved_stage *saved)
{
    s->frame = saved->frame;
    s->target = saved->target;
    s->material = saved->material;
    s->draws[0] = saved->draw;
    stage_render(s);
}

static const float triangle[] = {-1, -1, 0, 1, -1, 0, 0, 1, 0};

static void a_bad_frame_is_refused(void **state)
{
    stage *s = *state;
    assert_frame_refused(s, samples, 2);
    assert_frame_refused(s, supersample, 5);
    assert_frame_refused(s, light_count, TOON_MAX_LIGHTS + 1);
    assert_frame_refused(s, light_count, -1);
    assert_frame_refused(s, color_space, (toon_color_space)7);
    assert_frame_refused(s, view, (toon_view)7);
    assert_frame_refused(s, lines.width, 65);
    assert_frame_refused(s, lines.crease_angle, 181);
    assert_frame_refused(s, camera.ortho_height, -1);
    assert_refused(s, frame.ambient.g, NAN, "ambient");
    assert_refused(s, frame.background.a, INFINITY, "background");
    assert_refused(s, frame.camera.eye.x, NAN, "camera.eye");
    assert_refused(s, frame.camera.target, s->frame.camera.eye, "camera");
    assert_refused(s, frame.lights[0].vector, (toon_vec3){0}, "lights[0]");
    assert_refused(s, frame.lights[0].range, -1, "lights[0].range");

    s->frame.camera = (toon_camera){.eye = {0, 0, 5}, .near_plane = 2};
    assert_frame_refused(s, camera.fov_y, 180);
    assert_refused(s, frame.camera.near_plane, -1, "near");
    assert_refused(s, frame.camera.far_plane, 1, "far");

    s->frame.lights[0] = toon_light_point((toon_vec3){0});
    assert_frame_refused(s, lights[0].shadows, true);
}

static void a_bad_target_is_refused(void **state)
{
    stage *s = *state;
    assert_refused(s, target.pixels, NULL, "pixels");
    assert_refused(s, target.width, 0, "width");
    assert_refused(s, target.height, TOON_MAX_SIZE + 1, "height");
    assert_refused(s, target.stride, 4 * STAGE_SIZE - 1, "stride");
    assert_refused(s, target.order, (toon_pixel_order)2, "order");
    s->frame.supersample = 2;
    assert_refused(s, target.width, TOON_MAX_SIZE / 2 + 1, "supersample");
}

static void a_bad_material_is_refused(void **state)
{
    stage *s = *state;
    stage_add(s, SHAPE_QUAD);
    s->material.base_map = stage_flat_map(s, 0, 0, 0, 0);
    s->material.pattern.type = TOON_PATTERN_DOTS;
    s->material.specular.color = s->material.rim.color = (toon_rgb){1, 1, 1};
    s->material.outline.width.value = 1;
    assert_material_refused(s, alpha, (toon_alpha)9);
    assert_material_refused(s, cull, (toon_cull)9);
    assert_material_refused(s, half_lambert, (toon_half_lambert)9);
    assert_material_refused(s, alpha_cutoff, NAN);
    assert_material_refused(s, base_map.uv_set, 2);
    assert_material_refused(s, banding.type, (toon_banding_type)99);
    assert_material_refused(s, specular.softness, -1);
    assert_material_refused(s, specular.stretch, 2);
    assert_material_refused(s, rim.power, -1);
    assert_material_refused(s, rim.light_mix, 2);
    assert_material_refused(s, pattern.size, 0);
    assert_material_refused(s, outline.light_mix, -1);
    assert_material_refused(s, outline.units, (toon_outline_units)9);
    assert_refused(s, material.outline.width.value, -1, "outline.width");
    assert_refused(s, material.base_color.r, NAN, "base_color");
    assert_refused(s, material.base_map.wrap_u, (toon_wrap)9, "base_map.wrap");
    assert_refused(s, material.uv_scale.x, INFINITY, "uv_scale");
    assert_refused(s, material.banding, toon_banding_step(NAN), "banding.threshold");
    assert_refused(s, material.banding, toon_banding_ramp(NULL), "banding.ramp");
    assert_refused(s, material.rim.banding, toon_banding_custom(NULL, NULL),
                   "rim.banding.callback");
    assert_refused(s, material.bias.source, TOON_CONTROL_MAP, "bias");
}

static void a_control_needs_what_it_reads(void **state)
{
    stage *s = *state;
    stage_add_mesh(s, stage_mesh(s, &(toon_mesh_desc){.vertex_count = 3, .positions = triangle}));
    assert_refused(s, material.bias.source, TOON_CONTROL_VERTEX_COLOR, "bias");
    assert_refused(s, material.outline.width.source, TOON_CONTROL_VERTEX_COLOR, "outline.width");

    toon_control second_set = {.source = TOON_CONTROL_MAP, .map = stage_flat_map(s, 0, 0, 0, 0)};
    second_set.map.uv_set = 1;
    assert_material_refused(s, line_mask, second_set);
}

static void a_bad_draw_is_refused(void **state)
{
    stage *s = *state;
    const toon_mesh_desc desc = {.vertex_count = 3,
                                 .positions = triangle,
                                 .joints_per_vertex = 1,
                                 .joints = (const uint16_t[]){0, 1, 0},
                                 .weights = (const float[]){1, 1, 1}};
    toon_draw *draw = stage_add_mesh(s, stage_mesh(s, &desc));
    draw->transform = s->joints[0] = s->joints[1] = place(0, 0, 0, 1);
    draw->joints = s->joints;
    draw->joint_count = 2;
    assert_refused(s, draws[0].mesh, NULL, "mesh");
    assert_refused(s, draws[0].transform.m[5], NAN, "transform");
    assert_refused(s, draws[0].joint_count, 1, "joint_count");
    assert_refused(s, draws[0].time, INFINITY, "time");
}

static void assert_mesh_refused(toon_mesh_desc desc, const char *name)
{
    toon_mesh *mesh = (void *)&desc;
    assert_fails(toon_mesh_create(&desc, &mesh, &err), TOON_ERROR_ARGUMENT, name);
    assert_null(mesh);
}

static void a_bad_mesh_is_refused(void **state)
{
    stage *s = *state;
    assert_mesh_refused((toon_mesh_desc){.positions = triangle}, "vertex_count");
    assert_mesh_refused((toon_mesh_desc){.vertex_count = 3}, "positions");

    const toon_mesh_desc good = {.vertex_count = 3, .positions = triangle};
    toon_mesh_desc desc = good;
    desc.positions = (const float[9]){0, INFINITY};
    assert_mesh_refused(desc, "positions");

    desc = good;
    desc.indices = (const uint32_t[]){0, 1, 3};
    desc.index_count = 3;
    assert_mesh_refused(desc, "indices");
    desc.index_count = 2;
    assert_mesh_refused(desc, "index_count");

    desc = good;
    desc.joints_per_vertex = 33;
    assert_mesh_refused(desc, "joints_per_vertex");
    desc.joints_per_vertex = 1;
    assert_mesh_refused(desc, "joints");

    toon_mesh *mesh = stage_mesh(s, &good);
    desc = (toon_mesh_desc){.vertex_count = 2, .positions = triangle};
    assert_fails(toon_mesh_update(mesh, &desc, &err), TOON_ERROR_ARGUMENT, "vertex_count");
    desc = (toon_mesh_desc){.vertex_count = 3, .uvs = {triangle}};
    assert_fails(toon_mesh_update(mesh, &desc, &err), TOON_ERROR_ARGUMENT, "uvs");
}

static void a_bad_texture_or_ramp_is_refused(void **state)
{
    const stage *s = *state;
    toon_texture *texture;
    const toon_image images[] = {{NULL, 1, 1, 0},
                                 {s->pixels, 0, 1, 0},
                                 {s->pixels, 1, TOON_MAX_SIZE + 1, 0},
                                 {s->pixels, 2, 2, 7}};
    const char *const names[] = {"pixels", "width", "height", "stride"};
    for (int i = 0; i < 4; i++) {
        const toon_texture_desc desc = {.image = images[i]};
        assert_fails(toon_texture_create(&desc, &texture, &err), TOON_ERROR_ARGUMENT, names[i]);
        assert_null(texture);
    }

    const toon_ramp_stop falling[] = {{.h = 0.8f}, {.h = 0.6f}};
    toon_ramp_desc ramp = {.stops = falling};
    assert_fails(toon_ramp_create(&ramp, &texture, &err), TOON_ERROR_ARGUMENT, "stop");
    ramp.stop_count = 2;
    assert_fails(toon_ramp_create(&ramp, &texture, &err), TOON_ERROR_ARGUMENT, "stops[1]");
    ramp = (toon_ramp_desc){.stops = falling, .stop_count = 1, .softness = 2};
    assert_fails(toon_ramp_create(&ramp, &texture, &err), TOON_ERROR_ARGUMENT, "softness");
}

static void a_bad_renderer_is_refused(void **state)
{
    (void)state;
    toon_renderer *renderer;
    toon_renderer_desc desc = {.thread_count = TOON_MAX_THREADS + 1};
    assert_fails(toon_renderer_create(&desc, &renderer, &err), TOON_ERROR_ARGUMENT, "thread_count");
    assert_null(renderer);
    assert_int_equal(toon_renderer_create(&desc, &renderer, NULL), TOON_ERROR_ARGUMENT);

    /* No CPU has both. */
    const bool arm = toon_backend_available(TOON_BACKEND_NEON);
    desc = (toon_renderer_desc){.backend = arm ? TOON_BACKEND_AVX2 : TOON_BACKEND_NEON};
    assert_fails(toon_renderer_create(&desc, &renderer, &err), TOON_ERROR_UNSUPPORTED,
                 arm ? "avx2" : "neon");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        stage_test(a_bad_frame_is_refused),
        stage_test(a_bad_target_is_refused),
        stage_test(a_bad_material_is_refused),
        stage_test(a_control_needs_what_it_reads),
        stage_test(a_bad_draw_is_refused),
        stage_test(a_bad_mesh_is_refused),
        stage_test(a_bad_texture_or_ramp_is_refused),
        cmocka_unit_test(a_bad_renderer_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
