/* All the kernels as one unit, built once per back end. TOON_KERNELS names its table. */
#include "raster/kernels/cull.h"
#include "render/kernels/breaks.h"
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

static void run_triangle_job(const toon_shot *shot, const toon_job *job, toon_survivors *out)
{
    cull_triangles(&shot->grid, &shot->passes[job->pass].triangles, job->first, job->count,
                   shot->bins, out);
}

const toon_kernels TOON_KERNELS = {
    .scratch_size = sizeof(scratch),
    .place_vertices = run_vertex_job,
    .cull_triangles = run_triangle_job,
    .draw_tile = draw_tile,
    .find_breaks = find_breaks,
    .finish_tile = finish_tile,
};
