#include "render/buffers.h"

#include "base/error.h"
#include "base/maths.h"
#include "base/memory.h"
#include "render/camera.h"

#include <math.h>

typedef struct unpack_job {
    const toon_target *target;
    const toon_grid *grid;
    const uint32_t *normals;
} unpack_job;

static float distance_of(const toon_grid *grid, float depth)
{
    if (depth == grid->far_depth) {
        return INFINITY;
    }
    return grid->perspective ? 1 / depth : -depth;
}

static void unpack_row(void *context, size_t y, int worker)
{
    (void)worker;
    const unpack_job *job = context;
    const toon_target *target = job->target;
    for (size_t i = y * (size_t)target->width; i < (y + 1) * (size_t)target->width; i++) {
        if (target->depth) {
            target->depth[i] = distance_of(job->grid, target->depth[i]);
        }
        if (target->normals) {
            target->normals[i] = job->normals[i]
                                     ? toon_vec3_normalize(toon_unpack_normal(job->normals[i]))
                                     : (toon_vec3){0};
        }
    }
}

toon_status toon_buffers_fill(toon_pipeline *pipeline, const toon_camera *camera,
                              const toon_target *target, uint32_t **packed, toon_error *err)
{
    if (!target->depth && !target->normals && !target->ids) {
        return TOON_OK;
    }
    const size_t pixels = (size_t)target->width * (size_t)target->height;
    if (target->normals && !TOON_RESERVE_SCRATCH(&pipeline->workers.allocator, *packed, pixels)) {
        return toon_fail_memory(err);
    }
    toon_shot shot = toon_shot_from_camera(camera, target->width, target->height);
    shot.kind = TOON_SHOT_SILHOUETTE;
    shot.color = toon_packed_rows(target->normals ? *packed : NULL, target->width);
    shot.depth = toon_packed_rows(target->depth, target->width);
    shot.ids = toon_packed_rows(target->ids, target->width);
    TOON_TRY(toon_shot_take(pipeline, shot, err));
    return toon_workers_run(&pipeline->workers, (size_t)target->height, unpack_row,
                            &(unpack_job){target, &shot.grid, *packed}, err);
}
