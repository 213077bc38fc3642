/* glTF 2.0 and GLB, with the VRM avatars and motions that are built on them. */
#include "base/memory.h"
#include "formats/format.h"
#include "formats/vrm/vrm.h"

static bool recognise(toon_text content)
{
    return toon_text_starts(content, "glTF") || toon_json_starts_object(content);
}

static void warn_if_empty(toon_gltf *g)
{
    if (g->model->info.draw_count == 0 && g->model->clip_count == 0) {
        toon_gltf_warn(g, NULL, NULL, "its scene has no triangles, so it draws nothing");
    }
}

toon_status toon_gltf_read_model(toon_gltf *g, toon_model **out)
{
    static toon_gltf_step *const steps[] = {
        toon_gltf_read_nodes,    toon_gltf_read_skins,
        toon_gltf_read_cameras,  toon_gltf_read_lights,
        toon_vrm_read_avatar,    toon_gltf_unpack_draco,
        toon_gltf_plan_clips,    toon_gltf_plan_materials,
        toon_gltf_plan_draws,    toon_vrm_read_expressions,
        toon_gltf_decode_images, toon_gltf_read_materials,
        toon_vrm_rank_queues,    toon_gltf_read_clips,
        toon_gltf_read_dials,    toon_gltf_build_meshes,
        toon_gltf_finish_tree,   toon_vrm_read_rig,
        warn_if_empty,
    };
    toon_gltf_run(g, steps, TOON_COUNT_OF(steps));
    *out = NULL;
    if (toon_gltf_ok(g)) {
        *out = g->model;
        g->model = NULL;
    }
    return toon_gltf_end(g);
}

static toon_status read_model(toon_loader *loader, const toon_file *file, toon_model **out,
                              toon_error *err)
{
    toon_gltf g;
    toon_gltf_begin(&g, &toon_vrm_layer, loader, file, err);
    return toon_gltf_read_model(&g, out);
}

const toon_model_format toon_gltf_format = {
    .name = "glTF",
    .extensions = {".gltf", ".glb", ".vrm", ".vrma"},
    .color_space = TOON_COLOR_LINEAR,
    .recognise = recognise,
    .read_model = read_model,
    .read_motion = toon_vrma_read,
    .is_motion = toon_is_vrma,
};
