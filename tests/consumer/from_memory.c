/* Draws one triangle without touching a file. It is C and C++ at once, and must link with libm and
 * threads alone. */
#include <toonrast/toonrast.h>

#include <stdio.h>
#include <string.h>

enum {
    SIZE = 16
};

int main(void)
{
    static const float positions[] = {-1, -1, 0, 1, -1, 0, 0, 1, 0};
    static uint8_t pixels[SIZE][SIZE][4];

    toon_mesh_desc desc;
    memset(&desc, 0, sizeof desc);
    desc.vertex_count = 3;
    desc.positions = positions;

    toon_target target;
    memset(&target, 0, sizeof target);
    target.pixels = &pixels[0][0][0];
    target.width = target.height = SIZE;

    toon_error err;
    toon_mesh *mesh = NULL;
    toon_renderer *renderer = NULL;
    bool ok = toon_mesh_create(&desc, &mesh, &err) == TOON_OK &&
              toon_renderer_create(NULL, &renderer, &err) == TOON_OK;

    const toon_frame frame = toon_frame_default();
    toon_draw draw;
    memset(&draw, 0, sizeof draw);
    draw.mesh = mesh;
    ok = ok && toon_renderer_begin(renderer, &frame, &target, &err) == TOON_OK &&
         toon_renderer_draw(renderer, &draw, &err) == TOON_OK &&
         toon_renderer_end(renderer, &err) == TOON_OK;

    toon_renderer_destroy(renderer);
    toon_mesh_destroy(mesh);
    if (!ok) {
        fprintf(stderr, "%s\n", err.message);
        return 1;
    }
    return pixels[SIZE / 2][SIZE / 2][3] == 255 && pixels[0][0][3] == 0 ? 0 : 1;
}
