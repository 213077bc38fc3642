#include "render/lines.h"

#include "base/error.h"
#include "base/maths.h"
#include "base/memory.h"

#include <math.h>
#include <string.h>

enum {
    FINEST_SIDE = 4096, /* Larger frames are traced at their own size, to bound the memory. */
    JUMP_PIXELS = 3,
    FOLLOW_STEPS = 8, /* How far each way a break's neighbours say where exactly it lies. */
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

/* A break between the pixel at `at` and the next along `axis`. Its line runs along the other. */
typedef struct crossing {
    int axis;
    int at[2];
} crossing;

static bool is_break(const toon_breaks *breaks, crossing c)
{
    const int x = c.at[0];
    const int y = c.at[1];
    return x >= 0 && y >= 0 && x < breaks->grid.width && y < breaks->grid.height &&
           breaks->bits[c.axis][(size_t)y * breaks->words_per_row + (size_t)x / 64] >> x % 64 & 1;
}

/* Moves to the same line's next break, if there is just one that it could be. */
static bool follow(const toon_breaks *breaks, crossing *c, int direction)
{
    c->at[1 - c->axis] += direction;
    if (is_break(breaks, *c)) {
        return true;
    }
    crossing lower = *c;
    crossing higher = *c;
    lower.at[c->axis]--;
    higher.at[c->axis]++;
    const bool goes_lower = is_break(breaks, lower);
    *c = goes_lower ? lower : higher;
    return goes_lower != is_break(breaks, higher);
}

/* A short piece of a line, in the frame's pixels. */
typedef struct dash {
    float centre[2];
    float along[2]; /* A unit vector. */
    float half_length;
} dash;

/* A break says only that the line passes between two pixels. The mean of its neighbours on both
 * sides says where, which turns a staircase back into a slope. */
static dash fit_dash(const toon_tracing *tracing, crossing c)
{
    const int axis = c.axis;
    crossing back = c;
    crossing on = c;
    int steps = 0;
    int shift = 0;
    int rise = 0;
    while (steps < FOLLOW_STEPS && follow(&tracing->breaks, &back, -1) &&
           follow(&tracing->breaks, &on, 1)) {
        steps++;
        shift += back.at[axis] + on.at[axis] - 2 * c.at[axis];
        rise = on.at[axis] - back.at[axis];
    }
    const float slope = steps > 0 ? (float)rise / (float)(2 * steps) : 0;
    const float length = sqrtf(1 + slope * slope);
    const float pixel = 1 / (float)tracing->fineness;
    dash d = {.half_length = steps > 0 ? length * pixel / 2 : 0};
    d.centre[axis] =
        ((float)c.at[axis] + 1 + toon_clamp((float)shift / (float)(2 * steps + 1), -0.5f, 0.5f)) *
        pixel;
    d.centre[1 - axis] = ((float)c.at[1 - axis] + 0.5f) * pixel;
    d.along[axis] = slope / length;
    d.along[1 - axis] = 1 / length;
    return d;
}

/* A hard line of odd width is centred on a pixel: the farther one, so that it goes round a thin
 * part and does not cover it. */
static dash hard_dash(const toon_tracing *tracing, crossing c)
{
    const ptrdiff_t width = tracing->breaks.grid.width;
    const float *depth = &tracing->breaks.depth[c.at[1] * width + c.at[0]];
    const float to_farther = depth[c.axis == 0 ? 1 : width] < depth[0] ? 1 : 0;
    dash d = {.centre = {(float)c.at[0] + 0.5f, (float)c.at[1] + 0.5f}};
    d.centre[c.axis] += (int)(tracing->style.width + 0.5f) % 2 == 0 ? 0.5f : to_farther;
    return d;
}

/* The share of a pixel that a line covers, when its middle passes at that distance. */
static float coverage(const toon_tracing *tracing, float distance)
{
    const float half = tracing->style.width / 2;
    if (tracing->hard) {
        return distance < toon_max(half, 0.5f) ? 1 : 0;
    }
    return toon_clamp(half + 0.5f - distance, 0, toon_min(tracing->style.width, 1));
}

/* A tile's pixels, and the ink on them so far. */
typedef struct sheet {
    int x, y;
    uint32_t *ink;
} sheet;

static void stroke_dash(const toon_tracing *tracing, dash d, sheet on)
{
    const float reach = tracing->style.width / 2 + d.half_length;
    const float alpha = toon_clamp(tracing->style.color.a, 0, 1) * 255;
    const float x = d.centre[0] - (float)on.x;
    const float y = d.centre[1] - (float)on.y;
    const int right = toon_min_int((int)floorf(x + reach), TOON_TILE_SIZE - 1);
    const int bottom = toon_min_int((int)floorf(y + reach), TOON_TILE_SIZE - 1);
    for (int row = toon_max_int((int)(y - reach), 0); row <= bottom; row++) {
        for (int column = toon_max_int((int)(x - reach), 0); column <= right; column++) {
            const float dx = (float)column + 0.5f - x;
            const float dy = (float)row + 0.5f - y;
            const float t =
                toon_clamp(dx * d.along[0] + dy * d.along[1], -d.half_length, d.half_length);
            const float ex = dx - t * d.along[0];
            const float ey = dy - t * d.along[1];
            const uint32_t value =
                (uint32_t)(coverage(tracing, sqrtf(ex * ex + ey * ey)) * alpha + 0.5f);
            uint32_t *ink = &on.ink[row * TOON_TILE_SIZE + column];
            *ink = value > *ink ? value : *ink;
        }
    }
}

/* Strokes the breaks of one row, from `first` to `last`. Returns whether there were any. */
static bool stroke_row(const toon_tracing *tracing, int axis, int y, int first, int last, sheet on)
{
    const uint64_t *row = &tracing->breaks.bits[axis][(size_t)y * tracing->breaks.words_per_row];
    bool any = false;
    for (int word = first / 64; word <= last / 64; word++) {
        for (uint64_t bits = row[word]; bits; bits &= bits - 1) {
            const crossing c = {axis, {word * 64 + __builtin_ctzll(bits), y}};
            if (c.at[0] >= first && c.at[0] <= last) {
                stroke_dash(tracing, tracing->hard ? hard_dash(tracing, c) : fit_dash(tracing, c),
                            on);
                any = true;
            }
        }
    }
    return any;
}

bool toon_lines_stroke(const toon_tracing *tracing, int x, int y,
                       uint32_t ink[TOON_TILE_SIZE * TOON_TILE_SIZE])
{
    const toon_grid *grid = &tracing->breaks.grid;
    const int reach = (int)(tracing->style.width / 2) + 3;
    const int first = toon_max_int((x - reach) * tracing->fineness, 0);
    const int last =
        toon_min_int((x + TOON_TILE_SIZE + reach) * tracing->fineness, grid->width - 1);
    const int bottom =
        toon_min_int((y + TOON_TILE_SIZE + reach) * tracing->fineness, grid->height - 1);
    memset(ink, 0, sizeof *ink * TOON_TILE_SIZE * TOON_TILE_SIZE);
    bool any = false;
    for (int row = toon_max_int((y - reach) * tracing->fineness, 0); row <= bottom; row++) {
        for (int axis = 0; axis < 2; axis++) {
            any |= stroke_row(tracing, axis, row, first, last, (sheet){x, y, ink});
        }
    }
    return any;
}
