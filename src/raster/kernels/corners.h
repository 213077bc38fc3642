/* A vector of triangles on the grid, as binning, coverage and shading all start from. */
#ifndef TOON_RASTER_KERNELS_CORNERS_H
#define TOON_RASTER_KERNELS_CORNERS_H

#include "base/simd_maths.h"
#include "raster/bins.h"

typedef struct corners {
    vi x[3], y[3];
    vf depth[3], q[3];
} corners;

INLINE void set_corner(corners *out, size_t k, const void *vertices, const int32_t *index,
                       int index_step)
{
    vf fields[4];
    vf_gather4(vertices, sizeof(toon_screen_vertex), index, index_step, fields);
    out->x[k] = (vi)vf_bits(fields[0]);
    out->y[k] = (vi)vf_bits(fields[1]);
    out->depth[k] = fields[2];
    out->q[k] = fields[3];
}

/* Each lane's three vertex numbers start `index_step` after the last lane's. */
INLINE corners gather_corners(const toon_triangles *triangles, const int32_t *indices,
                              int index_step)
{
    corners out;
    UNROLL
    for (size_t k = 0; k < 3; k++) {
        set_corner(&out, k, triangles->vertices, &indices[k], index_step);
    }
    return out;
}

/* A vector of bin entries, and their triangles' vertices. */
typedef struct entry_vector {
    const uint32_t *entries;
    uint32_t pieces;            /* The lanes whose entry is one. */
    int32_t indices[4 * LANES]; /* Three for each lane, and one that only makes the copy whole. */
} entry_vector;

/* Fills as many vectors as `count` entries need, first padding them with copies of the last. Most
 * of these loads miss the cache, and here they overlap, as do those of the vertices. */
INLINE void find_vertices(const toon_bins *bins, const toon_triangles *triangles, uint32_t *entries,
                          size_t count, entry_vector *restrict out)
{
    for (size_t i = count; i % LANES != 0; i++) {
        entries[i] = entries[count - 1];
    }
    for (size_t first = 0; first < count; first += LANES, out++) {
        out->entries = &entries[first];
        out->pieces = vm_bits(vi_less((vi)vu_load(out->entries), vi_splat(0)));
        for (size_t lane = 0; lane < LANES; lane++) {
            const uint32_t entry = entries[first + lane];
            const size_t triangle =
                entry & TOON_PIECE_BIT ? toon_bins_piece(bins, entry)->triangle : entry;
            memcpy(&out->indices[4 * lane], &triangles->indices[3 * triangle], 4 * sizeof(int32_t));
            __builtin_prefetch(&triangles->vertices[triangles->indices[3 * triangle]]);
        }
    }
}

static corners load_with_pieces(const toon_bins *bins, const toon_triangles *triangles,
                                const entry_vector *from)
{
    corners out;
    for (size_t k = 0; k < 3; k++) {
        toon_screen_vertex vertices[LANES];
        for (size_t lane = 0; lane < LANES; lane++) {
            vertices[lane] = from->pieces >> lane & 1
                                 ? toon_bins_piece(bins, from->entries[lane])->corners[k]
                                 : triangles->vertices[from->indices[4 * lane + k]];
        }
        set_corner(&out, k, vertices, lane_numbers, 1);
    }
    return out;
}

INLINE corners load_corners(const toon_bins *bins, const toon_triangles *triangles,
                            const entry_vector *from)
{
    return from->pieces ? load_with_pieces(bins, triangles, from)
                        : gather_corners(triangles, from->indices, 4);
}

/* a * b + c * d, which may need 48 bits. Where it fits 30, `exact` has it, as products that wrap
 * round still sum right; elsewhere the float is close enough. */
typedef struct wide_sum {
    vm fits;
    vi exact;
    vf rough;
} wide_sum;

INLINE wide_sum multiply_wide(vi a, vi b, vi c, vi d)
{
    const vf rough = vf_from_vi(a) * vf_from_vi(b) + vf_from_vi(c) * vf_from_vi(d);
    return (wide_sum){vf_less(vf_abs(rough), vf_splat(1e9f)), (vi)((vu)a * (vu)b + (vu)c * (vu)d),
                      rough};
}

/* Twice the area in subpixels, positive if the corners run clockwise on the screen. */
INLINE vf doubled_area(const corners *c)
{
    const wide_sum area =
        multiply_wide(c->x[1] - c->x[0], c->y[2] - c->y[0], c->x[2] - c->x[0], c->y[0] - c->y[1]);
    return vf_select(area.fits, vf_from_vi(area.exact), area.rough);
}

/* The pixels, along one axis, that have a sample within the corners' span and 0 .. size - 1. */
typedef struct pixel_span {
    vi first, last;
} pixel_span;

INLINE pixel_span span_of_samples(const vi at[3], int samples, int origin, int size)
{
    const int spread = samples > 1 ? TOON_PIXEL * 3 / 8 : 0;
    const int centre = origin * TOON_PIXEL + TOON_PIXEL / 2;
    const vi low = vi_min(vi_min(at[0], at[1]), at[2]) + (TOON_PIXEL - 1 - centre - spread);
    const vi high = vi_max(vi_max(at[0], at[1]), at[2]) + (spread - centre);
    return (pixel_span){vi_max(low >> TOON_SUBPIXEL_BITS, vi_splat(0)),
                        vi_min(high >> TOON_SUBPIXEL_BITS, vi_splat(size - 1))};
}

/* A value that is linear on the screen: at + per_x * x + per_y * y, in pixels from a pixel's
 * centre. */
typedef struct plane {
    vf at, per_x, per_y;
} plane;

/* The weights of the second and third corner, as planes from the centre of pixel (x, y). */
INLINE void corner_planes(const corners *c, vf area, vi x, vi y, plane out[2])
{
    const vf per_pixel = TOON_PIXEL / area;
    const vf dx = vf_from_vi(x * TOON_PIXEL + TOON_PIXEL / 2 - c->x[0]) * (1.0f / TOON_PIXEL);
    const vf dy = vf_from_vi(y * TOON_PIXEL + TOON_PIXEL / 2 - c->y[0]) * (1.0f / TOON_PIXEL);
    out[0].per_x = vf_from_vi(c->y[2] - c->y[0]) * per_pixel;
    out[0].per_y = vf_from_vi(c->x[0] - c->x[2]) * per_pixel;
    out[1].per_x = vf_from_vi(c->y[0] - c->y[1]) * per_pixel;
    out[1].per_y = vf_from_vi(c->x[1] - c->x[0]) * per_pixel;
    out[0].at = out[0].per_x * dx + out[0].per_y * dy;
    out[1].at = out[1].per_x * dx + out[1].per_y * dy;
}

/* The plane that is 0 at the first corner, and d1 and d2 at the others. */
INLINE plane plane_of_changes(const plane weights[2], vf d1, vf d2)
{
    return (plane){d1 * weights[0].at + d2 * weights[1].at,
                   d1 * weights[0].per_x + d2 * weights[1].per_x,
                   d1 * weights[0].per_y + d2 * weights[1].per_y};
}

/* The plane through three corners' values. */
INLINE plane plane_through(const plane weights[2], vf v0, vf v1, vf v2)
{
    plane through = plane_of_changes(weights, v1 - v0, v2 - v0);
    through.at += v0;
    return through;
}

#endif
