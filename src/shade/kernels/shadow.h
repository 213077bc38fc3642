/* Reading a shadow map. */
#ifndef TOON_SHADE_KERNELS_SHADOW_H
#define TOON_SHADE_KERNELS_SHADOW_H

#include "shade/kernels/batch.h"

/* The cubic B-spline's weights for four texels, at `f` of the way from the second to the third. */
INLINE void spline_weights(vf f, vf out[4])
{
    const vf g = 1 - f;
    out[0] = g * g * g * (1.0f / 6);
    out[1] = 2.0f / 3 - f * f * (1 - f * 0.5f);
    out[2] = 2.0f / 3 - g * g * (1 - g * 0.5f);
    out[3] = f * f * f * (1.0f / 6);
}

/* The share of the 4x4 texels round a point, in the light's view space, that hide it. The spline's
 * contours are smooth curves, where a box filter's would follow the texels. */
INLINE vf hidden_share(const toon_shadow_map *map, vf3 point)
{
    const vf x = point.x * (1 / map->texel) + ((float)map->width * 0.5f - 1.5f);
    const vf y = point.y * (-1 / map->texel) + ((float)map->height * 0.5f - 1.5f);
    const vf inside_x = vf_clamp(x, 0, (float)(map->width - 4));
    const vf inside_y = vf_clamp(y, 0, (float)(map->height - 4));
    vf across[4];
    vf down[4];
    spline_weights(vf_fract(inside_x), across);
    spline_weights(vf_fract(inside_y), down);
    int32_t first[LANES];
    vi_store(first, vi_from_vf(inside_y) * map->width + vi_from_vf(inside_x));
    vf hidden = vf_splat(0);
    for (int row = 0; row < 4; row++) {
        vf depths[4];
        vf_gather4(&map->depth[row * map->width], sizeof(float), first, 1, depths);
        vf sum = vf_splat(0);
        UNROLL
        for (int column = 0; column < 4; column++) {
            sum += vf_select(vf_less(point.z, depths[column]), across[column], vf_splat(0));
        }
        hidden += sum * down[row];
    }
    return vf_select(vf_equal(x, inside_x) & vf_equal(y, inside_y), hidden, vf_splat(0));
}

/* How far the curved surface that the normals describe stands above the flat triangle. Testing from
 * up there keeps a coarse mesh's facets from casting teeth along the terminator. */
INLINE vf bulge_height(const varyings *v, slots from, place at)
{
    const vf second = vf_sat(interpolate(&v->weights[0], from, at));
    const vf third = vf_sat(interpolate(&v->weights[1], from, at));
    const vf first = vf_sat(1 - second - third);
    return pick(v->bulges[0], from) * second * third +
           (pick(v->bulges[1], from) * second + pick(v->bulges[2], from) * third) * first;
}

/* The factor that narrows the spline's blur, of about 1.5 texels, to one pixel. */
INLINE vf shadow_sharpness(const batch *b, const toon_shadow_map *map, size_t i)
{
    if (!b->material->antialias) {
        return vf_splat(4);
    }
    vf longest = vf_splat(0);
    for (size_t tap = 1; tap < TAPS; tap++) {
        const vf3 step = vf3_direction(&map->from_view,
                                       vf3_sub(b->taps[tap].position[i], b->taps[0].position[i]));
        longest = vf_max(longest, vf2_square((vf2){step.x, step.y}));
    }
    return vf_clamp(vf_inverse_sqrt(longest) * (1.5f * map->texel), 1, 64);
}

/* Writes how much of each pixel the light reaches. */
static void read_shadows(const batch *b, const toon_shadow_map *map, vf *restrict visible)
{
    for (size_t i = 0; i < b->count; i++) {
        const slots from = slots_of(b, i, false);
        const place at = b->taps[0].places[i];
        const vf3 smooth = vf3_normalize(interpolate3(b->varyings->normal, from, at));
        const vf3 normal = vf3_direction(&map->from_view, smooth);
        /* The steeper the surface is to the light, the more of it rises into the filter. */
        const vf clearance = (1.75f - 1.5f * normal.z * normal.z) * map->texel;
        const vf lift = bulge_height(b->varyings, from, at) * vf_sat(1 - normal.z) + clearance;
        vf3 point =
            vf3_add(vf3_point(&map->from_view, b->taps[0].position[i]), vf3_scale(normal, lift));
        point.z += map->bias;
        visible[i] = vf_sat((0.5f - hidden_share(map, point)) * shadow_sharpness(b, map, i) + 0.5f);
    }
}

#endif
