#include "render/lines.h"

#include "base/error.h"
#include "base/maths.h"
#include "base/memory.h"
#include "render/camera.h"

#include <string.h>

enum {
    FINEST_SIDE = 4096, /* Larger frames are traced at their own size, to bound the memory. */
    JUMP_PIXELS = 3,    /* The least step in depth that gets a line, in widths of a pixel. */
};

typedef struct breaks_job {
    const toon_kernels *kernels;
    const toon_breaks *breaks;
} breaks_job;

static void find_row(void *context, size_t y, int worker)
{
    (void)worker;
    const breaks_job *job = context;
    job->kernels->find_breaks(job->breaks, (int)y);
}

/* Points the shot's three outputs, and the breaks' inputs, into the finder's memory. */
static bool reserve_buffers(toon_line_finder *finder, const toon_allocator *allocator,
                            toon_shot *shot)
{
    toon_breaks *breaks = &finder->breaks;
    const size_t pixels = (size_t)shot->grid.width * (size_t)shot->grid.height;
    const size_t padded = pixels + TOON_BREAK_PADDING;
    breaks->words_per_row = toon_divide_up((size_t)shot->grid.width, 64);
    const size_t words = breaks->words_per_row * (size_t)shot->grid.height;
    if (!TOON_RESERVE_SCRATCH(allocator, finder->values, 3 * padded + TOON_BREAK_PADDING) ||
        !TOON_RESERVE_SCRATCH(allocator, finder->bits, 2 * words)) {
        return false;
    }
    for (size_t i = 0; i <= 3; i++) {
        memset(&finder->values[i * padded], 0, TOON_BREAK_PADDING * sizeof *finder->values);
    }
    uint32_t *first = &finder->values[TOON_BREAK_PADDING];
    shot->depth = toon_packed_rows(first, shot->grid.width);
    shot->color = toon_packed_rows(first + padded, shot->grid.width);
    shot->ids = toon_packed_rows(first + 2 * padded, shot->grid.width);
    breaks->depth = (const void *)first;
    breaks->normals = first + padded;
    breaks->ids = first + 2 * padded;
    breaks->bits[0] = finder->bits;
    breaks->bits[1] = finder->bits + words;
    return true;
}

toon_status toon_lines_trace(toon_line_finder *finder, toon_pipeline *pipeline,
                             const toon_frame *frame, int width, int height, toon_error *err)
{
    finder->style = frame->lines;
    finder->hard = frame->samples == 1 && frame->supersample == 1;
    finder->fineness = finder->hard || 2 * toon_max_int(width, height) > FINEST_SIDE ? 1 : 2;
    toon_shot shot =
        toon_shot_from_camera(&frame->camera, width * finder->fineness, height * finder->fineness);
    shot.kind = TOON_SHOT_SURFACES;
    finder->breaks =
        (toon_breaks){.grid = shot.grid,
                      .crease_cosine = toon_cos_degrees((double)frame->lines.crease_angle),
                      .jump = (float)(JUMP_PIXELS * finder->fineness)};
    if (!reserve_buffers(finder, &pipeline->workers.allocator, &shot)) {
        return toon_fail_memory(err);
    }
    TOON_TRY(toon_shot_take(pipeline, shot, err));
    breaks_job job = {&pipeline->workers.kernels, &finder->breaks};
    return toon_workers_run(&pipeline->workers, (size_t)shot.grid.height, find_row, &job, err);
}

void toon_lines_release(toon_line_finder *finder, const toon_allocator *allocator)
{
    toon_free(allocator, finder->values);
    toon_free(allocator, finder->bits);
}
