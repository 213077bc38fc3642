/* All the kernels as one unit, built once per back end. TOON_KERNELS names its table. */
#include "render/kernels/breaks.h"
#include "render/kernels/contours.h"
#include "render/kernels/tile.h"

typedef union scratch {
    tile tile;
    toon_survivors survivors;
} scratch;

static void run_vertex_job(const toon_shot *shot, const toon_job *job)
{
    const toon_pass *pass = &shot->passes[job->pass];
    place_vertices(&pass->surface, &shot->grid, shot->pixel, job->first, job->count,
                   pass->triangles.vertices);
}

static void run_triangle_job(const toon_shot *shot, const toon_job *job, toon_survivors *room)
{
    const toon_pass *pass = &shot->passes[job->pass];
    if (pass->traced) {
        trace_contours(shot, job, room);
        return;
    }
    cull_triangles(&shot->grid, &pass->triangles, job->first, job->count, shot->bins, room);
    bin_survivors(shot->bins, &shot->grid, (uint32_t)(job - shot->triangle_jobs), room);
}

const toon_kernels TOON_KERNELS = {
    .scratch_size = sizeof(scratch),
    .place_vertices = run_vertex_job,
    .bin_triangles = run_triangle_job,
    .draw_tile = draw_tile,
    .find_breaks = find_breaks,
    .finish_tile = finish_tile,
};
