/* Finding where a surface breaks from one pixel to the next. */
#ifndef TOON_RENDER_KERNELS_BREAKS_H
#define TOON_RENDER_KERNELS_BREAKS_H

#include "base/simd_maths.h"
#include "render/kernels.h"

/* Four pixels in a row or a column, as places in the buffers. The break is between a and b. */
typedef struct pixel_run {
    ptrdiff_t before, a, b, after;
    uint32_t no_before, no_after; /* The lanes where that pixel is outside the frame. */
} pixel_run;

INLINE vf3 unpack_normals(const uint32_t *from)
{
    const vu bits = vu_load(from);
    return (vf3){vf_from_vi((vi)(bits << 22) >> 22), vf_from_vi((vi)(bits << 12) >> 22),
                 vf_from_vi((vi)(bits << 2) >> 22)};
}

INLINE vm is_crease(const toon_breaks *breaks, pixel_run at)
{
    const vf3 a = unpack_normals(&breaks->normals[at.a]);
    const vf3 b = unpack_normals(&breaks->normals[at.b]);
    return vf_less(vf3_dot(a, b), vf_sqrt(vf3_dot(a, a) * vf3_dot(b, b)) * breaks->crease_cosine);
}

/* Depth is linear on the screen, so on any unbroken surface, however steep, the step from a to b
 * lies between the steps on either side of it. */
INLINE vm is_jump(const toon_breaks *breaks, pixel_run at)
{
    const vf a = vf_load(&breaks->depth[at.a]);
    const vf b = vf_load(&breaks->depth[at.b]);
    const vf into =
        a - vf_select(vm_from_bits(at.no_before), a, vf_load(&breaks->depth[at.before]));
    const vf onward =
        vf_select(vm_from_bits(at.no_after), b, vf_load(&breaks->depth[at.after])) - b;
    const vf excess = vf_max(vf_min(into, onward) - (b - a), (b - a) - vf_max(into, onward));
    const vf pixel =
        (breaks->grid.perspective ? vf_max(a, b) : vf_splat(1)) * (1 / breaks->grid.scale);
    return vf_less(pixel * breaks->jump, excess);
}

INLINE uint64_t breaking_lanes(const toon_breaks *breaks, pixel_run at)
{
    const vi a = (vi)vu_load(&breaks->ids[at.a]);
    const uint32_t same = vm_bits(vi_equal(a, (vi)vu_load(&breaks->ids[at.b])));
    const uint32_t inside = same & ~vm_bits(vi_equal(a, vi_splat(0)));
    /* A holdout has no normal, and no line unless it meets something that shows. */
    const vu normals = vu_load(&breaks->normals[at.a]) | vu_load(&breaks->normals[at.b]);
    return ((same ^ ALL_LANES) |
            (inside ? inside & vm_bits(is_crease(breaks, at) | is_jump(breaks, at)) : 0)) &
           ~vm_bits(vi_equal((vi)normals, vi_splat(0)));
}

/* Fills row y of both sets of bits. */
static void find_breaks(const toon_breaks *breaks, int y)
{
    const int width = breaks->grid.width;
    const int rows_left = breaks->grid.height - 1 - y;
    const ptrdiff_t up = y > 0 ? -width : 0;
    const ptrdiff_t down = rows_left > 0 ? width : 0;
    const ptrdiff_t further = rows_left > 1 ? 2 * down : down;
    uint64_t *across = &breaks->bits[0][(size_t)y * breaks->words_per_row];
    uint64_t *below = &breaks->bits[1][(size_t)y * breaks->words_per_row];
    memset(across, 0, breaks->words_per_row * sizeof *across);
    memset(below, 0, breaks->words_per_row * sizeof *below);
    for (int x = 0; x < width; x += LANES) {
        const ptrdiff_t at = (ptrdiff_t)y * width + x;
        const size_t left = (size_t)(width - x);
        const pixel_run row = {
            .before = at - 1,
            .a = at,
            .b = at + 1,
            .after = at + 2,
            .no_before = x == 0,
            .no_after = ALL_LANES ^ first_lanes(left > 2 ? left - 2 : 0),
        };
        across[x / 64] |= (breaking_lanes(breaks, row) & first_lanes(left - 1)) << x % 64;
        if (rows_left > 0) {
            const pixel_run column = {
                .before = at + up, .a = at, .b = at + down, .after = at + further};
            below[x / 64] |= (breaking_lanes(breaks, column) & first_lanes(left)) << x % 64;
        }
    }
}

#endif
