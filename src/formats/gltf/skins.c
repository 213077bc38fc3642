#include "base/maths.h"
#include "formats/gltf/accessor.h"
#include "formats/gltf/fields.h"

static void read_skin(toon_gltf *g, const json_t *json, toon_skin *skin)
{
    const json_t *joints = toon_gltf_list(g, json, "joints");
    const size_t count = json_array_size(joints);
    const toon_accessor *binds = toon_gltf_accessor(g, json, "inverseBindMatrices", count, 16, 16);
    size_t *nodes = NULL;
    toon_mat4 *matrices = NULL;
    if (!TOON_GLTF_ARRAY(g, &g->model->arena, nodes, count) ||
        !TOON_GLTF_ARRAY(g, &g->model->arena, matrices, count)) {
        return;
    }
    for (size_t i = 0; i < count; i++) {
        nodes[i] = toon_gltf_index_at(g, joints, i, "nodes");
        matrices[i] = toon_mat4_identity();
    }
    if (binds) {
        toon_gltf_read_finite(g, binds, count, (float *)matrices, 16);
    }
    *skin = (toon_skin){count, nodes, matrices};
}

void toon_gltf_read_skins(toon_gltf *g)
{
    toon_model *model = g->model;
    const size_t count = toon_gltf_count(g, "skins");
    if (!TOON_GLTF_ARRAY(g, &model->arena, model->skins, count)) {
        return;
    }
    model->skin_count = count;
    for (size_t i = 0; i < count && toon_gltf_ok(g); i++) {
        read_skin(g, toon_gltf_entry(g, "skins", i), &model->skins[i]);
    }
}
