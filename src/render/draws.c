#include "render/draws.h"

#include "base/error.h"
#include "base/maths.h"
#include "base/memory.h"
#include "mesh/islands.h"
#include "mesh/neighbours.h"
#include "mesh/solids.h"

#include <string.h>

enum {
    POSE_VERTICES = 1024, /* In one job. */
};

void toon_draws_clear(toon_draws *draws)
{
    draws->count = draws->shader_count = draws->joint_count = draws->morph_weight_count = 0;
}

void toon_draws_release(toon_draws *draws, const toon_allocator *allocator)
{
    void *const blocks[] = {draws->list,          draws->shaders, draws->joints,
                            draws->morph_weights, draws->posed,   draws->pose_jobs};
    for (size_t i = 0; i < TOON_COUNT_OF(blocks); i++) {
        toon_free(allocator, blocks[i]);
    }
}

/* Draws in a row often share a material. Padding may hide that, which costs only time. */
static size_t keep_material(toon_draws *draws, const toon_material *material,
                            const toon_lighting *lighting)
{
    const void *bytes = material;
    if (draws->shader_count == 0 || memcmp(draws->last_material, bytes, sizeof *material) != 0) {
        memcpy(draws->last_material, bytes, sizeof *material);
        toon_shader_init(&draws->shaders[draws->shader_count++], material, lighting);
    }
    return draws->shader_count - 1;
}

static void keep_pose(toon_draws *draws, const toon_draw *draw, toon_kept_draw *kept)
{
    kept->joints = draws->joint_count;
    kept->morph_weights = draws->morph_weight_count;
    for (size_t i = 0; kept->skinned && i < draw->mesh->used_joint_count; i++) {
        draws->joints[draws->joint_count++] = draw->joints[draw->mesh->used_joints[i].joint];
    }
    for (size_t i = 0; kept->morphed && i < draw->mesh->morph_target_count; i++) {
        draws->morph_weights[draws->morph_weight_count++] = draw->morph_weights[i];
    }
}

toon_status toon_draws_add(toon_draws *draws, const toon_allocator *allocator,
                           const toon_draw *draw, const toon_lighting *lighting, toon_error *err)
{
    const toon_mesh *mesh = draw->mesh;
    if (!TOON_RESERVE(allocator, draws->list, draws->count + 1) ||
        !TOON_RESERVE(allocator, draws->shaders, draws->shader_count + 1) ||
        !TOON_RESERVE(allocator, draws->joints, draws->joint_count + mesh->used_joint_count) ||
        !TOON_RESERVE(allocator, draws->morph_weights,
                      draws->morph_weight_count + mesh->morph_target_count)) {
        return toon_fail_memory(err);
    }
    toon_material material = draw->material ? *draw->material : toon_material_default();
    material.tint_by_vertex_color &= mesh->streams[TOON_STREAM_COLOR] != NULL;
    if (draw->holdout && material.alpha == TOON_ALPHA_BLEND) { /* There is nothing to blend. */
        material.alpha = TOON_ALPHA_MASK;
        material.alpha_cutoff = 0.5f;
        material.cast_shadows = false;
    }
    const bool smooth_face = material.face.smooth && mesh->face_normals;
    const bool hull_by_normals = smooth_face && material.outline.vertex_normals;
    material.outline.vertex_normals &= !smooth_face;
    const size_t shader = keep_material(draws, &material, lighting);
    const bool has_islands = material.atlas && mesh->has_uv_set[0];
    if ((draws->shaders[shader].has_contours && !toon_mesh_neighbours(mesh)) ||
        (has_islands && !toon_mesh_islands(mesh)) ||
        (lighting->has_shadows && !toon_mesh_solids(mesh))) {
        return toon_fail_memory(err);
    }
    const bool deforms = toon_draw_deforms(draw);
    toon_kept_draw *kept = &draws->list[draws->count++];
    *kept = (toon_kept_draw){
        .draw = {.mesh = mesh,
                 .transform = toon_draw_transform(draw),
                 .id = draw->id ? draw->id : (uint32_t)draws->count,
                 .time = draw->time,
                 .holdout = draw->holdout},
        .shader = shader,
        .skinned = deforms && draw->joints,
        .morphed = deforms && draw->morph_weights,
        .bounds = deforms ? toon_box_empty() : mesh->bounds,
    };
    memcpy(kept->streams, mesh->streams, sizeof kept->streams);
    kept->streams[TOON_STREAM_ISLAND] = has_islands ? toon_mesh_islands(mesh) : NULL;
    if (smooth_face) { /* The outline keeps to the real shape. */
        kept->streams[TOON_STREAM_NORMAL] = mesh->face_normals;
        kept->streams[TOON_STREAM_HULL] =
            mesh->streams[hull_by_normals ? TOON_STREAM_NORMAL : TOON_STREAM_HULL];
    }
    memcpy(kept->at_rest, kept->streams, sizeof kept->at_rest);
    keep_pose(draws, draw, kept);
    return TOON_OK;
}

/* Says whether a stream of the draw moves, and is read. */
static bool is_posed(const toon_draws *draws, const toon_kept_draw *kept, size_t stream)
{
    const toon_shader *shader = &draws->shaders[kept->shader];
    const bool read[TOON_DEFORMED_STREAMS] = {
        [TOON_STREAM_POSITION] = true,
        [TOON_STREAM_NORMAL] = true,
        [TOON_STREAM_HULL] = shader->has_hull && !shader->material.outline.vertex_normals,
        [TOON_STREAM_TANGENT] = shader->material.normal_map.map.texture &&
                                kept->draw.mesh->streams[TOON_STREAM_TANGENT],
    };
    return (kept->skinned || kept->morphed) && read[stream];
}

static size_t padded_vertices(const toon_kept_draw *kept)
{
    return kept->draw.mesh->vertex_count + TOON_MESH_PADDING;
}

static bool reserve_poses(toon_draws *draws, const toon_allocator *allocator)
{
    size_t vertices = 0;
    for (size_t i = 0; i < draws->count; i++) {
        for (size_t stream = 0; stream < TOON_DEFORMED_STREAMS; stream++) {
            vertices +=
                is_posed(draws, &draws->list[i], stream) ? padded_vertices(&draws->list[i]) : 0;
        }
    }
    return TOON_RESERVE_SCRATCH(allocator, draws->posed, vertices) &&
           TOON_RESERVE_SCRATCH(allocator, draws->pose_jobs,
                                vertices / POSE_VERTICES + draws->count);
}

/* Gives a draw its arrays and its posed streams, from `room` on. Returns the room that is left. */
static toon_float4 *place_pose(const toon_draws *draws, toon_kept_draw *kept, toon_float4 *room)
{
    kept->draw.joints = kept->skinned ? &draws->joints[kept->joints] : NULL;
    kept->draw.morph_weights = kept->morphed ? &draws->morph_weights[kept->morph_weights] : NULL;
    for (size_t stream = 0; stream < TOON_DEFORMED_STREAMS; stream++) {
        if (is_posed(draws, kept, stream)) {
            kept->streams[stream] = room;
            room += padded_vertices(kept);
            memset(room - TOON_MESH_PADDING, 0, TOON_MESH_PADDING * sizeof *room);
        }
    }
    return room;
}

static void pose_vertices(void *context, size_t index, int worker)
{
    (void)worker;
    const toon_draws *draws = context;
    toon_pose_job *job = &draws->pose_jobs[index];
    const toon_kept_draw *kept = job->draw;
    const size_t count = toon_min_size(POSE_VERTICES, kept->draw.mesh->vertex_count - job->first);
    toon_float4 *out[TOON_DEFORMED_STREAMS];
    for (size_t stream = 0; stream < TOON_DEFORMED_STREAMS; stream++) {
        out[stream] = is_posed(draws, kept, stream) ? &kept->streams[stream][job->first] : NULL;
    }
    toon_deform(&kept->draw, true, job->first, count, kept->at_rest, out);
    toon_box bounds = toon_box_empty();
    for (size_t i = 0; i < count; i++) {
        bounds = toon_box_include(bounds, toon_vec3_load(out[TOON_STREAM_POSITION][i]));
    }
    job->bounds = bounds;
}

toon_status toon_draws_pose(toon_draws *draws, toon_workers *workers, toon_error *err)
{
    if (!reserve_poses(draws, &workers->allocator)) {
        return toon_fail_memory(err);
    }
    toon_float4 *room = draws->posed;
    size_t job_count = 0;
    for (size_t i = 0; i < draws->count; i++) {
        toon_kept_draw *kept = &draws->list[i];
        room = place_pose(draws, kept, room);
        const size_t vertices =
            is_posed(draws, kept, TOON_STREAM_POSITION) ? kept->draw.mesh->vertex_count : 0;
        for (size_t first = 0; first < vertices; first += POSE_VERTICES) {
            draws->pose_jobs[job_count++] = (toon_pose_job){.draw = kept, .first = first};
        }
    }
    TOON_TRY(toon_workers_run(workers, job_count, pose_vertices, draws, err));
    for (size_t i = 0; i < job_count; i++) {
        const toon_pose_job *job = &draws->pose_jobs[i];
        job->draw->bounds = toon_box_union(job->draw->bounds, job->bounds);
    }
    return TOON_OK;
}
