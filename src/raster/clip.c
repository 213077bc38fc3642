#include "raster/clip.h"

#include <math.h>

enum {
    PLANES = 5,
    MAX_CORNERS = 3 + PLANES
};

/* A corner in homogeneous pixels from the centre. */
typedef struct corner {
    double x, y, distance;
    double weights[2];
    const toon_screen_vertex *original; /* Set while it is a vertex that needs no clipping. */
} corner;

typedef struct polygon {
    corner corners[2 * MAX_CORNERS]; /* Rounding can make a sliver cross a plane more than twice. */
    size_t count;
} polygon;

static corner corner_of(const toon_grid *grid, const toon_screen_vertex *vertex)
{
    const toon_unclipped at = toon_unclip(grid, vertex);
    return (corner){at.x, at.y, at.distance, .original = vertex->q == 0 ? NULL : vertex};
}

static double w_of(const toon_grid *grid, const corner *point)
{
    return grid->perspective ? point->distance : 1;
}

/* Positive inside. Plane 0 is the near plane. */
static double inside_by(const toon_grid *grid, const corner *point, int plane)
{
    const double edge = TOON_GUARD_BAND * w_of(grid, point);
    const double margins[PLANES] = {point->distance - (double)grid->near_plane, edge - point->x,
                                    edge + point->x, edge - point->y, edge + point->y};
    return point->original ? fabs(margins[plane]) : margins[plane];
}

/* Always from the inside out, so that two triangles cut their shared edge at the same point. */
static corner cut(const corner *in, const corner *out, double in_margin, double out_margin)
{
    const double t = in_margin / (in_margin - out_margin);
    return (corner){
        .x = in->x + t * (out->x - in->x),
        .y = in->y + t * (out->y - in->y),
        .distance = in->distance + t * (out->distance - in->distance),
        .weights = {in->weights[0] + t * (out->weights[0] - in->weights[0]),
                    in->weights[1] + t * (out->weights[1] - in->weights[1])},
    };
}

static void clip_at(const toon_grid *grid, const polygon *from, int plane, polygon *to)
{
    to->count = 0;
    for (size_t i = 0; i < from->count; i++) {
        const corner *a = &from->corners[i];
        const corner *b = &from->corners[i + 1 < from->count ? i + 1 : 0];
        const double a_margin = inside_by(grid, a, plane);
        const double b_margin = inside_by(grid, b, plane);
        if (a_margin >= 0) {
            to->corners[to->count++] = *a;
        }
        if ((a_margin >= 0) != (b_margin >= 0)) {
            to->corners[to->count++] =
                a_margin >= 0 ? cut(a, b, a_margin, b_margin) : cut(b, a, b_margin, a_margin);
        }
    }
    if (to->count > MAX_CORNERS) {
        to->count = MAX_CORNERS;
    }
}

static int32_t snap(double pixels, int size)
{
    const double inside = fmin(fmax(pixels, -TOON_GUARD_BAND), TOON_GUARD_BAND);
    return (int32_t)floor(inside * TOON_PIXEL + 0.5) + size * (TOON_PIXEL / 2);
}

static toon_screen_vertex project(const toon_grid *grid, const corner *point)
{
    if (point->original) {
        return *point->original;
    }
    const double q = grid->perspective ? 1 / fmax(point->distance, (double)grid->near_plane) : 1;
    return (toon_screen_vertex){snap(point->x * q, grid->width), snap(point->y * q, grid->height),
                                (float)(grid->perspective ? q : -point->distance), (float)q};
}

static size_t make_fan(const toon_grid *grid, const polygon *shape, uint32_t triangle,
                       toon_piece out[TOON_MAX_PIECES])
{
    size_t count = 0;
    for (; count + 2 < shape->count; count++) {
        out[count].triangle = triangle;
        for (size_t k = 0; k < 3; k++) {
            const corner *point = &shape->corners[k == 0 ? 0 : count + k];
            out[count].corners[k] = project(grid, point);
            out[count].weights[k][0] = (float)point->weights[0];
            out[count].weights[k][1] = (float)point->weights[1];
        }
    }
    return count;
}

size_t toon_clip(const toon_grid *grid, const toon_triangles *triangles, uint32_t triangle,
                 toon_piece out[TOON_MAX_PIECES])
{
    polygon shapes[2];
    shapes[0].count = 3;
    for (size_t k = 0; k < 3; k++) {
        corner *point = &shapes[0].corners[k];
        *point =
            corner_of(grid, &triangles->vertices[triangles->indices[3 * (size_t)triangle + k]]);
        if (!isfinite(point->x + point->y + point->distance)) {
            return 0;
        }
        point->weights[0] = k == 1;
        point->weights[1] = k == 2;
    }
    for (int plane = 0; plane < PLANES; plane++) {
        clip_at(grid, &shapes[plane % 2], plane, &shapes[1 - plane % 2]);
    }
    return make_fan(grid, &shapes[PLANES % 2], triangle, out);
}
