/* Finding a surface's contours: the edges where it folds out of sight or ends, and its creases.
 * Only places on the screen decide, so the mesh may be open, thin or wound any way. */
#ifndef TOON_RENDER_KERNELS_CONTOURS_H
#define TOON_RENDER_KERNELS_CONTOURS_H

#include "mesh/neighbours.h"
#include "raster/kernels/cull.h"
#include "render/kernels/cutout_contours.h"

/* Positive if the three run clockwise on the screen, or would if they were before the eye. */
INLINE double turn_of(const toon_grid *grid, const pen_point *a, const pen_point *b,
                      const pen_point *c)
{
    const pen_point *const points[] = {a, b, c, a, b};
    double sum = 0;
    UNROLL
    for (size_t k = 0; k < 3; k++) {
        const double w = grid->perspective ? (double)points[k]->distance : 1;
        sum += w * ((double)points[k + 1]->x * (double)points[k + 2]->y -
                    (double)points[k + 2]->x * (double)points[k + 1]->y);
    }
    return sum;
}

/* Six times the volume between a triangle and a point: its sign tells the two sides apart. */
static double volume_of(const pen_point triangle[3], const pen_point *point)
{
    double edges[3][3];
    for (size_t k = 0; k < 3; k++) {
        edges[k][0] = (double)triangle[k].x - (double)point->x;
        edges[k][1] = (double)triangle[k].y - (double)point->y;
        edges[k][2] = (double)triangle[k].distance - (double)point->distance;
    }
    double sum = 0;
    for (size_t k = 0; k < 3; k++) {
        sum += edges[k][2] * (edges[(k + 1) % 3][0] * edges[(k + 2) % 3][1] -
                              edges[(k + 2) % 3][0] * edges[(k + 1) % 3][1]);
    }
    return sum;
}

/* A drawn triangle, and whether it runs clockwise on the screen. */
typedef struct face {
    uint32_t first_corner;
    pen_point corners[3];
    bool clockwise;
    bool folds_only; /* It is on a smooth face, whose eyes and mouth are drawn already. */
} face;

static bool is_on_smooth_face(const toon_pass *pass, uint32_t first_corner)
{
    const float *normals = pass->surface.streams[TOON_STREAM_NORMAL];
    const uint32_t *at = &pass->triangles.indices[first_corner];
    return pass->surface.shader->material.face.smooth && normals[4 * at[0] + 3] == 1 &&
           normals[4 * at[1] + 3] == 1 && normals[4 * at[2] + 3] == 1;
}

/* Draws the edge across from one corner, if it is a contour or a crease. */
static void trace_edge(pen *p, const face *f, uint32_t k)
{
    const toon_pass *pass = p->pass;
    const uint32_t corner = f->first_corner + k;
    const uint32_t across = pass->neighbours[corner] & ~TOON_HARD_EDGE;
    if (across == corner && f->folds_only) {
        return;
    }
    const pen_point *from = &f->corners[(k + (f->clockwise ? 2 : 1)) % 3];
    const pen_point *to = &f->corners[(k + (f->clockwise ? 1 : 2)) % 3];
    const pen_point beyond = point_at_vertex(p, pass->triangles.indices[across]);
    if (turn_of(&p->shot->grid, from, to, &beyond) > 0) {
        if (corner < across && !f->folds_only &&
            toon_edge_cosine(pass->mesh, corner, across) < pass->surface.shader->crease_cosine) {
            draw_segment(p, SEGMENT_CREASE, from, to, &f->corners[k]);
        }
        return;
    }
    /* Of two faces that are both drawn, the nearer draws their edge. */
    const bool both = pass->triangles.draw_clockwise && pass->triangles.draw_counter_clockwise;
    const double volume = both && across != corner ? volume_of(f->corners, &beyond) : 0;
    if (f->clockwise ? volume <= 0 : volume >= 0) {
        draw_segment(p, f->clockwise == pass->surface.mirrored ? SEGMENT_EDGE : SEGMENT_BACK, from,
                     to, &f->corners[k]);
    }
}

/* `edges` has a bit for each that is worth a look. */
static void trace_triangle(pen *p, uint32_t triangle, uint32_t edges)
{
    const toon_triangles *triangles = &p->pass->triangles;
    face f = {.first_corner = 3 * triangle};
    for (uint32_t k = 0; k < 3; k++) {
        f.corners[k] = point_at_vertex(p, triangles->indices[f.first_corner + k]);
    }
    const double turn = turn_of(&p->shot->grid, &f.corners[0], &f.corners[1], &f.corners[2]);
    f.clockwise = turn > 0;
    if (!isfinite(turn) ||
        !(f.clockwise ? triangles->draw_clockwise : triangles->draw_counter_clockwise)) {
        return;
    }
    f.folds_only = is_on_smooth_face(p->pass, f.first_corner);
    for (; edges; edges &= edges - 1) {
        trace_edge(p, &f, (uint32_t)lowest_bit(edges));
    }
    if (p->pass->cuts && !f.folds_only && !toon_stop_poll(p->shot->stop)) {
        trace_cutout(p, (pen_point[]){f.corners[0], f.corners[f.clockwise ? 1 : 2],
                                      f.corners[f.clockwise ? 2 : 1]});
    }
}

/* Returns the lanes whose edge across from corner k may need a line. */
INLINE uint32_t find_folds(const toon_pass *pass, const corners *c, vf area, size_t start, size_t k)
{
    int32_t places[LANES];
    vi_store(places, vi_load(lane_numbers) * 3);
    const vu across = vu_gather(&pass->neighbours[3 * start + k], places);
    vi_store(places, (vi)(across & ~TOON_HARD_EDGE));
    vi_store(places, (vi)vu_gather(pass->triangles.indices, places));
    corners folded = *c;
    set_corner(&folded, k, pass->triangles.vertices, places, 1);
    const vm clipped = vf_equal(folded.q[k], vf_splat(0));
    folded.x[k] = vi_select(clipped, c->x[k], folded.x[k]);
    folded.y[k] = vi_select(clipped, c->y[k], folded.y[k]);
    const uint32_t hard =
        pass->surface.shader->crease_cosine > -1 ? vm_bits(vi_less((vi)across, vi_splat(0))) : 0;
    return (vm_bits(vf_negative(doubled_area(&folded) * area)) ^ ALL_LANES) | hard;
}

/* Most edges have a face on each side, and are passed over a vector at a time. */
static void trace_vector(pen *p, size_t start, uint32_t present)
{
    const toon_triangles *triangles = &p->pass->triangles;
    corners c = gather_corners(triangles, (const int32_t *)&triangles->indices[3 * start], 3);
    const uint32_t clipped = set_aside_clipped(&p->shot->grid, &c);
    const vf area = doubled_area(&c);
    const uint32_t drawn = (facing_lanes(triangles, area) | clipped) & present;
    if (!drawn) {
        return;
    }
    uint32_t folds[3];
    UNROLL
    for (size_t k = 0; k < 3; k++) {
        folds[k] = find_folds(p->pass, &c, area, start, k);
    }
    for (uint32_t lanes = drawn & (p->pass->cuts ? ALL_LANES : folds[0] | folds[1] | folds[2]);
         lanes; lanes &= lanes - 1) {
        const int lane = lowest_bit(lanes);
        trace_triangle(p, (uint32_t)start + (uint32_t)lane,
                       (folds[0] >> lane & 1) | (folds[1] >> lane & 1) << 1 |
                           (folds[2] >> lane & 1) << 2);
    }
}

/* Puts the strokes of a job's triangles in the bins. */
static void trace_contours(const toon_shot *shot, const toon_job *job, toon_survivors *room)
{
    const toon_pass *pass = &shot->passes[job->pass];
    const bool varies =
        pass->cuts || pass->surface.shader->material.outline.width.source != TOON_CONTROL_CONSTANT;
    pen p = {shot, pass, job, room, .longest = (varies ? FINEST_PATCH : 24) * shot->pixel};
    room->count = 0;
    for (size_t start = job->first; start < job->first + job->count; start += LANES) {
        trace_vector(&p, start, first_lanes(job->first + job->count - start));
    }
    lift_pen(&p);
    bin_strokes(&p);
}

#endif
