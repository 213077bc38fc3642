#define _POSIX_C_SOURCE 200809L

#include "stage.h"

#include <math.h>
#include <stdio.h>

static const float DEGREE = 0.01745329f;

static void warn(void *user, const char *message)
{
    (void)user;
    fprintf(stderr, "warning: %s\n", message);
}

toon_status stage_load(stage *s, int width, int height, toon_error *err)
{
    char size[32];
    snprintf(size, sizeof size, "%dx%d", width, height);
    const toon_scene_desc desc = {
        .load.warnings.report = warn,
        .settings = &(toon_setting){"size", size},
        .setting_count = 1,
    };
    stat(s->path, &s->file);
    toon_scene *scene = NULL;
    const toon_status status = toon_scene_load(s->path, &desc, &scene, err);
    if (status == TOON_OK) {
        toon_scene_destroy(s->scene);
        s->scene = scene;
    }
    return status;
}

/* Many editors save by renaming a new file over the old, so for a moment there may be none. */
bool stage_file_changed(const stage *s)
{
    struct stat now;
    return stat(s->path, &now) == 0 &&
           (now.st_ino != s->file.st_ino || now.st_size != s->file.st_size ||
            now.st_mtim.tv_sec != s->file.st_mtim.tv_sec ||
            now.st_mtim.tv_nsec != s->file.st_mtim.tv_nsec);
}

static toon_vec3 toward_eye(const toon_camera *camera)
{
    return (toon_vec3){camera->eye.x - camera->target.x, camera->eye.y - camera->target.y,
                       camera->eye.z - camera->target.z};
}

void stage_orbit(stage *s, float yaw, float pitch)
{
    const toon_vec3 back = toward_eye(&toon_scene_frame(s->scene)->camera);
    const float start = atan2f(back.y, hypotf(back.x, back.z)) / DEGREE;
    s->yaw += yaw;
    s->pitch = fmaxf(fminf(s->pitch + pitch, 89 - start), -89 - start);
}

void stage_aim_light(stage *s, float x, float y)
{
    const float reach = fmaxf(hypotf(x, y), 1e-6f);
    const float angle = fminf(reach, 2) * 90 * DEGREE;
    s->light = (toon_vec3){x / reach * sinf(angle), y / reach * sinf(angle), cosf(angle)};
}

static toon_camera stage_camera(const stage *s)
{
    toon_camera camera = toon_scene_frame(s->scene)->camera;
    const toon_vec3 up = camera.up;
    const toon_vec3 back = toward_eye(&camera);
    camera.up = (toon_vec3){-back.z, 0, back.x}; /* An orbit about this raises the eye. */
    camera = toon_camera_orbit(camera, s->pitch);
    camera.up = up;
    camera = toon_camera_orbit(camera, s->yaw);

    const float scale = powf(0.9f, s->zoom);
    camera.fov_y = 2 * atanf(scale * tanf(camera.fov_y / 2 * DEGREE)) / DEGREE;
    camera.ortho_height *= scale;
    return camera;
}

toon_frame stage_frame(const stage *s)
{
    toon_frame frame = *toon_scene_frame(s->scene);
    frame.camera = stage_camera(s);
    if (s->band_view) {
        frame.view = TOON_VIEW_BAND;
    }
    if (s->light.x != 0 || s->light.y != 0 || s->light.z != 0) {
        frame.lights[0].type = TOON_LIGHT_DIRECTIONAL;
        frame.lights[0].vector = s->light;
        frame.lights[0].range = 0;
        frame.lights[0].follows_camera = true;
    }
    return frame;
}
