/* The tallest rectangle goes first, each to the lowest place on the skyline of those before it. A
 * page is tried at many widths, and the one that wastes least is kept. */
#include "image/pack.h"

#include "base/error.h"
#include "base/maths.h"
#include "base/memory.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

/* A flat piece of the skyline, which runs to the next one's x. */
typedef struct ledge {
    int x, y;
} ledge;

typedef struct packer {
    toon_rect **waiting; /* Tallest first. */
    size_t count;
    ledge *ledges; /* With one more at the right edge. */
    size_t ledge_count;
    int page, limit;
} packer;

/* One try at a page, and what came of it. */
typedef struct trial {
    int room, gap; /* Across, and between. */
    int width, height;
    double area; /* Of the rectangles that were placed. */
    size_t left_out;
} trial;

/* Returns the ledge from which `width` lies lowest, and its height there; INT32_MAX if none. */
static size_t find_ledge(const packer *p, int width, int *y)
{
    size_t best = 0;
    *y = INT32_MAX;
    for (size_t i = 0; p->ledges[i].x + width <= p->ledges[p->ledge_count].x; i++) {
        int top = 0;
        for (size_t j = i; p->ledges[j].x < p->ledges[i].x + width && top < *y; j++) {
            top = toon_max_int(top, p->ledges[j].y);
        }
        if (top < *y) {
            *y = top;
            best = i;
        }
    }
    return best;
}

static void raise_ledge(packer *p, size_t at, int width, int y)
{
    const int right = p->ledges[at].x + width;
    size_t last = at; /* The one that goes on past the right. */
    while (last < p->ledge_count && p->ledges[last + 1].x <= right) {
        last++;
    }
    memmove(&p->ledges[at + 1], &p->ledges[last], (p->ledge_count + 1 - last) * sizeof(ledge));
    p->ledge_count = p->ledge_count + at + 1 - last;
    p->ledges[at].y = y;
    p->ledges[at + 1].x = right;
}

/* What does not fit is marked as being for the next page. */
static trial try_page(packer *p, int room, int gap)
{
    trial t = {.room = room, .gap = gap};
    p->ledges[0] = (ledge){0, 0};
    p->ledges[1] = (ledge){room + gap, 0};
    p->ledge_count = 1;
    for (size_t i = 0; i < p->count; i++) {
        toon_rect *rect = p->waiting[i];
        const size_t at = find_ledge(p, rect->width + gap, &rect->y);
        const bool fits = rect->y <= p->limit - rect->height;
        rect->page = p->page + !fits;
        t.left_out += !fits;
        if (fits) {
            rect->x = p->ledges[at].x;
            raise_ledge(p, at, rect->width + gap, rect->y + rect->height + gap);
            t.width = toon_max_int(t.width, rect->x + rect->width);
            t.height = toon_max_int(t.height, rect->y + rect->height);
            t.area += (double)rect->width * rect->height;
        }
    }
    return t;
}

static double fullness(trial t)
{
    return t.area / ((double)t.width * t.height);
}

/* A square page is worth a little waste, as a texture's limit is on its longer side. */
static double merit(trial t)
{
    return fullness(t) + 0.05 * toon_min_int(t.width, t.height) / toon_max_int(t.width, t.height);
}

static trial best_page(packer *p, int gap)
{
    trial best = try_page(p, p->limit, gap);
    if (best.left_out > 0) {
        return best;
    }
    /* Many rectangles fill any shape, but a few may need a long one. */
    const double side = sqrt(best.area);
    const double stretch = p->count > 64 ? 1.5 : 8;
    const int widest = (int)fmin(side * stretch, best.width);
    for (int room = (int)(side / stretch); room <= widest; room += 1 + room / 32) {
        const trial t = try_page(p, room, gap);
        best = t.left_out == 0 && merit(t) > merit(best) ? t : best;
    }
    return best;
}

static void fill_page(packer *p, int gap)
{
    trial best = best_page(p, toon_max_int(gap, 1));
    if (gap == 0 && fullness(best) < 0.75) {
        best = best_page(p, 0);
    }
    (void)try_page(p, best.room, best.gap);
    size_t kept = 0;
    for (size_t i = 0; i < p->count; i++) {
        if (p->waiting[i]->page > p->page) {
            p->waiting[kept++] = p->waiting[i];
        }
    }
    p->count = kept;
    p->page++;
}

static int compare_sizes(const void *a, const void *b)
{
    const toon_rect *first = *(toon_rect *const *)a;
    const toon_rect *second = *(toon_rect *const *)b;
    if (first->height != second->height) {
        return second->height - first->height;
    }
    return first->width != second->width ? second->width - first->width
                                         : (first > second) - (first < second);
}

toon_status toon_pack(toon_rect *rects, size_t count, int gap, int limit,
                      const toon_allocator *allocator, toon_error *err)
{
    packer p = {
        .waiting = toon_alloc(allocator, count, sizeof(toon_rect *)),
        .count = count,
        .ledges = toon_alloc(allocator, count + 2, sizeof(ledge)),
        .limit = limit,
    };
    const bool ok = p.waiting && p.ledges;
    if (ok) {
        for (size_t i = 0; i < count; i++) {
            p.waiting[i] = &rects[i];
        }
        qsort((void *)p.waiting, count, sizeof(toon_rect *), compare_sizes);
        while (p.count > 0) {
            fill_page(&p, gap);
        }
    }
    toon_free(allocator, (void *)p.waiting);
    toon_free(allocator, p.ledges);
    return ok ? TOON_OK : toon_fail_memory(err);
}
