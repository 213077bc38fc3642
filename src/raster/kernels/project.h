/* From view space to the grid. */
#ifndef TOON_RASTER_KERNELS_PROJECT_H
#define TOON_RASTER_KERNELS_PROJECT_H

#include "base/simd_maths.h"
#include "raster/raster.h"

INLINE vf snap_to_subpixels(vf pixels, vm inside, int size)
{
    const vf safe = vf_select(inside, pixels, vf_splat(0));
    return vf_from_bits(
        (vu)(vi_from_vf(vf_floor(safe * TOON_PIXEL + 0.5f)) + size * (TOON_PIXEL / 2)));
}

/* Writes LANES vertices. */
INLINE void project(const toon_grid *grid, vf3 position, toon_screen_vertex *out)
{
    const vf distance = -position.z;
    const vf q = grid->perspective ? 1 / distance : vf_splat(1);
    const vf2 scaled = {position.x * grid->scale, position.y * -grid->scale};
    const vf2 pixels = {scaled.x * q, scaled.y * q};
    const vm inside = vf_at_most(vf_splat(grid->near_plane), distance) &
                      vf_less(distance, vf_splat(1e30f)) &
                      vf_less(vf_abs(pixels.x), vf_splat(TOON_GUARD_BAND - 1)) &
                      vf_less(vf_abs(pixels.y), vf_splat(TOON_GUARD_BAND - 1));
    const vf fields[4] = {
        vf_select(inside, snap_to_subpixels(pixels.x, inside, grid->width), scaled.x),
        vf_select(inside, snap_to_subpixels(pixels.y, inside, grid->height), scaled.y),
        vf_select(inside, grid->perspective ? q : position.z, distance),
        vf_select(inside, q, vf_splat(0)),
    };
    vf_store4(out, fields);
}

#endif
