/* VRM 0.x's expressions, which it calls blend shapes. */
#include "formats/gltf/expressions.h"
#include "formats/gltf/fields.h"
#include "formats/gltf/meshes.h"

/* A bind names a mesh, and so stands for one bind per node that draws it. */
static size_t count_blend_shape_binds(toon_gltf *g, const json_t *group)
{
    const json_t *binds = toon_gltf_list(g, group, "binds");
    size_t count = 0;
    for (size_t i = 0; i < json_array_size(binds); i++) {
        const size_t mesh = toon_gltf_loose_index(g, toon_gltf_item(g, binds, i), "mesh", "meshes");
        count += mesh == TOON_NO_INDEX ? 0 : g->meshes[mesh].user_count;
    }
    return count;
}

static void read_blend_shape(toon_gltf *g, const json_t *group, const json_t *materials,
                             toon_expression *e)
{
    const json_t *binds = toon_gltf_list(g, group, "binds");
    const json_t *values = toon_gltf_list(g, group, "materialValues");
    e->binary = toon_gltf_flag(g, group, "isBinary");
    if (!toon_gltf_reserve_binds(g, e, count_blend_shape_binds(g, group),
                                 json_array_size(values))) {
        return;
    }
    for (size_t i = 0; i < json_array_size(binds); i++) {
        const json_t *bind = toon_gltf_item(g, binds, i);
        const size_t mesh = toon_gltf_loose_index(g, bind, "mesh", "meshes");
        const float percent = toon_gltf_number(g, bind, "weight", 100);
        if (mesh != TOON_NO_INDEX) {
            toon_gltf_bind_mesh(g, e, mesh, toon_gltf_bind_target(g, bind), percent / 100);
        }
    }
    for (size_t i = 0; i < json_array_size(values); i++) {
        const json_t *value = toon_gltf_item(g, values, i);
        const json_t *index =
            json_object_get(materials, toon_gltf_text(g, value, "materialName", ""));
        toon_gltf_bind_property(g, e, value,
                                index ? (size_t)json_integer_value(index) : TOON_NO_INDEX);
    }
}

void toon_vrm0_read_expressions(toon_gltf *g, json_t *names)
{
    const json_t *groups =
        toon_gltf_list(g, toon_gltf_object(g, g->vrm0, "blendShapeMaster"), "blendShapeGroups");
    const size_t count = json_array_size(groups);
    for (size_t i = 0; i < count; i++) {
        toon_gltf_expect(g, count_blend_shape_binds(g, toon_gltf_item(g, groups, i)),
                         sizeof(toon_morph_bind));
    }
    if (!TOON_GLTF_ARRAY(g, &g->model->arena, g->model->expressions, count)) {
        return;
    }
    json_t *materials = json_object();
    for (size_t i = 0; i < toon_gltf_count(g, "materials"); i++) {
        toon_gltf_enrol(g, materials,
                        toon_gltf_text(g, toon_gltf_entry(g, "materials", i), "name", ""), i);
    }
    for (size_t i = 0; i < count; i++) {
        const json_t *group = toon_gltf_item(g, groups, i);
        toon_expression *e =
            toon_gltf_add_expression(g, names, toon_vrm0_expression_name(g, group));
        if (e) {
            read_blend_shape(g, group, materials, e);
        }
    }
    json_decref(materials);
}
