/* While the lines are worked out, a pixel's alpha says what kind it is, and one of the outline
 * holds the colour that it borders. */
#include "image/shrink.h"

enum {
    CLEAR = 0,
    OUTLINE = 1,
    INNER_LINE = 2,
    FIGURE = 255,
};

static const int THINNING_ROUNDS = 3;
static const float JUMP_PIXELS = 3;  /* The least step in depth that gets an inner line. */
static const float DARK_TONE = 0.4f; /* What is left of a colour in a line. */
static const float INNER_INK = 0.5f;

/* The four sides, then the corners. */
static const int steps[8][2] = {{-1, 0},  {1, 0},  {0, 1},  {0, -1},
                                {-1, -1}, {1, -1}, {-1, 1}, {1, 1}};

/* The pixel that is being worked on. */
typedef struct spot {
    const toon_sprite *sprite;
    const toon_relief *relief;
    int x, y, index;
} spot;

static int kind_beside(const spot *at, int dx, int dy)
{
    return toon_byte_of(toon_canvas_at(&at->sprite->canvas, at->x + dx, at->y + dy), 3);
}

static bool is_line(const spot *at, int dx, int dy)
{
    const int kind = kind_beside(at, dx, dy);
    return kind == OUTLINE || kind == INNER_LINE;
}

static int index_beside(const spot *at, int side)
{
    return at->index + steps[side][1] * at->sprite->canvas.width + steps[side][0];
}

static void set_kind(const spot *at, int kind)
{
    uint32_t *pixel = &at->sprite->canvas.pixels[at->index];
    *pixel = (*pixel & ~TOON_OPAQUE) | (uint32_t)kind << 24;
}

static void add_outline(const spot *at)
{
    const toon_sprite *sprite = at->sprite;
    for (int side = 0; side < 4; side++) {
        if (kind_beside(at, steps[side][0], steps[side][1]) == FIGURE) {
            sprite->canvas.pixels[at->index] = sprite->canvas.pixels[index_beside(at, side)];
            sprite->sources[at->index] = sprite->sources[index_beside(at, side)];
            set_kind(at, OUTLINE);
            return;
        }
    }
}

/* The outline doubles in a hollow of the figure, and in a gap two pixels wide. The figure takes the
 * pixel in the angle, and is outlined again where that leaves it open. */
static void thin_outline(const spot *at)
{
    if (!(is_line(at, -1, 0) || is_line(at, 1, 0)) || !(is_line(at, 0, -1) || is_line(at, 0, 1))) {
        return;
    }
    set_kind(at, FIGURE);
    for (int side = 0; side < 4; side++) {
        const spot next = {at->sprite, at->relief, at->x + steps[side][0], at->y + steps[side][1],
                           index_beside(at, side)};
        if (toon_canvas_has(&at->sprite->canvas, next.x, next.y) &&
            kind_beside(&next, 0, 0) == CLEAR) {
            add_outline(&next);
        }
    }
}

/* Walks through the drawing. A steep slope comes nearer little by little, an edge all at once. */
static bool jumps_nearer(const toon_relief *relief, int32_t from, int32_t to)
{
    const float least = JUMP_PIXELS * relief->pixel * (relief->perspective ? relief->depth[to] : 1);
    if (!(relief->depth[from] - relief->depth[to] > least)) {
        return false;
    }
    while (from != to) {
        const int across = to % relief->width - from % relief->width;
        const int step = across > 0   ? 1
                         : across < 0 ? -1
                         : to > from  ? relief->width
                                      : -relief->width;
        if (relief->depth[from] - relief->depth[from + step] > least) {
            return true;
        }
        from += step;
    }
    return false;
}

/* No square of four pixels may hold three of a line. */
static bool would_double(const spot *at)
{
    for (int corner = 4; corner < 8; corner++) {
        const int dx = steps[corner][0];
        const int dy = steps[corner][1];
        if (is_line(at, dx, 0) + is_line(at, 0, dy) + is_line(at, dx, dy) >= 2) {
            return true;
        }
    }
    return false;
}

static void add_inner_line(const spot *at)
{
    const int32_t *sources = at->sprite->sources;
    bool behind = false;
    for (int side = 0; side < 4 && !behind; side++) {
        behind = kind_beside(at, steps[side][0], steps[side][1]) == FIGURE &&
                 jumps_nearer(at->relief, sources[at->index], sources[index_beside(at, side)]);
    }
    if (behind && !would_double(at)) {
        set_kind(at, INNER_LINE);
    }
}

static void drop_dot(const spot *at)
{
    bool goes_on = false;
    for (int i = 0; i < 8; i++) {
        goes_on |= kind_beside(at, steps[i][0], steps[i][1]) == INNER_LINE;
    }
    set_kind(at, goes_on ? INNER_LINE : FIGURE);
}

static void for_each(spot at, int kind, void (*change)(const spot *))
{
    const toon_canvas *canvas = &at.sprite->canvas;
    for (at.y = 0; at.y < canvas->height; at.y++) {
        for (at.x = 0; at.x < canvas->width; at.x++, at.index++) {
            if (toon_byte_of(canvas->pixels[at.index], 3) == kind) {
                change(&at);
            }
        }
    }
}

static uint32_t mix(uint32_t a, float share_of_a, uint32_t b, float share_of_b)
{
    int sum[3];
    for (int i = 0; i < 3; i++) {
        sum[i] = (int)(share_of_a * (float)toon_byte_of(a, i) +
                       share_of_b * (float)toon_byte_of(b, i) + 0.5f);
    }
    return toon_opaque_color(sum[0], sum[1], sum[2]);
}

void toon_outline_sprite(const toon_sprite *sprite, const toon_relief *relief, uint32_t ink,
                         float tint)
{
    const spot start = {.sprite = sprite, .relief = relief};
    for_each(start, CLEAR, add_outline);
    for (int round = 0; round < THINNING_ROUNDS; round++) {
        for_each(start, OUTLINE, thin_outline);
    }
    for_each(start, FIGURE, add_inner_line);
    for_each(start, INNER_LINE, drop_dot);
    const toon_canvas *canvas = &sprite->canvas;
    for (int i = 0; i < canvas->width * canvas->height; i++) {
        uint32_t *pixel = &canvas->pixels[i];
        if (toon_byte_of(*pixel, 3) == OUTLINE) {
            *pixel = mix(ink, 1 - tint, *pixel, tint * DARK_TONE);
        } else if (toon_byte_of(*pixel, 3) == INNER_LINE) {
            *pixel = mix(ink, INNER_INK, *pixel, DARK_TONE);
        }
    }
}
