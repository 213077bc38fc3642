/* Keeping reads within their island of UVs, clear of what lies next to it in an atlas. */
#ifndef TOON_SHADE_KERNELS_ISLANDS_H
#define TOON_SHADE_KERNELS_ISLANDS_H

#include "shade/kernels/read_plan.h"

/* An island's whole texels along one axis. */
typedef struct texel_range {
    vf low, high;
} texel_range;

INLINE texel_range range_between(vf a, vf b, vf size)
{
    const float rounding = 1.0f / 16;
    const vf low = vf_floor(vf_min(a, b) * size + rounding);
    const vf high = -vf_floor(rounding - vf_max(a, b) * size);
    return (texel_range){low, high};
}

/* Clamps to the centres of the outermost texels, `step` of the full size's wide, that lie wholly in
 * the range. */
INLINE vf keep_inside(vf u, texel_range range, vf step, vf per_step, float per_texel)
{
    const vf first = 0.5f - vf_floor(-range.low * per_step);
    const vf last = vf_floor(range.high * per_step) - 0.5f;
    const vf middle = (first + last) * 0.5f;
    const vf unit = step * per_texel;
    return vf_min(vf_max(u, vf_min(first, middle) * unit), vf_max(last, middle) * unit);
}

/* Says whether confining would change nothing. A read reaches 1.5 texels of a level whose own are
 * under twice its footprint. */
INLINE bool is_well_inside(const toon_map *map, const uv_box *island, vf2 uv,
                           const uv_slopes *slopes)
{
    const vf2 size = size_of(map->texture);
    const vf across = vf_min(uv.x - island->low.x, island->high.x - uv.x) * size.x;
    const vf down = vf_min(uv.y - island->low.y, island->high.y - uv.y) * size.y;
    const vf room = vf_max(vf_min(across, down) - 1.75f, vf_splat(0));
    return vm_all(
        vf_less(slopes ? footprint_squared(size, slopes) * 9.1f : vf_splat(0), room * room));
}

/* Clamps a vector's UVs, and flattens its slopes, if it has any, until the coarsest level that they
 * read has a whole texel in the island. */
INLINE void confine_reads(const toon_map *map, const uv_box *island, vf2 *uv, uv_slopes *slopes)
{
    const vf2 size = size_of(map->texture);
    const texel_range x = range_between(island->low.x, island->high.x, size.x);
    const texel_range y = range_between(island->low.y, island->high.y, size.y);
    vf step = vf_splat(1);
    if (slopes && map->mip != TOON_MIP_FILTER_OFF) {
        const uint32_t exponent = 0x7F800000U;
        const vf half = vf_clamp(vf_min(x.high - x.low, y.high - y.low) * 0.5f, 1, TOON_MAX_SIZE);
        const vf widest = vf_from_bits(vf_bits(half) & exponent);
        const vf footprint = vf_sqrt(vf_max(footprint_squared(size, slopes), step));
        step = vf_min(vf_from_bits((vf_bits(footprint) + 0x7FFFFFU) & exponent), widest);
        const vm steep = vf_less(widest, footprint);
        if (vm_any(steep)) {
            const vf k = vf_select(steep, widest * 0.999f / footprint, vf_splat(1));
            *slopes = (uv_slopes){{slopes->right.x * k, slopes->right.y * k},
                                  {slopes->down.x * k, slopes->down.y * k}};
        }
    }
    const vf per_step = vf_from_bits(0x7F000000U - vf_bits(step)); /* It is a power of two. */
    *uv = (vf2){keep_inside(uv->x, x, step, per_step, 1 / (float)map->texture->widths[0]),
                keep_inside(uv->y, y, step, per_step, 1 / (float)map->texture->heights[0])};
}

#endif
