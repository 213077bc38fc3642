/* The work on a batch that would change nothing, and so is skipped. */
#ifndef TOON_SHADE_KERNELS_SHORTCUTS_H
#define TOON_SHADE_KERNELS_SHORTCUTS_H

#include "shade/kernels/light.h"

/* Within one triangle, a slope is a linear function over the square of q, so it is bounded by their
 * values at the corners of the tile. */
static bool find_steepest(const batch *b, uv_slopes *out)
{
    const slots from = slots_of(b, 0, true);
    if (b->fragments[b->count * LANES - 1] >> 16 != from.first) {
        return false;
    }
    const plane q = pick_plane(&b->varyings->q, from);
    const plane u = pick_plane(&b->varyings->uv[0][0].change, from);
    const plane v = pick_plane(&b->varyings->uv[0][1].change, from);
    const vf2 none = {vf_splat(0), vf_splat(0)};
    uv_slopes most = {none, none};
    vf least_q = vf_splat(FLT_MAX);
    UNROLL
    for (int corner = 0; corner < 4; corner++) {
        const vf x = vf_splat(corner & 1 ? (float)TOON_TILE_SIZE : 0);
        const vf y = vf_splat(corner & 2 ? (float)TOON_TILE_SIZE : 0);
        const vf at = plane_at(q, x, y);
        const vf2 uv = {plane_at(u, x, y), plane_at(v, x, y)};
        most.right.x = vf_max(most.right.x, vf_abs(u.per_x * at - uv.x * q.per_x));
        most.right.y = vf_max(most.right.y, vf_abs(v.per_x * at - uv.y * q.per_x));
        most.down.x = vf_max(most.down.x, vf_abs(u.per_y * at - uv.x * q.per_y));
        most.down.y = vf_max(most.down.y, vf_abs(v.per_y * at - uv.y * q.per_y));
        least_q = vf_min(least_q, at);
    }
    const vf w = 1 / (least_q * least_q);
    *out = (uv_slopes){{most.right.x * w, most.right.y * w}, {most.down.x * w, most.down.y * w}};
    return vm_all(vf_positive(least_q));
}

/* Two FLAT triangles need not share a tone. */
static bool has_one_tone(const batch *b)
{
    const int32_t *evenness = b->varyings->evenness;
    const uint32_t first = b->fragments[0] >> 16;
    const uint32_t last = b->fragments[b->count * LANES - 1] >> 16;
    for (uint32_t slot = first + 1; slot <= last; slot++) {
        if (evenness[slot] != evenness[first] || evenness[slot] < WHOLLY_LIT) {
            return false;
        }
    }
    return evenness[first] != UNEVEN;
}

/* `evenly_lit` is still the last batch's, and false if these are the first fragments of their
 * list. */
static void find_shortcuts(batch *b)
{
    b->knows_steepest = b->needs->uv[0] && find_steepest(b, &b->steepest);
    const bool was_even = b->evenly_lit;
    b->evenly_lit = b->needs->lit_by_normal_alone && has_one_tone(b);
    b->lit_as_before = was_even && b->evenly_lit && b->fragments[-1] >> 16 == b->fragments[0] >> 16;
}

/* Most vectors lie wholly in light or wholly in shadow, and so show one map, not two. */
INLINE vector_set showing(const batch *b, const light_sums *sums, bool base)
{
    const vf3 none = vf3_grey(vf_splat(0));
    vector_set set = 0;
    for (size_t i = b->evenly_lit ? 1 : b->count; i-- > 0;) {
        const shares s = b->shader->is_core ? shares_of(sums->last.t[i]) : sums->shares[i];
        set = set << 1 | !vm_all(vf3_equal(base ? s.base : s.sss, none));
    }
    return b->evenly_lit && set ? EVERY_VECTOR : set;
}

static vector_set showing_base(const batch *b, const light_sums *sums)
{
    const toon_rgb ambient = b->shader->tints.ambient;
    return ambient.r != 0 || ambient.g != 0 || ambient.b != 0 ? EVERY_VECTOR
                                                              : showing(b, sums, true);
}

static vector_set showing_sss(const batch *b, const light_sums *sums)
{
    return showing(b, sums, false);
}

#endif
