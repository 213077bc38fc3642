#include "render/camera.h"

#include "base/maths.h"

#include <float.h>

static const double default_fov_y = 30;

/* `distance` is from the eye to what it looks at. */
static toon_grid perspective_grid(const toon_camera *camera, float distance, int height)
{
    const double half_fov = (camera->fov_y > 0 ? (double)camera->fov_y : default_fov_y) / 2;
    return (toon_grid){
        .perspective = true,
        .scale = (float)height / 2 * (toon_cos_degrees(half_fov) / toon_sin_degrees(half_fov)),
        .near_plane =
            camera->near_plane > 0 ? camera->near_plane : toon_max(distance / 1000, FLT_MIN),
        .far_depth = camera->far_plane > 0 ? 1 / camera->far_plane : 0,
    };
}

static toon_grid orthographic_grid(const toon_camera *camera, int height)
{
    return (toon_grid){
        .scale = (float)height / camera->ortho_height,
        .near_plane = camera->near_plane,
        .far_depth = camera->far_plane > 0 ? -camera->far_plane : -FLT_MAX,
    };
}

toon_shot toon_shot_from_camera(const toon_camera *camera, int width, int height)
{
    const toon_vec3 back = toon_vec3_sub(camera->eye, camera->target);
    toon_grid grid = camera->ortho_height == 0
                         ? perspective_grid(camera, toon_vec3_length(back), height)
                         : orthographic_grid(camera, height);
    grid.samples = 1;
    toon_grid_resize(&grid, width, height);
    return (toon_shot){
        .grid = grid, .view = toon_mat4_view(camera->eye, back, camera->up), .pixel = 1};
}
