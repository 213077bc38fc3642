/* Every banding strategy. The kernels, the checks and the scene file all go by this table. */
#ifndef TOON_SHADE_BANDING_TABLE_H
#define TOON_SHADE_BANDING_TABLE_H

#include <toonrast/banding.h>

/* What a strategy reads besides h. */
enum {
    TOON_READS_THRESHOLD = 1 << 0, /* Its tone changes only there. */
    TOON_READS_EDGES = 1 << 1,     /* `min` and `max`; its tone changes only between them. */
    TOON_READS_RAMP = 1 << 2,
    TOON_READS_ROW = 1 << 3,
    TOON_READS_PIXEL = 1 << 4, /* Its UV and its place. */
    TOON_READS_WIDTH = 1 << 5, /* It anti-aliases itself. Any other is sampled many times. */
};

/* A row gives the toon_banding_type, the name of the strategy and of its file, and what it reads.
 */
#define TOON_STRATEGIES(ROW)                                                                       \
    ROW(TOON_BANDING_NONE, none, TOON_READS_WIDTH)                                                 \
    ROW(TOON_BANDING_STEP, step, TOON_READS_THRESHOLD | TOON_READS_WIDTH)                          \
    ROW(TOON_BANDING_SMOOTHSTEP, smoothstep, TOON_READS_EDGES | TOON_READS_WIDTH)                  \
    ROW(TOON_BANDING_LINEARSTEP, linearstep, TOON_READS_EDGES | TOON_READS_WIDTH)                  \
    ROW(TOON_BANDING_RAMP, ramp, TOON_READS_RAMP)                                                  \
    ROW(TOON_BANDING_GRADIENT_RAMP, gradient_ramp, TOON_READS_RAMP | TOON_READS_ROW)               \
    ROW(TOON_BANDING_CUSTOM, custom, TOON_READS_ROW | TOON_READS_PIXEL)

#define TOON_STRATEGY_READS(type, name, reads) [type] = (reads),
static const int toon_strategy_reads[] = {TOON_STRATEGIES(TOON_STRATEGY_READS)};

enum {
    TOON_STRATEGY_COUNT = sizeof toon_strategy_reads / sizeof *toon_strategy_reads
};

/* Says whether it reads any of those; one of no known type reads nothing. */
static inline bool toon_banding_reads(const toon_banding *banding, int reads)
{
    return (size_t)banding->type < TOON_STRATEGY_COUNT &&
           toon_strategy_reads[banding->type] & reads;
}

#endif
