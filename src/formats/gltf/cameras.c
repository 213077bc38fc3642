#include "base/maths.h"
#include "formats/gltf/fields.h"

#include <math.h>

/* A camera that makes no sense gets our defaults, as it is no reason to refuse the model. */
static toon_camera read_lens(toon_gltf *g, const json_t *camera)
{
    const json_t *orthographic = toon_gltf_object(g, camera, "orthographic");
    const json_t *json = orthographic ? orthographic : toon_gltf_object(g, camera, "perspective");
    toon_camera lens = {.near_plane = toon_max(toon_gltf_number(g, json, "znear", 0), 0)};
    const float far_plane = toon_gltf_number(g, json, "zfar", 0);
    lens.far_plane = far_plane > lens.near_plane ? far_plane : 0;
    if (orthographic) {
        const float height = 2 * fabsf(toon_gltf_number(g, json, "ymag", 0));
        lens.ortho_height = isnormal(height) ? height : 2;
    } else {
        const double degrees = (double)toon_gltf_number(g, json, "yfov", 0) * 180 / TOON_PI;
        lens.fov_y = degrees > 0 && degrees < 179.9 ? (float)degrees : 0;
    }
    return lens;
}

/* A camera hangs on the first node that has it, one in the scene if possible. */
static void attach_camera(toon_gltf *g, size_t node)
{
    const size_t index = toon_gltf_index(g, toon_gltf_entry(g, "nodes", node), "camera", "cameras");
    if (index == TOON_NO_INDEX) {
        return;
    }
    toon_model_camera *camera = &g->model->cameras[index];
    if (camera->node == TOON_NO_INDEX || (g->in_scene[node] && !g->in_scene[camera->node])) {
        camera->node = node;
        camera->name = *camera->name ? camera->name : g->model->nodes[node].name;
    }
}

void toon_gltf_read_cameras(toon_gltf *g)
{
    toon_model *model = g->model;
    const size_t count = toon_gltf_count(g, "cameras");
    if (!TOON_GLTF_ARRAY(g, &model->arena, model->cameras, count)) {
        return;
    }
    model->camera_count = count;
    for (size_t i = 0; i < count; i++) {
        const json_t *camera = toon_gltf_entry(g, "cameras", i);
        const char *name = toon_gltf_copy_text(g, toon_gltf_text(g, camera, "name", ""));
        model->cameras[i] = (toon_model_camera){name, TOON_NO_INDEX, read_lens(g, camera)};
    }
    for (size_t i = 0; i < model->node_count; i++) {
        attach_camera(g, i);
    }
}
