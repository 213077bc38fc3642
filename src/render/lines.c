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

typedef struct finding {
    const toon_kernels *kernels;
    const toon_breaks *breaks;
} finding;

static void find_row(void *context, size_t y, int worker)
{
    (void)worker;
    const finding *job = context;
    job->kernels->find_breaks(job->breaks, (int)y);
}

/* Points the shot's three outputs, and the breaks' inputs, into the tracing's memory. */
static bool reserve_buffers(toon_tracing *tracing, const toon_allocator *allocator, toon_shot *shot)
{
    toon_breaks *breaks = &tracing->breaks;
    const size_t pixels = (size_t)shot->grid.width * (size_t)shot->grid.height;
    const size_t padded = pixels + TOON_BREAK_PADDING;
    breaks->words_per_row = toon_divide_up((size_t)shot->grid.width, 64);
    const size_t words = breaks->words_per_row * (size_t)shot->grid.height;
    if (!TOON_RESERVE_SCRATCH(allocator, tracing->values, 3 * padded + TOON_BREAK_PADDING) ||
        !TOON_RESERVE_SCRATCH(allocator, tracing->bits, 2 * words)) {
        return false;
    }
    for (size_t i = 0; i <= 3; i++) {
        memset(&tracing->values[i * padded], 0, TOON_BREAK_PADDING * sizeof *tracing->values);
    }
    uint32_t *first = &tracing->values[TOON_BREAK_PADDING];
    shot->depth = toon_packed_rows(first, shot->grid.width);
    shot->color = toon_packed_rows(first + padded, shot->grid.width);
    shot->ids = toon_packed_rows(first + 2 * padded, shot->grid.width);
    breaks->depth = (const void *)first;
    breaks->normals = first + padded;
    breaks->ids = first + 2 * padded;
    breaks->bits[0] = tracing->bits;
    breaks->bits[1] = tracing->bits + words;
    return true;
}

toon_status toon_lines_trace(toon_tracing *tracing, toon_studio *studio, const toon_frame *frame,
                             int width, int height, toon_error *err)
{
    tracing->style = frame->lines;
    tracing->hard = frame->samples == 1 && frame->supersample == 1;
    tracing->fineness = tracing->hard || 2 * toon_max_int(width, height) > FINEST_SIDE ? 1 : 2;
    toon_shot shot = toon_shot_from_camera(&frame->camera, width * tracing->fineness,
                                           height * tracing->fineness);
    shot.kind = TOON_SHOT_SURFACES;
    tracing->breaks =
        (toon_breaks){.grid = shot.grid,
                      .crease_cosine = toon_cos_degrees((double)frame->lines.crease_angle),
                      .jump = (float)(JUMP_PIXELS * tracing->fineness)};
    if (!reserve_buffers(tracing, &studio->workers.allocator, &shot)) {
        return toon_fail_memory(err);
    }
    TOON_TRY(toon_shot_take(studio, shot, err));
    finding job = {&studio->workers.kernels, &tracing->breaks};
    return toon_workers_run(&studio->workers, (size_t)shot.grid.height, find_row, &job, err);
}

void toon_lines_release(toon_tracing *tracing, const toon_allocator *allocator)
{
    toon_free(allocator, tracing->values);
    toon_free(allocator, tracing->bits);
}
