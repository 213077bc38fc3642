/* Draws three linked rings, made in memory, into first_picture.png. */
#include <math.h>
#include <stdio.h>
#include <toonrast/toonrast.h>

#define WIDTH 800
#define HEIGHT 440
#define N 96

/* One thread of N * N points, wound N times round the ring. */
static toon_status make_ring(toon_mesh **ring, toon_error *err)
{
    static toon_vec3 points[N * N], normals[N * N];
    static uint32_t indices[N * N * 6];
    const uint32_t quad[6] = {0, N, N + 1, 0, N + 1, 1};
    for (uint32_t i = 0; i < N * N; i++) {
        const float v = 6.2831853f * (float)i / N, u = v / N;
        const toon_vec3 n = {cosf(u) * cosf(v), sinf(u) * cosf(v), sinf(v)};
        points[i] = (toon_vec3){3 * cosf(u) + n.x, 3 * sinf(u) + n.y, n.z};
        normals[i] = n;
    }
    for (uint32_t i = 0; i < N * N * 6; i++) {
        indices[i] = (i / 6 + quad[i % 6]) % (N * N);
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
    const toon_rgba colors[] = {{1, 0.55f, 0.3f, 1}, {0.2f, 0.75f, 0.7f, 1}, {1, 0.8f, 0.3f, 1}};
    toon_frame frame = toon_frame_default();
    toon_style_frame(TOON_STYLE_CEL, WIDTH, HEIGHT, &frame);
    frame.camera.eye.z = 21;

    toon_error err;
    toon_mesh *ring = NULL;
    toon_renderer *renderer = NULL;
    bool failed = make_ring(&ring, &err) || toon_renderer_create(NULL, &renderer, &err) ||
                  toon_renderer_begin(renderer, &frame, &target, &err);
    for (int i = 0; i < 3 && !failed; i++) {
        toon_material material = toon_material_default();
        material.base_color = colors[i];
        toon_style_material(TOON_STYLE_CEL, WIDTH, HEIGHT, &frame, &material);
        material.specular.color = (toon_rgb){0.5f, 0.5f, 0.5f};

        const float x = (float)i - 1;
        const toon_vec3 place = {4 * x, 0.9f * x, 0}, turn = {i == 1 ? 52 : -38, 0, 13};
        toon_draw draw = {.mesh = ring, .material = &material};
        draw.transform = toon_mat4_compose(place, turn, (toon_vec3){1, 1, 1});
        failed = toon_renderer_draw(renderer, &draw, &err);
    }
    if (failed || toon_renderer_end(renderer, &err) ||
        toon_png_save("first_picture.png", &image, NULL, &err)) {
        fprintf(stderr, "%s\n", err.message);
        failed = true;
    }
    toon_renderer_destroy(renderer);
    toon_mesh_destroy(ring);
    return failed;
}
