#include "image/shrink.h"

#include "base/maths.h"

#include <stdlib.h>

/* In the units of contrast(). */
enum {
    ALIKE = 72,     /* Colours within this vote for each other. */
    STRIKING = 200, /* A thin thing must differ this much from its ground to be kept. */
};

/* The opaque samples under one pixel. */
typedef struct block {
    uint32_t colors[TOON_MOST_DETAIL * TOON_MOST_DETAIL];
    int32_t places[TOON_MOST_DETAIL * TOON_MOST_DETAIL];
    int count;
} block;

/* A pixel's block, in the middle of its neighbours'. */
typedef struct window {
    const block *at[3][3]; /* By x, then y. */
    int area;              /* Of a block. */
} window;

static int contrast(uint32_t a, uint32_t b)
{
    return abs(toon_byte_of(a, 0) - toon_byte_of(b, 0)) +
           2 * abs(toon_byte_of(a, 1) - toon_byte_of(b, 1)) +
           abs(toon_byte_of(a, 2) - toon_byte_of(b, 2));
}

static void read_block(const toon_canvas *drawing, int detail, int x, int y, block *out)
{
    out->count = 0;
    if (!toon_canvas_has(drawing, x * detail, y * detail)) {
        return;
    }
    for (int down = 0; down < detail; down++) {
        for (int across = 0; across < detail; across++) {
            const int32_t place = (y * detail + down) * drawing->width + x * detail + across;
            out->colors[out->count] = toon_harden(drawing->pixels[place]);
            out->places[out->count] = place;
            out->count += out->colors[out->count] != 0;
        }
    }
}

/* Returns the sample with the most others near it in colour, of those that differ from `ground` by
 * at least `apart`; -1 if none does. */
static int most_typical(const block *samples, uint32_t ground, int apart)
{
    int best = -1;
    int most = 0;
    for (int i = 0; i < samples->count; i++) {
        const uint32_t color = samples->colors[i];
        if ((i > 0 && color == samples->colors[i - 1]) || contrast(color, ground) < apart) {
            continue;
        }
        int votes = 0;
        for (int j = 0; j < samples->count; j++) {
            votes += toon_max_int(ALIKE - contrast(color, samples->colors[j]), 0);
        }
        if (votes > most) {
            most = votes;
            best = i;
        }
    }
    return best;
}

/* How much of something lies in each block of a window. */
typedef struct shares {
    int at[3][3];
    int least; /* That a thin thing must have, across three of them. */
} shares;

/* Says whether the middle is where something ends that lies to one side of it, along (dx, dy), and
 * has at least `bulk` in the three blocks there. */
static bool is_tip(const shares *of, int dx, int dy, int bulk)
{
    int sides[2] = {0, 0};
    for (int i = -1; i <= 1; i++) {
        sides[0] += of->at[1 - dx + i * dy][1 - dy + i * dx];
        sides[1] += of->at[1 + dx + i * dy][1 + dy + i * dx];
    }
    return toon_min_int(sides[0], sides[1]) == 0 && sides[0] + sides[1] >= bulk;
}

/* Says whether a thin thing runs through the middle, across the step (dx, dy): the middle has more
 * of it than either side, and the three together enough. */
static bool is_ridge(const shares *of, int dx, int dy, int area)
{
    const int own = of->at[1][1];
    const int before = of->at[1 - dx][1 - dy];
    const int after = of->at[1 + dx][1 + dy];
    return own > before && own >= after && 2 * after < area && before + own + after >= of->least &&
           !is_tip(of, dy, dx, 3 * area / 2);
}

static bool is_thin(const shares *of, int area)
{
    return is_ridge(of, 1, 0, area) || is_ridge(of, 0, 1, area);
}

/* The top of a curve may just win one pixel, which would stand on it like a pimple. */
static bool is_pimple(const shares *of, int dx, int dy, int area)
{
    return 4 * of->at[1][1] < 3 * area && 2 * of->at[1 - dx][1 - dy] < area &&
           2 * of->at[1 + dx][1 + dy] < area && is_tip(of, dy, dx, 5 * area / 2);
}

static bool is_covered(const window *view)
{
    const int area = view->area;
    shares cover = {.least = area / 4};
    for (int i = 0; i < 9; i++) {
        cover.at[i / 3][i % 3] = view->at[i / 3][i % 3]->count;
    }
    return 2 * cover.at[1][1] >= area
               ? !is_pimple(&cover, 1, 0, area) && !is_pimple(&cover, 0, 1, area)
               : is_thin(&cover, area);
}

static bool is_thin_on(const window *view, uint32_t color, uint32_t ground)
{
    const int reach = contrast(color, ground) / 2;
    /* Eyes and painted lines are dark. Small light marks are more often noise. */
    const bool dark = contrast(color, 0) < contrast(ground, 0);
    shares like = {.least = view->area * (dark ? 3 : 5) / 8};
    for (int i = 0; i < 9; i++) {
        const block *samples = view->at[i / 3][i % 3];
        for (int j = 0; j < samples->count; j++) {
            like.at[i / 3][i % 3] += contrast(color, samples->colors[j]) < reach;
        }
    }
    return is_thin(&like, view->area);
}

/* Returns one of the middle block's samples, or -1 for a clear pixel. */
static int choose(const window *view)
{
    const block *samples = view->at[1][1];
    const int typical = is_covered(view) ? most_typical(samples, 0, 0) : -1;
    if (typical < 0) {
        return -1;
    }
    const uint32_t ground = samples->colors[typical];
    const int rival = most_typical(samples, ground, STRIKING);
    return rival >= 0 && is_thin_on(view, samples->colors[rival], ground) ? rival : typical;
}

void toon_shrink_row(const toon_canvas *drawing, const toon_sprite *sprite, int y)
{
    const int width = sprite->canvas.width;
    const int detail = drawing->width / width;
    block columns[3][3]; /* That of x is at (x + 1) % 3. */
    window view = {.area = detail * detail};
    for (int x = -2; x < width; x++) {
        for (int row = 0; row < 3; row++) {
            read_block(drawing, detail, x + 1, y + row - 1, &columns[(x + 2) % 3][row]);
        }
        if (x < 0) {
            continue;
        }
        for (int i = 0; i < 9; i++) {
            view.at[i / 3][i % 3] = &columns[(x + i / 3) % 3][i % 3];
        }
        const int chosen = choose(&view);
        sprite->canvas.pixels[y * width + x] = chosen < 0 ? 0 : view.at[1][1]->colors[chosen];
        sprite->sources[y * width + x] = chosen < 0 ? -1 : view.at[1][1]->places[chosen];
    }
}
