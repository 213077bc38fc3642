/* Finding where the alpha test ends a surface within a triangle. */
#ifndef TOON_RENDER_KERNELS_CUTOUT_CONTOURS_H
#define TOON_RENDER_KERNELS_CUTOUT_CONTOURS_H

#include "render/kernels/pen.h"

enum {
    FINEST_PATCH = 3,   /* Pixels along a patch in which the contour is taken to be straight. */
    WIDEST_GLANCE = 48, /* Pixels along a patch whose mean alpha would still show a small hole. */
};

/* A part of a triangle, clockwise on the screen. Its longest side is from corner 0 to corner 1. */
typedef struct patch {
    pen_point corners[3];
    float size; /* The pixels of that side. */
    int splits;
} patch;

static patch patch_of(const toon_grid *grid, const pen_point *a, const pen_point *b,
                      const pen_point *c, int splits)
{
    const float ab = pixels_between(grid, a, b);
    const float bc = pixels_between(grid, b, c);
    const float ca = pixels_between(grid, c, a);
    if (ab >= bc && ab >= ca) {
        return (patch){{*a, *b, *c}, ab, splits};
    }
    return bc >= ca ? (patch){{*b, *c, *a}, bc, splits} : (patch){{*c, *a, *b}, ca, splits};
}

static float uv_span(const pen *p, const pen_point c[3])
{
    return toon_max(toon_max(uv_between(p, &c[0], &c[1]), uv_between(p, &c[1], &c[2])),
                    uv_between(p, &c[2], &c[0]));
}

/* `out` has room for a whole vector. */
static void read_alphas(const pen *p, const pen_point *points, size_t count, float *out)
{
    for (size_t i = 0; i < count; i += LANES) {
        loose_points at;
        vf_store(&out[i], base_at_points(p, &points[i], count - i, &at).w);
    }
}

/* One read of a small mip says whether all of a patch is wholly there, or wholly gone. */
static bool is_plain(const pen *p, const patch *part)
{
    const toon_material *m = &p->pass->surface.shader->material;
    const toon_map *map = &m->base_map;
    const bool blurs =
        !map->texture || (map->texture->level_count > 1 && map->mip != TOON_MIP_FILTER_OFF &&
                          map->minify == TOON_FILTER_LINEAR);
    if (!blurs || part->size > WIDEST_GLANCE) {
        return false;
    }
    pen_point middle = mix_points(&part->corners[0], &part->corners[1], 0.5f);
    middle.footprint = 2 * uv_span(p, part->corners);
    float alpha[LANES];
    read_alphas(p, &middle, 1, alpha);
    return alpha[0] <= 0 || alpha[0] >= m->base_color.a * 0.9999f;
}

static void cross_patch(pen *p, patch *part)
{
    pen_point *c = part->corners;
    c[0].footprint = c[1].footprint = c[2].footprint = uv_span(p, c) / toon_max(part->size, 1);
    float alphas[LANES + 2];
    read_alphas(p, c, 3, alphas);
    const float cutoff = p->pass->surface.alpha_cutoff;
    pen_point ends[2];
    const pen_point *inside = NULL;
    for (size_t k = 0; k < 3; k++) {
        const size_t next = (k + 1) % 3;
        const bool kept = alphas[k] >= cutoff;
        if (kept != (alphas[next] >= cutoff)) {
            ends[kept] =
                mix_points(&c[k], &c[next], (cutoff - alphas[k]) / (alphas[next] - alphas[k]));
            inside = kept ? &c[k] : inside;
        }
    }
    if (inside) {
        draw_segment(p, SEGMENT_CUTOUT, &ends[0], &ends[1], inside);
    }
}

/* Halves a triangle, clockwise on the screen, wherever it may hold a contour. */
static void trace_cutout(pen *p, const pen_point triangle[3])
{
    const toon_grid *grid = &p->shot->grid;
    patch stack[MOST_SPLITS + 1];
    stack[0] = patch_of(grid, &triangle[0], &triangle[1], &triangle[2], 0);
    for (size_t count = 1; count > 0;) {
        patch part = stack[--count];
        const pen_point *c = part.corners;
        const unsigned passed[] = {sides_passed(grid, &c[0]), sides_passed(grid, &c[1]),
                                   sides_passed(grid, &c[2])};
        const bool clipped = (passed[0] | passed[1] | passed[2]) & 1;
        /* Splitting along the near plane would never end, so a strip there is left untraced. */
        if (passed[0] & passed[1] & passed[2] ||
            part.splits >= (clipped ? MOST_SPLITS / 3 : MOST_SPLITS)) {
            continue;
        }
        if (part.size <= FINEST_PATCH * p->shot->pixel) {
            cross_patch(p, &part);
        } else if (!is_plain(p, &part)) {
            const pen_point middle = mix_points(&c[0], &c[1], 0.5f);
            stack[count++] = patch_of(grid, &c[1], &c[2], &middle, part.splits + 1);
            stack[count++] = patch_of(grid, &c[2], &c[0], &middle, part.splits + 1);
        }
    }
}

#endif
