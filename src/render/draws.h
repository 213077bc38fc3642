/* The draws of a frame, kept from toon_renderer_draw() until it ends. */
#ifndef TOON_RENDER_DRAWS_H
#define TOON_RENDER_DRAWS_H

#include "mesh/deform.h"
#include "render/workers.h"

typedef struct toon_kept_draw {
    toon_draw draw; /* With its defaults applied. Its arrays are set only while it is posed. */
    size_t shader, joints, morph_weights; /* Places in the arrays below. */
    bool skinned, morphed;
    bool behind; /* It is painted in `color` alone, before all else. */
    uint32_t color;
    toon_float4 *at_rest[TOON_DEFORMED_STREAMS];

    /* Once it is posed: */
    toon_float4 *streams[TOON_STREAM_COUNT];
    toon_box bounds; /* Before its transform. */
} toon_kept_draw;

/* Some vertices of one draw, and the box round them once they are posed. */
typedef struct toon_pose_job {
    toon_kept_draw *draw;
    size_t first;
    toon_box bounds;
} toon_pose_job;

/* Zero is an empty list. The arrays only grow. */
typedef struct toon_draws {
    toon_kept_draw *list;
    toon_shader *shaders;
    toon_mat4 *joints;
    float *morph_weights;
    size_t count, shader_count, joint_count, morph_weight_count;
    unsigned char last_material[sizeof(toon_material)];

    toon_float4 *posed;
    toon_pose_job *pose_jobs;
} toon_draws;

void toon_draws_clear(toon_draws *draws);
void toon_draws_release(toon_draws *draws, const toon_allocator *allocator);

/* Copies a valid draw. On failure the list is as it was. */
toon_status toon_draws_add(toon_draws *draws, const toon_allocator *allocator,
                           const toon_draw *draw, const toon_lighting *lighting, toon_error *err);

/* Morphs and skins the draws that need it, once for all the shots of the frame. */
toon_status toon_draws_pose(toon_draws *draws, toon_workers *workers, toon_error *err);

static inline const toon_material *toon_draws_material(const toon_draws *draws, size_t index)
{
    return &draws->shaders[draws->list[index].shader].material;
}

#endif
