/* For the back ends whose masks are vectors, all bits set in a true lane. */
#ifndef TOON_BASE_SIMD_MASKS_H
#define TOON_BASE_SIMD_MASKS_H

typedef vi vm;

INLINE vi vi_select(vm mask, vi a, vi b);

INLINE vm vf_less(vf a, vf b)
{
    return a < b;
}

INLINE vm vf_at_most(vf a, vf b)
{
    return a <= b;
}

INLINE vm vf_equal(vf a, vf b)
{
    return a == b;
}

INLINE vm vi_less(vi a, vi b)
{
    return a < b;
}

INLINE vm vi_equal(vi a, vi b)
{
    return a == b;
}

INLINE vf vf_select(vm mask, vf a, vf b)
{
    return (vf)vi_select(mask, (vi)a, (vi)b);
}

INLINE vm vm_from_bits_at(uint32_t word, int first)
{
    static const uint32_t lane_bits[8] = {1, 2, 4, 8, 16, 32, 64, 128};
    vu own;
    memcpy(&own, lane_bits, sizeof own);
    return (own << first & word) == own << first;
}

INLINE void vu_store_where(void *to, vm mask, vu v)
{
    vi merged;
    memcpy(&merged, to, sizeof merged);
    merged = vi_select(mask, (vi)v, merged);
    memcpy(to, &merged, sizeof merged);
}

/* How many of the low eight bits are set, as a constant expression. */
#define SET_BITS(bits) ((((bits)*0x08040201ULL) >> 3 & 0x11111111U) % 15)

/* Where expanding reads lane k from, and the lane that compressing puts at place k: as many lanes
 * lie before that one as have at most k chosen lanes up to and including themselves. */
#define EXPAND_SOURCE(bits, k) SET_BITS((bits) & ((1U << (k)) - 1))
#define LIES_BEFORE(bits, k, lane) (EXPAND_SOURCE(bits, (lane) + 1) <= (k))
#define COMPRESS_SOURCE(bits, k)                                                                   \
    (LIES_BEFORE(bits, k, 0) + LIES_BEFORE(bits, k, 1) + LIES_BEFORE(bits, k, 2))

/* Byte shuffles that do those within a quad, for each of its 16 masks. */
#define LANE_BYTES(lane) (0x03020100U + 0x04040404U * (uint32_t)(lane))
#define SHUFFLE(source, bits)                                                                      \
    {                                                                                              \
        LANE_BYTES(source(bits, 0)), LANE_BYTES(source(bits, 1)), LANE_BYTES(source(bits, 2)),     \
            LANE_BYTES(source(bits, 3))                                                            \
    }
#define SHUFFLES4(source, n)                                                                       \
    SHUFFLE(source, (n)), SHUFFLE(source, (n) + 1), SHUFFLE(source, (n) + 2),                      \
        SHUFFLE(source, (n) + 3)
#define SHUFFLES(source)                                                                           \
    {                                                                                              \
        SHUFFLES4(source, 0), SHUFFLES4(source, 4), SHUFFLES4(source, 8), SHUFFLES4(source, 12)    \
    }

static _Alignas(16) const uint32_t compress_shuffles[16][4] = SHUFFLES(COMPRESS_SOURCE);
static _Alignas(16) const uint32_t expand_shuffles[16][4] = SHUFFLES(EXPAND_SOURCE);

#endif
