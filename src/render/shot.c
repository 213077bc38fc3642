#include "render/shot.h"

#include "base/error.h"
#include "base/maths.h"
#include "base/memory.h"

enum {
    JOB_VERTICES = 2048,
    LEAST_JOB_TRIANGLES = 1024,
};

void toon_pipeline_release(toon_pipeline *pipeline)
{
    const toon_allocator *allocator = &pipeline->workers.allocator;
    void *const blocks[] = {pipeline->vertices, pipeline->vertex_jobs, pipeline->triangle_jobs,
                            pipeline->bins.words, pipeline->bins.tiles};
    for (size_t i = 0; i < TOON_COUNT_OF(blocks); i++) {
        toon_free(allocator, blocks[i]);
    }
    toon_passes_release(&pipeline->passes, allocator);
    toon_order_release(&pipeline->order, allocator);
    toon_draws_release(&pipeline->draws, allocator);
    toon_workers_release(&pipeline->workers);
}

/* A shot under way. */
typedef struct shot_work {
    toon_pipeline *pipeline;
    toon_shot shot;
    size_t vertex_job_count, triangle_job_count;
} shot_work;

static size_t own_vertices(const toon_pass *pass)
{
    return pass->traced ? 0 : pass->mesh->vertex_count;
}

static size_t padded_vertices(const toon_pass *pass)
{
    return toon_divide_up(own_vertices(pass), TOON_MESH_PADDING) * TOON_MESH_PADDING;
}

/* Returns the number of jobs. */
static size_t split(toon_job *out, size_t pass, size_t count, size_t most)
{
    size_t jobs = 0;
    for (size_t first = 0; first < count; first += most) {
        out[jobs++] = (toon_job){(uint32_t)pass, (uint32_t)first,
                                 (uint32_t)toon_min_size(most, count - first)};
    }
    return jobs;
}

/* Larger jobs give a tile fewer, longer segments; smaller ones are shared out more evenly. */
static size_t triangles_per_job(const toon_workers *workers, size_t triangles)
{
    const size_t share = triangles / (8 * (size_t)toon_pool_thread_count(workers->pool));
    return toon_min_size((share / LEAST_JOB_TRIANGLES + 1) * LEAST_JOB_TRIANGLES,
                         TOON_BIN_TRIANGLES);
}

static bool plan_jobs(shot_work *t)
{
    toon_pipeline *pipeline = t->pipeline;
    const toon_allocator *allocator = &pipeline->workers.allocator;
    const toon_passes *passes = &pipeline->passes;
    size_t vertices = 0;
    size_t triangles = 0;
    for (size_t i = 0; i < passes->count; i++) {
        vertices += padded_vertices(&passes->list[i]);
        triangles += passes->list[i].mesh->triangle_count;
    }
    const size_t per_job = triangles_per_job(&pipeline->workers, triangles);
    size_t jobs = triangles / per_job + passes->count;
    if (!toon_order_reserve(&pipeline->order, allocator, passes, &jobs) ||
        !TOON_RESERVE_SCRATCH(allocator, pipeline->vertices, vertices) ||
        !TOON_RESERVE_SCRATCH(allocator, pipeline->vertex_jobs,
                              vertices / JOB_VERTICES + passes->count) ||
        !TOON_RESERVE_SCRATCH(allocator, pipeline->triangle_jobs, jobs) ||
        !TOON_RESERVE_SCRATCH(allocator, pipeline->bins.words,
                              triangles + 64 * toon_grid_tiles(&t->shot.grid) + TOON_BIN_PADDING)) {
        return false;
    }
    toon_screen_vertex *room = pipeline->vertices;
    for (size_t i = 0; i < passes->count; i++) {
        toon_pass *pass = &passes->list[i];
        pass->triangles.vertices = room;
        room += padded_vertices(pass);
        t->vertex_job_count +=
            split(&pipeline->vertex_jobs[t->vertex_job_count], i, own_vertices(pass), JOB_VERTICES);
        toon_job *next = &pipeline->triangle_jobs[t->triangle_job_count];
        t->triangle_job_count += pass->sorted
                                     ? toon_order_triangles(&pipeline->order, passes, i, next)
                                     : split(next, i, pass->mesh->triangle_count, per_job);
    }
    for (toon_pass *pass = passes->list; pass < passes->list + passes->count; pass++) {
        pass->triangles.vertices = (pass->traced ? pass->traced : pass)->triangles.vertices;
    }
    return true;
}

static void place_vertices(void *context, size_t job, int worker)
{
    (void)worker;
    const shot_work *t = context;
    t->pipeline->workers.kernels.place_vertices(&t->shot, &t->pipeline->vertex_jobs[job]);
}

static void bin_triangles(void *context, size_t job, int worker)
{
    const shot_work *t = context;
    const toon_workers *workers = &t->pipeline->workers;
    workers->kernels.bin_triangles(&t->shot, &t->shot.triangle_jobs[job],
                                   toon_workers_scratch(workers, worker));
}

static void draw_tile(void *context, size_t tile, int worker)
{
    const shot_work *t = context;
    const toon_workers *workers = &t->pipeline->workers;
    workers->kernels.draw_tile(&t->shot, tile, toon_workers_scratch(workers, worker));
}

/* Bins again, in more room, if the first try ran out. */
static toon_status fill_bins(shot_work *t, toon_error *err)
{
    toon_workers *workers = &t->pipeline->workers;
    toon_bins *bins = t->shot.bins;
    for (;;) {
        bins->capacity = toon_min_size(
            toon_capacity(bins->words) / sizeof *bins->words - TOON_BIN_PADDING, TOON_PIECE_BIT);
        toon_bins_reset(bins, toon_grid_tiles(&t->shot.grid));
        TOON_TRY(toon_workers_run(workers, t->triangle_job_count, bin_triangles, t, err));
        if (bins->used <= bins->capacity) {
            return TOON_OK;
        }
        if (bins->used > TOON_PIECE_BIT) {
            return toon_fail(err, TOON_ERROR_LIMIT,
                             "the frame's triangles touch more than 2^31 tiles in all; draw fewer, "
                             "or a smaller frame");
        }
        if (!TOON_RESERVE_SCRATCH(&workers->allocator, bins->words,
                                  bins->used + TOON_BIN_PADDING)) {
            return toon_fail_memory(err);
        }
    }
}

toon_status toon_shot_take(toon_pipeline *pipeline, toon_shot shot, toon_error *err)
{
    shot_work t = {.pipeline = pipeline, .shot = shot};
    if (!toon_passes_list(&pipeline->passes, &pipeline->workers.allocator, &pipeline->draws,
                          &shot) ||
        !plan_jobs(&t) ||
        !TOON_RESERVE_SCRATCH(&pipeline->workers.allocator, pipeline->bins.tiles,
                              toon_grid_tiles(&shot.grid))) {
        return toon_fail_memory(err);
    }
    t.shot.lighting = &pipeline->lighting;
    t.shot.passes = pipeline->passes.list;
    t.shot.triangle_jobs = pipeline->triangle_jobs;
    t.shot.bins = &pipeline->bins;
    t.shot.stop = &pipeline->workers.stop;
    TOON_TRY(toon_workers_run(&pipeline->workers, t.vertex_job_count, place_vertices, &t, err));
    TOON_TRY(fill_bins(&t, err));
    return toon_workers_run(&pipeline->workers, toon_grid_tiles(&shot.grid), draw_tile, &t, err);
}
