/* The pen that draws contours: from segments on a surface to strokes in the bins. */
#ifndef TOON_RENDER_KERNELS_PEN_H
#define TOON_RENDER_KERNELS_PEN_H

#include "raster/clip.h"
#include "raster/kernels/strokes.h"
#include "render/kernels.h"
#include "shade/kernels/pixels.h"
#include "shade/kernels/vertices.h"

enum {
    PEN_SEGMENTS = 16,  /* That get their colours at a time. */
    MOST_SPLITS = 40,   /* Of an edge or a triangle, which bounds the work at the near plane. */
    WIDEST_STROKE = 256 /* In the grid's pixels. */
};

/* A stroke lies behind its own edge, by these many times its width at the edge and at its far side.
 * So it shows only over what is further behind than that: a decal or a crossing part gets no line,
 * and a line thins out as its gap closes. Between the two it sinks along a parabola, which leaves
 * few lines too thin to be whole. */
static const float stroke_sinks[2] = {1.5f, 14};

/* A point on a triangle. Every field is linear in space, so points can be mixed. */
typedef struct pen_point {
    toon_float4 uv, color;
    float x, y; /* Pixels from the grid's centre, times the distance if in perspective. */
    float distance;
    float footprint; /* The span of UV to read the base map over. */
} pen_point;

typedef enum segment_kind {
    SEGMENT_EDGE,   /* The surface lies on its left, if the alpha test leaves any there. */
    SEGMENT_BACK,   /* The same for a back face, whose ink yields to a lining's. */
    SEGMENT_CUTOUT, /* It lies on its left, and ends with a ragged edge. */
    SEGMENT_CREASE, /* It lies on both sides. */
} segment_kind;

typedef struct pen {
    const toon_shot *shot;
    const toon_pass *pass;
    const toon_job *job;
    toon_survivors *survivors;
    float longest; /* The pixels that one stroke may span; it has one colour and one width. */

    size_t count;
    toon_stroke strokes[PEN_SEGMENTS]; /* With only their edges set. */
    segment_kind kinds[PEN_SEGMENTS];
    pen_point middles[PEN_SEGMENTS];
} pen;

INLINE void copy_value(const toon_surface *surface, toon_stream stream, uint32_t vertex,
                       toon_float4 out)
{
    if (surface->streams[stream]) {
        memcpy(out, (const char *)surface->streams[stream] + vertex * sizeof(toon_float4),
               sizeof(toon_float4));
    }
}

INLINE pen_point point_at_vertex(const pen *p, uint32_t vertex)
{
    const toon_unclipped at = toon_unclip(&p->shot->grid, &p->pass->triangles.vertices[vertex]);
    pen_point point = {
        .color = {1, 1, 1, 1}, .x = (float)at.x, .y = (float)at.y, .distance = (float)at.distance};
    copy_value(&p->pass->surface, TOON_STREAM_UV, vertex, point.uv);
    copy_value(&p->pass->surface, TOON_STREAM_COLOR, vertex, point.color);
    return point;
}

INLINE pen_point mix_points(const pen_point *a, const pen_point *b, float t)
{
    pen_point mixed = {.x = a->x + (b->x - a->x) * t,
                       .y = a->y + (b->y - a->y) * t,
                       .distance = a->distance + (b->distance - a->distance) * t};
    for (size_t i = 0; i < 4; i++) {
        mixed.uv[i] = a->uv[i] + (b->uv[i] - a->uv[i]) * t;
        mixed.color[i] = a->color[i] + (b->color[i] - a->color[i]) * t;
    }
    return mixed;
}

/* A bit for the near plane and for each side of the grid that a point's stroke is beyond. */
INLINE unsigned sides_passed(const toon_grid *grid, const pen_point *point)
{
    const float w = grid->perspective ? point->distance : 1;
    const float right = ((float)grid->width / 2 + WIDEST_STROKE) * w;
    const float bottom = ((float)grid->height / 2 + WIDEST_STROKE) * w;
    return (point->distance >= grid->near_plane ? 0U : 1U) | (point->x <= right ? 0U : 2U) |
           (point->x >= -right ? 0U : 4U) | (point->y <= bottom ? 0U : 8U) |
           (point->y >= -bottom ? 0U : 16U);
}

/* For a point before the near plane: its pixels from the top left, and its depth. */
INLINE toon_vec3 on_screen(const toon_grid *grid, const pen_point *point)
{
    const float q = grid->perspective ? 1 / point->distance : 1;
    return (toon_vec3){point->x * q + (float)grid->width / 2,
                       point->y * q + (float)grid->height / 2,
                       grid->perspective ? q : -point->distance};
}

/* Infinite if either is behind the near plane. */
INLINE float pixels_between(const toon_grid *grid, const pen_point *a, const pen_point *b)
{
    if (toon_min(a->distance, b->distance) < grid->near_plane) {
        return INFINITY;
    }
    const toon_vec3 step = toon_vec3_sub(on_screen(grid, b), on_screen(grid, a));
    return sqrtf(step.x * step.x + step.y * step.y);
}

INLINE float uv_between(const pen *p, const pen_point *a, const pen_point *b)
{
    const size_t u = 2 * (size_t)p->pass->surface.shader->material.base_map.uv_set;
    return toon_max(fabsf(b->uv[u] - a->uv[u]), fabsf(b->uv[u + 1] - a->uv[u + 1]));
}

/* Reads the base colour at a vector of points, of which `count` are set. */
static vf4 base_at_points(const pen *p, const pen_point *points, size_t count, loose_points *at)
{
    const toon_material *m = &p->pass->surface.shader->material;
    int32_t places[LANES];
    vi_store(places, vi_min(vi_load(lane_numbers), vi_splat((int32_t)count - 1)) *
                         (int32_t)(sizeof *points / sizeof(toon_float4)));
    *at = points_with(&p->pass->surface, vf4_gather(points->uv, places, 1),
                      vf4_gather(points->color, places, 1));
    const vf footprint = vf4_gather(&points->x, places, 1).w;
    const uv_slopes slopes = {{footprint * m->uv_scale.x, vf_splat(0)},
                              {vf_splat(0), footprint * m->uv_scale.y}};
    const lookups where = {.count = 1,
                           .uv = &at->uv[m->base_map.uv_set],
                           .slopes = &slopes,
                           .wanted = 1,
                           .decodes = p->shot->lighting->linear};
    vf4 base;
    sample_map(&m->base_map, where, &base);
    base = times_color(base, m->base_color);
    return m->tint_by_vertex_color ? (vf4){vf3_mul(base.xyz, at->color.xyz), base.w * at->color.w}
                                   : base;
}

static vu ink_on(const pen *p, vf3 base)
{
    const toon_material *m = &p->pass->surface.shader->material;
    const toon_lighting *lighting = p->shot->lighting;
    const vf3 lit = m->unlit ? base : vf3_mul(base, vf3_sat(vf3_from_rgb(lighting->all_light)));
    return pack_opaque(tinted_ink(&m->outline, lit), lighting->linear);
}

/* Gives a stroke its width, which is in the outline's units, and its depth. */
static void shape_stroke(const pen *p, segment_kind kind, float width, toon_stroke *s)
{
    const toon_grid *grid = &p->shot->grid;
    const float depth_per_pixel = (grid->perspective ? s->depth : 1) / grid->scale;
    const float pixels_per_unit[] = {
        [TOON_OUTLINE_PIXELS] = p->shot->pixel,
        [TOON_OUTLINE_WORLD] = (grid->perspective ? s->depth : 1) * grid->scale,
        [TOON_OUTLINE_HEIGHT] = (float)grid->height,
    };
    s->width = toon_min(width * pixels_per_unit[p->pass->surface.shader->material.outline.units],
                        WIDEST_STROKE);
    if (kind == SEGMENT_CREASE) {
        s->overlap = s->width = toon_max(s->width / 4, p->shot->pixel / 3);
        s->depth += (2 * s->width + 1) * depth_per_pixel;
        return;
    }
    s->overlap = kind == SEGMENT_CUTOUT ? 2 : 0.25f;
    /* No stroke may sink as far as the background, whose depth is 0 in perspective. */
    const float sunk =
        toon_min(toon_max(s->width, 1), grid->perspective ? grid->scale / 20 : INFINITY);
    s->depth -= (stroke_sinks[0] + (kind == SEGMENT_BACK ? 0.125f : 0)) * sunk * depth_per_pixel;
    s->depth_out = (stroke_sinks[0] - stroke_sinks[1]) * sunk / toon_max(s->width * s->width, 1) *
                   depth_per_pixel;
}

static void bin_strokes(const pen *p)
{
    bin_survivors(p->shot->bins, &p->shot->grid, (uint32_t)(p->job - p->shot->triangle_jobs),
                  p->survivors);
}

/* Finishes the segments that wait, and hands those that show to the bins. */
static void lift_pen(pen *p)
{
    const toon_surface *surface = &p->pass->surface;
    float alphas[PEN_SEGMENTS];
    float widths[PEN_SEGMENTS];
    uint32_t inks[PEN_SEGMENTS];
    for (size_t i = 0; i < p->count; i += LANES) {
        loose_points at;
        const vf4 base = base_at_points(p, &p->middles[i], p->count - i, &at);
        vf_store(&alphas[i], base.w);
        vf_store(&widths[i], control_at_points(&surface->shader->material.outline.width, &at));
        vu_store(&inks[i], ink_on(p, base.xyz));
    }
    size_t kept = 0;
    for (size_t i = 0; i < p->count; i++) {
        const bool cut =
            p->pass->cuts && p->kinds[i] != SEGMENT_CUTOUT && alphas[i] < surface->alpha_cutoff;
        if (widths[i] > 0 && !cut) {
            toon_stroke *s = &p->strokes[kept++];
            *s = p->strokes[i];
            s->value = p->shot->kind == TOON_SHOT_COLOR
                           ? inks[i]
                           : toon_pack_normal((toon_vec3){-s->along_y, -s->along_x, 0});
            shape_stroke(p, p->kinds[i], widths[i], s);
        }
    }
    p->count = 0;
    keep_strokes(&p->shot->grid, p->strokes, kept, p->shot->bins, p->survivors);
    if (p->survivors->count > TOON_MAX_SURVIVORS - PEN_SEGMENTS - TOON_BIN_PADDING) {
        bin_strokes(p);
    }
}

/* For a short segment before the near plane. Its ink is read a little way toward `inside`, clear of
 * an atlas's next tile. */
static void add_segment(pen *p, segment_kind kind, const pen_point ends[2], const pen_point *inside,
                        float length)
{
    const toon_grid *grid = &p->shot->grid;
    const toon_vec3 start = on_screen(grid, &ends[0]);
    const toon_vec3 step =
        toon_vec3_scale(toon_vec3_sub(on_screen(grid, &ends[1]), start), 1 / length);
    const pen_point middle = mix_points(&ends[0], &ends[1], 0.5f);
    p->middles[p->count] =
        mix_points(&middle, inside, toon_min(0.5f / pixels_between(grid, &middle, inside), 0.25f));
    p->middles[p->count].footprint =
        p->pass->cuts ? uv_between(p, &ends[0], &ends[1]) / toon_max(length, 1) : 0;
    p->strokes[p->count] = (toon_stroke){
        start.x, start.y, step.x, step.y, length, .depth = start.z, .depth_along = step.z};
    p->kinds[p->count] = kind;
    if (++p->count == PEN_SEGMENTS) {
        lift_pen(p);
    }
}

INLINE bool same_place(const pen_point *a, const pen_point *b)
{
    return a->x == b->x && a->y == b->y && a->distance == b->distance;
}

/* False once the ends are as close as floats can be. */
INLINE bool lies_between(const pen_point *middle, const pen_point ends[2])
{
    return !same_place(middle, &ends[0]) && !same_place(middle, &ends[1]);
}

/* Halves a segment until its parts are short or out of sight, which also clips it. */
static void draw_segment(pen *p, segment_kind kind, const pen_point *from, const pen_point *to,
                         const pen_point *inside)
{
    const toon_grid *grid = &p->shot->grid;
    pen_point
        ends[MOST_SPLITS + 2]; /* A stack: the part in hand runs from the last to the one before. */
    ends[0] = *to;
    ends[1] = *from;
    for (size_t top = 1; top > 0;) {
        const pen_point part[] = {ends[top], ends[top - 1]};
        const float length = pixels_between(grid, &part[0], &part[1]);
        const bool seen = !(sides_passed(grid, &part[0]) & sides_passed(grid, &part[1]));
        const pen_point middle = mix_points(&part[0], &part[1], 0.5f);
        if (seen && length > p->longest && top <= MOST_SPLITS && lies_between(&middle, part)) {
            ends[top] = middle;
            ends[++top] = part[0];
            continue;
        }
        if (seen && length > 0 && length <= p->longest) {
            add_segment(p, kind, part, inside, length);
        }
        top--;
    }
}

#endif
