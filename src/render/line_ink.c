#include "render/line_ink.h"

#include "base/maths.h"

#include <math.h>
#include <string.h>

enum {
    FOLLOW_STEPS = 8, /* How far each way a break's neighbours say where exactly it lies. */
};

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
static dash fit_dash(const toon_line_finder *finder, crossing c)
{
    const int axis = c.axis;
    crossing back = c;
    crossing on = c;
    int steps = 0;
    int shift = 0;
    int rise = 0;
    while (steps < FOLLOW_STEPS && follow(&finder->breaks, &back, -1) &&
           follow(&finder->breaks, &on, 1)) {
        steps++;
        shift += back.at[axis] + on.at[axis] - 2 * c.at[axis];
        rise = on.at[axis] - back.at[axis];
    }
    const float slope = steps > 0 ? (float)rise / (float)(2 * steps) : 0;
    const float length = sqrtf(1 + slope * slope);
    const float pixel = 1 / (float)finder->fineness;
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
static dash hard_dash(const toon_line_finder *finder, crossing c)
{
    const ptrdiff_t width = finder->breaks.grid.width;
    const float *depth = &finder->breaks.depth[c.at[1] * width + c.at[0]];
    const float to_farther = depth[c.axis == 0 ? 1 : width] < depth[0] ? 1 : 0;
    dash d = {.centre = {(float)c.at[0] + 0.5f, (float)c.at[1] + 0.5f}};
    d.centre[c.axis] += (int)(finder->style.width + 0.5f) % 2 == 0 ? 0.5f : to_farther;
    return d;
}

/* The share of a pixel that a line covers, when its middle passes at that distance. */
static float coverage(const toon_line_finder *finder, float distance)
{
    const float half = finder->style.width / 2;
    if (finder->hard) {
        return distance < toon_max(half, 0.5f) ? 1 : 0;
    }
    return toon_clamp(half + 0.5f - distance, 0, toon_min(finder->style.width, 1));
}

/* A tile's pixels, and the ink on them so far. */
typedef struct inked_tile {
    int x, y;
    uint32_t *ink;
} inked_tile;

static void stroke_dash(const toon_line_finder *finder, dash d, inked_tile on)
{
    const float reach = finder->style.width / 2 + d.half_length;
    const float alpha = toon_clamp(finder->style.color.a, 0, 1) * 255;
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
                (uint32_t)(coverage(finder, sqrtf(ex * ex + ey * ey)) * alpha + 0.5f);
            uint32_t *ink = &on.ink[row * TOON_TILE_SIZE + column];
            *ink = value > *ink ? value : *ink;
        }
    }
}

/* Strokes the breaks of one row, from `first` to `last`. Returns whether there were any. */
static bool stroke_row(const toon_line_finder *finder, int axis, int y, int first, int last,
                       inked_tile on)
{
    const uint64_t *row = &finder->breaks.bits[axis][(size_t)y * finder->breaks.words_per_row];
    bool any = false;
    for (int word = first / 64; word <= last / 64; word++) {
        for (uint64_t bits = row[word]; bits; bits &= bits - 1) {
            const crossing c = {axis, {word * 64 + __builtin_ctzll(bits), y}};
            if (c.at[0] >= first && c.at[0] <= last) {
                stroke_dash(finder, finder->hard ? hard_dash(finder, c) : fit_dash(finder, c), on);
                any = true;
            }
        }
    }
    return any;
}

bool toon_ink_lines(const toon_line_finder *finder, int x, int y,
                    uint32_t ink[TOON_TILE_SIZE * TOON_TILE_SIZE])
{
    const toon_grid *grid = &finder->breaks.grid;
    const int reach = (int)(finder->style.width / 2) + 3;
    const int first = toon_max_int((x - reach) * finder->fineness, 0);
    const int last = toon_min_int((x + TOON_TILE_SIZE + reach) * finder->fineness, grid->width - 1);
    const int bottom =
        toon_min_int((y + TOON_TILE_SIZE + reach) * finder->fineness, grid->height - 1);
    memset(ink, 0, sizeof *ink * TOON_TILE_SIZE * TOON_TILE_SIZE);
    bool any = false;
    for (int row = toon_max_int((y - reach) * finder->fineness, 0); row <= bottom; row++) {
        for (int axis = 0; axis < 2; axis++) {
            any |= stroke_row(finder, axis, row, first, last, (inked_tile){x, y, ink});
        }
    }
    return any;
}
