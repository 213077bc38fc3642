/* Taking a shot: vertices, then bins, then tiles, each shared among the workers. */
#ifndef TOON_RENDER_SHOT_H
#define TOON_RENDER_SHOT_H

#include "render/order.h"

/* What every shot of a frame draws, who draws it, and the memory that each shot uses in turn. */
typedef struct toon_pipeline {
    toon_workers workers;
    toon_draws draws;
    toon_lighting lighting;

    toon_passes passes;
    toon_order order;
    toon_screen_vertex *vertices;
    toon_job *vertex_jobs, *triangle_jobs;
    toon_bins bins;
} toon_pipeline;

void toon_pipeline_release(toon_pipeline *pipeline);

/* `shot` has all but the fields that are filled in as it is taken. */
toon_status toon_shot_take(toon_pipeline *pipeline, toon_shot shot, toon_error *err);

/* An output of packed rows. */
static inline toon_rows toon_packed_rows(void *values, int width)
{
    return (toon_rows){.rows = values, .stride = 4 * (size_t)width};
}

#endif
