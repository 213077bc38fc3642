/* Running a strategy, and anti-aliasing those that cannot do so themselves. */
#ifndef TOON_SHADE_BANDING_BAND_H
#define TOON_SHADE_BANDING_BAND_H

#include "shade/banding/custom.h"
#include "shade/banding/gradient_ramp.h"
#include "shade/banding/linearstep.h"
#include "shade/banding/none.h"
#include "shade/banding/ramp.h"
#include "shade/banding/smoothstep.h"
#include "shade/banding/step.h"
#include "shade/banding/table.h"

enum {
    EDGE_SAMPLES = 16
};

#define STRATEGY_FUNCTION(type, name, reads) [type] = band_##name,
static strategy_fn *const strategies[] = {TOON_STRATEGIES(STRATEGY_FUNCTION)};

INLINE bool filters_itself(const toon_banding *banding)
{
    return toon_banding_reads(banding, TOON_READS_WIDTH) ||
           (banding->type == TOON_BANDING_CUSTOM && banding->callback_filters);
}

/* Bands h + w * offset. */
static void run_shifted(const toon_banding *banding, band_input in, float offset, vf3 *restrict t)
{
    vf h[VECTORS];
    for (size_t i = 0; i < in.count; i++) {
        h[i] = in.h[i] + in.w[i] * offset;
    }
    in.h = h;
    strategies[banding->type](banding, &in, t);
}

/* Where the tones at a pixel's ends and middle lie on a line, the middle one is the mean. A wide
 * span could hide a whole stripe between them. */
INLINE vm may_hold_edge(vf3 low, vf3 middle, vf3 high, vf width)
{
    const vf3 bend = vf3_sub(vf3_add(low, high), vf3_add(middle, middle));
    return vf_less(vf_splat(1e-4f), vf3_dot(bend, bend)) | vf_less(vf_splat(1.0f / 32), width);
}

static void average_group(const toon_banding *banding, band_input group, const vm edges[GROUP],
                          vf3 t[GROUP])
{
    vf3 sums[GROUP] = {0};
    for (int k = 0; k < EDGE_SAMPLES; k++) {
        vf3 tones[GROUP];
        run_shifted(banding, group, ((float)k + 0.5f) / EDGE_SAMPLES - 0.5f, tones);
        for (size_t i = 0; i < GROUP; i++) {
            sums[i] = vf3_add(sums[i], tones[i]);
        }
    }
    for (size_t i = 0; i < GROUP; i++) {
        t[i] = vf3_select(edges[i], vf3_scale(sums[i], vf_splat(1.0f / EDGE_SAMPLES)), t[i]);
    }
}

/* Replaces t with the mean of many samples, at the few pixels that an edge crosses. */
static void average_edges(const toon_banding *banding, const band_input *in, vf3 *t)
{
    vf3 low[VECTORS];
    vf3 high[VECTORS];
    run_shifted(banding, *in, -0.5f, low);
    run_shifted(banding, *in, 0.5f, high);
    for (size_t first = 0; first < in->count; first += GROUP) {
        vm edges[GROUP];
        bool any = false;
        for (size_t i = first; i < first + GROUP; i++) {
            edges[i - first] = may_hold_edge(low[i], t[i], high[i], in->w[i]);
            any |= vm_any(edges[i - first]);
        }
        if (any) {
            const band_input group = {
                .count = GROUP,
                .h = &in->h[first],
                .w = &in->w[first],
                .row = &in->row[first],
                .batch = in->batch,
                .first = first,
            };
            average_group(banding, group, edges, &t[first]);
        }
    }
}

/* `w` is NULL unless anti-aliased. */
static void band(const batch *b, const toon_banding *banding, const vf *h, const vf *w,
                 vf3 *restrict t)
{
    vf row[VECTORS];
    if (toon_banding_reads(banding, TOON_READS_ROW)) {
        read_control(b, &banding->row, 0, row);
    }
    const band_input in = {.count = b->count, .h = h, .w = w, .row = row, .batch = b};
    strategies[banding->type](banding, &in, t);
    if (w && !filters_itself(banding)) {
        average_edges(banding, &in, t);
    }
}

#endif
