/* Box-filtered mip levels. */
#include "shade/texture.h"

#include "base/maths.h"

enum {
    FULL_LIGHT = 255 << 8,
    ENCODE_STEPS = FULL_LIGHT / 8,
};

typedef struct srgb_tables {
    uint32_t decode[256];             /* From a byte to light, 0 to FULL_LIGHT. */
    uint8_t encode[ENCODE_STEPS + 1]; /* Back, from an eighth of that. */
} srgb_tables;

static void fill_tables(srgb_tables *tables)
{
    size_t step = 0;
    for (int byte = 0; byte < 256; byte++) {
        tables->decode[byte] = (uint32_t)(toon_srgb_decode((float)byte / 255) * FULL_LIGHT + 0.5f);
        const float next_starts = toon_srgb_decode(((float)byte + 0.5f) / 255) * ENCODE_STEPS;
        while ((float)step < next_starts && step < sizeof tables->encode) {
            tables->encode[step++] = (uint8_t)byte;
        }
    }
}

/* The texels that a texel of the next level covers along one axis: one, two, or where the size is
 * odd, parts of three. */
typedef struct span {
    int first, count;
    float weights[3];
} span;

static span span_of(int index, int size)
{
    if (size == 1) {
        return (span){0, 1, {1}};
    }
    if (size % 2 == 0) {
        return (span){2 * index, 2, {0.5f, 0.5f}};
    }
    const int half = size / 2;
    const float share = 1 / (float)size;
    return (span){2 * index,
                  3,
                  {(float)(half - index) * share, (float)half * share, (float)(index + 1) * share}};
}

/* `srgb` is NULL to average the stored values. */
static uint32_t filter_texel(toon_texture *texture, int level, span across, span up,
                             const srgb_tables *srgb)
{
    float sums[4] = {0};
    for (int j = 0; j < up.count; j++) {
        const uint32_t *row = toon_texture_row(texture, level, up.first + j) + across.first;
        for (int i = 0; i < across.count; i++) {
            for (int c = 0; c < 4; c++) {
                const uint32_t byte = row[i] >> (8 * c) & 255;
                sums[c] += (float)(srgb && c < 3 ? srgb->decode[byte] : byte) *
                           (across.weights[i] * up.weights[j]);
            }
        }
    }
    uint32_t texel = 0;
    for (int c = 0; c < 4; c++) {
        const uint32_t byte =
            srgb && c < 3 ? srgb->encode[(int)(sums[c] / 8 + 0.5f)] : (uint32_t)(sums[c] + 0.5f);
        texel |= byte << (8 * c);
    }
    return texel;
}

/* Two channels at a time. */
static uint32_t average_stored(const uint32_t texels[4])
{
    uint32_t even = 0x00020002;
    uint32_t odd = 0x00020002;
    for (int i = 0; i < 4; i++) {
        even += texels[i] & 0x00FF00FF;
        odd += texels[i] >> 8 & 0x00FF00FF;
    }
    return (even >> 2 & 0x00FF00FF) | (odd << 6 & 0xFF00FF00);
}

static uint32_t average_light(const uint32_t texels[4], const srgb_tables *srgb)
{
    if (texels[0] == texels[1] && texels[0] == texels[2] && texels[0] == texels[3]) {
        return texels[0]; /* Most of a toon texture is flat. */
    }
    uint32_t texel = average_stored(texels) & 0xFF000000;
    for (int shift = 0; shift < 24; shift += 8) {
        uint32_t sum = 16;
        for (int i = 0; i < 4; i++) {
            sum += srgb->decode[texels[i] >> shift & 255];
        }
        texel |= (uint32_t)srgb->encode[sum / 32] << shift;
    }
    return texel;
}

/* The same as filter_texel() along a row, where both sizes are even, and many times faster. */
static void halve_row(const uint32_t *lower, const uint32_t *upper, uint32_t *out, size_t width,
                      const srgb_tables *srgb)
{
    for (size_t x = 0; x < width; x++) {
        const uint32_t texels[] = {lower[2 * x], lower[2 * x + 1], upper[2 * x], upper[2 * x + 1]};
        out[x] = srgb ? average_light(texels, srgb) : average_stored(texels);
    }
}

static void build_level(toon_texture *texture, int level, const srgb_tables *srgb)
{
    const int from = level - 1;
    const bool even = texture->widths[from] % 2 == 0 && texture->heights[from] % 2 == 0;
    for (int y = 0; y < texture->heights[level]; y++) {
        uint32_t *out = toon_texture_row(texture, level, y);
        if (even) {
            halve_row(toon_texture_row(texture, from, 2 * y),
                      toon_texture_row(texture, from, 2 * y + 1), out,
                      (size_t)texture->widths[level], srgb);
            continue;
        }
        const span up = span_of(y, texture->heights[from]);
        for (int x = 0; x < texture->widths[level]; x++) {
            out[x] = filter_texel(texture, from, span_of(x, texture->widths[from]), up, srgb);
        }
    }
}

void toon_texture_build_mips(toon_texture *texture, toon_mips mips)
{
    srgb_tables tables;
    if (mips == TOON_MIPS_SRGB) {
        fill_tables(&tables);
    }
    for (int level = 1; level < texture->level_count; level++) {
        build_level(texture, level, mips == TOON_MIPS_SRGB ? &tables : NULL);
    }
}
