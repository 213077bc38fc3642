#include "scene/turn.h"

#include "base/maths.h"

#include <string.h>

/* How far a turn moves the tip of `v`: Rodrigues' formula, less v itself. */
static toon_vec3 swing(toon_vec3 v, toon_vec3 axis, float degrees)
{
    const toon_vec3 across = toon_vec3_cross(axis, v);
    const toon_vec3 inward = toon_vec3_cross(axis, across);
    return toon_vec3_add(toon_vec3_scale(across, toon_sin_degrees(degrees)),
                         toon_vec3_scale(inward, 1 - toon_cos_degrees(degrees)));
}

static toon_vec3 turn_direction(toon_vec3 direction, toon_axis axis, float degrees)
{
    return toon_vec3_add(direction, swing(direction, axis.direction, degrees));
}

static toon_vec3 turn_point(toon_vec3 point, toon_axis axis, float degrees)
{
    return toon_vec3_add(point, swing(toon_vec3_sub(point, axis.point), axis.direction, degrees));
}

toon_mat4 toon_turn_matrix(toon_axis axis, float degrees)
{
    toon_mat4 matrix = toon_mat4_identity();
    for (size_t i = 0; i < 4; i++) {
        float *column = &matrix.m[4 * i];
        const toon_vec3 turned =
            (i < 3 ? turn_direction : turn_point)(toon_vec3_load(column), axis, degrees);
        memcpy(column, &turned, sizeof turned);
    }
    return matrix;
}

toon_axis toon_camera_axis(const toon_camera *camera)
{
    const toon_vec3 up = toon_vec3_normalize(camera->up);
    return (toon_axis){camera->target, toon_vec3_length(up) > 0 ? up : (toon_vec3){0, 1, 0}};
}

toon_camera toon_turn_camera(toon_camera camera, toon_axis axis, float degrees)
{
    camera.eye = turn_point(camera.eye, axis, degrees);
    camera.target = turn_point(camera.target, axis, degrees);
    camera.up = turn_direction(camera.up, axis, degrees);
    return camera;
}

toon_camera toon_camera_orbit(toon_camera camera, float degrees)
{
    camera.eye = turn_point(camera.eye, toon_camera_axis(&camera), degrees);
    return camera;
}

void toon_turn_lights(toon_frame *frame, toon_axis axis, float degrees)
{
    for (toon_light *light = frame->lights; light < frame->lights + frame->light_count; light++) {
        if (!light->follows_camera) {
            light->vector = light->type == TOON_LIGHT_POINT
                                ? turn_point(light->vector, axis, degrees)
                                : turn_direction(light->vector, axis, degrees);
        }
    }
}

void toon_pin_lights(toon_frame *frame)
{
    const toon_camera *camera = &frame->camera;
    const toon_mat4 view =
        toon_mat4_view(camera->eye, toon_vec3_sub(camera->eye, camera->target), camera->up);
    const toon_mat4 to_world = toon_mat4_inverse(&view);
    for (toon_light *light = frame->lights; light < frame->lights + frame->light_count; light++) {
        if (light->follows_camera) {
            light->vector = light->type == TOON_LIGHT_POINT
                                ? toon_mat4_point(&to_world, light->vector)
                                : toon_mat4_direction(&to_world, light->vector);
            light->follows_camera = false;
        }
    }
}
