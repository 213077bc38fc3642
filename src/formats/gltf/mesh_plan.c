/* Finding out what a mesh is made of, and what it will cost. */
#include "base/maths.h"
#include "formats/gltf/fields.h"
#include "formats/gltf/materials.h"
#include "formats/gltf/meshes.h"

#include <stdio.h>

/* Opens an attribute of a numbered set, such as TEXCOORD_1. */
static const toon_accessor *open_set(toon_gltf *g, const json_t *attributes, const char *name,
                                     size_t set, size_t count, size_t width)
{
    char key[40];
    snprintf(key, sizeof key, "%s_%zu", name, set);
    return toon_gltf_accessor(g, attributes, key, count, width, width);
}

static void plan_joints(toon_gltf *g, const json_t *attributes, toon_gltf_primitive *p)
{
    const size_t count = p->positions->count;
    for (size_t set = 0; set < TOON_GLTF_JOINT_SETS; set++) {
        p->joints[set] = open_set(g, attributes, "JOINTS", set, count, 4);
        p->weights[set] = open_set(g, attributes, "WEIGHTS", set, count, 4);
        if (!p->joints[set] != !p->weights[set]) {
            toon_gltf_warn(g, attributes, "JOINTS",
                           "set %zu lacks its joints or its weights, so it is skipped", set);
        }
        if (!p->joints[set] || !p->weights[set]) {
            return;
        }
        p->joint_set_count++;
    }
    if (open_set(g, attributes, "JOINTS", TOON_GLTF_JOINT_SETS, count, 4)) {
        toon_gltf_warn(g, attributes, NULL, "only the first %d joints of a vertex move it",
                       4 * TOON_GLTF_JOINT_SETS);
    }
}

static void plan_attributes(toon_gltf *g, const json_t *attributes, toon_gltf_primitive *p)
{
    const size_t count = p->positions->count;
    p->normals = toon_gltf_accessor(g, attributes, "NORMAL", count, 3, 3);
    p->tangents = p->normals ? toon_gltf_accessor(g, attributes, "TANGENT", count, 4, 4) : NULL;
    p->colors = toon_gltf_accessor(g, attributes, "COLOR_0", count, 3, 4);
    const toon_gltf_uv_use use = toon_gltf_use_material(g, p->material);
    for (size_t i = 0; i < 2; i++) {
        p->uvs[i] = open_set(g, attributes, "TEXCOORD", i ? use.second_set : 0, count, 2);
        p->has_uvs[i] = p->uvs[i] || use.reads[i];
    }
    if (use.reads[1] ? !p->uvs[1] : use.reads[0] && !p->uvs[0]) {
        toon_gltf_warn(
            g, attributes, "TEXCOORD",
            "the UVs that its material reads are missing, so a texture shows as one colour");
    }
    plan_joints(g, attributes, p);
}

static void plan_targets(toon_gltf *g, const json_t *targets, toon_gltf_primitive *p)
{
    const size_t count = p->positions->count;
    if (!targets || !TOON_GLTF_ARRAY(g, &g->scratch, p->targets, json_array_size(targets))) {
        return;
    }
    p->target_count = json_array_size(targets);
    for (size_t i = 0; i < p->target_count; i++) {
        const json_t *target = toon_gltf_item(g, targets, i);
        p->targets[i].positions = toon_gltf_accessor(g, target, "POSITION", count, 3, 3);
        if (p->normals) {
            p->targets[i].normals = toon_gltf_accessor(g, target, "NORMAL", count, 3, 3);
        }
        if (json_object_get(target, "COLOR_0") || json_object_get(target, "TEXCOORD_0")) {
            toon_gltf_warn(g, targets, NULL, "they move the vertices, but not the colours or UVs");
        }
    }
}

static void plan_triangles(toon_gltf *g, const json_t *json, toon_gltf_primitive *p)
{
    p->indices = toon_gltf_accessor(g, json, "indices", 0, 1, 1);
    if (p->indices && p->indices->component != TOON_COMPONENT_UNSIGNED) {
        toon_gltf_fail(g, json, "indices", "they must be unsigned integers");
    }
    const size_t corners = (p->indices ? p->indices : p->positions)->count;
    if (corners >= 3) {
        p->triangle_count = p->mode == TOON_GLTF_TRIANGLES ? corners / 3 : corners - 2;
    }
}

/* The sizes are those of the decoded arrays and the finished mesh together. */
static void count_cost(toon_gltf *g, const toon_gltf_primitive *p)
{
    const size_t vertices = toon_min_size(p->positions->count, 3 * p->triangle_count);
    toon_gltf_check(g, toon_loader_tally(g->loader, TOON_TALLY_VERTICES, vertices, g->err));
    toon_gltf_expect(g, vertices, 128 + 48 * p->joint_set_count + 24 * p->target_count);
    toon_gltf_expect(g, p->triangle_count, 24);
    if (vertices > TOON_MAX_MESH_ELEMENTS || p->triangle_count > TOON_MAX_MESH_ELEMENTS) {
        toon_gltf_check(g, toon_fail(g->err, TOON_ERROR_LIMIT,
                                     "a primitive has more than %u vertices or triangles; split it",
                                     TOON_MAX_MESH_ELEMENTS));
    }
}

/* False for a primitive that draws nothing. */
static bool plan_primitive(toon_gltf *g, const json_t *json, toon_gltf_primitive *p)
{
    const size_t mode = toon_gltf_size(g, json, "mode", TOON_GLTF_TRIANGLES);
    if (mode > TOON_GLTF_FAN) {
        toon_gltf_fail(g, json, "mode", "it must be 0 to 6");
    }
    if (mode < TOON_GLTF_TRIANGLES) {
        toon_gltf_warn(g, json, NULL, "points and lines are skipped");
        return false;
    }
    const json_t *attributes = toon_gltf_object(g, json, "attributes");
    p->positions = toon_gltf_accessor(g, attributes, "POSITION", 0, 3, 3);
    if (!p->positions) {
        toon_gltf_warn(g, json, NULL, "it has no POSITION, so it is skipped");
        return false;
    }
    if (!p->positions->data) {
        toon_gltf_refuse_compression(g, json);
    }
    p->mode = (toon_gltf_mode)mode;
    plan_triangles(g, json, p);
    if (p->triangle_count == 0) {
        return false;
    }
    p->material = toon_min_size(toon_gltf_index(g, json, "material", "materials"),
                                toon_gltf_count(g, "materials"));
    plan_attributes(g, attributes, p);
    plan_targets(g, toon_gltf_list(g, json, "targets"), p);
    count_cost(g, p);
    return toon_gltf_ok(g);
}

void toon_gltf_plan_mesh(toon_gltf *g, size_t index)
{
    toon_gltf_mesh *mesh = &g->meshes[index];
    const json_t *list = toon_gltf_list(g, toon_gltf_entry(g, "meshes", index), "primitives");
    if (mesh->primitives ||
        !TOON_GLTF_ARRAY(g, &g->scratch, mesh->primitives, json_array_size(list))) {
        return;
    }
    for (size_t i = 0; i < json_array_size(list) && toon_gltf_ok(g); i++) {
        toon_gltf_primitive primitive = {.number = i};
        if (plan_primitive(g, toon_gltf_item(g, list, i), &primitive)) {
            mesh->primitives[mesh->primitive_count++] = primitive;
            mesh->triangle_count += primitive.triangle_count;
            if (primitive.target_count > mesh->morph_count) {
                mesh->morph_count = primitive.target_count;
            }
        }
    }
}
