/* Styling a whole model, which takes a look at its meshes too. */
#include <toonrast/style.h>

#include "base/error.h"
#include "base/maths.h"
#include "base/memory.h"
#include "mesh/mesh.h"
#include "pose/pose.h"

/* What the meshes in one material are like. */
typedef struct material_use {
    bool colored; /* One has vertex colours. */
    bool solid;   /* One is not flat. */
} material_use;

/* Says whether a mesh is one card, or parallel ones. */
static bool is_flat(const toon_mesh *mesh)
{
    toon_vec3 axis = {0, 0, 0};
    for (size_t i = 0; i < mesh->vertex_count; i++) {
        const toon_vec3 normal = toon_vec3_load(mesh->streams[TOON_STREAM_HULL][i]);
        const toon_vec3 tilt = toon_vec3_cross(axis, normal);
        if (toon_vec3_dot(tilt, tilt) > 1e-4f) {
            return false;
        }
        axis = toon_vec3_dot(axis, axis) > 0 ? axis : normal;
    }
    return true;
}

static void find_uses(const toon_model *model, material_use *uses)
{
    for (size_t i = 0; i < model->part_count; i++) {
        const toon_mesh *mesh = model->parts[i].mesh;
        material_use *use = &uses[model->parts[i].material];
        use->colored = use->colored || mesh->streams[TOON_STREAM_COLOR];
        use->solid = use->solid || !is_flat(mesh);
    }
}

/* A closed surface runs along each edge once each way. So a hash of the edge that changes sign
 * with its direction sums to zero, and no table of edges is needed. */
static bool is_open(const toon_model *model)
{
    uint64_t sum = 0;
    for (size_t i = 0; i < model->part_count; i++) {
        const toon_mesh *mesh = model->parts[i].mesh;
        for (size_t first = 0; first < 3 * mesh->triangle_count; first += 3) {
            uint64_t at[3];
            for (size_t k = 0; k < 3; k++) {
                at[k] = toon_position_hash(
                    mesh->streams[TOON_STREAM_POSITION][mesh->indices[first + k]]);
            }
            sum += at[0] * at[1] * (at[0] - at[1]) + at[1] * at[2] * (at[1] - at[2]) +
                   at[2] * at[0] * (at[2] - at[0]);
        }
    }
    return sum != 0;
}

/* White would vanish on a white page. Any other colour stays. */
static void paint_stand_in(toon_material *material, material_use use)
{
    const toon_rgba base = material->base_color;
    if (material->base_map.texture || base.r + base.g + base.b != 3) {
        return;
    }
    if (use.colored) {
        material->tint_by_vertex_color = true;
    } else {
        material->base_color = (toon_rgba){0.94f, 0.88f, 0.78f, 1};
    }
}

/* A hull in pixels slides across the screen, and would cut through the back faces. One in shares of
 * the height grows along the normals, and stays behind them. */
static void show_both_sides(toon_material *material, int height)
{
    material->cull = TOON_CULL_NONE;
    if (material->outline.width.value > 0) {
        material->outline.units = TOON_OUTLINE_HEIGHT;
        material->outline.width.value /= (float)toon_max_int(height, 1);
    }
}

toon_status toon_style_pose(toon_style style, int width, int height, const toon_frame *frame,
                            toon_pose *pose, toon_error *err)
{
    const toon_model *model = pose->model;
    if (style == TOON_STYLE_NONE || !toon_style_name(style)) {
        return TOON_OK;
    }
    material_use *uses = toon_alloc_zero(&model->allocator, model->material_count, sizeof *uses);
    if (!uses) {
        return toon_fail_memory(err);
    }
    find_uses(model, uses);
    const bool two_sided = model->sides_unknown && is_open(model);
    for (size_t i = 0; i < model->material_count; i++) {
        toon_material *material = &pose->materials[i];
        if (model->materials[i].origin == TOON_ORIGIN_MTOON) {
            continue;
        }
        if (model->materials[i].origin == TOON_ORIGIN_STAND_IN) {
            paint_stand_in(material, uses[i]);
        }
        toon_style_material(style, width, height, frame, material);
        /* A card's hull gives it no outline, and only paints its back in ink. */
        if (!uses[i].solid) {
            material->outline.width.value = 0;
        }
        if (two_sided) {
            show_both_sides(material, height);
        }
    }
    toon_free(&model->allocator, uses);
    return TOON_OK;
}
