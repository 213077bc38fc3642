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

/* As constant expressions, for eight lanes with a hexadecimal digit each: the place that expanding
 * reads each lane from, which is the number of chosen lanes before it, and the lane that
 * compressing puts at each place. */
#define DIGIT(digits, k) ((digits) >> 4 * (k)&7)
#define SPREAD4(bits) (((bits) | (bits) << 3 | (bits) << 6 | (bits) << 9) & 0x1111U)
#define EXPANSION(bits) ((SPREAD4((bits)&15) | SPREAD4((bits) >> 4) << 16) * 0x11111110U)
#define PLACE(bits, k) (((bits) >> (k)&1U) * (k) << 4 * DIGIT(EXPANSION(bits), k))
#define COMPRESSION(bits)                                                                          \
    (PLACE(bits, 1) | PLACE(bits, 2) | PLACE(bits, 3) | PLACE(bits, 4) | PLACE(bits, 5) |          \
     PLACE(bits, 6) | PLACE(bits, 7))

/* f(n), f(n + 1) and so on. */
#define TABLE4(f, n) f(n), f((n) + 1), f((n) + 2), f((n) + 3)
#define TABLE16(f, n) TABLE4(f, n), TABLE4(f, (n) + 4), TABLE4(f, (n) + 8), TABLE4(f, (n) + 12)

#endif
