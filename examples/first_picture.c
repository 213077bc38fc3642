/* Draws three linked rings, made in memory, into first_picture.png. */
#include <math.h>
#include <stdio.h>
#include <toonrast/toonrast.h>

enum {
    WIDTH = 800,
    HEIGHT = 480,
    N = 96
};

static toon_status make_ring(toon_mesh **ring, toon_error *err)
{
    static toon_vec3 points[N * N], normals[N * N];
    static uint32_t indices[N * N * 6];
    for (uint32_t i = 0; i < N * N; i++) {
        const uint32_t row = i / N, next = row * N + (i + 1) % N;
        const float u = 6.2831853f * (float)row / N, v = 6.2831853f * (float)(i % N) / N;
        const toon_vec3 n = {cosf(u) * cosf(v), sinf(u) * cosf(v), sinf(v)};
        normals[i] = n;
        points[i] = (toon_vec3){cosf(u) + 0.33f * n.x, sinf(u) + 0.33f * n.y, 0.33f * n.z};
        const uint32_t quad[6] = {i, i + N, next + N, i, next + N, next};
        for (uint32_t k = 0; k < 6; k++)
            indices[i * 6 + k] = quad[k] % (N * N);
    }
    const toon_mesh_desc desc = {.vertex_count = N * N,
                                 .positions = &points->x,
                                 .normals = &normals->x,
                                 .index_count = N * N * 6,
                                 .indices = indices};
    return toon_mesh_create(&desc, ring, err);
}

int main(void)
{
    static uint8_t pixels[WIDTH * HEIGHT * 4];
    const toon_target target = {.pixels = pixels, .width = WIDTH, .height = HEIGHT};
    const toon_image image = {.pixels = pixels, .width = WIDTH, .height = HEIGHT};
    const toon_rgba colors[] = {{1, 0.55f, 0.3f, 1}, {0.2f, 0.75f, 0.7f, 1}, {1, 0.83f, 0.3f, 1}};
    toon_frame frame = toon_frame_default();
    toon_style_frame(TOON_STYLE_CEL, WIDTH, HEIGHT, &frame);
    frame.camera.eye.z = 7.5f;

    toon_error err;
    toon_mesh *ring = NULL;
    toon_renderer *renderer = NULL;
    bool failed = make_ring(&ring, &err) || toon_renderer_create(NULL, &renderer, &err) ||
                  toon_renderer_begin(renderer, &frame, &target, &err);
    for (int i = 0; i < 3 && !failed; i++) {
        toon_material material = toon_material_default();
        material.base_color = colors[i];
        toon_style_material(TOON_STYLE_CEL, WIDTH, HEIGHT, &material);
        material.specular.color = (toon_rgb){0.5f, 0.5f, 0.5f};

        const float x = (float)(i - 1);
        const toon_vec3 place = {1.34f * x, 0.3f * x, 0}, turn = {i == 1 ? 52 : -38, 0, 13};
        toon_draw draw = {.mesh = ring, .material = &material};
        draw.transform = toon_mat4_compose(place, turn, (toon_vec3){1, 1, 1});
        failed = toon_renderer_draw(renderer, &draw, &err);
    }
    failed = failed || toon_renderer_end(renderer, &err) ||
             toon_png_save("first_picture.png", &image, NULL, &err);
    if (failed)
        fprintf(stderr, "%s\n", err.message);
    toon_renderer_destroy(renderer);
    toon_mesh_destroy(ring);
    return failed;
}
