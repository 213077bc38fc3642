#include "formats/gltf/gltf.h"

#include "base/memory.h"
#include "formats/gltf/fields.h"

static void refuse_motion(toon_gltf *g)
{
    if (toon_gltf_extension(g, g->root, "VRMC_vrm_animation") &&
        toon_gltf_count(g, "meshes") == 0) {
        toon_gltf_check(g, toon_fail(g->err, TOON_ERROR_FORMAT,
                                     "it is a .vrma motion, not a model; play it on a VRM avatar"));
    }
}

static void warn_if_empty(toon_gltf *g)
{
    if (g->model->info.draw_count == 0) {
        toon_gltf_warn(g, NULL, NULL, "its scene has no triangles, so it draws nothing");
    }
}

toon_status toon_gltf_read(toon_loader *loader, const char *path, const uint8_t *data, size_t size,
                           toon_model **out, toon_error *err)
{
    static toon_gltf_step *const steps[] = {
        refuse_motion,           toon_gltf_read_nodes,     toon_gltf_read_skins,
        toon_gltf_read_cameras,  toon_gltf_read_avatar,    toon_gltf_plan_materials,
        toon_gltf_plan_draws,    toon_gltf_plan_clips,     toon_gltf_read_expressions,
        toon_gltf_decode_images, toon_gltf_read_materials, toon_gltf_read_clips,
        toon_gltf_build_meshes,  toon_gltf_finish_tree,    warn_if_empty,
    };
    toon_gltf g;
    toon_gltf_begin(&g, loader, path, (toon_bytes){data, size}, err);
    toon_gltf_run(&g, steps, TOON_COUNT_OF(steps));
    *out = NULL;
    if (toon_gltf_ok(&g)) {
        *out = g.model;
        g.model = NULL;
    }
    return toon_gltf_end(&g);
}
